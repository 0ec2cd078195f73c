#include "prelude.hpp"

#include <filesystem>
#include <fstream>
#include <utility>

#include "build_cache.hpp"
#include "digest.hpp"

namespace wend::cli {
namespace {

/// It is not written again, since clang refuses a precompiled header whose source is newer.
std::string file_that_includes(const std::string& header, std::string path) {
  const std::string text = "#include <" + header + ">\n";
  if (content_of(path) != text) std::ofstream(path) << text;
  hold_until_exit(detail::admit_to_cache(path));
  return path;
}

}  // namespace

std::optional<Prelude> prelude_for(const std::string& header, const Paths& folders, const Compiler& compiler) {
  const CacheEntry entry(compiler, "wend.prelude", header, ".gch");
  if (!entry.lasts()) return std::nullopt;
  const std::string source = file_that_includes(header, entry.file(".hpp"));
  Inputs inputs = entry.last_inputs();
  std::optional<std::string> precompiled = entry.find(inputs);
  if (!precompiled) {
    const OwnText text({source}, folders, compiler);
    const std::optional<Paths> read = compiler.precompile(source, entry.new_build(), entry.file(".log"));
    if (!read) return std::nullopt;
    inputs = text.inputs(*read);
    // What the flags link is no part of it.
    for (const std::string& path : compiler.user_flags().others)
      for (Paths* const list : {&inputs.used, &inputs.watched}) std::erase(*list, path);
    precompiled = entry.keep(inputs, text);
  }
  if (!precompiled) return std::nullopt;
  // A compiler takes NAME.gch in place of NAME, and falls back on NAME if that does not suit it.
  const std::string stand_in = std::filesystem::path(*precompiled).replace_extension();
  return Prelude{file_that_includes(header, stand_in), std::move(inputs.used)};
}

}  // namespace wend::cli
