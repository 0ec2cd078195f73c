#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <filesystem>
#include <sstream>

#include "compiler.hpp"
#include "digest.hpp"
#include "invocation.hpp"

namespace wend::cli {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// As compilers split it: at spaces, but for those in quotes or after a backslash.
Words words_of_response_file(const std::string& text) {
  Words words(1);
  char quote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\\' && i + 1 < text.size())
      words.back() += text[++i];
    else if (quote != 0 ? c == quote : c == '"' || c == '\'')
      quote = quote != 0 ? '\0' : c;
    else if (quote == 0 && std::isspace(static_cast<unsigned char>(c)) != 0)
      words.emplace_back();
    else
      words.back() += c;
  }
  std::erase(words, "");
  return words;
}

/// Adds `words`, each followed by those that it stands for.
void expand_flags(const Words& words, Words& expanded) {
  for (const std::string& word : words) {
    const bool is_new = std::ranges::count(expanded, word) == 0;
    expanded.push_back(word);
    if (word.starts_with("-Wl,") || word.starts_with("-Wp,")) expand_flags(split_at(word.substr(4), ','), expanded);
    if (word.starts_with('@') && is_new && is_ordinary_file(word.substr(1)))
      expand_flags(words_of_response_file(content_of(word.substr(1)).value_or("")), expanded);
  }
}

/// The values of an option such as `-L`, which may be joined to it or be the next word.
Words values_of(const std::string& option, const Words& words) {
  Words values;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] == option && i + 1 < words.size())
      values.push_back(words[++i]);
    else if (words[i].starts_with(option))
      values.push_back(words[i].substr(option.size()));
  }
  return values;
}

/// Those of the system are left out: they hold no rules.
Paths places_of_libraries(const Words& words) {
  Words folders = values_of("-L", words);
  for (const std::string& folder : split_at(setting("LIBRARY_PATH"), ':')) folders.push_back(folder);
  folders.emplace_back("/usr/local/lib");
  Paths places;
  for (const std::string& name : values_of("-l", words))
    for (const std::string& folder : folders)
      for (const std::string& file :
           name.starts_with(':') ? Words{name.substr(1)} : Words{"lib" + name + ".so", "lib" + name + ".a"})
        places.push_back(fs::absolute(fs::path(folder) / file));
  return places;
}

/// A thin archive holds only the names of its objects, each on a line that ends with a slash.
Paths objects_outside(const std::string& archive) {
  const std::string content = content_of(archive).value_or("");
  Paths objects;
  for (const std::string& line : split_at(content.starts_with("!<thin>") ? content : "", '\n'))
    if (line.ends_with('/')) objects.push_back(fs::path(archive).parent_path() / line.substr(0, line.size() - 1));
  return objects;
}

bool is_object_code(const std::string& path) {
  const std::string content = content_of(path).value_or("");
  return content.starts_with("!<") || content.find('\0') != std::string::npos;
}

}  // namespace

std::string setting(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

Words split_at(const std::string& list, char separator) {
  Words items;
  std::istringstream stream(list);
  for (std::string item; std::getline(stream, item, separator);) items.push_back(item);
  return items;
}

UserFlags::UserFlags() : words(words_in(setting("WEND_CXXFLAGS"))) {
  expand_flags(words, expanded);
  others = places_of_libraries(expanded);
  for (const std::string& word : expanded) {
    const bool is_response_file = word.starts_with('@');
    const std::string path = word.substr(is_response_file ? 1 : 0);
    if (word.starts_with('-') || !is_ordinary_file(path)) continue;
    (is_response_file || is_object_code(path) ? others : texts).push_back(fs::absolute(path));
  }
  for (const std::string& archive : Paths(others))
    for (const std::string& object : objects_outside(archive)) others.push_back(object);
}

bool UserFlags::allow_draft() const {
  constexpr std::array loosening{"fast-math", "unsafe-math", "associative", "reciprocal", "finite-math", "signed-zeros",
                                 "fp-",       "fpmath",      "precision",   "cx-",        "honor-",      "approx-func"};
  return std::ranges::none_of(expanded, [&](const std::string& flag) {
    if (flag.starts_with("-O") || flag.starts_with("--optimize")) return true;
    const auto is_in_flag = [&](const char* part) { return flag.find(part) != std::string::npos; };
    return (flag.starts_with("-f") || flag.starts_with("-m")) && std::ranges::any_of(loosening, is_in_flag);
  });
}

bool UserFlags::add_text() const {
  return !texts.empty() || std::ranges::any_of(expanded, [](const std::string& flag) {
    return flag.starts_with("-include") || flag.starts_with("--include") || flag.find("-imacros") < 2;
  });
}

}  // namespace wend::cli
