#include "digest.hpp"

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

std::optional<std::string> content_of(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) return std::nullopt;
  std::ostringstream content;
  content << file.rdbuf();
  return std::move(content).str();
}

}  // namespace wend::cli
