#include "lists.hpp"

#include <array>

#include "limits.hpp"

namespace wend::detail {
namespace {

constexpr std::ptrdiff_t most_plain_digits = 18;  // so that nothing overflows
constexpr std::size_t integers_a_batch = 256;

bool is_plain_gap(char c) { return c == ' ' || c == ',' || c == '\t'; }

/// `text` must be followed by a character that is no digit.
std::size_t count_runs_of_digits(std::string_view text) {
  const char* const first = text.data();
  unsigned count = 0;
  for (std::size_t i = 0; i < text.size(); ++i) count += is_digit(first[i]) > is_digit(first[i + 1]) ? 1 : 0;
  return count;
}

/// Reads one number and the gap after it. Null if it is anything else.
const char* scan_integer(const char* at, const char* end, std::int64_t& value) {
  const std::int64_t negative = *at == '-' ? 1 : 0;
  const char* const digits = at + negative;
  std::uint64_t size = 0;
  for (at = digits; is_digit(*at); ++at) size = 10 * size + static_cast<unsigned>(*at - '0');
  if (at == digits || at - digits > most_plain_digits || (at != end && !is_plain_gap(*at))) return nullptr;
  if (negative != 0 && size == 0) return nullptr;  // an unsigned type refuses "-0"
  value = (static_cast<std::int64_t>(size) ^ -negative) + negative;
  while (at != end && is_plain_gap(*at)) ++at;
  return at;
}

}  // namespace

std::size_t read_plain_list(Reading& in, const IntegerSink& sink, std::size_t row) {
  const std::string_view rest = in.rest();
  const bool bracketed = rest.starts_with('[');
  const std::size_t close = bracketed ? rest.find(']') : rest.size();
  if (close == std::string_view::npos) return 0;
  const std::size_t count = count_runs_of_digits(rest.substr(0, close));
  if (count > max_list_values) return 0;

  const Place start = in.place();
  const char* const end = rest.data() + close;
  const char* at = rest.data() + skip_while(rest, bracketed ? 1 : 0, is_plain_gap);
  std::array<std::int64_t, integers_a_batch> values;
  std::array<std::size_t, integers_a_batch> columns;
  for (std::size_t given = 0; at < end;) {
    std::size_t size = 0;
    for (; size < integers_a_batch && at < end; ++size) {
      columns[size] = start.column + static_cast<std::size_t>(at - rest.data());
      at = scan_integer(at, end, values[size]);
      if (at == nullptr || values[size] < sink.low || values[size] > sink.high) return 0;
    }
    sink.take({row, count, size, values.data(), start.line, columns.data()});
    given += size;
    if (given % values_between_polls == 0) in.source.poll(0);
  }
  if (count > 0) in.cursor.at += bracketed ? close + 1 : close;
  return count;
}

bool read_plain_rows(Reading& in, const IntegerSink& sink, std::size_t lines) {
  if (is_opener(in.peek()) || in.line_of_last_value == in.cursor.line) return false;
  const Cursor start = in.cursor;
  const std::size_t width = read_plain_list(in, sink);
  bool plain = width > 0;
  std::size_t rows = 1;
  bool past_comment = false;
  for (; plain && rows != lines && next_row(in, false, past_comment); ++rows) {
    plain = read_plain_list(in, sink, rows) == width && (rows + 1) * width <= max_list_values && !past_comment;
  }
  if (plain && rows >= lines) return true;
  in.cursor = start;
  return false;
}

}  // namespace wend::detail
