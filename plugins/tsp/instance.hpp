#pragma once

// What every format gives, and the scaling of its numbers to whole ones.

#include <cmath>
#include <set>
#include <vector>

#include "../text/decimal.hpp"

namespace wend::plugins {

/// City 0 is home. Every time counts units of ten to the minus `decimals`, and any 257 of them add up within 62 bits.
struct TspInstance {
  static constexpr std::size_t most_cities = 256;

  struct Window {
    std::int64_t earliest, latest;
  };

  static constexpr std::int64_t no_road = -1;

  std::vector<std::string> names;  ///< Each city's name or number, as one word; from 0 if the file has neither.
  std::vector<std::vector<std::int64_t>> travel;  ///< By the city left and the city entered; 0 on the diagonal.
  std::vector<Window> windows;                    ///< One a city, or none.
  int decimals = 0;
};

/// An instance whose times are still as they were written.
class TspDraft {
 public:
  /// The cities are numbered from `first_number` until `name` says otherwise.
  TspDraft(Reader& in, std::size_t cities, std::int64_t first_number)
      : in_(in), travel_(cities, std::vector<Written>(cities, Written{0, Decimal{0, 0}})) {
    for (std::size_t city = 0; city < cities; ++city)
      names_.push_back(std::to_string(first_number + static_cast<std::int64_t>(city)));
  }

  std::size_t cities() const { return travel_.size(); }
  const std::string& name_of(std::size_t city) const { return names_[city]; }

  /// An empty name leaves the one that the city has.
  void name(std::size_t city, std::string_view text) {
    if (!text.empty()) names_[city] = without_spaces(text);
  }

  static bool is_no_road(const Word& word) {
    return is_one_of(lowered(word.text), {"-", "x", "inf", "+inf", "infinity", "\u221e", "np.inf", "math.inf", "nan",
                                          "np.nan", "na", "n/a", "none", "null"});
  }

  /// No tour stays in a city, so the diagonal may hold what programs put there to forbid it.
  void set_travel(std::size_t from, std::size_t to, const Word& word) {
    if (from == to) {
      if (!word.text.empty() && !is_no_road(word)) in_.number(word, "a travel time", -1e300, 1e300);
    } else {
      travel_[from][to] = is_no_road(word) ? Written{-1, Decimal{0, 0}} : time(word, "a travel time");
    }
  }

  /// Keeps so many decimal `places`.
  void set_distance(std::size_t from, std::size_t to, double length, int places) {
    Decimal exact{std::llround(length * std::pow(10.0L, places)), places};
    for (; exact.places > 0 && exact.digits % 10 == 0; --exact.places) exact.digits /= 10;
    travel_[from][to] = {length, exact};
  }

  void set_window(std::size_t city, const Word& earliest, const Word& latest) {
    windows_.resize(cities());
    windows_[city] = {time(earliest, "an earliest time"), time(latest, "a latest time")};
    if (windows_[city].first.rough > windows_[city].second.rough)
      in_.fail(latest.place, "this window closes before it opens; write the earliest time first");
  }

  TspInstance finish() const {
    TspInstance result{distinct_names(), {}, {}, decimals()};
    double largest_rounded = 0;
    const auto scaled = [&](const Written& time) -> std::int64_t {
      if (time.rough < 0) return TspInstance::no_road;
      std::optional<Decimal> exact = time.exact;
      if (exact && exact->places <= result.decimals && exact->widen(result.decimals)) return exact->digits;
      largest_rounded = std::max(largest_rounded, time.rough);
      return std::llround(time.rough * std::pow(10.0L, result.decimals));
    };
    for (const auto& row : travel_) {
      result.travel.emplace_back();
      for (const Written& time : row) result.travel.back().push_back(scaled(time));
    }
    for (const auto& [earliest, latest] : windows_) result.windows.push_back({scaled(earliest), scaled(latest)});
    if (largest_rounded > 0 && largest_rounded * std::pow(10.0, result.decimals) < 1e6)
      in_.fail(in_.place(),
               "beside the largest time, 15 digits would not keep the small ones; lower it, or write inf for no road");
    return result;
  }

 private:
  static constexpr double longest_time = 1e15;

  Written time(const Word& word, std::string_view name) {
    const Written written = Written::read(in_, word, name);
    if (written.rough > longest_time) in_.fail(word.place, std::string(name) + " may be at most 10^15");
    return written;
  }

  /// A name that comes again has `_2` after it, and so on.
  std::vector<std::string> distinct_names() const {
    std::vector<std::string> names;
    std::set<std::string> taken;
    for (const std::string& own : names_) {
      std::string name = own;
      for (int copy = 2; !taken.insert(name).second; ++copy) name = own + '_' + std::to_string(copy);
      names.push_back(std::move(name));
    }
    return names;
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
  std::vector<std::string> names_;
  std::vector<std::vector<Written>> travel_;
  std::vector<std::pair<Written, Written>> windows_;
};

}  // namespace wend::plugins
