#include "wend/rules/sums.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>

#include "wend/rules/describe.hpp"
#include "wend/runtime/error.hpp"

namespace wend::detail {

std::string shortest_decimal(double number) {
  std::array<char, 400> digits{};
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), number, std::chars_format::fixed).ptr};
}

std::string as_word(std::string text) {
  std::replace_if(text.begin(), text.end(), [](unsigned char c) { return c <= ' '; }, '_');
  return text.empty() ? "_" : text;
}

std::string in_brief(std::string text) {
  while (text.ends_with('\n')) text.pop_back();
  std::ranges::replace(text, '\n', '/');
  return "'" + text + "'";
}

Characters::operator std::string() const { return {first, strnlen(first, count)}; }
std::string describe(Characters characters) { return characters; }
std::string copy_of(std::string_view text) { return std::string(text); }

std::string to_text(const Amount& amount, int decimals) {
  if (const double* const real = std::get_if<double>(&amount)) {
    // Twelve significant digits hide the rounding that depends on the order of a sum.
    std::array<char, 32> digits{};
    const char* const end = std::to_chars(digits.begin(), digits.end(), *real, std::chars_format::scientific, 11).ptr;
    double rounded = *real;
    if (std::fabs(*real) < 1e12) std::from_chars(digits.data(), end, rounded);
    return shortest_decimal(rounded);
  }
  std::string text = std::to_string(std::get<std::int64_t>(amount));
  if (decimals <= 0) return text;
  const std::size_t sign = text[0] == '-' ? 1 : 0, places = static_cast<std::size_t>(decimals);
  if (text.size() - sign <= places) text.insert(sign, places + 1 + sign - text.size(), '0');
  text.insert(text.size() - places, 1, '.');
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

bool equal_amounts(const Amount& a, const Amount& b) {
  if (a.index() == 0 && b.index() == 0) return a == b;
  const auto real = [](auto number) { return static_cast<double>(number); };
  const double left = std::visit(real, a), right = std::visit(real, b);
  return !cheaper(left, right) && !cheaper(right, left);
}

Amount sum_of(const Amount& a, const Amount& b) {
  return std::visit([&]<class Sum>(Sum first) { return Amount(add(first, std::get<Sum>(b))); }, a);
}

void throw_overflow() { throw Error("a sum of costs or rewards overflows: it must stay within 64 bits"); }

}  // namespace wend::detail
