#include "output.hpp"

#include <filesystem>

#include "wend/runtime/error.hpp"

namespace wend::cli {

void require_output(const Invocation& invocation, const std::string& path, const detail::OutputKind& kind) {
  namespace fs = std::filesystem;
  const std::string input = invocation.input.value_or("-");
  std::vector<fs::path> sources{invocation.puzzle, input == "-" ? "/dev/stdin" : input};
  for (const auto& [key, value] : invocation.puzzle_options)
    sources.insert(sources.end(), {value, fs::path(input).parent_path() / value});
  std::error_code ignored;
  for (const fs::path& source : sources) {
    if (fs::is_regular_file(path, ignored) && fs::equivalent(path, source, ignored))
      throw Error("cannot write " + path + ": this command reads that file");
  }
  detail::require_replaceable(path, kind);
}

}  // namespace wend::cli
