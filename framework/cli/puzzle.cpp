#include "puzzle.hpp"

#include "compile.hpp"
#include "loaded_code.hpp"

namespace wend::cli {
namespace {

Compiled find_puzzle(const std::string& puzzle) {
  if (is_source(puzzle)) return load_source(puzzle);
  const bool is_path = puzzle.find('/') != std::string::npos || puzzle.ends_with(".so");
  return {is_path ? detail::Plugin::open(puzzle) : detail::Plugin::named(puzzle)};
}

}  // namespace

Puzzle open_puzzle(const std::string& puzzle) {
  const auto [plugin, source_digest] = find_puzzle(puzzle);
  const LoadedCode code(plugin.operator->());
  const std::string name = plugin->name;
  if (const char* const version = code.text_named("wend_rules_version")) return {plugin, name + " version " + version};
  if (!source_digest.empty()) return {plugin, name + " source " + source_digest};
  return {plugin, name + " build " + code.digest()};
}

}  // namespace wend::cli
