#pragma once

// Reads a board of tiles, and works out from the lines around it where it ends.

#include <algorithm>
#include <bitset>

#include "../text/words.hpp"

namespace wend::plugins {

class TilesText {
 public:
  static constexpr std::size_t longest_side = 10, most_tiles = longest_side * longest_side;

  int rows = 0, columns = 0;
  std::vector<int> tiles;  // row by row; the blank is 0

  /// A flat list is cut into rows of `width`, if that is given and fits.
  explicit TilesText(Reader& in, int width = 0) : in_(in) {
    in.allow_comments();
    // A file of one goal has no splitter to pass over the comments at its top.
    if (width != 0) pass_comments();
    const std::size_t size = read_size();
    const Glance first = glance(0);
    const Place start = in.peek_line() ? in.peek_line()->place : in.place();
    const std::size_t lines = size == 0 ? lines_of_board(first) : first.cells == size * size ? 1 : size;
    Table table = in.word_rows("board", first.nested ? 0 : lines);
    if (table.empty()) in.fail(in.place(), "the board has no tiles");
    for (auto& row : table) split_digits(row);
    if (size == 0) drop_dimensions(table);
    if (table.size() == 1 && !first.nested) drop_ordinal(table[0]);
    for (const auto& row : table) {
      for (const Word& word : row) tiles.push_back(tile(word, most_tiles));
    }
    in.require_rectangle(table);
    rows = static_cast<int>(table.size());
    columns = static_cast<int>(table[0].size());
    if (rows == 1 && !first.nested) fold(table[0][0].place, width);
    if (size != 0 && size != static_cast<std::size_t>(rows)) {
      in.fail(start, "the size given is " + std::to_string(size) + ", but the board is " + shape());
    }
    if (static_cast<std::size_t>(std::max(rows, columns)) > longest_side) {
      in.fail(table[0][0].place, "a board may be at most 10x10, and this one is " + shape());
    }
    require_each_tile_once(table);
    if (is_listed_ && !in.option("goal") && !reaches_only_blank_last()) {
      in.commit();
      in.fail(start,
              "numbered boards, as in Korf's list, may have the blank first or last in their goal; give --option "
              "goal=blank-first or --option goal=blank-last");
    }
  }

  std::string shape() const { return std::to_string(rows) + 'x' + std::to_string(columns); }

 private:
  using Table = std::vector<std::vector<Word>>;

  /// What a line seems to hold, before it is read in earnest.
  struct Glance {
    std::size_t words = 0, cells = 0;
    std::bitset<most_tiles> seen;
    bool nested = false, is_comment = false;
    std::string lone_word;

    void see(const std::string& word) {
      if (is_blank(word)) seen.set(0);
      if (word.size() <= 2 && is_digits(word)) seen.set(std::stoul(word));
    }
    bool is_permutation() const { return cells > 0 && seen.count() == cells && (seen >> cells).none(); }
    bool is_board() const { return nested || cells > longest_side || ((cells == 6 || cells == 9) && is_permutation()); }
  };

  static bool is_blank(std::string_view text) {
    return text.size() == 1 && std::string_view("_xX.*-").find(text[0]) != text.npos;
  }

  /// `123450` is six tiles.
  static void split_digits(std::vector<Word>& row) {
    if (row.size() != 1 || row[0].text.size() > longest_side ||
        row[0].text.find_first_not_of("0123456789_xX") != std::string::npos)
      return;
    const Word whole = std::move(row[0]);
    row.clear();
    for (const char digit : whole.text) row.push_back({{digit}, {whole.place.line, whole.place.column + row.size()}});
  }

  Glance glance(std::size_t ahead) {
    constexpr std::size_t enough = 2000;  // characters, to tell a row from a whole board
    Line line = in_.peek_line(ahead).value_or(Line{});
    line.text = line.text.substr(0, enough);
    Glance result;
    const bool filled = !line.text.empty();
    drop_comment(line);
    line.text.erase(std::min({line.text.find('#'), line.text.find("//"), line.text.size()}));
    result.is_comment = filled && line.text.empty();
    if (const std::size_t bracket = line.text.find_first_of("[("); bracket != std::string::npos) {
      result.nested = line.text.find_first_not_of(" \t", bracket + 1) == line.text.find_first_of("[(", bracket + 1);
    }
    line.text.erase(0, line.text.find_first_of("=:") + 1);
    std::vector<Word> words = line.words(" \t,;|\"'`[](){}");
    result.words = words.size();
    if (result.words == 1) result.lone_word = words[0].text;
    split_digits(words);
    result.cells = words.size();
    for (const Word& word : words) result.see(word.text);
    return result;
  }

  /// The lone number above a board, or 0. A column of lone numbers is a board itself.
  std::size_t read_size() {
    const Glance first = glance(0);
    if (first.words != 1 || first.nested || first.cells > 2 || !is_digits(first.lone_word) || first.lone_word == "0")
      return 0;
    std::size_t gap = glance(1).words == 0 && !glance(1).nested ? 1 : 0;
    while (gap < longest_side && glance(1 + gap).is_comment) ++gap;
    const Glance next = glance(1 + gap);
    if (next.words < 2 && !next.nested && (next.cells < 2 || std::to_string(next.cells) != first.lone_word)) return 0;
    const auto size = in_.number<std::size_t>("", 1, 99);
    if (size > longest_side) in_.fail(in_.place(), "a board may be at most 10x10");
    pass_comments();
    return size;
  }

  /// And empty lines.
  void pass_comments() {
    while (in_.peek_line() && (glance(0).is_comment || in_.peek_line()->text.empty())) in_.line();
  }

  /// How many lines the board takes; 0 for all up to an empty one.
  std::size_t lines_of_board(const Glance& first) {
    if (first.nested || first.is_comment || first.cells > longest_side) return 1;
    if (first.cells == 6 || first.cells == 9) {
      // Two rows of one board share no tile, and two boards share nearly all.
      if ((first.seen >> first.cells).none() && !in_.line_waiting(1)) return 1;
      const Glance next = glance(1);
      const bool is_row =
          !next.nested && next.cells <= longest_side && 2 * (first.seen | next.seen).count() > 3 * first.cells;
      return is_row ? 0 : 1;
    }
    // A slip in one line of many must not take the good ones below with it.
    Glance above = first;
    for (std::size_t ahead = 1, lines = 1; ahead <= 3 * longest_side && first.cells > 0; ++ahead) {
      const Glance next = glance(ahead);
      // A comment ends a board that has all its tiles.
      if (next.is_comment && above.is_permutation() && lines > 1) return lines;
      if (next.is_comment) continue;
      if (next.words == 0) return lines < ahead ? lines : 0;
      if (next.is_board() && (first.cells != 2 || !next.seen[0] || next.cells > longest_side || next.nested))
        return lines;
      ++lines;
      above.cells += next.cells;
      above.seen |= next.seen;
    }
    return 0;
  }

  /// Takes away a first line `ROWS COLUMNS`.
  static void drop_dimensions(Table& table) {
    if (table.size() < 2 || table[0].size() != 2 || table[0][0].text != std::to_string(table.size() - 1) ||
        table[0][1].text != std::to_string(table[1].size())) {
      return;
    }
    // With two columns the line may be a row. If so, its tiles do not come again.
    const auto repeats = [&](const std::vector<Word>& row) {
      return std::ranges::count(row, table[0][0].text, &Word::text) > 0;
    };
    if (std::any_of(table.begin() + 1, table.end(), repeats)) table.erase(table.begin());
  }

  /// A line of a published list: its number, a square board of 16 tiles or more, and perhaps figures about it.
  void drop_ordinal(std::vector<Word>& row) {
    constexpr std::size_t most_figures = 6;
    std::size_t side = 4;
    while ((side + 1) * (side + 1) <= row.size()) ++side;
    const std::size_t cells = side * side;
    if (side > longest_side || row.size() <= cells || row.size() > cells + 1 + most_figures ||
        !is_digits(trimmed(row[0].text, ".:")))
      return;
    const auto holds_each_tile = [&](std::size_t first, std::size_t count) {
      Glance board;
      board.cells = count;
      for (std::size_t i = first; i < first + count; ++i) board.see(row[i].text);
      return board.is_permutation();
    };
    // Twenty tiles in a flat list are a board of no clear shape.
    if (!holds_each_tile(1, cells) || (row.size() > cells + 1 && holds_each_tile(0, row.size()))) return;
    if (!std::all_of(row.begin() + static_cast<std::ptrdiff_t>(cells) + 1, row.end(),
                     [](const Word& word) { return is_number(word.text); }))
      return;
    is_listed_ = true;
    row.resize(cells + 1);
    row.erase(row.begin());
  }

  /// With an even side, the parity of a board allows just one of the two goals.
  bool reaches_only_blank_last() const {
    std::ptrdiff_t parity = (std::ranges::find(tiles, 0) - tiles.begin()) / columns;
    for (auto own = tiles.begin(); own != tiles.end(); ++own)
      parity += std::count_if(own, tiles.end(), [&](int later) { return later != 0 && later < *own; });
    return columns % 2 == 0 && parity % 2 != 0;
  }

  int tile(const Word& word, std::size_t count) const {
    return is_blank(word.text) ? 0 : in_.number<int>(word, "a tile", 0, count - 1);
  }

  /// Gives a flat list its shape.
  void fold(Place place, int width) {
    const int count = columns;
    int side = 1;
    while ((side + 1) * (side + 1) <= count) ++side;
    if (width != 0 && count % width == 0) {
      rows = count / width;
      columns = width;
    } else if (count == 6 || (count >= 9 && side * side == count)) {
      rows = side;
      columns = count / side;
    } else if (count == 4 || count == 8 || count >= 10) {
      in_.fail(place, "a flat list of " + std::to_string(count) +
                          " tiles has no clear shape; give 6, 9, 16 or 25, or write the rows, as in [[1,2],[3,0]]");
    }
  }

  void require_each_tile_once(const Table& table) const {
    std::bitset<most_tiles> seen;
    for (const auto& row : table) {
      for (const Word& word : row) {
        const auto number = static_cast<std::size_t>(tile(word, tiles.size()));
        if (seen[number]) in_.fail(word.place, (number == 0 ? "the blank" : "tile " + word.text) + " appears twice");
        seen.set(number);
      }
    }
  }

  Reader& in_;
  bool is_listed_ = false;
};

}  // namespace wend::plugins
