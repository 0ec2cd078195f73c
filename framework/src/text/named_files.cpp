#include "named_files.hpp"
#include "characters.hpp"

#include <filesystem>

#define XXH_INLINE_ALL
#include <xxhash.h>
#include <wend/text/nearest.hpp>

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

namespace fs = std::filesystem;

constexpr std::size_t longest_path = 4096;

std::vector<std::string> names_in(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end; !error && entry != end;
       entry.increment(error)) {
    names.push_back(entry->path().filename());
  }
  std::ranges::sort(names);
  return names;
}

/// Mends each part of the path in turn; empty if one is like nothing that exists.
fs::path nearest_path(const fs::path& path) {
  fs::path mended;
  for (const fs::path& part : path) {
    std::error_code error;
    const std::string name =
        fs::exists(mended / part, error) ? part.string() : nearest(part.string(), names_in(mended));
    if (name.empty()) return {};
    mended /= name;
  }
  return mended;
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

bool has_extension(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  if (dot == std::string_view::npos || dot == 0 || name[dot - 1] == '.' || dot + 2 >= name.size()) return false;
  return is_letter(name[dot + 1]) &&
         std::ranges::all_of(name.substr(dot + 1), [](char c) { return is_letter(c) || is_digit(c); });
}

std::string missing_file_message(const std::string& argument) {
  if (argument.size() > longest_path || argument.find_first_of("\n\r\t=[]\"#@;") != std::string::npos) return {};
  if (std::ranges::none_of(argument, is_letter)) return {};
  const fs::path suggestion = nearest_path(argument);
  if (!suggestion.empty()) return argument + ": no such file; did you mean '" + suggestion.string() + "'?";
  return has_extension(argument) || argument.find('/') != std::string::npos ? argument + ": no such file" : "";
}

}  // namespace wend::detail
