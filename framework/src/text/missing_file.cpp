#include "missing_file.hpp"

#include <filesystem>

#include <wend/text/nearest.hpp>

#include "characters.hpp"

namespace wend::detail {
namespace {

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
