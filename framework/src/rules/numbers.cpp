#include "wend/rules/numbers.hpp"

#include <charconv>
#include <iterator>

namespace wend::detail {

std::string to_decimal(std::int64_t number) { return std::to_string(number); }
std::string to_decimal(std::uint64_t number) { return std::to_string(number); }

std::string to_decimal(Uint128 number) {
  char digits[40];
  char* first = std::end(digits);
  do {
    *--first = static_cast<char>('0' + static_cast<int>(number % 10));
    number /= 10;
  } while (number != 0);
  return {first, std::end(digits)};
}

std::string to_decimal(Int128 number) {
  const auto bits = static_cast<Uint128>(number);
  return number < 0 ? std::string(1, '-').append(to_decimal(-bits)) : to_decimal(bits);
}

std::string to_decimal(long double number) {
  char digits[64];
  return {digits, std::to_chars(digits, digits + sizeof digits, number).ptr};
}

}  // namespace wend::detail
