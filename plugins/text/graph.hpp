#pragma once

// What the two graph formats share: statements of a keyword and names.

#include <algorithm>
#include <span>
#include <utility>

#include "node_names.hpp"
#include "words.hpp"

namespace wend::plugins {

/// Hides the characters between quotes that would split a name or begin a comment. They become control characters,
/// which no decoded line holds.
struct QuotedNames {
  static constexpr std::string_view special = "# \t,;=/", gaps = special.substr(1, 5);

  static void hide(std::string& text, std::string_view which = special) {
    if (text.find('"') == text.npos && text.find('\'') == text.npos) return;
    for (std::size_t open = text.find_first_of("\"'"); open != text.npos; open = text.find_first_of("\"'", open + 1)) {
      if (open > 0 && gaps.find(text[open - 1]) == gaps.npos) continue;
      const std::size_t close = text.find(text[open], open + 1);
      if (close == text.npos || (close + 1 < text.size() && special.find(text[close + 1]) == special.npos)) continue;
      for (; open < close; ++open) {
        if (which.find(text[open]) != which.npos) text[open] = static_cast<char>(1 + special.find(text[open]));
      }
    }
  }

  static void show(std::string& text) {
    for (char& c : text) {
      if (c >= 1 && c <= static_cast<char>(special.size())) c = special[static_cast<std::size_t>(c - 1)];
    }
  }

  /// Takes off a comma after a name, and single quotes round it.
  static void unwrap(std::string& name) {
    if (name.ends_with(',')) name.pop_back();
    const bool enclosed = name.size() > 2 && name[0] == name.back();
    if (enclosed && (name[0] == '\'' || name[0] == '`')) name = name.substr(1, name.size() - 2);
    show(name);
  }
};

struct Keyword {
  std::string_view name;
  std::size_t least, most;  // words after it
  std::string_view form;
};

struct Statement {
  std::string_view keyword;
  Place place;
  std::span<const Word> words;
};

/// Reads a whole input of statements. One ends with its line, or at a ';' before another; '#' or '//' begins a comment.
class StatementReader {
 public:
  enum class Commas : std::uint8_t { separate, may_be_in_names };

  StatementReader(Reader& in, std::span<const Keyword> keywords, Commas commas)
      : in_(in), keywords_(keywords), commas_(commas) {}

  /// Calls `take` for each statement. Lines that `is_remark` accepts are passed over.
  void read(auto take, auto is_remark) {
    for (bool first = true; std::optional<Line> line = in_.line(); first = false) {
      const std::vector<Word> words = is_remark(*line) ? std::vector<Word>() : words_of(*line);
      // A title may stand below the opening comments, so the instance does not start with them.
      if (first && words.empty()) in_.skip();
      in_.expect_one_instance();
      const bool several = line->text.find(';') != std::string::npos;
      for (std::span<const Word> rest = words; !rest.empty();) {
        const Keyword& keyword = require_keyword(rest[0]);
        std::size_t end = several ? std::min(keyword.least + 1, rest.size()) : rest.size();
        while (end < rest.size() && find(rest[end].text) == nullptr) ++end;
        if (end <= keyword.least || end - 1 > keyword.most) {
          in_.fail(rest[end <= keyword.least ? 0 : keyword.most + 1].place,
                   "expected '" + std::string(keyword.form) + "'");
        }
        take(Statement{keyword.name, rest[0].place, rest.subspan(1, end - 1)});
        rest = rest.subspan(end);
      }
    }
  }

 private:
  const Keyword* find(std::string_view word) const {
    if (word.ends_with(':') || word.ends_with('=')) word.remove_suffix(1);
    const auto lower = [](char c) { return lowered(c); };
    for (const Keyword& keyword : keywords_) {
      if (std::ranges::equal(word, keyword.name, {}, lower)) return &keyword;
    }
    return nullptr;
  }

  bool is_whole(const std::vector<Word>& words) const {
    const Keyword* keyword = words.empty() ? nullptr : find(words[0].text);
    return keyword != nullptr && words.size() > keyword->least;
  }

  /// Quotes hold a name together, unless the statement makes no sense so, as when they stand round all of it.
  std::vector<Word> words_of(Line& line) {
    if (line.text.find_first_of("\"'") != std::string::npos) {
      Line quoted = line;
      QuotedNames::hide(quoted.text, commas_ == Commas::separate ? "#/" : QuotedNames::special);
      if (is_whole(split(quoted))) line = std::move(quoted);
    }
    std::size_t slashes = line.text.find("//");
    if (slashes != std::string::npos && slashes > 0 && line.text[slashes - 1] == ':')
      slashes = std::string::npos;  // a URL
    const std::size_t hash = std::min(line.text.find('#'), slashes);
    if (hash == std::string::npos) return split(line);
    const Line comment{line.text.substr(hash + (hash == slashes ? 2 : 1)), line.at(hash)};
    line.text.erase(hash);
    std::vector<Word> words = split(line);
    if (!words.empty() && line.text.ends_with(words.back().text))
      judge_hash(words, comment, hash == slashes ? "//" : "#");
    return words;
  }

  /// For a `#` that touches the word before it, which may be a name such as `F#`.
  void judge_hash(const std::vector<Word>& words, const Line& comment, const std::string& mark) {
    if (words.size() < 2 || find(words[0].text) == nullptr || is_number(words.back().text)) return;
    const std::vector<Word> after = comment.words(" \t,;");
    const bool cost_follows = !after.empty() && after.size() <= 2 && is_number(after.back().text);
    if (after.empty() || is_digit(comment.text[0]) || cost_follows || !is_whole(words)) {
      in_.commit();
      in_.expect_one_instance();
      in_.fail(
          comment.place,
          "this '" + mark + "' may begin a comment or be part of a name; put a space before it, or the name in quotes");
    }
  }

  /// A name such as `3,4` may keep its comma, unless the statement makes no sense without splitting there.
  std::vector<Word> split(const Line& line) const {
    std::vector<Word> words = line.words(" \t;\"");
    if (std::ranges::none_of(line.text,
                             [](char c) { return c == ',' || c == '=' || c == '\'' || c == '`' || c == '"'; }))
      return words;
    if (commas_ == Commas::separate || !is_whole(words)) words = line.words(" \t;\",=");
    for (Word& word : words) QuotedNames::unwrap(word.text);
    std::erase_if(words, [](const Word& word) { return word.text.empty() || word.text == "="; });
    return words;
  }

  const Keyword& require_keyword(const Word& word) {
    if (const Keyword* keyword = find(word.text)) {
      in_.commit();
      return *keyword;
    }
    std::vector<std::string> names;
    std::string listed;
    for (const Keyword& keyword : keywords_) {
      if (keyword.name.size() == 1) continue;
      listed += (names.empty() ? "'" : ", '") + std::string(keyword.name) + "'";
      names.emplace_back(keyword.name);
    }
    const std::string meant = likely_meant(word.text, names);
    if (meant.empty()) in_.fail(word.place, "a statement begins with one of " + listed);
    in_.commit();  // a misspelt statement is no title
    in_.fail(word.place, "'" + word.text + "' begins no statement; did you mean '" + meant + "'?");
  }

  Reader& in_;
  std::span<const Keyword> keywords_;
  Commas commas_;
};

}  // namespace wend::plugins
