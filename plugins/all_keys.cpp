#include "problems/all_keys.hpp"

#include <wend/plugin.hpp>

namespace {

bool starts_with_digit(const std::optional<wend::Line>& line) {
  const std::size_t first = line ? line->text.find_first_not_of(" \t") : std::string::npos;
  return first != std::string::npos && line->text[first] >= '0' && line->text[first] <= '9';
}

/// A number above another number counts cases; one above a row counts rows.
bool has_case_count(wend::Reader& in) {
  if (!starts_with_digit(in.peek_line())) return false;
  std::optional<wend::Line> next = in.peek_line(1);
  for (std::size_t ahead = 2; ahead < 10 && next && next->text.empty(); ++ahead) next = in.peek_line(ahead);
  return starts_with_digit(next);
}

void require_start_and_keys_once(const wend::Reader& in, const wend::Grid& maze) {
  std::string seen;
  for (std::size_t row = 0; row < maze.size(); ++row) {
    for (std::size_t column = 0; column < maze[row].size(); ++column) {
      const char cell = maze[row][column];
      if (cell != '@' && (cell < 'a' || cell > 'z')) continue;
      if (seen.find(cell) != std::string::npos) {
        in.fail(maze.place(row, column), cell == '@' ? "this is a second start; a grid has one '@'"
                                                     : std::string("the key '") + cell + "' appears twice");
      }
      seen += cell;
    }
  }
  if (seen.find('@') == std::string::npos) in.fail(maze.place(0, 0), "the grid has no start, '@'");
}

struct AllKeys : wend::problems::AllKeys {
  using wend::problems::AllKeys::AllKeys;

  auto fields() const {
    return wend::fields(wend::bits(&State::keys, key_count()), wend::field(&State::cell, 0, grid().size() - 1));
  }

  static constexpr auto input_help =
      "Rows of '.' floor, '#' wall, one '@' start, lower-case keys and upper-case locks, on lines or in a list.\n"
      "Or the number of cases, and for each the number of rows and then the rows.";
  static constexpr auto example = R"(["@.a..","###.#","b.A.B"])";

  static AllKeys read(wend::Reader& in) {
    if (in.index() == 0 && has_case_count(in)) in.expect_instances(in.number("the number of cases", 0U, ~0U));
    const bool sized = starts_with_digit(in.peek_line());
    const int rows = sized ? in.number("the number of rows", 1, 1'000'000) : 0;
    const int columns = sized && in.more() ? in.number("the number of columns", 1, 1'000'000) : 0;
    const wend::Grid maze = in.grid("grid", ".#@abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", rows);
    if (columns != 0 && columns != maze.width()) {
      in.fail(maze.place(0, 0),
              "expected " + std::to_string(columns) + " columns, but found " + std::to_string(maze.width()));
    }
    require_start_and_keys_once(in, maze);
    return AllKeys(maze);
  }

  /// Keys that are held are gone from the picture, and so are their locks.
  std::string print(State s) const {
    std::string picture;
    for (std::size_t at = width(); at + width() + 1 < grid().size(); ++at) {
      const char cell = grid()[at], key = static_cast<char>(cell >= 'A' && cell <= 'Z' ? cell - 'A' + 'a' : cell);
      picture += (at + 1) % width() == 0 ? '\n' : at == s.cell ? '@' : cell == '@' || holds(s, key) ? '.' : cell;
    }
    return picture;
  }
  wend::PictureCell picture_cell(State s) const { return {s.cell / width() - 1, s.cell % width()}; }
};

}  // namespace

WEND_PLUGIN(AllKeys, "all-keys", "Collect every key of a maze with locks in the fewest steps");
