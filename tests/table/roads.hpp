#pragma once

// Random maps for the tests of tables, and their distances by plain relaxation.

#include <limits>
#include <memory>
#include <random>
#include <string>
#include <vector>
#include <wend/smaller_puzzles.hpp>

namespace wend::test {

inline constexpr double no_way = std::numeric_limits<double>::infinity();

struct Map {
  struct Road {
    int town;
    double cost;
  };
  std::vector<std::vector<Road>> out, in;

  /// Each road costs one of `costs`. Town 0 is home.
  Map(unsigned seed, int towns, int roads, const std::vector<double>& costs, bool two_way) : out(towns), in(towns) {
    std::mt19937 random(seed);
    for (int i = 0; i < roads; ++i) {
      const int from = static_cast<int>(random() % out.size()), to = static_cast<int>(random() % out.size());
      const double cost = costs[random() % costs.size()];
      join(from, to, cost);
      if (two_way) join(to, from, cost);
    }
  }

  void join(int from, int to, double cost) {
    out[from].push_back({to, cost});
    in[to].push_back({from, cost});
  }
  int last() const { return static_cast<int>(out.size()) - 1; }

  std::vector<double> distances() const {
    std::vector<double> home(out.size(), no_way);
    home[0] = 0;
    for (bool changed = true; std::exchange(changed, false);) {
      for (std::size_t town = 0; town < out.size(); ++town) {
        for (const Road& road : out[town]) {
          changed = changed || home[road.town] + road.cost < home[town];
          home[town] = std::min(home[town], home[road.town] + road.cost);
        }
      }
    }
    return home;
  }
};

/// One traveller on roads that have costs.
template <class C>
struct Traveller {
  using State = int;
  using Cost = C;
  const Map* map;
  int from = 0;

  State start() const { return from; }
  bool is_goal(State town) const { return town == 0; }
  std::array<State, 1> goals() const { return {0}; }
  void successors(State town, auto emit) const {
    for (const Map::Road& road : map->out[town]) emit(road.town, road.town, static_cast<C>(road.cost));
  }
  void predecessors(State town, auto emit) const {
    for (const Map::Road& road : map->in[town]) emit(road.town, static_cast<C>(road.cost));
  }
  auto fields() const { return wend::fields(wend::field(0, map->last())); }
};

/// One on two-way roads that each cost 1.
struct Walker {
  using State = int;
  static constexpr bool reversible = true;
  const Map* map;
  int from = 0;

  State start() const { return from; }
  bool is_goal(State town) const { return town == 0; }
  std::array<State, 1> goals() const { return {0}; }
  void successors(State town, auto emit) const {
    for (const Map::Road& road : map->out[town]) emit(std::to_string(road.town), road.town);
  }
  auto fields() const { return wend::fields(wend::field(0, map->last())); }
};

}  // namespace wend::test
