#include "named_files.hpp"

#include <filesystem>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace wend::detail {
namespace {

/// Mentions pile up only while nobody asks for the digest.
constexpr std::size_t most_mentions = 4096;

/// A digest of the bytes and of the digest before them.
std::string chained(const std::string& before, std::string_view bytes) {
  const XXH128_hash_t own = XXH3_128bits(bytes.data(), bytes.size());
  std::string text = before;
  for (const std::uint64_t half : {own.high64, own.low64}) text += std::to_string(half) + ' ';
  const XXH128_hash_t both = XXH3_128bits(text.data(), text.size());
  std::string digits;
  for (const std::uint64_t half : {both.high64, both.low64}) {
    for (int shift = 60; shift >= 0; shift -= 4) digits += "0123456789abcdef"[half >> shift & 15];
  }
  return digits;
}

}  // namespace

bool NamedFiles::add(const std::string& path, const Poll& poll) {
  const auto file = Source::from_file(path, Source::Kind::regular);
  if (!file) return false;
  std::string contents;
  for (std::string_view bytes; !(bytes = file->next_undecoded()).empty();) {
    if (poll && !contents.empty()) poll(0);
    contents = chained(contents, bytes);
  }
  // Names tell several files apart. A lone one may be moved or renamed and still be the same.
  const std::string name = added_.empty() ? "" : path.substr(path.rfind('/') + 1);
  if (added_.emplace(path, contents).second) digest_ = chained(digest_, contents + ' ' + name);
  return true;
}

void NamedFiles::mention(std::string_view path) {
  if (mentioned_.contains(path)) return;
  if (mentioned_.size() == most_mentions) digest();
  mentioned_.emplace(path);
}

const std::string& NamedFiles::digest() {
  for (const std::string& path : std::exchange(mentioned_, {})) {
    const auto known = added_.lower_bound({path, ""});
    std::error_code ignored;
    if ((known != added_.end() && known->first == path) || !std::filesystem::is_regular_file(path, ignored)) continue;
    try {
      add(path, {});
    } catch (const InputError&) {
      continue;  // the puzzle cannot have read it either
    }
  }
  return digest_;
}

}  // namespace wend::detail
