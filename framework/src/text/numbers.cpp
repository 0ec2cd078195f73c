#include "characters.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "prose.hpp"
#include "reading.hpp"

namespace wend {
namespace {

std::string_view without_plus(std::string_view text) {
  return text.size() > 1 && text[0] == '+' && text[1] != '-' ? text.substr(1) : text;
}

template <class N>
std::string spelt(N number) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

/// `1e6`, if it is short enough to be exact.
std::optional<std::int64_t> whole_with_exponent(std::string_view text) {
  constexpr std::size_t exact_digits = 15;
  double value = 0;
  if (text.find_first_of("eE") > exact_digits || !detail::is_number(text) ||
      std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc{} || std::abs(value) > 1e15 ||
      value != std::trunc(value)) {
    return std::nullopt;
  }
  return static_cast<std::int64_t>(value);
}

template <class N>
N parse_number(detail::Reading& in, const Word& word, std::string_view name, N low, N high) {
  const std::string_view text = without_plus(word.text);
  const char* const end = text.data() + text.size();
  N value{};
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  const std::string_view rest(stop, end);
  // Spreadsheets write 4 as 4.0.
  const bool whole = rest.empty() || (std::is_integral_v<N> && rest.size() > 1 && rest[0] == '.' &&
                                      rest.find_first_not_of('0', 1) == std::string_view::npos);
  if (error == std::errc{} && whole && value >= low && value <= high) return value;

  if (const auto plain = whole ? std::nullopt : whole_with_exponent(text)) {
    return parse_number(in, {spelt(*plain), word.place}, name, low, high);
  }

  const std::string subject = detail::called(name);
  if (!detail::is_number(text)) {
    in.refused_as_number = word.place.line == in.first_line;
    in.fail(word.place, subject + " must be a number, not " + detail::in_quotes(word.text));
  }
  const std::string shown = detail::shortened(word.text, 40);
  if (!whole && error != std::errc::invalid_argument) {
    in.fail(word.place, subject + " must be a whole number, not " + shown);
  }
  const bool too_low = error == std::errc{} ? value < low : text[0] == '-' || text[0] == '.';
  in.fail(word.place, shown + " is too " + (too_low ? "small" : "large") + ": " + subject + " must be from " +
                          spelt(low) + " to " + spelt(high));
}

}  // namespace

bool detail::is_number(std::string_view text) {
  if (!text.empty() && std::ranges::all_of(text, is_digit)) return true;
  text = without_plus(text);
  double value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error != std::errc::invalid_argument && stop == text.data() + text.size() && std::isfinite(value);
}

std::int64_t Reader::parse(const Word& word, std::string_view name, std::int64_t low, std::int64_t high) const {
  return parse_number(reading_, word, name, low, high);
}

std::uint64_t Reader::parse(const Word& word, std::string_view name, std::uint64_t low, std::uint64_t high) const {
  return parse_number(reading_, word, name, low, high);
}

double Reader::parse(const Word& word, std::string_view name, double low, double high) const {
  return parse_number(reading_, word, name, low, high);
}

}  // namespace wend
