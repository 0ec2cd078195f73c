#pragma once

// Writes a state member by member and reads it back, as raw bytes or as text.

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "wend/rules/encoding_of.hpp"
#include "wend/rules/state.hpp"
#include "wend/runtime/error.hpp"

namespace wend::detail {

struct AsBytes {
  template <class T>
  static void put(std::string& out, T number) {
    out.append(reinterpret_cast<const char*>(&number), sizeof number);
  }
  template <class T>
  static void get(const char*& in, T& number) {
    std::memcpy(&number, in, sizeof number);
    in += sizeof number;
  }
};

class AsText {
 public:
  template <class T>
  static void put(std::string& out, T number) {
    write(out, static_cast<Widest<T>>(number));
  }
  template <class T>
  static void get(const char*& in, T& number) {
    Widest<T> wide{};
    read(in, wide);
    number = static_cast<T>(wide);
  }

 private:
  static void write(std::string& out, std::int64_t number);
  static void write(std::string& out, std::uint64_t number);
  static void write(std::string& out, double number);
  static void read(const char*& in, std::int64_t& number);
  static void read(const char*& in, std::uint64_t& number);
  static void read(const char*& in, double& number);
};

/// A number of more than 64 bits, as the two words that stand for it.
using Halves = std::array<std::uint64_t, 2>;

template <class T>
concept WideNumber = (Integer<T> || RealNumber<T>) && (sizeof(T) > sizeof(std::uint64_t));

/// Turns -0 into 0, and every NaN into one.
template <RealNumber T>
T one_spelling(T number) {
  return number == number ? number + T(0) : T(std::numeric_limits<double>::quiet_NaN());
}

template <WideNumber T>
Halves halves_of(T number) {
  // The rest of an x87 number is padding.
  constexpr bool is_x87 = std::is_same_v<T, long double> && std::numeric_limits<long double>::digits == 64;
  if constexpr (RealNumber<T>) number = one_spelling(number);
  Halves halves{};
  std::memcpy(halves.data(), &number, is_x87 ? 10 : sizeof number);
  return halves;
}

[[noreturn]] void throw_lossy_state();

template <class Format, class T>
void write_state(std::string& out, const T& value) {
  constexpr Shape shape = shape_of<T>();
  if constexpr (shape == Shape::custom) {
    const std::string key = value.encode();
    if constexpr (std::equality_comparable<T> && !Lossless<T>) {
      if (!(T::decode(key) == value)) throw_lossy_state();
    }
    write_state<Format>(out, key);
  } else if constexpr (std::is_enum_v<T>) {
    write_state<Format>(out, static_cast<std::underlying_type_t<T>>(value));
  } else if constexpr (WideNumber<T>) {
    write_state<Format>(out, halves_of(value));
  } else if constexpr (RealNumber<T>) {
    Format::put(out, one_spelling(static_cast<double>(value)));
  } else if constexpr (shape == Shape::number) {
    Format::put(out, value);
  } else if constexpr (shape == Shape::string) {
    Format::put(out, static_cast<std::uint32_t>(value.size()));
    out += value;
  } else if constexpr (shape == Shape::optional) {
    Format::put(out, value.has_value());
    if (value) write_state<Format>(out, *value);
  } else if constexpr (shape == Shape::variant) {
    Format::put(out, static_cast<std::uint32_t>(value.index()));
    std::visit([&](const auto& held) { write_state<Format>(out, held); }, value);
  } else if constexpr (shape == Shape::bitset) {
    for (std::size_t i = 0; i < value.size(); i += 8)
      Format::put(out, static_cast<std::uint8_t>((value >> i & T(255)).to_ullong()));
  } else if constexpr (shape == Shape::array) {
    for (const auto& item : value) write_state<Format>(out, item);
  } else if constexpr (shape == Shape::parts) {
    std::apply([&](const auto&... part) { (write_state<Format>(out, part), ...); }, tie_parts(value));
  } else {
    Format::put(out, static_cast<std::uint32_t>(std::distance(value.begin(), value.end())));
    if constexpr (requires { typename T::hasher; }) {  // Equal hash tables may list their items in different orders.
      std::vector<std::string> items;
      for (const auto& item : value) write_state<Format>(items.emplace_back(), item);
      std::sort(items.begin(), items.end());
      for (const std::string& item : items) out += item;
    } else {
      for (const auto& item : value) write_state<Format, typename T::value_type>(out, item);
    }
  }
}

template <class T>
auto blank_item() {
  if constexpr (requires { typename T::mapped_type; })
    return std::pair<typename T::key_type, typename T::mapped_type>();
  else
    return typename T::value_type();
}

template <class Format, class T>
void read_state(const char*& in, T& value) {
  constexpr Shape shape = shape_of<T>();
  const auto get = [&]<class Number>(Number number) {
    Format::get(in, number);
    return number;
  };
  if constexpr (shape == Shape::custom || shape == Shape::string) {
    const std::size_t size = get(std::uint32_t());
    if constexpr (shape == Shape::custom)
      value = T::decode(std::string_view(in, size));
    else
      value.assign(in, size);
    in += size;
  } else if constexpr (std::is_enum_v<T>) {
    std::underlying_type_t<T> number{};
    read_state<Format>(in, number);
    value = static_cast<T>(number);
  } else if constexpr (WideNumber<T>) {
    Halves halves{};
    read_state<Format>(in, halves);
    std::memcpy(&value, halves.data(), sizeof value);
  } else if constexpr (RealNumber<T>) {
    value = static_cast<T>(get(0.0));
  } else if constexpr (shape == Shape::number) {
    value = get(T());
  } else if constexpr (shape == Shape::optional) {
    value.reset();
    if (get(false)) read_state<Format>(in, value.emplace());
  } else if constexpr (shape == Shape::variant) {
    [&]<std::size_t... I>(std::uint32_t held, std::index_sequence<I...>) {
      ((held == I ? read_state<Format>(in, value.template emplace<I>()) : void()), ...);
    }(get(std::uint32_t()), std::make_index_sequence<std::variant_size_v<T>>());
  } else if constexpr (shape == Shape::bitset) {
    value.reset();
    for (std::size_t i = 0; i < value.size(); i += 8) value |= T(get(std::uint8_t())) << i;
  } else if constexpr (shape == Shape::array) {
    for (auto& item : value) read_state<Format>(in, item);
  } else if constexpr (shape == Shape::parts) {
    auto parts = tie_parts(value);
    std::apply([&](auto&... part) { (read_state<Format>(in, part), ...); }, parts);
    if constexpr (CopiesParts<T>) value = std::apply([](auto&... part) { return T{part...}; }, parts);
  } else if constexpr (requires { value.before_begin(); }) {
    value.resize(get(std::uint32_t()));
    for (auto& item : value) read_state<Format>(in, item);
  } else {
    value.clear();
    for (std::uint32_t left = get(std::uint32_t()); left != 0; --left) {
      auto item = blank_item<T>();
      read_state<Format>(in, item);
      value.insert(value.end(), std::move(item));
    }
  }
}

inline constexpr std::size_t varying_size = ~std::size_t{0};

/// How many bytes `write_state<AsBytes>` gives for every value of `T`, or `varying_size`.
template <class T>
constexpr std::size_t fixed_size() {
  constexpr Shape shape = shape_of<T>();
  if constexpr (shape == Shape::number) {
    return RealNumber<T> ? std::max(sizeof(T), sizeof(double)) : sizeof(T);
  } else if constexpr (shape == Shape::bitset) {
    return (T().size() + 7) / 8;
  } else if constexpr (shape == Shape::array) {
    constexpr std::size_t each = fixed_size<ElementOf<T>>();
    return each == varying_size ? each : sizeof(T) / sizeof(ElementOf<T>) * each;
  } else if constexpr (shape == Shape::parts) {
    return []<std::size_t... I>(std::index_sequence<I...>) {
      const bool varies = ((fixed_size<PartOf<T, I>>() == varying_size) || ...);
      return varies ? varying_size : (fixed_size<PartOf<T, I>>() + ... + 0);
    }(std::make_index_sequence<std::tuple_size_v<PartsOf<T>>>());
  } else {
    return varying_size;
  }
}

/// A state that is its own key: no padding, no pointer, and one spelling for each value.
template <class T>
concept Flat = std::has_unique_object_representations_v<T> && fixed_size<T>() == sizeof(T);

/// A string that two states share exactly when they are the same.
template <class T>
std::string identity_of(const T& state) {
  std::string bytes;
  write_state<AsBytes>(bytes, state);
  return bytes;
}

}  // namespace wend::detail
