#include "prelude.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <functional>
#include <utility>
#include <vector>

#include "build_cache.hpp"

namespace wend::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view prelude_name = "wend.prelude";

/// Empty if there is none, or a directive that might change its meaning comes first.
std::string leading_header(const std::string& source) {
  std::ifstream text(source);
  for (std::string line; std::getline(text, line);) {
    std::erase_if(line, [](unsigned char c) { return c <= ' ' || c >= 0x80; });
    if (!line.starts_with('#')) continue;
    if (!line.starts_with("#include")) break;
    for (const std::string header : {"wend/plugin.hpp", "wend/strategy.hpp"})
      if (line.starts_with("#include<" + header) || line.starts_with("#include\"" + header)) return header;
  }
  return {};
}

/// Each takes some 150 MB, so only the few that were last used are kept.
void remove_spare_preludes(const fs::path& cache) {
  constexpr std::size_t most_kept = 4;
  std::vector<std::pair<fs::file_time_type, fs::path>> found;
  std::error_code ignored;
  for (const fs::directory_entry& folder : fs::directory_iterator(cache, ignored)) {
    if (!folder.path().filename().string().starts_with(prelude_name)) continue;
    for (const fs::directory_entry& file : fs::directory_iterator(folder, ignored))
      if (file.path().extension() == ".gch") found.emplace_back(file.last_write_time(ignored), file);
  }
  std::ranges::sort(found, std::greater());
  for (std::size_t i = most_kept; i < found.size(); ++i) fs::remove(found[i].second, ignored);
}

void write_unless_there(const std::string& path, const std::string& header) {
  std::error_code ignored;
  if (fs::is_regular_file(path, ignored) && !fs::is_empty(path, ignored)) return;
  std::ofstream(path) << "#include <" << header << ">\n";
}

/// A compiler takes NAME.gch in place of NAME, and falls back on NAME if that does not suit it or is gone.
Prelude as_prelude(const std::string& precompiled, const std::string& header, Paths inputs) {
  const std::string stand_in = fs::path(precompiled).replace_extension();
  write_unless_there(stand_in, header);
  std::error_code ignored;
  fs::last_write_time(precompiled, fs::file_time_type::clock::now(), ignored);
  return {stand_in, std::move(inputs)};
}

}  // namespace

std::optional<Prelude> prelude_for(const std::string& source, const Compiler& compiler) {
  const std::string header = leading_header(source);
  if (header.empty()) return std::nullopt;
  CacheEntry entry(compiler, std::string(prelude_name), header, ".gch");
  if (!entry.lasts()) return std::nullopt;
  Paths last_inputs = entry.last_inputs();
  std::error_code ignored;
  if (const std::string cached = entry.place_for(last_inputs); fs::exists(cached, ignored))
    return as_prelude(cached, header, std::move(last_inputs));

  entry.remove_builds_older_than(std::chrono::hours(0));
  const std::string text = entry.file("prelude.hpp");
  write_unless_there(text, header);
  const std::string built = entry.begin_build();
  std::optional<Paths> inputs = compiler.precompile(text, built, entry.file("log"));
  // It is this entry's own, and may seem to have been saved while it was compiled.
  if (inputs) std::erase(*inputs, text);
  const std::optional<std::string> kept = inputs ? entry.keep(built, *inputs) : std::nullopt;
  fs::remove(built, ignored);
  remove_spare_preludes(entry.folder().parent_path());
  if (!kept) return std::nullopt;
  return as_prelude(*kept, header, std::move(*inputs));
}

}  // namespace wend::cli
