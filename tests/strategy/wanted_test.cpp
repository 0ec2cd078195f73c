// Rules that stop listing their moves.

#include <doctest/doctest.h>

#include <wend/check.hpp>
#include <wend/search.hpp>

namespace {

/// Picks `length` rising numbers below 12, for the greatest sum. `listed` counts the moves that it emits.
struct Picks {
  int length, slack = 0;
  int* listed = nullptr;
  struct State {
    int count, below, sum;
  };
  static constexpr bool tree = true, maximize = true;

  State start() const { return {0, 12, 0}; }
  bool is_goal(State s) const { return s.count == length; }
  int objective(State s) const { return s.sum; }
  void successors(State s, auto emit) const {
    for (int n = s.below - 1; n >= 0 && !is_goal(s) && emit.wanted(s.sum + n * (length - s.count) + slack); --n) {
      if (listed != nullptr) ++*listed;
      emit(n, {s.count + 1, n, s.sum + n});
    }
  }
};

/// Takes up to `most` stones; whoever takes the last wins.
struct Heap {
  int stones, most;
  int* listed;
  struct State {
    int left;
    bool first;
  };
  static constexpr bool acyclic = true;

  State start() const { return {stones, true}; }
  bool maximizing(State s) const { return s.first; }
  int outcome(State s) const { return s.first ? -1 : 1; }
  wend::Bounds bounds(State /*s*/) const { return {-1, 1}; }
  void successors(State s, auto emit) const {
    for (int take = std::min(most, s.left); take > 0 && emit.wanted(); --take) {
      ++*listed;
      emit(take, {s.left - take, !s.first});
    }
  }
};

/// Has more moves than could ever be listed, of which the first is a solution.
struct Endless {
  using State = long;
  static constexpr bool tree = true;

  State start() const { return 0; }
  bool is_goal(State s) const { return s != 0; }
  void successors(State /*s*/, auto emit) const {
    for (long next = 1; emit.wanted(); ++next) emit(next, next);
  }
};

}  // namespace

TEST_CASE("branch and bound asks for no move that cannot beat the best, and a count asks for all") {
  int listed = 0;
  CHECK(wend::branch_and_bound(Picks{4, 0, &listed}).value == 11 + 10 + 9 + 8);
  CHECK(listed < 20);
  CHECK(wend::count(Picks{4}).count == "495");
}

TEST_CASE("alpha-beta asks for no move after a cut-off") {
  int listed = 0;
  CHECK(wend::alphabeta(Heap{1000, 1000, &listed}, {.moves = false}).value == 1);
  CHECK(listed == 1);
  CHECK(wend::alphabeta(Heap{40, 3, &listed}).value == -1);
  CHECK(wend::minimax(Heap{41, 3, &listed}).value == 1);
}

TEST_CASE("backtracking asks for no move after its solution") { CHECK(wend::backtrack(Endless()).moves.size() == 1); }

TEST_CASE("check finds a bound that a later move beats") {
  CHECK(wend::check(Picks{3}).passed());
  const wend::CheckReport report = wend::check(Picks{3, -1});
  REQUIRE(!report.passed());
  CHECK(report.findings.back().kind == "wanted");
}
