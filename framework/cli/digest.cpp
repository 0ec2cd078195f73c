#include "digest.hpp"

#include <sys/stat.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <fstream>
#include <sstream>

namespace wend::cli {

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

}  // namespace wend::cli
