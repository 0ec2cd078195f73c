#include <doctest/doctest.h>

#include <numeric>
#include <set>
#include <wend/check.hpp>
#include <wend/search.hpp>

#include "problems/n_queens.hpp"
#include "support/random_graph.hpp"

using wend::problems::NQueens;
using wend::test::pick;

namespace {

constexpr std::array queen_counts{0, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712};

/// Orders of 0 to n - 1 in which no number stands in its own place. The state is changed in place.
struct Derangements {
  int n;
  using State = std::vector<int>;
  using Move = int;
  static constexpr bool tree = true;

  State start() const { return {}; }
  bool is_goal(const State& s) const { return std::ssize(s) == n; }
  void moves(const State& s, auto emit) const {
    for (int next = 0; next < n; ++next) emit(next, next != std::ssize(s) && std::count(s.begin(), s.end(), next) == 0);
  }
  void apply(State& s, Move next) const { s.push_back(next); }
  void undo(State& s, Move /*next*/) const { s.pop_back(); }
};

struct Knapsack {
  std::vector<int> weights, worths;
  int capacity = 0;
  struct State {
    std::size_t next;
    int weight, worth;
  };
  static constexpr bool tree = true, maximize = true;

  State start() const { return {}; }
  bool is_goal(State s) const { return s.next == weights.size(); }
  void successors(State s, auto emit) const {
    if (s.weight + weights[s.next] <= capacity)
      emit("take", {s.next + 1, s.weight + weights[s.next], s.worth + worths[s.next]});
    emit("leave", {s.next + 1, s.weight, s.worth});
  }
  int objective(State s) const { return s.worth; }
  int bound(State s) const {
    return std::accumulate(worths.begin() + static_cast<std::ptrdiff_t>(s.next), worths.end(), s.worth);
  }
};

/// Goals lie at many depths, and have moves that must not be followed.
struct Scramble : wend::Lanes<2> {
  std::uint32_t seed = 0;
  State start() const { return {seed, 0x3ff}; }
  template <class W>
  W move_mask(const std::array<W, 2>& s) const {
    return s[1] & (s[0] | s[0] >> 7);
  }
  template <class W>
  std::array<W, 2> apply(const std::array<W, 2>& s, W move) const {
    return {(s[0] << 3) + (s[0] >> 2) + (move ^ W(0x9e3779b9)), s[1] - move};
  }
  template <class W>
  auto is_goal(const std::array<W, 2>& s) const {
    return (s[0] & W(0x1f000)) == W(0);
  }
};

struct Ladder {
  int rungs;
  using State = int;
  static constexpr bool tree = true;
  int start() const { return 0; }
  bool is_goal(int s) const { return s == rungs; }
  void successors(int s, auto emit) const { emit('+', s + 1); }
};

/// Every rung is a goal, and the higher the better.
struct Lookouts {
  double top;
  using State = int;
  static constexpr bool tree = true, maximize = true;
  int start() const { return 0; }
  bool is_goal(int /*s*/) const { return true; }
  void successors(int s, auto emit) const {
    if (s < 3) emit('+', s + 1);
  }
  double objective(int s) const { return s == 3 ? top : s; }
};

struct BoundedLookouts : Lookouts {
  int trusted_to = 3;
  double bound(int s) const { return s < trusted_to ? top : objective(s); }
};

/// An endless tree of large states.
struct Sprawl {
  int moves;
  using State = std::string;
  static constexpr bool tree = true;
  State start() const { return State(100'000, 'x'); }
  bool is_goal(const State& /*s*/) const { return false; }
  void successors(const State& s, auto emit) const {
    for (int move = 0; move < moves; ++move) emit(move, State(s));
  }
};

}  // namespace

TEST_CASE("queens are counted as published, in lanes, one at a time and on any number of threads") {
  for (int n = 0; n < std::ssize(queen_counts); ++n) {
    CAPTURE(n);
    for (const unsigned threads : {1, 2, 7})
      CHECK(wend::count(NQueens(n), {.threads = threads}).count == std::to_string(queen_counts[n]));
    if (n <= 10)
      CHECK(wend::for_each_solution(NQueens(n), [](const auto&) {}).count == std::to_string(queen_counts[n]));
  }
}

TEST_CASE("the lanes agree with the scalar path on rules that are no puzzle") {
  for (std::uint32_t seed = 1; seed < 40; ++seed) {
    const Scramble rules{{}, seed * 2654435761U};
    const std::string scalar = wend::count(rules, {}, [](const auto&) {}).count;
    CHECK(wend::count(rules).count == scalar);
    CHECK(wend::count(rules, {.threads = 3}).count == scalar);
  }
}

TEST_CASE("symmetric solutions are counted once with distinct") {
  constexpr std::array distinct{0, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92};
  for (int n = 1; n < std::ssize(distinct); ++n)
    CHECK(wend::count(NQueens(n), {.distinct = true}).count == std::to_string(distinct[n]));
}

TEST_CASE("moves made and undone in place give every solution once") {
  std::set<std::vector<int>> seen;
  wend::for_each_solution(Derangements{6}, [&](const auto& solution) { CHECK(seen.insert(solution.moves).second); });
  CHECK(seen.size() == 265);
  CHECK(wend::count(Derangements{9}, {.threads = 4}).count == "133496");
  CHECK(wend::backtrack(Derangements{1}).status == wend::Status::unsolvable);
}

TEST_CASE("listing stops after so many solutions, or when the visitor says so") {
  int seen = 0;
  CHECK(wend::for_each_solution(NQueens(8), [&](const auto&) { ++seen; }, {.max_solutions = 5}).limit ==
        wend::Limit::solutions);
  CHECK(seen == 5);
  CHECK(wend::for_each_solution(NQueens(8), [](const auto&) { return false; }).count == "1");
  CHECK(wend::count(NQueens(8), {.max_solutions = 5}).status == wend::Status::limit);
}

TEST_CASE("branch and bound finds the best subset with less work, and keeps the best so far at a limit") {
  for (unsigned seed = 0; seed < 50; ++seed) {
    std::mt19937 random(seed);
    Knapsack sack;
    sack.capacity = pick(random, 20, 100);
    for (int i = 0; i < 12; ++i) {
      sack.weights.push_back(pick(random, 1, 20));
      sack.worths.push_back(pick(random, 1, 50));
    }
    int best = 0;
    for (unsigned subset = 0; subset < 1 << 12; ++subset) {
      int weight = 0, worth = 0;
      for (int i = 0; i < 12; ++i) {
        if ((subset >> i & 1) == 0) continue;
        weight += sack.weights[i];
        worth += sack.worths[i];
      }
      if (weight <= sack.capacity) best = std::max(best, worth);
    }
    const auto bounded = wend::solve(sack), plain = wend::backtrack(sack),
               stopped = wend::branch_and_bound(sack, {.max_states = 14});
    CHECK(bounded.value == best);
    CHECK(bounded.states.back().worth == best);
    CHECK(plain.value == best);
    CHECK(bounded.stats.expanded < plain.stats.expanded);
    CHECK((!stopped.optimal && stopped.value > 0 && stopped.value <= best && stopped.bound >= best));
  }
}

TEST_CASE("depth is limited by memory, not by the call stack") {
  CHECK(wend::backtrack(Ladder{1'000'000}).moves.size() == 1'000'000);
  CHECK(wend::backtrack(Ladder{-1}, {.max_memory = 8 << 20}).limit == wend::Limit::memory);
}

TEST_CASE("a better goal below a goal is found, with a bound or without") {
  const auto check_all = [](const auto& rules) {
    for (const auto& result :
         {wend::branch_and_bound(rules), wend::backtrack(rules), wend::for_each_solution(rules, [](const auto&) {})}) {
      CHECK(result.value == 7);
      CHECK(result.optimal);
      CHECK(result.moves.size() == 3);
    }
  };
  check_all(Lookouts{7});
  check_all(BoundedLookouts{{7}});
  CHECK(wend::check(BoundedLookouts{{7}}).failures() == 0);
  CHECK(wend::check(BoundedLookouts{{7}, 1}).failures() != 0);
}

TEST_CASE("a listing gives the best of its solutions, and calls it optimal only if it saw them all") {
  const Knapsack sack{{6, 5, 5}, {60, 45, 45}, 10};
  const auto whole = wend::for_each_solution(sack, [](const auto&) {});
  CHECK((whole.value == 90 && whole.optimal && whole.count == "5"));
  const auto first = wend::for_each_solution(sack, [](const auto&) {}, {.max_solutions = 1});
  CHECK((first.value == 60 && !first.optimal));
}

TEST_CASE("an objective that is no finite number is an error") {
  for (const double top : {INFINITY, -INFINITY, NAN})
    CHECK_THROWS_WITH(wend::branch_and_bound(Lookouts{top}), doctest::Contains("objective"));
}

TEST_CASE("the states along the line count toward the limits") {
  const auto cramped = wend::backtrack(Sprawl{20'000}, {.max_memory = 8 << 20});
  CHECK(cramped.limit == wend::Limit::memory);
  CHECK(cramped.stats.generated * 100'000 <= 8 << 20);
  CHECK(wend::backtrack(Sprawl{20'000}, {.max_states = 50}).stats.generated == 51);
}
