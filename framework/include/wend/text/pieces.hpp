#pragma once

// What a Reader hands out: values that remember where they were written.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace wend {

/// A position in the input. Both count from 1, and a column counts characters, not bytes.
struct Place {
  std::size_t line = 1, column = 1;

  bool operator==(const Place&) const = default;
};

struct Word {
  std::string text;
  Place place;
};

/// A line without its line end and trailing spaces. Leading spaces are kept.
struct Line {
  std::string text;
  Place place;

  /// Where `text[offset]` stands.
  Place at(std::size_t offset) const;
  /// The runs of characters between `separators`.
  std::vector<Word> words(std::string_view separators = " \t") const;
};

/// A vector of numbers, with the place of each.
template <class T>
struct List : std::vector<T> {
  std::vector<Place> places;
};

/// A vector of rows of characters: at least one, all of one length.
struct Grid : std::vector<std::string> {
  /// Cells that were written side by side, from `first_cell` (counted row by row) up to the next run.
  struct Run {
    std::size_t first_cell;
    Place place;
  };
  std::vector<Run> runs;

  int height() const { return static_cast<int>(size()); }
  int width() const { return static_cast<int>(front().size()); }
  /// Where a cell was written. `row` and `column` count from 0.
  Place place(std::size_t row, std::size_t column) const;
};

}  // namespace wend
