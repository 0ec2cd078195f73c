#pragma once

// Figures and tables as people read them.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "wend/runtime/function_ref.hpp"

namespace wend::cli {

/// Of a figure that is not negative.
std::uint64_t nearest_count(double figure);

/// "1,234,567"
std::string grouped(std::uint64_t number);
/// "1.2 MB", in powers of 1024.
std::string in_bytes(std::uint64_t bytes);
/// "12.3 ms"
std::string in_time(double seconds);
/// Six digits; empty if there is none, or it is not finite.
std::string real_or_empty(std::optional<double> number);
/// "1 run", "2 runs"
std::string counted(std::size_t count, std::string_view noun);

/// Rows of cells, for a terminal or a page.
struct Table {
  struct Cell {
    std::string text{};
    std::optional<double> number{};  ///< What it sorts by, if not by its text.
  };
  struct Column {
    std::string name;
    bool is_figure = true;  ///< Aligned to the right.
  };

  std::vector<Column> columns;
  std::vector<std::vector<Cell>> rows{};

  void drop_columns(detail::FunctionRef<bool(std::size_t)> is_unwanted);
  /// Removes the columns in which no cell has text.
  void drop_empty_columns();
  Table without(std::initializer_list<std::string_view> names) const;
  /// The first column becomes the heading.
  Table transposed() const;
  std::string text() const;
};

/// One line of CSV. A cell that a spreadsheet would take for a formula gets an apostrophe before it.
std::string csv_line(const std::vector<std::string>& cells);

}  // namespace wend::cli
