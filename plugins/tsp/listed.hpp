#pragma once

// Rows in brackets, as a program's source or its output has them: `d = np.array([[0, 7], [8, 0]])`, `{{0, 7}, {8, 0}}`,
// `[0 7; 8 0]`, or a point a line.

#include "../text/words.hpp"

namespace wend::plugins {

class ListedRows {
 public:
  static bool opens_with(Line line) {
    drop_comment(line);
    const std::string_view text = trimmed(line.text, " \t,;\"");
    return !text.empty() && (brackets.find(text.back()) != brackets.npos || depth_of(text) > 0);
  }

  /// To the line on which all brackets close, and on over further lines of one row each.
  static std::vector<Fields> read(Reader& in, std::size_t most_values) {
    std::vector<Fields> rows(1);
    const Place top = in.peek_line().value_or(Line{}).place;
    std::ptrdiff_t depth = 0;
    std::size_t values = 0;
    for (bool goes_on = true; goes_on;) {
      std::optional<Line> line = in.line();
      if (!line) in.fail(top, "a bracket on this line is never closed");
      blank_out_code(*line, depth == 0);
      const std::size_t before = rows.size();
      for (const Word& part : Line{spaced_for_breaks(line->text), line->place}.words(" \t,:")) {
        if (++values > most_values) in.fail(part.place, "there may be at most 256 cities");
        add(part, rows);
      }
      depth += depth_of(line->text);
      if (depth < 0) in.fail(line->place, "a bracket on this line was never opened");
      if (depth < 2 && !rows.back().empty()) rows.emplace_back();
      if (rows.size() > 2) in.commit();
      const bool one_row = rows.size() == before + 1 && line->place.line + 2 == top.line + rows.size();
      goes_on = depth > 0 || (one_row && opens_with(in.peek_line().value_or(Line{})));
    }
    rows.pop_back();
    return rows;
  }

 private:
  static constexpr std::string_view brackets = "[({])}";

  static std::ptrdiff_t depth_of(std::string_view text) {
    std::ptrdiff_t depth = 0;
    for (const char c : text) depth += brackets.find(c) < 3 ? 1 : brackets.find(c) < 6 ? -1 : 0;
    return depth;
  }

  /// A declaration, the names of functions, and NumPy's `dtype`.
  static void blank_out_code(Line& line, bool may_declare) {
    drop_comment(line);
    std::string& text = line.text;
    const auto blank = [&](std::size_t begin, std::size_t end) { text.replace(begin, end - begin, end - begin, ' '); };
    if (const std::size_t at = text.find("dtype="); at != text.npos)
      blank(at, std::min(text.find(')', at), text.size()));
    if (const std::size_t at = text.find('='); may_declare && at != text.npos) blank(0, at + 1);
    for (std::size_t at = 0; (at = text.find('(', at)) != text.npos; ++at) {
      std::size_t name = at;
      while (name > 0 && (is_letter(text[name - 1]) || text[name - 1] == '.')) --name;
      const bool is_infinity = text.compare(name, 6, "float(") == 0 && text.size() > at + 6 && text[at + 6] == ')';
      if (is_infinity) text[at] = text[at + 6] = ' ';
      if (is_infinity || text.compare(at + 1, 1, "[") == 0) blank(name, at);
    }
  }

  static std::string spaced_for_breaks(std::string text) {
    std::ranges::replace_if(text, [](char c) { return brackets.find(c) < 3 || c == '"' || c == '\''; }, ' ');
    std::ranges::replace_if(text, [](char c) { return brackets.find(c) < 6; }, ';');
    return text;
  }

  /// Each ';' in the word ends a row.
  static void add(const Word& part, std::vector<Fields>& rows) {
    for (std::size_t begin = 0, end = 0; begin <= part.text.size(); begin = end + 1) {
      end = std::min(part.text.find(';', begin), part.text.size());
      if (end > begin)
        rows.back().push_back({part.text.substr(begin, end - begin), {part.place.line, part.place.column + begin}});
      if (end < part.text.size() && !rows.back().empty()) rows.emplace_back();
    }
  }
};

}  // namespace wend::plugins
