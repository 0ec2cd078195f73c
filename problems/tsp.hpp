#pragma once

// The travelling salesman, with or without time windows. A tour leaves city 0 at time 0, waits where it is early, is
// never late, and comes back. It costs its travel times, without the waiting.

#include <numeric>
#include <tuple>

#include <wend/problem.hpp>

#include "tsp/timed_walks.hpp"

namespace wend::problems {

enum class TspModel : std::uint8_t {
  strong,
  /// Only drops a state from which some city is out of reach, and estimates the cheapest leg into each city.
  plain,
};

/// For up to 64 times `Words` cities. Inside they are numbered by their latest times, so that a set's first cities are
/// its most urgent; a move is a city's place in the map.
template <std::size_t Words>
class Tsp {
  using Cities = CitySet<Words>;

 public:
  static constexpr std::size_t most_cities = 64 * Words;
  static constexpr bool acyclic = true;

  struct State {
    std::int64_t time;  ///< When it can leave; 0 without windows, and at the end.
    Cities left;        ///< Home is among them until the end.
    std::uint64_t at;
  };
  using Move = int;
  using Cost = std::int64_t;

  explicit Tsp(
      const TspMap& map, TspModel model = TspModel::strong, const TspPoll& poll = [] {})
      : places_(by_urgency(map)),
        numbers_(map.size()),
        map_(renumbered(map)),
        is_strong_(model == TspModel::strong),
        timetable_(map_, is_strong_, poll),
        cities_(map.size()) {
    for (std::size_t city = 0; city < map.size(); ++city) {
      numbers_[places_[city]] = city;
      describe(city);
    }
    if (is_strong_ && map.size() > 1) tune(poll);
  }

  State start() const {
    State state{};
    for (std::size_t city = 0; city < map_.size(); ++city) state.left.add(city);
    return state;
  }

  bool is_goal(const State& s) const { return !s.left.has(0); }
  auto dominance() const { return less_is_better(&State::time); }

  void moves(const State& s, auto emit) const {
    next_of(s).each([&](std::size_t city) {
      if (map_.travel[s.at][city] == TspMap::no_road) return;
      if (map_.windows.empty() || arrival(s, city) <= map_.windows[city].latest) emit(move_to(city));
    });
  }

  /// Only the moves after which every other city can still be reached in time.
  void branches(const State& s, auto emit) const {
    (next_of(s) & cities_[s.at].successors).each([&](std::size_t city) {
      const bool is_its_turn = (cities_[city].predecessors & s.left).empty();
      if (is_its_turn && (map_.windows.empty() || is_in_time(s, city))) emit(move_to(city));
    });
  }

  State apply(State s, Move move) const {
    const std::size_t city = city_of(move);
    s.time = map_.windows.empty() || city == 0 ? 0 : arrival(s, city);
    s.left.remove(city);
    s.at = city;
    return s;
  }

  Cost cost(const State& s, Move move) const { return map_.travel[s.at][city_of(move)]; }

  Cost heuristic(const State& s) const {
    if (is_goal(s)) return 0;
    Cost total = 0;
    if (!is_strong_) {
      s.left.each([&](std::size_t city) { total += cities_[city].cheapest_entry; });
      return total;
    }
    const Cities away = without_home(s.left);
    if (away.empty()) return map_.travel[s.at][0] == TspMap::no_road ? dead_end<Cost> : map_.travel[s.at][0];
    Cost bound = 0;
    const auto leaves_time = [&](double relaxed) {
      if (relaxed == no_leg) return false;
      bound = std::max(bound, static_cast<Cost>(std::ceil(std::max(relaxed - rounding_, 0.0))));
      // The rest of a tour takes at least as long as it costs.
      return !has_windows() || s.time + bound <= timetable_.latest[0];
    };
    if (walks_ && !leaves_time(walks_->bound_at(s.at, s.time, away))) return dead_end<Cost>;
    if (entries_ && !leaves_time(entries_->bound(s.at, away, uncounted))) return dead_end<Cost>;
    if (tree_ && !leaves_time(tree_->bound(s.at, away, uncounted))) return dead_end<Cost>;
    return bound;
  }

  /// The set's words, and one for the time and the city.
  struct Compact {
    static constexpr auto name = "compact";
    using Key = std::array<std::uint64_t, Words + 1>;

    Key encode(const State& s) const {
      Key key{};
      std::ranges::copy(s.left.words, key.begin());
      key[Words] = static_cast<std::uint64_t>(s.time) << 8 | s.at;
      return key;
    }
    State decode(const Key& key) const {
      State s{static_cast<std::int64_t>(key[Words] >> 8), {}, key[Words] & 0xFF};
      std::copy_n(key.begin(), Words, s.left.words.begin());
      return s;
    }
  };
  auto own_encodings() const { return std::tuple(Compact()); }

 protected:
  /// A city of a state, as its place in the map.
  std::size_t place_of(std::size_t city) const { return places_[city]; }
  bool has_windows() const { return !map_.windows.empty(); }

 private:
  struct City {
    Cities successors;    // It may go straight to these.
    Cities predecessors;  // These must come before it.
    Cost cheapest_entry = 0, farthest = 0;
  };

  static std::vector<std::size_t> by_urgency(const TspMap& map) {
    if (map.size() == 0 || map.size() > most_cities)
      throw Error("this form of tsp takes 1 to " + std::to_string(most_cities) + " cities");
    std::vector<std::size_t> places(map.size());
    std::iota(places.begin(), places.end(), 0);
    if (!map.windows.empty())
      std::ranges::sort(places.begin() + 1, places.end(), {},
                        [&](std::size_t place) { return std::pair(map.windows[place].latest, place); });
    return places;
  }

  TspMap renumbered(const TspMap& map) const {
    TspMap inner = map;
    for (std::size_t from = 0; from < map.size(); ++from) {
      if (!map.windows.empty()) inner.windows[from] = map.windows[places_[from]];
      for (std::size_t to = 0; to < map.size(); ++to)
        inner.travel[from][to] = from == to ? 0 : map.travel[places_[from]][places_[to]];
    }
    return inner;
  }

  void describe(std::size_t city) {
    City& facts = cities_[city];
    facts.cheapest_entry = dead_end<Cost>;
    for (std::size_t other = 0; other < map_.size(); ++other) {
      if (timetable_.open[city][other] != 0) facts.successors.add(other);
      if (timetable_.before[other][city] != 0) facts.predecessors.add(other);
      if (other != city && map_.travel[other][city] != TspMap::no_road)
        facts.cheapest_entry = std::min(facts.cheapest_entry, map_.travel[other][city]);
      facts.farthest = std::max(facts.farthest, timetable_.shortest[city][other]);
    }
    if (facts.cheapest_entry == dead_end<Cost>) facts.cheapest_entry = 0;  // No road leads here, and sums must fit.
  }

  /// Keeps the relaxation with the highest bound on the whole tour. The tree is slow and blind to windows, so where the
  /// walks apply it does not compete. But only the tree sees that a city has been left behind, so it is kept as well
  /// where windows leave the order mostly open. A beam would otherwise fill with tours that cannot be home in time.
  void tune(const TspPoll& poll) {
    const Cities away = without_home(start().left);
    const int rounds = std::min(400, 20 * static_cast<int>(map_.size()));
    const auto tuned_bound = [&](auto& relaxation, int most_rounds) {
      const TunedBound tuned = tune_tolls(relaxation, map_, away, std::min(rounds, most_rounds), poll);
      rounding_ = std::max(rounding_, tuned.scale * 1e-12);
      return tuned.value;
    };
    const double by_entries = tuned_bound(entries_.emplace(map_, timetable_), rounds);
    const bool can_walk = has_windows() && walks_.emplace(map_, timetable_).is_apt();
    if (can_walk && tuned_bound(*walks_, 100) > by_entries)
      entries_.reset();
    else
      walks_.reset();
    const bool needs_tree = has_windows() && timetable_.share_of_open_legs() > 0.65;
    if (can_walk && !needs_tree) return;
    if (tuned_bound(tree_.emplace(map_, timetable_), rounds) > by_entries)
      entries_.reset();
    else if (!needs_tree)
      tree_.reset();
  }

  static Cities without_home(Cities cities) {
    cities.remove(0);
    return cities;
  }
  static Cities next_of(const State& s) {
    const Cities away = without_home(s.left);
    return away.empty() ? s.left : away;
  }

  Move move_to(std::size_t city) const { return static_cast<Move>(places_[city]); }
  std::size_t city_of(Move move) const { return numbers_[static_cast<std::size_t>(move)]; }

  std::int64_t arrival(const State& s, std::size_t city) const {
    return std::max(s.time + map_.travel[s.at][city], city == 0 ? 0 : map_.windows[city].earliest);
  }

  bool is_in_time(const State& s, std::size_t city) const {
    const std::int64_t time = arrival(s, city), horizon = time + cities_[city].farthest;
    const std::int64_t* const shortest = timetable_.shortest[city];
    bool reaches_all = time <= timetable_.latest[city];
    s.left.each_while([&](std::size_t other) {
      reaches_all &= time + shortest[other] <= timetable_.latest[other];
      return reaches_all && (other == 0 || map_.windows[other].latest < horizon);
    });
    return reaches_all;
  }

  std::vector<std::size_t> places_, numbers_;
  TspMap map_;
  bool is_strong_;
  TspTimetable timetable_;
  std::optional<CheapestEntries> entries_;
  std::optional<SpanningTree> tree_;
  std::optional<TimedWalks> walks_;
  std::vector<City> cities_;
  double rounding_ = 0;
};

}  // namespace wend::problems
