#pragma once

// Values on their way from a forked process to its parent. Both are the same program, so plain values go as bytes.

#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>

#include "wend/runtime/error.hpp"

namespace wend::cli {

/// `values` are trivially copyable, or strings or vectors of such things.
template <class... T>
std::string pack(const T&... values) {
  std::string message;
  const auto put = [&]<class V>(const V& value) {
    if constexpr (std::is_trivially_copyable_v<V>) {
      message.append(reinterpret_cast<const char*>(&value), sizeof value);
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
