#pragma once

#include <string>
#include <string_view>
#include <type_traits>

#include "wend/rules/state.hpp"

namespace wend::detail {

/// The shortest decimal that reads back as the same number.
std::string shortest_decimal(double number);

/// `text` with each blank replaced, so that it is one word of a list of moves.
std::string as_word(std::string text);

/// A printed state on one line and in quotes, for a message.
std::string in_brief(std::string text);

/// An array of characters of any length, whose text ends at a zero if it has one.
struct Characters {
  const char* first;
  std::size_t count;

  /// For the hooks that take a move, where a puzzle declares no type for one.
  operator std::string() const;
};

std::string describe(Characters characters);
std::string copy_of(std::string_view text);

/// The default way to show a state or a move: its members between commas, inner ones in brackets.
template <class T>
std::string describe(const T& value, bool inner = false) {
  constexpr Shape shape = shape_of<T>();
  if constexpr (std::is_convertible_v<const T&, std::string_view>) {
    if constexpr (std::is_array_v<T>) {
      return describe(Characters{value, std::extent_v<T>});
    } else {
      return copy_of(value);
    }
  } else if constexpr (std::is_same_v<T, char>) {
    return value > ' ' && value <= '~' ? std::string(1, value) : to_decimal(std::int64_t{value});
  } else if constexpr (std::is_enum_v<T>) {
    return describe(static_cast<std::underlying_type_t<T>>(value));
  } else if constexpr (RealNumber<T>) {
    return sizeof(T) > sizeof(double) ? to_decimal(static_cast<long double>(value))
                                      : shortest_decimal(static_cast<double>(value));
  } else if constexpr (Integer<T> && sizeof(T) > sizeof(long long)) {
    return to_decimal(value);
  } else if constexpr (shape == Shape::number) {
    return to_decimal(static_cast<Widest<T>>(value));
  } else if constexpr (shape == Shape::custom) {
    return value.encode();
  } else if constexpr (shape == Shape::optional) {
    return value ? describe(*value, inner) : "none";
  } else if constexpr (shape == Shape::variant) {
    return std::visit([&](const auto& held) { return describe(held, inner); }, value);
  } else if constexpr (shape == Shape::bitset) {
    return value.to_string();
  } else {
    static_assert(shape != Shape::unknown, "wend: this kind of move cannot be shown; add `move_name(state, move)`");
    std::string text;
    const char* separator = "";
    const auto add = [&](const auto& part) {
      text.append(separator).append(describe(part, true));
      separator = ",";
    };
    if constexpr (shape == Shape::parts) {
      std::apply([&](const auto&... part) { (add(part), ...); }, tie_parts(value));
    } else {
      for (const auto& item : value) add(item);
    }
    if (inner) text.insert(0, 1, '[').push_back(']');
    return text;
  }
}

}  // namespace wend::detail
