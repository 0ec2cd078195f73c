#pragma once

// Finds the next level among the titles, comments and solutions of an XSB or SOK file.

#include "problems/sokoban/level.hpp"
#include "run_length.hpp"

namespace wend::plugins {

/// A row of a level in XSB notation. One that was written in another has no place for each cell.
struct SokobanRow {
  Line line;
  bool verbatim = true;

  Place place_of(std::size_t cell) const { return verbatim ? line.at(cell) : line.place; }
};
using SokobanRows = std::vector<SokobanRow>;

class SokText {
 public:
  explicit SokText(Reader& in) : in_(in) {}

  /// None at the end of the input.
  SokobanRows read() {
    while (const auto line = in_.peek_line()) {
      if (!rows_of(*line, false).empty()) return read_level();
      if (is_quoted(line->text)) return read_quoted();
      const std::string_view text = trimmed(line->text);
      if (key_of(text) == "comment") {
        for (std::size_t lines = lines_of_comment(); lines > 1; --lines) in_.line();
      } else if (!text.empty() && !text.starts_with(';') && !text.starts_with("::")) {
        in_.note("line " + std::to_string(line->place.line) + " is taken as a title");
      }
      in_.line();
    }
    return {};
  }

  /// Changes the letters that SOK allows for the player and the boxes into their signs.
  static void respell(std::string& row) {
    constexpr std::string_view letters = "pPbB";
    for (char& cell : row) {
      if (const std::size_t at = letters.find(cell); at != letters.npos) cell = "@+$*"[at];
    }
  }

 private:
  static constexpr std::string_view symbols = problems::SokobanLevel::symbols, floors = " -_";
  static constexpr std::size_t farthest_look = 400;  // lines

  static bool is_cells(std::string_view text) { return text.find_first_not_of(symbols) == text.npos; }
  static bool has_player(const SokobanRows& rows) {
    return std::ranges::any_of(
        rows, [](const SokobanRow& row) { return row.line.text.find_first_of("@+") != std::string::npos; });
  }

  /// The rows that a line holds. A row begins with a wall, or with a box that stands in for one; a title such as "#12"
  /// does not end with one too. One with a slip in it is still a row, so that the slip is reported.
  static SokobanRows rows_of(const Line& line, bool inside_level) {
    const std::string_view filled = trimmed(line.text, floors);
    if (filled.empty()) return {};
    if (is_cells(filled)) return inside_level || filled.find('#') != filled.npos ? SokobanRows{{line}} : SokobanRows{};
    if (SokobanRows rows = decoded(line, inside_level); !rows.empty()) return rows;
    const std::string_view first = trimmed(filled, "0123456789(|-_");
    const bool slip = filled[0] == '#' ? inside_level || filled.back() == '#'
                                       : first.starts_with('#') && first.find("#|") != first.npos;
    return slip ? SokobanRows{{line}} : SokobanRows{};
  }

  /// A line with run lengths, with `|` between rows, or with letters for signs.
  static SokobanRows decoded(const Line& line, bool inside_level) {
    if (line.text.find_first_of("#*B") == std::string::npos) return {};
    std::optional<std::string> text = expand_runs(line.text);
    if (!text) return {};
    respell(*text);
    const std::string_view ends = trimmed(*text, " -_|");
    const auto closes = [](char cell) { return cell == '#' || cell == '*'; };
    const bool walled = ends.find('#') != ends.npos;
    if (!(walled || inside_level) || !closes(ends.front()) || !(closes(ends.back()) || (walled && inside_level)))
      return {};
    const bool verbatim = line.text.find_first_of("0123456789(|") == std::string::npos;
    SokobanRows rows;
    for (Word& row : Line{*text, line.place}.words("|")) {
      if (!is_cells(row.text)) return {};
      rows.push_back({{std::move(row.text), line.place}, verbatim});
    }
    return rows;
  }

  SokobanRows read_level() {
    SokobanRows level;
    for (bool goes_on = true; const auto line = in_.peek_line(); in_.line()) {
      SokobanRows rows = rows_of(*line, !level.empty());
      if (rows.empty() && is_empty_row(*line, level)) rows = {{*line}};
      // Levels of one line each need nothing between them.
      const bool is_next_level = rows.size() > 1 && !goes_on && has_player(rows) && has_player(level);
      if (rows.empty() || is_next_level) break;
      goes_on = line->text.ends_with('|');
      level.insert(level.end(), rows.begin(), rows.end());
      if (level.size() > most_rows)
        in_.fail(line->place, "a level may have at most " + std::to_string(most_rows) + " rows");
    }
    return level;
  }
  static constexpr std::size_t most_rows = 100'000;

  /// A line of dashes is a row of the level, unless it lies between two that each have a player.
  bool is_empty_row(const Line& line, const SokobanRows& above) {
    if (line.text.empty() || !trimmed(line.text, floors).empty()) return false;
    bool player_below = false;
    std::size_t ahead = 1;
    for (; ahead < farthest_look && !player_below; ++ahead) {
      const SokobanRows rows = rows_of(in_.peek_line(ahead).value_or(Line{}), true);
      if (rows.empty()) break;
      player_below = has_player(rows);
    }
    return ahead > 1 && !(player_below && has_player(above));
  }

  /// The `key` of a line `Key: value`, without its hyphens.
  static std::string key_of(std::string_view text) {
    std::string key = lowered(trimmed(text.substr(0, text.find(':'))));
    std::erase_if(key, [](char c) { return c == '-' || c == '_' || c == ' '; });
    return key;
  }

  /// From `Comment:` to its `Comment-End:`, which may enclose a diagram. Without an end it is one line.
  std::size_t lines_of_comment() {
    for (std::size_t ahead = 1; ahead < farthest_look; ++ahead) {
      const std::optional<Line> line = in_.peek_line(ahead);
      if (!line || key_of(line->text) == "comment") break;
      if (key_of(line->text) == "commentend") return ahead + 1;
    }
    return 1;
  }

  /// Rows in quotes, as a program holds them: `["#####", "#@$.#", "#####"]`.
  static bool is_quoted(const std::string& text) {
    const std::size_t quote = text.find_first_of("\"'"), wall = text.find_first_not_of(floors, quote + 1);
    const bool opens = quote != text.npos && (text.find_first_not_of(" [") == quote || text.find('=') < quote);
    const bool is_comment = text.starts_with(';') || text.starts_with("::");
    return text == "[" || text.ends_with("= [") || (opens && !is_comment && wall != text.npos && text[wall] == '#');
  }

  SokobanRows read_quoted() {
    const Grid grid = in_.grid("level", symbols);
    SokobanRows rows;
    for (std::size_t row = 0; row < grid.size(); ++row) {
      // The spaces that fill a short row lie outside the level.
      rows.push_back({{grid[row].substr(0, grid[row].find_last_not_of(' ') + 1), grid.place(row, 0)}});
    }
    return rows;
  }

  Reader& in_;
};

}  // namespace wend::plugins
