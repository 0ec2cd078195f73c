#include "source_digest.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include "digest.hpp"

namespace wend::cli {
namespace {

bool keeps_meaning(const std::string& flag) {
  return flag.starts_with("-g") || (flag.starts_with("-O") && flag != "-Ofast");
}

}  // namespace

bool is_provided(const std::string& input, const std::string& headers) {
  constexpr std::array folders{"/include/c++/",         "/lib/gcc/",     "/lib/clang/",
                               "/sysroot/usr/include/", "/include/hwy/", "/include/boost/"};
  const bool is_normal = input.find("/.") == std::string::npos && input.find("//") == std::string::npos;
  const std::string path = is_normal ? input : std::filesystem::path(input).lexically_normal().string();
  return path.starts_with(headers + "/wend/") || path.starts_with("/usr/include/") || path.starts_with("/usr/lib") ||
         std::ranges::any_of(folders, [&](const char* folder) { return path.find(folder) != std::string::npos; });
}

std::string source_digest(const std::vector<std::string>& inputs, const std::vector<std::string>& flags,
                          const std::string& headers) {
  std::string digests;
  for (const std::string& input : inputs) {
    if (&input != inputs.data() && is_provided(input, headers)) continue;
    const auto content = content_of(input);
    if (!content) return {};
    digests += digest_of(*content);
  }
  for (const std::string& flag : flags) {
    if (keeps_meaning(flag)) continue;
    // It may name an object or a library to link.
    digests += digest_of(flag) + digest_of(content_of(flag).value_or(""));
  }
  return inputs.empty() ? "" : digest_of(digests);
}

}  // namespace wend::cli
