#include "wend/runtime/quantities.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <optional>

#include "wend/runtime/error.hpp"

namespace wend::detail {
namespace {

using Units = std::initializer_list<std::pair<std::string_view, double>>;

/// A number that is not negative, times the unit that follows it.
std::optional<double> parse_with_unit(std::string text, Units units) {
  std::erase_if(text, [](char c) { return c == ' ' || c == '_'; });
  std::transform(text.begin(), text.end(), text.begin(),
                 [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  double number = 0;
  const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || !std::isfinite(number) || number < 0) return std::nullopt;
  for (const auto& [unit, size] : units)
    if (unit == rest) return number * size;
  return std::nullopt;
}

}  // namespace

std::uint64_t parse_bytes(const std::string& text, const std::string& option) {
  constexpr double k = 1024, m = k * k, g = m * k, t = g * k;
  const auto bytes = parse_with_unit(text, {{"", 1},
                                            {"b", 1},
                                            {"k", k},
                                            {"kb", k},
                                            {"kib", k},
                                            {"m", m},
                                            {"mb", m},
                                            {"mib", m},
                                            {"g", g},
                                            {"gb", g},
                                            {"gib", g},
                                            {"t", t},
                                            {"tb", t},
                                            {"tib", t}});
  if (!bytes || *bytes < 1 || *bytes > 0x1p62)
    throw Error(option + ": '" + text + "' is no size; write it like 512M or 2G");
  return static_cast<std::uint64_t>(*bytes);
}

double parse_seconds(const std::string& text, const std::string& option) {
  const auto seconds =
      parse_with_unit(text, {{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}, {"d", 86400}});
  if (!seconds || *seconds <= 0)
    throw Error(option + ": '" + text + "' is no length of time; write it like 500ms, 30s or 2m");
  return *seconds;
}

std::uint64_t parse_count(const std::string& text, const std::string& option, std::uint64_t least, std::uint64_t most) {
  // Plain digits are read exactly, however many.
  std::uint64_t exact = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), exact);
  if (error == std::errc() && end == text.data() + text.size() && exact >= least && exact <= most) return exact;
  const auto count = parse_with_unit(text, {{"", 1}, {"k", 1e3}, {"m", 1e6}, {"g", 1e9}});
  if (!count || *count != std::floor(*count) || *count >= 0x1p64 || static_cast<std::uint64_t>(*count) < least ||
      static_cast<std::uint64_t>(*count) > most) {
    const std::string range = most == ~std::uint64_t{0}
                                  ? "of at least " + std::to_string(least)
                                  : "from " + std::to_string(least) + " to " + std::to_string(most);
    throw Error(option + ": '" + text + "' is not a whole number " + range);
  }
  return static_cast<std::uint64_t>(*count);
}

}  // namespace wend::detail
