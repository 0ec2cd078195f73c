#pragma once

// Figures and tables as people read them.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wend::cli {

/// "1,234,567"
std::string grouped(std::uint64_t number);
/// "1.2 MB", in powers of 1024.
std::string in_bytes(std::uint64_t bytes);
/// "12.3 ms"
std::string in_time(double seconds);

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

  /// Removes the columns in which no cell has text.
  void drop_empty_columns();
  std::string text() const;
};

/// One line of CSV. A cell that a spreadsheet would take for a formula gets an apostrophe before it.
std::string csv_line(const std::vector<std::string>& cells);

}  // namespace wend::cli
