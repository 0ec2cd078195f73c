#pragma once

// What every format gives, and the scaling of its numbers to whole ones.

#include <cmath>
#include <vector>

#include "../decimal_text.hpp"

namespace wend::plugins {

/// City 0 is home. Every time counts units of ten to the minus `decimals`, and any 257 of them add up within 62 bits.
struct TspInstance {
  static constexpr std::size_t most_cities = 256;

  struct Window {
    std::int64_t earliest, latest;
  };

  std::vector<std::int64_t> numbers;              ///< Each city's, as the file has it; from 0 if it has none.
  std::vector<std::vector<std::int64_t>> travel;  ///< By the city left and the city entered; 0 on the diagonal.
  std::vector<Window> windows;                    ///< One a city, or none.
  int decimals = 0;
};

/// An instance whose times are still as they were written.
class TspDraft {
 public:
  /// The cities are numbered from `first_number` until `number` says otherwise.
  TspDraft(Reader& in, std::size_t cities, std::int64_t first_number)
      : in_(in), travel_(cities, std::vector<Written>(cities, Written{0, Decimal{0, 0}})) {
    for (std::size_t city = 0; city < cities; ++city)
      numbers_.push_back(first_number + static_cast<std::int64_t>(city));
  }

  std::size_t cities() const { return travel_.size(); }
  std::int64_t number_of(std::size_t city) const { return numbers_[city]; }

  /// Call it for each city in turn.
  void number(std::size_t city, const Word& word) {
    numbers_[city] = in_.number<std::int64_t>(word, "a city's number", 0, 999'999'999'999);
    const auto before = numbers_.begin() + static_cast<std::ptrdiff_t>(city);
    if (std::find(numbers_.begin(), before, *before) != before)
      in_.fail(word.place, "city " + word.text + " appears twice");
  }

  /// No tour stays in a city, so the diagonal may hold what programs put there to forbid it.
  void set_travel(std::size_t from, std::size_t to, const Word& word) {
    if (from != to) {
      travel_[from][to] = time(word, "a travel time");
    } else if (!is_one_of(lowered(word.text), {"-", "x", "inf", "infinity", "nan"})) {
      in_.number(word, "a travel time", -1e300, 1e300);
    }
  }

  void set_distance(std::size_t from, std::size_t to, std::int64_t whole) {
    travel_[from][to] = {static_cast<double>(whole), Decimal{whole, 0}};
  }

  void set_window(std::size_t city, const Word& earliest, const Word& latest) {
    windows_.resize(cities());
    windows_[city] = {time(earliest, "an earliest time"), time(latest, "a latest time")};
    if (windows_[city].first.rough > windows_[city].second.rough) {
      in_.note("line " + std::to_string(latest.place.line) + ": this window closes before it opens");
    }
  }

  TspInstance finish() const {
    TspInstance result{numbers_, {}, {}, decimals()};
    bool rounded = false;
    const auto scaled = [&](const Written& time) -> std::int64_t {
      std::optional<Decimal> exact = time.exact;
      if (exact && exact->places <= result.decimals && exact->widen(result.decimals)) return exact->digits;
      rounded = true;
      return std::llround(time.rough * std::pow(10.0L, result.decimals));
    };
    for (const auto& row : travel_) {
      result.travel.emplace_back();
      for (const Written& time : row) result.travel.back().push_back(scaled(time));
    }
    for (const auto& [earliest, latest] : windows_) result.windows.push_back({scaled(earliest), scaled(latest)});
    if (rounded)
      in_.note("times are rounded to " + std::to_string(result.decimals) + " decimal places, to fit 64 bits");
    return result;
  }

 private:
  static constexpr double longest_time = 1e15;

  Written time(const Word& word, std::string_view name) {
    const Written written = Written::read(in_, word, name);
    if (written.rough > longest_time) in_.fail(word.place, std::string(name) + " may be at most 10^15");
    return written;
  }

  /// As many places as any time has, if the longest then still fits.
  int decimals() const {
    int places = 0;
    double longest = 0;
    const auto see = [&](const Written& time) {
      places = std::max(places, time.exact ? time.exact->places : Decimal::most_places);
      longest = std::max(longest, time.rough);
    };
    for (const auto& row : travel_) std::ranges::for_each(row, see);
    for (const auto& [earliest, latest] : windows_) {
      see(earliest);
      see(latest);
    }
    while (places > 0 && longest * std::pow(10.0, places) > longest_time) --places;
    return places;
  }

  Reader& in_;
  std::vector<std::int64_t> numbers_;
  std::vector<std::vector<Written>> travel_;
  std::vector<std::pair<Written, Written>> windows_;
};

}  // namespace wend::plugins
