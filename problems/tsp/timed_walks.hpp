#pragma once

// A relaxation that keeps the windows: the rest of the tour is any walk home that is on time and never turns straight
// back, whichever cities it visits. The cheapest is tabulated for each city and time, so a bound is one look-up.
//
// Time is counted in ticks, always rounded down, which are long enough to keep the table small.

#include <algorithm>
#include <numeric>
#include <utility>

#include "relaxations.hpp"

namespace wend::problems {

class TimedWalks {
 public:
  static constexpr int ends_a_city = 1;

  TimedWalks(const TspMap& map, const TspTimetable& timetable) : cities_(map.size()), tolls_(map.size()) {
    double work = 0;
    for (std::size_t from = 1; from < map.size(); ++from) {
      const auto legs = std::count(timetable.open[from], timetable.open[from] + map.size(), 1);
      work += static_cast<double>(legs + 1) *
              static_cast<double>(std::max<std::int64_t>(timetable.latest[from] - timetable.earliest[from], 0));
    }
    // Legs tried in filling the table once. A search of few cities is over before a large table would pay.
    const double most_work = std::min(250'000.0, 20 * std::pow(static_cast<double>(map.size()), 3));
    tick_ = 1 + static_cast<std::int64_t>(work / most_work);
    for (std::size_t city = 0; city < map.size(); ++city) describe(map, timetable, city);
    std::ranges::sort(order_, std::greater(), &Moment::tick);
    table_.resize(order_.size());
    largest_cluster_ = find_largest_cluster();
  }

  /// Where ticks are longer than many legs, a walk could go round without time passing, and the bound is of no use.
  bool is_apt() const { return largest_cluster_ <= 8; }

  std::vector<double> first_tolls() const {
    std::vector<double> tolls(cities_.size());
    for (std::size_t city = 1; city < cities_.size(); ++city)
      if (!cities_[city].legs.empty()) tolls[city] = -std::ranges::min(cities_[city].legs, {}, &Leg::time).time;
    return tolls;
  }

  void set_tolls(const std::vector<double>& tolls) {
    tolls_ = tolls;
    tolls_[0] = 0;
    for (City& city : cities_)
      for (Leg& leg : city.legs) leg.price = leg.time + tolls_[leg.to];
    std::ranges::fill(table_, Ways());
    for (auto first = order_.begin(); first != order_.end();) {
      const auto last = std::find_if(first, order_.end(), [&](Moment moment) { return moment.tick != first->tick; });
      for (auto moment = first; moment != last; ++moment) improve(*moment);
      // Within a tick, a tour stays in one cluster.
      bool has_improved = true;
      for (std::size_t legs = 1; has_improved && legs < largest_cluster_; ++legs) {
        has_improved = false;
        for (auto moment = first; moment != last; ++moment)
          has_improved |= cities_[moment->city].has_instant_leg && improve(*moment);
      }
      first = last;
    }
    improve({0, 0});
  }

  /// For the whole tour.
  template <std::size_t Words>
  double bound(std::size_t at, const CitySet<Words>& left, auto used) const {
    used(0);
    std::size_t from = at, city = at;
    std::int64_t tick = 0;
    for (std::size_t count = 0; count < 4 * cities_.size(); ++count) {
      const Ways* const ways = ways_from(city, tick);
      if (ways == nullptr || ways->avoiding(from == 0 ? nowhere : from).price == no_leg) break;
      const std::size_t next = ways->avoiding(from == 0 ? nowhere : from).next;
      if (next == 0) break;
      used(next);
      tick = std::max(tick + std::ranges::find(cities_[city].legs, next, &Leg::to)->ticks, cities_[next].first_tick);
      from = std::exchange(city, next);
    }
    return bound_at(at, 0, left);
  }

  /// `left` must have some city, and not home.
  template <std::size_t Words>
  double bound_at(std::size_t at, std::int64_t time, const CitySet<Words>& left) const {
    const Ways* const ways = ways_from(at, tick_ == 1 ? time : time / tick_);
    if (ways == nullptr) return no_leg;
    double total = left.has(ways->best.next) ? ways->best.price : ways->second.price;
    left.each([&](std::size_t city) { total -= tolls_[city]; });
    return total;
  }

 private:
  static constexpr std::size_t nowhere = 256;

  struct Leg {
    double price, time;
    std::int64_t ticks;
    std::size_t to;
  };
  struct City {
    std::vector<Leg> legs;
    std::int64_t first_tick = 0, last_tick = 0;
    std::size_t first_entry = 0;
    bool has_instant_leg = false;
  };
  struct Moment {
    std::int64_t tick;
    std::size_t city;
  };
  struct Way {
    double price = no_leg;
    std::size_t next = 0;
  };
  /// The cheapest way on, and the cheapest by another city.
  struct Ways {
    Way best, second;

    const Way& avoiding(std::size_t city) const { return best.next == city ? second : best; }
  };

  void describe(const TspMap& map, const TspTimetable& timetable, std::size_t from) {
    City& city = cities_[from];
    city.first_tick = timetable.earliest[from] / tick_;
    city.last_tick = from == 0 ? 0 : timetable.latest[from] / tick_;
    city.first_entry = order_.size();
    for (std::int64_t tick = city.first_tick; tick <= city.last_tick; ++tick) order_.push_back({tick, from});
    if (from == 0) last_tick_home_ = timetable.latest[0] / tick_;
    for (std::size_t to = 0; to < map.size(); ++to) {
      if (timetable.open[from][to] == 0) continue;
      city.legs.push_back({0, static_cast<double>(map.travel[from][to]), map.travel[from][to] / tick_, to});
      city.has_instant_leg |= to != 0 && city.legs.back().ticks == 0;
    }
  }

  /// A cluster is the cities that are joined by legs of no tick. Home is in none: its entry is filled last.
  std::size_t find_largest_cluster() const {
    std::vector<std::size_t> clusters(cities_.size());
    std::iota(clusters.begin(), clusters.end(), 0);
    for (std::size_t from = 0; from < cities_.size(); ++from) {
      for (const Leg& leg : cities_[from].legs) {
        const std::size_t joined = clusters[leg.to], joining = clusters[from];
        if (leg.ticks == 0 && leg.to != 0 && from != 0) std::ranges::replace(clusters, joined, joining);
      }
    }
    std::size_t largest = 0;
    for (const std::size_t cluster : clusters)
      largest = std::max(largest, static_cast<std::size_t>(std::ranges::count(clusters, cluster)));
    return largest;
  }

  /// Null if that is too late.
  const Ways* ways_from(std::size_t number, std::int64_t tick) const {
    const City& city = cities_[number];
    const std::int64_t start = std::max(tick, city.first_tick);
    return start > city.last_tick ? nullptr
                                  : &table_[city.first_entry + static_cast<std::size_t>(start - city.first_tick)];
  }

  bool improve(Moment moment) {
    const City& city = cities_[moment.city];
    Ways ways;
    for (const Leg& leg : city.legs) {
      const std::int64_t arrival = moment.tick + leg.ticks;
      double price = no_leg;
      if (leg.to == 0) {
        if (arrival <= last_tick_home_) price = leg.price;
      } else if (const Ways* const rest = ways_from(leg.to, arrival)) {
        price = leg.price + rest->avoiding(moment.city == 0 ? nowhere : moment.city).price;
      }
      if (price >= ways.second.price) continue;
      ways.second = {price, leg.to};
      if (price < ways.best.price) std::swap(ways.best, ways.second);
    }
    Ways& known = table_[city.first_entry + static_cast<std::size_t>(moment.tick - city.first_tick)];
    const bool is_better = ways.best.price < known.best.price || ways.second.price < known.second.price;
    known = ways;
    return is_better;
  }

  std::vector<City> cities_;
  std::vector<Moment> order_;  // Every entry of the table, the latest first.
  std::vector<Ways> table_;
  std::vector<double> tolls_;
  std::int64_t tick_ = 1, last_tick_home_ = 0;
  std::size_t largest_cluster_ = 0;
};

}  // namespace wend::problems
