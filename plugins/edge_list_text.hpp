#pragma once

// Reads a graph as programs export it: an edge a line, `FROM TO [COST]`, perhaps as a table under a header.

#include "graph_text.hpp"

namespace wend::plugins {

class EdgeListText {
 public:
  /// Nothing unless the lines ahead are such a list. Nodes may be called `a` or `edge`, so one line cannot tell.
  static std::optional<EdgeListText> recognise(Reader& in) {
    const Line first = cleaned(in.peek_line().value_or(Line{}));
    if (first.text.empty()) return std::nullopt;
    for (const char delimiter : delimiters) {
      EdgeListText list(in, delimiter, 0);
      if (list.take_header(first)) return list;
    }
    std::vector<Line> lines;
    for (std::size_t ahead = 0; ahead < lines_ahead; ++ahead) {
      const std::optional<Line> next = in.peek_line(ahead);
      if (!next) break;
      if (holds_statement(*next)) return std::nullopt;
      if (Line line = cleaned(*next); !line.text.empty() && !names_an_end(line)) lines.push_back(std::move(line));
    }
    std::optional<EdgeListText> best;
    std::size_t most = 0;
    for (const std::size_t columns : {3U, 2U}) {
      for (const char delimiter : delimiters) {
        const EdgeListText list(in, delimiter, columns);
        const auto fits = [&](const Line& line) { return list.fits(line); };
        // One line with a cost outweighs a title of two words.
        const std::size_t score = static_cast<std::size_t>(std::ranges::count_if(lines, fits)) * (columns == 3 ? 3 : 1);
        if (score <= most) continue;
        most = score;
        best.emplace(list);
      }
    }
    return best;
  }

  /// Calls `take` with a statement `edge` for each line. Lines `start NODE` and `goal NODE` may stand among them.
  void read(auto take) {
    in_.expect_one_instance();
    if (has_header_) in_.line();
    std::size_t edges = 0;
    std::optional<Word> announced;
    while (std::optional<Line> next = in_.line()) {
      const Line line = cleaned(std::move(*next));
      if (line.text.empty()) continue;
      const std::vector<Word> fields = split(line);
      if (const auto end = as_end(line)) {
        take(Statement{lowered((*end)[0].text) == "start" ? "start" : "goal", line.place, {&(*end)[1], 1}});
      } else if (edges == 0 && !announced && columns_ > 2 && is_sizes(fields)) {
        announced = fields[1];
      } else {
        take_edge(fields, line.place, take);
        ++edges;
      }
      in_.commit();
    }
    if (announced && announced->text != std::to_string(edges)) {
      in_.fail(announced->place, "this line announces " + announced->text + " edges, but the file has " +
                                     std::to_string(edges) + "; if it is an edge, give its cost");
    }
  }

 private:
  static constexpr std::string_view delimiters = "\t;, ";
  static constexpr std::size_t lines_ahead = 100, absent = ~std::size_t{0};

  EdgeListText(Reader& in, char delimiter, std::size_t columns)
      : in_(in), delimiter_(delimiter), columns_(columns), cost_(columns == 3 ? 2 : absent) {}

  /// Without its comment, and empty if it holds no data.
  static Line cleaned(Line line) {
    QuotedNames::hide(line.text);
    drop_comment(line);
    if (trimmed(line.text, delimiters).empty() || line.text[0] == '%') line.text.clear();
    return line;
  }

  static std::vector<Word> loose_words(const Line& line) { return line.words(" \t,;:=\"'`"); }

  static bool holds_statement(Line line) {
    drop_comment(line);
    const std::vector<Word> words = loose_words(line);
    for (std::size_t i = 0; i + 2 < words.size(); ++i) {
      if (is_one_of(lowered(words[i].text), {"edge", "estimate"})) return true;
    }
    return words.size() == 4 && is_one_of(lowered(words[0].text), {"a", "p"}) && line.words().size() != 3;
  }

  static bool names_an_end(const Line& line) {
    const std::vector<Word> words = loose_words(line);
    return !words.empty() && is_one_of(lowered(words[0].text), {"start", "goal"});
  }

  /// In a list without costs, `start A` is an edge if an option gives the start.
  std::optional<std::vector<Word>> as_end(const Line& line) const {
    if (std::string_view("sSgG").find(trimmed(line.text)[0]) == std::string_view::npos) return std::nullopt;
    std::vector<Word> words = line.words(" \t;\"");
    if (words.size() != 2) words = loose_words(line);
    if (words.size() != 2 || !is_one_of(lowered(words[0].text), {"start", "goal", "start:", "goal:"}))
      return std::nullopt;
    if (words[0].text.ends_with(':')) words[0].text.pop_back();
    if (columns_ == 2 && in_.option(lowered(words[0].text) == "start" ? "from" : "to")) return std::nullopt;
    QuotedNames::unwrap(words[1].text);
    return words;
  }

  /// A first line `NODES EDGES`.
  static bool is_sizes(const std::vector<Word>& fields) {
    return fields.size() == 2 && is_digits(fields[0].text) && is_digits(fields[1].text);
  }

  std::vector<Word> split(const Line& line) const {
    std::vector<Word> fields = delimiter_ == ' ' ? line.words(" \t\"") : fields_of(line, delimiter_, in_);
    for (Word& field : fields) QuotedNames::unwrap(field.text);
    while (fields.size() > std::max<std::size_t>(columns_, 2) && fields.back().text.empty()) fields.pop_back();
    return fields;
  }

  bool fits(const Line& line) const {
    const std::vector<Word> fields = split(line);
    // Splitting `0,0 0,1` at its commas gives the name `0 0`.
    const auto is_name = [](const std::string& text) {
      return !text.empty() &&
             (text.find(' ') == text.npos || std::ranges::any_of(text, [](char c) { return is_letter(c); }));
    };
    return fields.size() == columns_ && is_name(fields[0].text) && is_name(fields[1].text) &&
           (columns_ == 2 || is_number(fields[2].text));
  }

  bool take_header(const Line& line) {
    const std::vector<Word> fields = split(line);
    from_ = to_ = absent;
    std::vector<std::size_t> others;
    for (std::size_t column = 0; column < fields.size(); ++column) {
      std::string name = lowered(fields[column].text);
      if (is_number(name)) return false;
      std::erase_if(name, [](char c) { return c == ' ' || c == '_' || c == '-'; });
      for (const std::string_view suffix : {"id", "node"}) {
        if (name.size() > suffix.size() && name.ends_with(suffix)) name.resize(name.size() - suffix.size());
      }
      const bool wide = fields.size() > 2;  // else short names are likelier to be nodes
      if (is_one_of(name, {"from", "source", "src", "origin"}) ||
          (wide && is_one_of(name, {"u", "start", "tail", "node1"}))) {
        from_ = column;
      } else if (is_one_of(name, {"to", "target", "dst", "dest", "destination"}) ||
                 (wide && is_one_of(name, {"v", "end", "head", "node2"}))) {
        to_ = column;
      } else if (cost_ == absent && is_one_of(name, {"weight", "cost", "w", "length", "distance", "dist"})) {
        cost_ = column;
      } else if (name == "type") {
        kind_ = column;
      } else if (!is_one_of(name, {"", "id", "edge", "key", "index", "label", "name"})) {
        others.push_back(column);
      }
    }
    if (from_ == absent || to_ == absent || holds_statement(line)) return false;
    in_.commit();
    in_.expect_one_instance();
    if (cost_ == absent && others.size() > 1) in_.fail(line.place, "which column is the cost? Call it 'weight'");
    if (cost_ == absent && !others.empty()) cost_ = others[0];
    if (!others.empty()) in_.note("the costs are taken from the column '" + fields[cost_].text + "'");
    columns_ = fields.size();
    has_header_ = true;
    return true;
  }

  void take_edge(const std::vector<Word>& fields, Place place, auto& take) const {
    if (fields.size() != columns_) {
      const std::string form = columns_ == 2 ? "'FROM TO'" : "'FROM TO COST'";
      in_.fail(place, "expected " + (has_header_ ? std::to_string(columns_) + " columns, as in the header"
                                                 : form + ", as on the other lines"));
    }
    std::vector<Word> words{fields[from_], fields[to_]};
    if (cost_ != absent) words.push_back(fields[cost_]);
    for (const Word& word : words) {
      if (word.text.empty()) in_.fail(word.place, "this field is empty");
    }
    take(Statement{"edge", place, words});
    if (kind_ == absent || lowered(fields[kind_].text) != "undirected") return;
    std::swap(words[0], words[1]);
    take(Statement{"edge", place, words});
  }

  Reader& in_;
  char delimiter_;
  std::size_t columns_, from_ = 0, to_ = 1, cost_, kind_ = absent;
  bool has_header_ = false;
};

}  // namespace wend::plugins
