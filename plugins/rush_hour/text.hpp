#pragma once

// Reads a Rush Hour board, and works out which car is the red one.

#include "../text/words.hpp"

namespace wend::plugins {

class RushHourText {
 public:
  Word board;  ///< A character a cell.
  char red = 'A';

  explicit RushHourText(Reader& in) : in_(in) {
    const std::optional<std::string> named = in.option("red");
    if (named && (named->size() != 1 || !is_letter((*named)[0]))) {
      in.expect_one_instance();  // the others would fail in the same way
      throw InputError("--option red: give the letter of one car, not '" + *named + "'");
    }
    read_board("o.xrABCDEFGHIJKLMNOPQRSTUVWXYZ" + named.value_or(""));
    if (named) {
      red = (*named)[0];
    } else if (board.text.size() == side * side) {
      choose_red();
    }
  }

 private:
  static constexpr std::size_t side = 6;

  void read_board(const std::string& symbols) {
    Line first = in_.peek_line().value_or(Line{});
    drop_comment(first);
    const std::vector<Word> words = first.words(" \t,;\"'[]=");
    if (std::ranges::none_of(words, [](const Word& word) { return word.text.size() > 2 * side; })) {
      const Grid rows = in_.grid("board", symbols, side);
      board.place = rows.place(0, 0);
      for (const std::string& row : rows) board.text += row;
      return;
    }
    in_.allow_comments();
    const bool from_database = words.size() > 1 && is_digits(words[0].text);
    if (from_database) in_.number("moves", 0, 999);
    board.text = in_.word("board");
    board.place = in_.place();
    if (const std::size_t at = board.text.find_first_not_of(symbols); at != std::string::npos) {
      in_.fail({board.place.line, board.place.column + at},
               "this is not a cell; use 'o', '.', 'x' or a capital letter");
    }
    if (from_database && in_.more()) in_.number("cluster size", 0U, ~0U);
  }

  bool lies_along_a_row(char car) const { return board.text.find(std::string(2, car)) != std::string::npos; }

  /// Whether these are two cells side by side in the row of the exit, and no others.
  bool is_at_exit(char car) const {
    return std::ranges::count(board.text, car) == 2 &&
           board.text.substr(2 * side, side).find(std::string(2, car)) != std::string::npos;
  }

  /// The puzzle's cards call the red car X, Fogleman's database A, and others r.
  void choose_red() {
    const std::string line = "line " + std::to_string(board.place.line) + ": ";
    for (const char car : {'X', 'r', 'R'}) {
      if (!is_at_exit(car) || (car == 'R' && lies_along_a_row('A'))) continue;
      red = car;
      in_.note(line + "'" + car + "' is taken as the red car; --option red=LETTER settles it");
      return;
    }
    if (is_at_exit('A') || !lies_along_a_row('A')) return;
    for (const char car : board.text.substr(2 * side, side)) {
      if (car == '.' || car == 'o' || !is_at_exit(car)) continue;
      in_.commit();
      in_.fail(board.place, std::string("the red car may be 'A', or '") + car +
                                "', which is in the third row; give --option red=LETTER");
    }
  }

  Reader& in_;
};

}  // namespace wend::plugins
