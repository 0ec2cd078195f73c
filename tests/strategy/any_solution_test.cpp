// Searches for some solution, and the default where estimates are slow.

#include <doctest/doctest.h>

#include <numeric>
#include <wend/search.hpp>

#include "support/scripted.hpp"

namespace {

/// Turn each of n dials from 0 to its last place, a notch at a time.
struct Dials {
  static constexpr int last = 3;
  struct State {
    std::array<std::uint8_t, 16> places;
  };
  struct Move {
    int dial, change;
  };
  int n;
  mutable int estimates = 0;

  State start() const { return {}; }
  bool is_goal(const State& s) const { return left(s) == 0; }
  void moves(const State& s, auto emit) const {
    for (int dial = 0; dial < n; ++dial) {
      emit(Move{dial, -1}, s.places[dial] > 0);
      emit(Move{dial, 1}, s.places[dial] < last);
    }
  }
  void apply(State& s, Move move) const { s.places[move.dial] = std::uint8_t(s.places[move.dial] + move.change); }
  auto fields() const { return wend::fields(wend::array(&State::places, n, 0, last)); }

  int left(const State& s) const { return last * n - std::accumulate(s.places.begin(), s.places.end(), 0); }
};

/// Its estimate says nothing, and its priorities everything.
struct Preferring : Dials {
  int heuristic(const State& /*s*/) const {
    ++estimates;
    return 1;
  }
  int priority(const State& s, Move move) const {
    const bool is_first_unfinished = move.dial == 0 || s.places[move.dial - 1] == last;
    return move.change > 0 && is_first_unfinished ? 1 : 0;
  }
};

/// Its estimate changes only when a dial is done.
struct Counting : Dials {
  int heuristic(const State& s) const { return n - int(std::ranges::count(s.places, last)); }
};

struct Slow : Dials {
  bool is_sharp;

  int heuristic(const State& s) const {
    ++estimates;
    return is_sharp ? left(s) : 0;
  }
  double heuristic_effort(std::string_view /*name*/) const { return 1000; }
};

/// Two moves lead from each number to the next, and the dearer is first.
struct TwoPrices {
  using State = int;
  using Cost = int;

  State start() const { return 0; }
  bool is_goal(State s) const { return s == 3; }
  void successors(State s, auto emit) const {
    emit("dear", s + 1, 5);
    emit("cheap", s + 1, 2);
  }
  int heuristic(State s) const { return 3 - s; }
};

}  // namespace

TEST_CASE("lazy search follows the preferred moves") {
  const Preferring puzzle{{16}};
  const auto result = wend::solve(puzzle, {.any_solution = true});
  CHECK(result.strategy == "lazy-greedy");
  CHECK(result.value == 48);
  CHECK(!result.optimal);
  CHECK(result.stats.generated < 200);
  CHECK(wend::solve(puzzle, {.strategy = "greedy", .max_states = 200}).status == wend::Status::limit);
}

TEST_CASE("a lazy search's value is that of its moves") {
  const auto result = wend::solve(TwoPrices{}, {.strategy = "lazy-greedy"});
  CHECK(result.moves == std::vector<std::string>(3, "cheap"));
  CHECK(result.value == 6);
}

TEST_CASE("novelty crosses a plateau in far fewer states than lie on it") {
  const auto result = wend::solve(Counting{{16}}, {.strategy = "bfws:pairs=false"});
  CHECK(result.value == 48);
  // Each of 16 plateaus has at most 64 novel states.
  CHECK(result.stats.expanded <= 16 * 64);
}

TEST_CASE("moves are listed and made one at a time") {
  wend::solve(Preferring{{2}}, wend::test::Scripted{[](auto& run) {
                auto reached = run.reached();
                const wend::Node start = reached.starts()[0];
                CHECK(std::ranges::equal(reached.list_moves(start), std::array{1, 0}));
                CHECK(reached.size() == 1);
                const wend::Node child = reached.make_move(start, 1).value();
                CHECK(run.own_state(reached.state(child)).places[1] == 1);
                CHECK(reached.parent(child) == start);
                CHECK(!reached.make_move(start, 1));
                CHECK(!reached.make_move(start, 2));
              }});
}

TEST_CASE("beside slow estimates a blind search gets as much work, and the quicker one answers") {
  const Slow blunt{{8}, false}, sharp{{16}, true};
  const auto blind = wend::solve(blunt);
  CHECK(blind.strategy == "bfs");
  CHECK(blind.value == 24);
  CHECK(blunt.estimates < 65536 / 20);
  const auto guided = wend::solve(sharp);
  CHECK(guided.strategy == "astar");
  CHECK(guided.value == 48);
  CHECK(guided.stats.generated < 5000U * static_cast<unsigned>(sharp.estimates));
  CHECK(wend::solve(sharp, {.max_memory = 1 << 20}).value == 48);
}

TEST_CASE("any solution ends a search that would improve on it, and is not for counting") {
  const auto first = wend::solve(Counting{{16}}, {.strategy = "anytime-beam", .any_solution = true});
  CHECK(first.status == wend::Status::solved);
  CHECK(first.value >= 48);
  CHECK(!first.optimal);
  CHECK_THROWS_AS(wend::count(Counting{{2}}, {.any_solution = true}), wend::NotApplicable);
}
