#pragma once

// A table's header, and the fields of the lines below it.

#include <string>
#include <string_view>
#include <vector>

namespace wend::detail {

struct Header {
  std::vector<std::string> names;  // none if there is no header
  char delimiter = ' ';            // with spaces alone between its names, it may as well be a title
  std::size_t line = 0;

  /// With no names unless the line is all names, each different. One may be left out, as over a column of indices.
  static Header of(std::string_view text, std::size_t line);

  /// The column called `name`; the number of columns if there is none.
  std::size_t column_of(std::string_view name) const;
};

struct FieldSpan {
  std::size_t begin, end;
};

/// Splits a line at each `delimiter` outside brackets and double quotes. A run of spaces counts once.
std::vector<FieldSpan> split_fields(std::string_view line, char delimiter, std::size_t most);

}  // namespace wend::detail
