#pragma once

#include <cstddef>
#include <iterator>
#include <tuple>
#include <type_traits>

#include "wend/rules/state.hpp"

namespace wend::detail {

/// About how much memory a state holds beyond its `sizeof`.
template <class T>
std::size_t heap_bytes([[maybe_unused]] const T& value) {
  constexpr Shape shape = shape_of<T>();
  constexpr std::size_t allocation = 16, links = 32;
  constexpr bool has_items = requires { std::begin(value); };
  constexpr bool has_parts = shape == Shape::custom || shape == Shape::optional || shape == Shape::parts;
  if constexpr (std::is_trivially_copyable_v<T> || !(has_items || has_parts)) {
    return 0;
  } else if constexpr (shape == Shape::custom) {
    return 2 * std::string(value.encode()).size();
  } else if constexpr (shape == Shape::optional) {
    return value ? heap_bytes(*value) : 0;
  } else if constexpr (shape == Shape::parts) {
    return std::apply([](const auto&... part) { return (std::size_t{0} + ... + heap_bytes(part)); }, tie_parts(value));
  } else {
    using Item = std::iter_value_t<decltype(std::begin(value))>;
    const auto count = static_cast<std::size_t>(std::distance(std::begin(value), std::end(value)));
    const std::size_t each = sizeof(Item) + (requires { value[0]; } ? 0 : links);
    std::size_t bytes = shape == Shape::array ? 0 : allocation + count * each;
    if constexpr (!std::is_trivially_copyable_v<Item>) {
      for (const auto& item : value) bytes += heap_bytes(item);
    }
    return bytes;
  }
}

}  // namespace wend::detail
