#pragma once

// What the windows imply of every tour that keeps them. Only shortest times are added up, so no triangle inequality
// is assumed.

#include <algorithm>

#include "cities.hpp"

namespace wend::problems {

class TspTimetable {
 public:
  static constexpr std::int64_t never = std::int64_t{1} << 61;

  /// Without `deduces` it holds the windows as given, and every road is open.
  TspTimetable(const TspMap& map, bool deduces, const TspPoll& poll)
      : shortest(map.size(), 0),
        open(map.size(), 1),
        before(map.size(), 0),
        earliest(map.size(), 0),
        latest(map.size(), never),
        cities_(map.size()) {
    for (std::size_t city = 0; city < cities_ && cities_ > 1; ++city) open[city][city] = 0;
    for (std::size_t from = 0; from < cities_; ++from)
      for (std::size_t to = 0; to < cities_; ++to)
        if (map.travel[from][to] == TspMap::no_road) open[from][to] = 0;
    if (map.windows.empty()) return;
    for (std::size_t city = 0; city < cities_; ++city) {
      earliest[city] = city == 0 ? 0 : map.windows[city].earliest;
      latest[city] = map.windows[city].latest;
    }
    find_shortest(map);
    for (int round = 0; deduces && round < rounds; ++round) {
      find_precedences();
      close_legs(map, poll);
      narrow_windows(map);
    }
  }

  double share_of_open_legs() const {
    const auto legs = std::count(open[0], open[0] + cities_ * cities_, 1);
    return static_cast<double>(legs) / static_cast<double>(cities_ * cities_);
  }

  CityTable<std::int64_t> shortest;    ///< By any route that does not pass home.
  CityTable<std::uint8_t> open;        ///< A tour may go straight from the one to the other.
  CityTable<std::uint8_t> before;      ///< The one must come before the other. Neither is home.
  std::vector<std::int64_t> earliest;  ///< No tour leaves the city sooner.
  std::vector<std::int64_t> latest;    ///< No tour is there later.

 private:
  static constexpr int rounds = 3;

  void find_shortest(const TspMap& map) {
    for (std::size_t from = 0; from < cities_; ++from)
      std::ranges::replace_copy(map.travel[from], shortest[from], TspMap::no_road, never);
    for (std::size_t via = 1; via < cities_; ++via) {
      for (std::size_t from = 0; from < cities_; ++from) {
        std::int64_t* const row = shortest[from];
        const std::int64_t first = row[via], *const rest = shortest[via];
        for (std::size_t to = 0; to < cities_; ++to) row[to] = std::min(row[to], first + rest[to]);
      }
    }
  }

  void find_precedences() {
    for (std::size_t first = 1; first < cities_; ++first)
      for (std::size_t second = 1; second < cities_; ++second)
        if (first != second && earliest[second] + shortest[second][first] > latest[first]) before[first][second] = 1;
  }

  void close_legs(const TspMap& map, const TspPoll& poll) {
    for (std::size_t from = 0; from < cities_; ++from) {
      poll();
      for (std::size_t to = 0; to < cities_; ++to)
        if (open[from][to] != 0 && !fits(from, to, map.travel[from][to])) open[from][to] = 0;
    }
  }

  /// Whether the leg is on time, and leaves room for each other city on one side of it.
  bool fits(std::size_t from, std::size_t to, std::int64_t time) const {
    const std::int64_t arrival = std::max(earliest[from] + time, earliest[to]);
    const std::int64_t last_departure = std::min(latest[from], latest[to] - time);
    if (arrival > latest[to] || before[to][from] != 0) return false;
    for (std::size_t other = 1; other < cities_; ++other) {
      if (other == from || other == to) continue;
      const bool may_precede = from != 0 && earliest[other] + shortest[other][from] <= last_departure;
      const bool may_follow = to != 0 && arrival + shortest[to][other] <= latest[other];
      if (!may_precede && !may_follow) return false;
    }
    return true;
  }

  void narrow_windows(const TspMap& map) {
    for (std::size_t city = 1; city < cities_; ++city) {
      std::int64_t first_arrival = never, last_departure = -1;
      for (std::size_t other = 0; other < cities_; ++other) {
        if (open[other][city] != 0) first_arrival = std::min(first_arrival, earliest[other] + map.travel[other][city]);
        if (open[city][other] != 0) last_departure = std::max(last_departure, latest[other] - map.travel[city][other]);
      }
      for (std::size_t other = 1; other < cities_; ++other) {
        if (before[other][city] != 0) first_arrival = std::max(first_arrival, earliest[other] + shortest[other][city]);
        if (before[city][other] != 0) last_departure = std::min(last_departure, latest[other] - shortest[city][other]);
      }
      // An empty window is left just empty, so that no sum grows.
      earliest[city] = std::max(earliest[city], std::min(first_arrival, latest[city] + 1));
      latest[city] = std::min(latest[city], std::max<std::int64_t>(last_departure, -1));
    }
    std::int64_t last_return = 0;
    for (std::size_t city = 1; city < cities_; ++city)
      if (open[city][0] != 0) last_return = std::max(last_return, latest[city] + map.travel[city][0]);
    latest[0] = std::min(latest[0], last_return);
  }

  std::size_t cities_;
};

}  // namespace wend::problems
