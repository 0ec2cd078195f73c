#pragma once

// Values on their way from a forked process to its parent. Both are the same program, so plain values go as bytes.

#include <cstring>
#include <ranges>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

#include "wend/runtime/error.hpp"

namespace wend::cli {

/// Of a struct that holds a string.
template <class T>
auto parts_of(T& value) {
  if constexpr (requires { value.entries; })
    return std::tie(value.name, value.entries, value.bytes);
  else
    return std::tie(value.name, value.count);
}

/// `values` are trivially copyable, tables, counters, or containers of such things.
template <class... T>
std::string pack(const T&... values) {
  std::string message;
  const auto put = [&]<class V>(const V& value) {
    if constexpr (std::is_trivially_copyable_v<V>) {
      message.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (!std::ranges::range<V>) {
      message += std::apply([](const auto&... parts) { return pack(parts...); }, parts_of(value));
    } else {
      message += pack(value.size());
      for (const auto& item : value) message += pack(item);
    }
  };
  (put(values), ...);
  return message;
}

/// Takes `values` from the front of `message`.
template <class... T>
void unpack(std::string_view& message, T&... values) {
  const auto take = [&]<class V>(V& value) {
    if constexpr (std::is_trivially_copyable_v<V>) {
      if (message.size() < sizeof value) throw Error("a run's result arrived damaged");
      std::memcpy(static_cast<void*>(&value), message.data(), sizeof value);
      message.remove_prefix(sizeof value);
    } else if constexpr (!std::ranges::range<V>) {
      std::apply([&](auto&... parts) { unpack(message, parts...); }, parts_of(value));
    } else {
      std::size_t size = 0;
      unpack(message, size);
      for (value.clear(); value.size() < size;) {
        value.push_back({});
        unpack(message, value.back());
      }
    }
  };
  (take(values), ...);
}

}  // namespace wend::cli
