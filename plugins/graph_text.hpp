#pragma once

// What the two graph formats share: statements of a keyword and names, and the numbering of those names.

#include <algorithm>
#include <span>
#include <unordered_map>

#include <wend/text/nearest.hpp>
#include <wend/text/reader.hpp>

#include "problems/adjacency.hpp"

namespace wend::plugins {

using problems::Node;

/// Numbers names in the order in which they first appear.
class NodeNames {
 public:
  Node operator[](const std::string& name) {
    return numbers_.try_emplace(name, static_cast<Node>(numbers_.size())).first->second;
  }
  std::size_t size() const { return numbers_.size(); }
  bool contains(const std::string& name) const { return numbers_.contains(name); }

  std::vector<std::string> list() const {
    std::vector<std::string> names(size());
    for (const auto& [name, node] : numbers_) names[node] = name;
    return names;
  }

 private:
  std::unordered_map<std::string, Node> numbers_;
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

/// Reads a whole input of statements. One ends with its line, or at a ';' before another; '#' begins a comment.
class StatementReader {
 public:
  enum class Commas : std::uint8_t { separate, may_be_in_names };

  StatementReader(Reader& in, std::span<const Keyword> keywords, Commas commas)
      : in_(in), keywords_(keywords), commas_(commas) {}

  /// Calls `take` for each statement. Lines that `is_remark` accepts are passed over.
  void read(auto take, auto is_remark) {
    for (bool first = true; std::optional<Line> line = in_.line(); first = false) {
      line->text.erase(std::min(line->text.find('#'), line->text.size()));
      const std::vector<Word> words = is_remark(*line) ? std::vector<Word>() : split(*line);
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
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; };
    for (const Keyword& keyword : keywords_) {
      if (std::ranges::equal(word, keyword.name, {}, lower)) return &keyword;
    }
    return nullptr;
  }

  /// A name such as `3,4` may keep its comma, unless the statement makes no sense without splitting there.
  std::vector<Word> split(const Line& line) const {
    std::vector<Word> words = line.words(" \t;\"");
    if (line.text.find_first_of(",='`") == std::string::npos) return words;
    const Keyword* keyword = words.empty() ? nullptr : find(words[0].text);
    if (commas_ == Commas::separate || keyword == nullptr || words.size() <= keyword->least)
      words = line.words(" \t;\",=");
    for (Word& word : words) {
      if (word.text.ends_with(',')) word.text.pop_back();
      const bool enclosed = word.text.size() > 2 && word.text[0] == word.text.back();
      if (enclosed && (word.text[0] == '\'' || word.text[0] == '`'))
        word.text = word.text.substr(1, word.text.size() - 2);
    }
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
    const std::string meant = detail::nearest(word.text, names);
    if (meant.empty()) in_.fail(word.place, "a statement begins with one of " + listed);
    in_.commit();  // a misspelt statement is no title
    in_.fail(word.place, "'" + word.text + "' begins no statement; did you mean '" + meant + "'?");
  }

  Reader& in_;
  std::span<const Keyword> keywords_;
  Commas commas_;
};

}  // namespace wend::plugins
