// Dominance and the beams, against brute force.

#include <algorithm>
#include <random>

#include <wend/check.hpp>
#include <wend/search.hpp>

#include "support/process.hpp"

using wend::test::contains;

namespace {

/// The cheapest way through a graph with cycles and free roads, by a deadline and on one tank.
struct Journey {
  struct Road {
    int from, to, cost, time, fuel;
  };
  std::vector<Road> roads;
  int towns = 0, deadline = 0, tank = 0;
  int opens_at = 0;  // Arriving sooner fails, which makes the claim false.

  struct State {
    std::string town;  // So that keys vary in size.
    std::array<std::int8_t, 1> time;
    float fuel;
  };
  using Cost = double;

  State start() const { return {"", {-3}, static_cast<float>(tank)}; }
  bool is_goal(const State& s) const { return std::ssize(s.town) == towns - 1 && s.time[0] + 3 >= opens_at; }
  auto dominance() const { return std::tuple{wend::less_is_better(&State::time), wend::more_is_better(&State::fuel)}; }
  double heuristic(const State& /*s*/) const { return 0; }

  void successors(const State& s, auto emit) const {
    for (const Road& road : roads) {
      const auto time = static_cast<std::int8_t>(s.time[0] + road.time);
      const float fuel = s.fuel - static_cast<float>(road.fuel);
      if (road.from != std::ssize(s.town) || time + 3 > deadline || fuel < 0) continue;
      emit(road.to, State{std::string(static_cast<std::size_t>(road.to), 'x'), {time}, fuel}, road.cost / 10.0);
    }
  }

  /// In tenths, over the paths that visit no town twice.
  int least_by_trial(int town, unsigned seen, int time, int fuel) const {
    if (time > deadline || fuel < 0) return none;
    int least = town == towns - 1 ? 0 : none;
    for (const Road& road : roads)
      if (road.from == town && (seen >> road.to & 1) == 0)
        least = std::min(least,
                         road.cost + least_by_trial(road.to, seen | 1U << road.to, time + road.time, fuel - road.fuel));
    return least;
  }
  static constexpr int none = 1'000'000;
};

struct Knapsack {
  struct Item {
    int weight, worth;
  };
  std::vector<Item> items;
  int capacity = 0;

  struct State {
    int next, room;
  };
  using Cost = int;
  static constexpr bool maximize = true, acyclic = true;

  State start() const { return {0, capacity}; }
  bool is_goal(State s) const { return s.next == std::ssize(items); }
  auto dominance() const { return wend::more_is_better(&State::room); }
  auto fields() const {
    return wend::fields(wend::field(&State::next, 0, std::ssize(items)), wend::field(&State::room, 0, capacity));
  }

  void successors(State s, auto emit) const {
    if (is_goal(s)) return;
    const Item item = items[static_cast<std::size_t>(s.next)];
    if (item.weight <= s.room) emit("take", {s.next + 1, s.room - item.weight}, item.worth);
    emit("leave", {s.next + 1, s.room}, 0);
  }

  int bound(State s) const {
    int total = 0;
    for (auto item = items.begin() + s.next; item != items.end(); ++item)
      total += item->weight <= s.room ? std::max(item->worth, 0) : 0;
    return total;
  }

  /// The best worth, and how many choices give it.
  std::pair<int, long> by_table() const {
    std::vector<std::pair<int, long>> best(static_cast<std::size_t>(capacity) + 1, {0, 1});
    for (const Item item : items) {
      for (int room = capacity; room >= item.weight; --room) {
        auto& [worth, ways] = best[static_cast<std::size_t>(room)];
        const auto [rest, rests] = best[static_cast<std::size_t>(room - item.weight)];
        if (rest + item.worth < worth) continue;
        ways = rest + item.worth == worth ? ways + rests : rests;
        worth = rest + item.worth;
      }
    }
    return best.back();
  }
};

/// Two moves that gain 1 each, and one back to the start.
struct Roundabout {
  int back;

  using State = int;
  using Cost = int;
  static constexpr bool maximize = true, stop_anywhere = true;

  State start() const { return 0; }
  void successors(State s, auto emit) const { emit("on", (s + 1) % 3, s == 2 ? back : 1); }
};

/// Far too many states, none of which merge.
struct Subsets {
  using State = std::uint64_t;
  using Cost = int;
  static constexpr bool maximize = true;

  State start() const { return 1; }
  bool is_goal(State s) const { return s >> 50 != 0; }
  void successors(State s, auto emit) const {
    if (is_goal(s)) return;
    emit("leave", 2 * s, 0);
    emit("take", 2 * s + 1, 1);
  }
};

int below(std::mt19937& random, int limit) { return static_cast<int>(random() % static_cast<unsigned>(limit)); }

Journey random_journey(std::mt19937& random) {
  Journey journey{.roads = {}, .towns = 2 + below(random, 9), .deadline = below(random, 14), .tank = below(random, 14)};
  for (int road = 0; road < 4 * journey.towns; ++road)
    journey.roads.push_back({below(random, journey.towns), below(random, journey.towns), below(random, 9),
                             below(random, 6), below(random, 6)});
  return journey;
}

/// Worth follows weight closely where `spread` is small, which leaves many states undominated.
Knapsack random_knapsack(std::mt19937& random, int items, int heaviest, int spread) {
  Knapsack sack{.items = {}, .capacity = items * heaviest / 4};
  for (int item = 0; item < items; ++item) {
    const int weight = 1 + below(random, heaviest);
    sack.items.push_back({weight, weight + below(random, 2 * spread) - spread});
  }
  return sack;
}

const wend::Finding& first_finding(const wend::CheckReport& report, const std::string& kind) {
  const auto found = std::ranges::find(report.findings, kind, &wend::Finding::kind);
  REQUIRE_MESSAGE(found != report.findings.end(), report.text());
  return *found;
}

}  // namespace

TEST_CASE("with two resources and cycles, each strategy that uses dominance agrees with brute force") {
  std::mt19937 random(1);
  int unsolvable = 0;
  for (int round = 0; round < 200; ++round) {
    const Journey journey = random_journey(random);
    const int least = journey.least_by_trial(0, 1, 0, journey.tank);
    unsolvable += least == Journey::none ? 1 : 0;
    for (const char* const strategy : {"", "dijkstra", "astar", "anytime", "beam", "anytime-beam"}) {
      INFO("round ", round, " ", std::string(strategy));
      const auto result = wend::solve(journey, {.strategy = strategy, .encoding = round % 2 == 0 ? "text" : "bytes"});
      REQUIRE(result.status == (least == Journey::none ? wend::Status::unsolvable : wend::Status::solved));
      if (least == Journey::none) continue;
      CHECK(result.optimal);
      CHECK(*result.value == doctest::Approx(least / 10.0));
      CHECK(journey.is_goal(result.states.back()));
    }
  }
  CHECK(unsolvable > 10);
  CHECK(unsolvable < 150);
}

TEST_CASE("when maximising, dp and the beams agree with a table, and counts stay true") {
  std::mt19937 random(2);
  for (int round = 0; round < 60; ++round) {
    const Knapsack sack = random_knapsack(random, 1 + round % 16, 12, 5);
    const auto [best, ways] = sack.by_table();
    INFO("round ", round);
    for (const char* const strategy : {"dp", "beam", "anytime-beam"})
      for (const char* const encoding : {"bytes", "packed", "ranked"})
        CHECK(wend::solve(sack, {.strategy = strategy, .encoding = encoding}).value == best);
    CHECK(wend::count(sack).count == std::to_string(ways));
  }
}

TEST_CASE("dominance spares states") {
  std::mt19937 random(3);
  const Knapsack sack = random_knapsack(random, 24, 1000, 900);
  const std::uint64_t undivided = wend::count(sack).stats.expanded;
  for (const char* const strategy : {"dp", "anytime-beam"})
    CHECK(wend::solve(sack, {.strategy = strategy}).stats.expanded < undivided / 4);
  // Going round a free loop only loses time.
  const Journey loop{.roads = {{0, 1, 0, 1, 0}, {1, 0, 0, 1, 0}, {1, 2, 5, 1, 0}}, .towns = 3, .deadline = 100};
  for (const char* const strategy : {"dijkstra", "astar"})
    CHECK(wend::solve(loop, {.strategy = strategy}).stats.expanded == 2);
}

TEST_CASE("anytime-beam improves within its bounds, on any number of threads") {
  std::mt19937 random(4);
  const Knapsack sack = random_knapsack(random, 24, 3000, 3);
  const int best = sack.by_table().first;
  for (const unsigned threads : {1U, 3U}) {
    std::vector<std::int64_t> values;
    const auto see = [&](const auto& solution) {
      if constexpr (requires { solution.bound; }) CHECK(solution.bound.value() >= best);
      values.push_back(*solution.value);
    };
    const auto result = wend::for_each_solution(sack, see, {.strategy = "anytime-beam", .threads = threads});
    CHECK(result.optimal);
    CHECK(result.value == best);
    CHECK(values.size() > 1);
    CHECK(std::ranges::adjacent_find(values, std::greater_equal()) == values.end());
    int worth = 0;
    for (std::size_t i = 0; i < result.moves.size(); ++i) worth += result.moves[i] == "take" ? sack.items[i].worth : 0;
    CHECK(worth == best);
  }
  const auto stopped = wend::solve(sack, {.max_states = 2000});
  CHECK(stopped.strategy == "anytime-beam");
  CHECK(stopped.status == wend::Status::limit);
  CHECK(stopped.value.value() <= best);
  CHECK(stopped.bound.value() >= best);
}

TEST_CASE("anytime-beam ends on cycles: it passes those that lose, and refuses one that gains") {
  CHECK(wend::anytime_beam(Roundabout{-5}).value == 2);
  CHECK(wend::anytime_beam(Roundabout{-2}).value == 2);
  CHECK_THROWS_AS(wend::anytime_beam(Roundabout{3}), wend::NotApplicable);
}

TEST_CASE("with a limit on time, a default that would find nothing still has a solution") {
  const auto result = wend::solve(Subsets(), {.timeout = std::chrono::hours(1), .max_states = 300'000});
  CHECK(result.status == wend::Status::limit);
  CHECK(result.value == 50);
  CHECK(result.moves.size() == 50);
}

TEST_CASE("check passes true claims of dominance") {
  std::mt19937 random(5);
  for (int round = 0; round < 5; ++round) {
    for (const wend::CheckReport& report :
         {wend::check(random_journey(random)), wend::check(random_knapsack(random, 6, 9, 4))}) {
      CHECK_MESSAGE(report.passed(), report.text());
      CHECK(std::ranges::count(report.checked, "dominance") == 1);
    }
  }
}

TEST_CASE("check shows the two states that refute a claim of dominance") {
  const Journey early{.roads = {{0, 1, 1, 1, 0}, {0, 2, 1, 2, 0}, {2, 1, 1, 2, 0}, {1, 3, 1, 1, 0}},
                      .towns = 4,
                      .deadline = 9,
                      .opens_at = 5};
  const wend::CheckReport report = wend::check(early);
  const wend::Finding& finding = first_finding(report, "dominance");
  CHECK(finding.is_failure);
  CHECK(finding.moves == std::vector<std::string>{"2", "1"});
  CHECK_MESSAGE(contains(finding.message, "'1', is no worse than this state"), finding.message);
  CHECK_MESSAGE(contains(finding.message, "no goal can be reached"), finding.message);
}

TEST_CASE("check finds a state that is as good only by waiting") {
  const Journey waits{.roads = {{0, 0, 0, 1, 0}, {0, 1, 1, 1, 0}}, .towns = 2, .deadline = 2, .opens_at = 2};
  Journey stays = waits;
  stays.roads.push_back({1, 1, 0, 1, 0});
  stays.roads.erase(stays.roads.begin());
  const wend::CheckReport report = wend::check(stays);
  CHECK(contains(first_finding(report, "dominance").message, "leads through here"));
  CHECK(!wend::check(waits).passed());
}
