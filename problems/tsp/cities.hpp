#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

namespace wend::problems {

/// City 0 is home. Any 257 times must add up within 62 bits.
struct TspMap {
  static constexpr std::int64_t no_road = -1;  ///< In place of a travel time.

  struct Window {
    std::int64_t earliest, latest;
  };

  std::vector<std::vector<std::int64_t>> travel;  ///< By the city left and the city entered.
  std::vector<Window> windows{};                  ///< One a city, or none.

  std::size_t size() const { return travel.size(); }
};

/// Called often while an instance is prepared. It may throw to stop that.
using TspPoll = std::function<void()>;

template <std::size_t Words>
struct CitySet {
  std::array<std::uint64_t, Words> words{};

  bool has(std::size_t city) const { return (words[word_of(city)] >> city % 64 & 1) != 0; }
  void add(std::size_t city) { words[word_of(city)] |= std::uint64_t{1} << city % 64; }
  void remove(std::size_t city) { words[word_of(city)] &= ~(std::uint64_t{1} << city % 64); }

  CitySet operator&(CitySet other) const {
    for (std::size_t i = 0; i < Words; ++i) other.words[i] &= words[i];
    return other;
  }

  bool empty() const {
    std::uint64_t any = 0;
    for (const std::uint64_t word : words) any |= word;
    return any == 0;
  }

  /// Shows `visit` the cities in rising order, for as long as it returns true.
  void each_while(auto visit) const {
    for (std::size_t i = 0; i < Words; ++i)
      for (std::uint64_t word = words[i]; word != 0; word &= word - 1)
        if (!visit(64 * i + static_cast<std::size_t>(std::countr_zero(word)))) return;
  }

  void each(auto visit) const {
    each_while([&](std::size_t city) {
      visit(city);
      return true;
    });
  }

 private:
  static std::size_t word_of(std::size_t city) { return Words == 1 ? 0 : city / 64; }
};

/// A value for each two cities.
template <class T>
class CityTable {
 public:
  CityTable(std::size_t cities, T value) : cities_(cities), values_(cities * cities, value) {}

  T* operator[](std::size_t from) { return values_.data() + from * cities_; }
  const T* operator[](std::size_t from) const { return values_.data() + from * cities_; }

 private:
  std::size_t cities_;
  std::vector<T> values_;
};

}  // namespace wend::problems
