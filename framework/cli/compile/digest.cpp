#include "digest.hpp"

#include <sys/stat.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace wend::cli {
namespace {

bool keeps_meaning(const std::string& flag) {
  return flag.starts_with("-g") || (flag.starts_with("-O") && flag != "-Ofast");
}

}  // namespace

std::string digest_of(std::string_view bytes) {
  XXH128_canonical_t hash;
  XXH128_canonicalFromHash(&hash, XXH3_128bits(bytes.data(), bytes.size()));
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text(2 * sizeof hash.digest, '0');
  for (std::size_t i = 0; i < sizeof hash.digest; ++i) {
    text[2 * i] = digits[hash.digest[i] >> 4];
    text[2 * i + 1] = digits[hash.digest[i] & 15];
  }
  return text;
}

bool is_ordinary_file(const std::string& path) {
  struct stat facts{};
  return stat(path.c_str(), &facts) == 0 && S_ISREG(facts.st_mode);
}

std::optional<std::string> content_of(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) return std::nullopt;
  std::ostringstream content;
  content << file.rdbuf();
  return std::move(content).str();
}

std::string stamp_of(const std::string& path) {
  struct stat facts{};
  if (stat(path.c_str(), &facts) != 0) return {};
  std::string stamp;
  for (const long number :
       {facts.st_size, facts.st_mtim.tv_sec, facts.st_mtim.tv_nsec, facts.st_ctim.tv_sec, facts.st_ctim.tv_nsec})
    stamp += std::to_string(number) + ' ';
  return stamp;
}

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
