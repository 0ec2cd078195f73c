#pragma once

// Reads a decimal number exactly.

#include <cstdint>
#include <limits>
#include <optional>

#include "words.hpp"

namespace wend::plugins {

/// `digits` divided by ten to the `places`, exactly. It is never negative.
struct Decimal {
  static constexpr std::int64_t most = std::numeric_limits<std::int64_t>::max() - 1;  // one more marks a dead end
  static constexpr int most_places = 18;

  std::int64_t digits = 1;
  int places = 0;

  bool operator==(const Decimal&) const = default;

  /// Adds zeros until there are `wanted` places; false if the digits would not fit.
  bool widen(int wanted) {
    for (; places < wanted; ++places) {
      if (digits > most / 10) return false;
      digits *= 10;
    }
    return true;
  }

  double rough() const {
    long double unit = 1;
    for (int place = 0; place < places; ++place) unit *= 10;
    return static_cast<double>(static_cast<long double>(digits) / unit);
  }
};

/// A number that is not negative, as it was written.
struct Written {
  double rough = 1;
  std::optional<Decimal> exact = Decimal{};  ///< Unless it has too many digits.

  static Written read(const Reader& in, const Word& word, std::string_view name) {
    const double rough = in.number(word, name, -1e300, 1e300);
    if (rough < 0) in.fail(word.place, std::string(name) + " may not be negative");
    if (rough == 0) return {0, Decimal{0, 0}};
    const std::size_t mark = word.text.find_first_of("eE");
    std::string text = word.text.substr(0, mark);
    Decimal exact;
    if (mark != std::string::npos)
      exact.places = -in.number({word.text.substr(mark + 1), word.place}, "an exponent", -999, 999);
    if (const std::size_t point = text.find('.'); point != std::string::npos) {
      exact.places += static_cast<int>(text.erase(point, 1).size() - point);
    }
    for (; text.back() == '0' && exact.places > 0; --exact.places) text.pop_back();
    const char* first = text.data() + (text[0] == '+' ? 1 : 0);
    const bool fits = std::from_chars(first, text.data() + text.size(), exact.digits).ec == std::errc{} &&
                      exact.digits <= Decimal::most && exact.places <= Decimal::most_places && exact.widen(0);
    return {rough, fits ? std::optional(exact) : std::nullopt};
  }
};

}  // namespace wend::plugins
