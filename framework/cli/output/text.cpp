#include "text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>
#include <utility>

namespace wend::cli {
namespace {

std::size_t characters_in(const std::string& text) {
  return static_cast<std::size_t>(std::count_if(text.begin(), text.end(), [](char c) { return (c & 0xc0) != 0x80; }));
}

bool looks_like_formula(const std::string& cell) {
  const std::size_t first = cell.find_first_not_of(" \t\r\n");
  if (first == std::string::npos || std::string_view("=+-@").find(cell[first]) == std::string_view::npos) return false;
  const bool is_negative_number = cell.size() > 1 && cell[0] == '-' && std::count(cell.begin(), cell.end(), '.') <= 1 &&
                                  cell.find_first_not_of("0123456789.", 1) == std::string::npos;
  return !is_negative_number;
}

std::string csv_cell(std::string cell) {
  if (looks_like_formula(cell)) cell.insert(0, 1, '\'');
  if (cell.find_first_of(",;\"\t\r\n") == std::string::npos) return cell;
  std::string quoted = "\"";
  for (const char c : cell) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace

std::uint64_t nearest_count(double figure) { return static_cast<std::uint64_t>(std::round(std::min(figure, 0x1p63))); }

std::string grouped(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, 1, ',');
  return digits;
}

std::string in_bytes(std::uint64_t bytes) {
  constexpr std::array units{"B", "kB", "MB", "GB", "TB", "PB", "EB"};
  auto size = static_cast<double>(bytes);
  std::size_t unit = 0;
  for (; size >= 1000; ++unit) size /= 1024;
  return fmt::format("{:.{}f} {}", size, unit > 0 && size < 100 ? 1 : 0, units[unit]);
}

std::string in_time(double seconds) {
  const auto [size, unit] = seconds >= 0.9995      ? std::pair(seconds, "s")
                            : seconds >= 0.9995e-3 ? std::pair(seconds * 1e3, "ms")
                                                   : std::pair(seconds * 1e6, "us");
  return fmt::format("{:.{}f} {}", size, size < 10 ? 2 : size < 100 ? 1 : 0, unit);
}

void Table::drop_columns(detail::FunctionRef<bool(std::size_t)> is_unwanted) {
  for (std::size_t column = columns.size(); column-- > 0;) {
    if (!is_unwanted(column)) continue;
    const auto at = static_cast<std::ptrdiff_t>(column);
    columns.erase(columns.begin() + at);
    for (auto& row : rows) row.erase(row.begin() + at);
  }
}

void Table::drop_empty_columns() {
  drop_columns([&](std::size_t column) {
    return std::ranges::all_of(rows, [&](const auto& row) { return row[column].text.empty(); });
  });
}

Table Table::without(std::initializer_list<std::string_view> names) const {
  Table rest = *this;
  rest.drop_columns([&](std::size_t column) { return std::ranges::count(names, columns[column].name) != 0; });
  return rest;
}

Table Table::transposed() const {
  Table turned{{{"", false}}};
  for (const auto& row : rows) turned.columns.push_back({row[0].text});
  for (std::size_t column = 1; column < columns.size(); ++column) {
    auto& line = turned.rows.emplace_back(1, Cell{columns[column].name});
    for (const auto& row : rows) line.push_back(row[column]);
  }
  return turned;
}

std::string Table::text() const {
  std::vector<std::string> lines(rows.size() + 1);
  for (std::size_t column = 0; column < columns.size(); ++column) {
    std::vector<std::string> texts{columns[column].name};
    for (const auto& row : rows) texts.push_back(row[column].text);
    std::size_t width = 0;
    for (const std::string& text : texts) width = std::max(width, characters_in(text));
    for (std::size_t line = 0; line < lines.size(); ++line) {
      const std::string padding(width - characters_in(texts[line]), ' ');
      lines[line] += (columns[column].is_figure ? padding + texts[line] : texts[line] + padding) + "  ";
    }
  }
  std::string all;
  for (const std::string& line : lines) all += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  return all;
}

std::string real_or_empty(std::optional<double> number) {
  return number && std::isfinite(*number) ? fmt::format("{:.6g}", *number) : "";
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

std::string csv_line(const std::vector<std::string>& cells) {
  std::string line;
  for (const std::string& cell : cells) line += (&cell == cells.data() ? "" : ",") + csv_cell(cell);
  return line + '\n';
}

}  // namespace wend::cli
