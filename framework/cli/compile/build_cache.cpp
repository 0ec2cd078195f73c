#include "build_cache.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <utility>

#include "digest.hpp"
#include "wend/runtime/budget.hpp"
#include "wend/runtime/error.hpp"

namespace wend::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t most_compiled_bytes = std::uint64_t{1} << 30;

/// The hundreds of headers that come with wend and the compiler would take longer to read than most searches do.
std::string state_of_file(const std::string& path, const std::string& headers) {
  std::string stamp = stamp_of(path);
  if (stamp.empty() || is_provided(path, headers)) return stamp;
  return is_ordinary_file(path) ? digest_of(content_of(path).value_or("")) : "no file";
}

/// It is not written again, since clang refuses a precompiled header whose source is newer.
std::string file_that_includes(const std::string& header, std::string path) {
  const std::string text = "#include <" + header + ">\n";
  if (content_of(path) != text) std::ofstream(path) << text;
  hold_until_exit(detail::admit_to_cache(path));
  return path;
}

}  // namespace

CacheEntry::CacheEntry(const Compiler& compiler, const std::string& name, const std::string& identity,
                       const char* suffix)
    : folder_(detail::cache_folder("compiled/v2")),
      name_(name + "-" + digest_of(compiler.identity() + identity)),
      headers_(compiler.headers()),
      suffix_(suffix) {
  if (!folder_.empty()) lock_ = detail::hold_alone(file(".inputs"));
  if (lasts()) return;
  if (detail::interrupted()) throw Error("interrupted");
  folder_ = fs::absolute(fs::temp_directory_path()) / "wend-XXXXXX";
  if (mkdtemp(folder_.data()) == nullptr) throw Error("cannot make " + folder_ + ": " + std::strerror(errno));
}

CacheEntry::~CacheEntry() {
  std::error_code ignored;
  fs::remove_all(lasts() ? new_build() : folder_, ignored);
}

Inputs CacheEntry::last_inputs() const {
  Inputs inputs;
  std::ifstream lists(file(".inputs"));
  for (Paths* const list : {&inputs.used, &inputs.watched})
    for (std::string path; std::getline(lists, path, '\0') && !path.empty();) list->push_back(path);
  return inputs;
}

std::string CacheEntry::place_for(const Inputs& inputs) const {
  std::string states;
  for (const Paths* const list : {&inputs.used, &inputs.watched})
    for (const std::string& path : *list) states += path + '\0' + state_of_file(path, headers_) + '\0';
  return file("-" + digest_of(states) + suffix_);
}

std::optional<std::string> CacheEntry::find(const Inputs& inputs) const {
  std::string place = place_for(inputs);
  return hold_until_exit(detail::hold_cached(place)) ? std::optional(std::move(place)) : std::nullopt;
}

// A compiler that an earlier wend began may still be writing, so the name is this process's own.
std::string CacheEntry::new_build() const { return file(fmt::format("-new-{}{}", getpid(), suffix_)); }

std::optional<std::string> CacheEntry::keep(const Inputs& inputs, const UserSources& text) const {
  std::string place = place_for(inputs);
  if (inputs.used.empty() || !text.is_unchanged(inputs)) return std::nullopt;
  fs::rename(new_build(), place);
  hold_until_exit(detail::admit_to_cache(place));
  std::ofstream lists(file(".inputs"));
  for (const Paths* const list : {&inputs.used, &inputs.watched}) {
    for (const std::string& path : *list) lists << path << '\0';
    lists << '\0';
  }
  if (lasts()) detail::trim_cache(detail::cache_folder("compiled"), most_compiled_bytes);
  return place;
}

bool hold_until_exit(detail::HeldFile file) {
  static std::vector<detail::HeldFile> held;
  return file != nullptr && held.emplace_back(std::move(file));
}

std::optional<PrecompiledHeader> precompiled_header(const std::string& header, const Paths& folders,
                                                    const Compiler& compiler) {
  const CacheEntry entry(compiler, "wend.prelude", header, ".gch");
  if (!entry.lasts()) return std::nullopt;
  const std::string source = file_that_includes(header, entry.file(".hpp"));
  Inputs inputs = entry.last_inputs();
  std::optional<std::string> precompiled = entry.find(inputs);
  if (!precompiled) {
    const UserSources text({source}, folders, compiler);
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
  return PrecompiledHeader{file_that_includes(header, stand_in), std::move(inputs.used)};
}

}  // namespace wend::cli
