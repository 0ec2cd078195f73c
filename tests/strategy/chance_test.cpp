// Expected values that are known in closed form, where iterating until little changes would be wrong.

#include <doctest/doctest.h>

#include <cmath>
#include <wend/strategy.hpp>
#include <wend/table.hpp>

namespace {

doctest::Approx about(double value) { return doctest::Approx(value).epsilon(1e-9).scale(0); }

/// A walk from `from` until it meets 0 or `end`. It may also take a second kind of step, or wait for nothing.
struct Walk {
  int end, from;
  double up = 0.5, other_up = 0;
  bool may_wait = false;
  using State = int;
  using Cost = int;

  State start() const { return from; }
  bool is_goal(State at) const { return at == 0 || at == end; }
  void steps(State at, auto emit, int cost) const {
    if (is_goal(at)) return;
    if (may_wait) emit("wait", at, 0);
    for (const auto& [name, rise] : {std::pair("step", up), std::pair("other", other_up)}) {
      if (rise == 0) continue;
      emit(name, at + 1, cost, wend::chance(rise));
      emit(name, at - 1, cost, wend::chance(1 - rise));
    }
  }
  void successors(State at, auto emit) const { steps(at, emit, 1); }
};

struct Ruin : Walk {
  static constexpr bool maximize = true;
  void successors(State at, auto emit) const { steps(at, emit, 0); }
  int objective(State at) const { return at == end; }
};

/// Haddad and Monmege's chain: one step from the middle picks a side, and only `length` lucky steps in a row reach it.
struct Ladders {
  int length;
  double right;
  using State = int;
  static constexpr bool maximize = true;

  State start() const { return 0; }
  bool is_goal(State at) const { return std::abs(at) == length; }
  int objective(State at) const { return at > 0; }
  void successors(State at, auto emit) const {
    if (is_goal(at)) return;
    emit("go", at == 0 ? 1 : at + (at > 0 ? 1 : -1), wend::chance(at == 0 ? right : 0.5));
    emit("go", at == 0 ? -1 : 0, wend::chance(at == 0 ? 1 - right : 0.5));
  }
};

/// A walk on a torus, which ends when it is back at its first cell.
struct Torus {
  int side;
  struct State {
    int x, y;
    bool has_moved;
  };

  State start() const { return {0, 0, false}; }
  bool is_goal(State s) const { return s.has_moved && s.x == 0 && s.y == 0; }
  void successors(State s, auto emit) const {
    for (const int step : {1, side - 1}) {
      emit("walk", {(s.x + step) % side, s.y, true}, wend::chance(0.25));
      emit("walk", {s.x, (s.y + step) % side, true}, wend::chance(0.25));
    }
  }
};

/// Each turn a coin decides whether it climbs. It may stop for its height at the top only, and pay to skip a rung.
struct Climb {
  int turns, top;
  struct State {
    int turns_left, height;
  };
  using Cost = double;
  static constexpr bool maximize = true;

  State start() const { return {turns, 0}; }
  bool is_goal(State s) const { return s.turns_left == 0; }
  int objective(State s) const { return s.height * s.height; }
  void successors(State s, auto emit) const {
    if (is_goal(s)) return;
    emit("flip", s, -0.25, wend::chance(0.2));
    emit("flip", {s.turns_left - 1, std::min(s.height + 1, top)}, 0, wend::chance(0.5));
    emit("flip", {s.turns_left - 1, s.height}, 0, wend::chance(0.3));
    if (s.height + 2 <= top) emit("skip", {s.turns_left - 1, s.height + 2}, -2.9 * s.height - 100);
    emit("rest", s, 0);
  }
  auto fields() const {
    return wend::fields(wend::field(&State::turns_left, 0, turns), wend::field(&State::height, 0, top));
  }
};

struct Pig {
  int goal;
  struct State {
    int mine, yours, turn;
    bool first;
  };

  State start() const { return {0, 0, 0, true}; }
  bool maximizing(State s) const { return s.first; }
  int outcome(State s) const { return s.first; }
  void successors(State s, auto emit) const {
    if (s.mine + s.turn >= goal) return;
    emit("roll", {s.yours, s.mine, 0, !s.first}, wend::chance(1.0 / 6));
    for (int die = 2; die <= 6; ++die) emit("roll", {s.mine, s.yours, s.turn + die, s.first}, wend::chance(1.0 / 6));
    if (s.turn > 0) emit("hold", {s.yours, s.mine + s.turn, 0, !s.first});
  }
};

/// Its probabilities are given.
struct Coin {
  std::vector<std::pair<std::string, double>> outcomes;
  using State = int;

  State start() const { return 0; }
  bool is_goal(State s) const { return s != 0; }
  void successors(State s, auto emit) const {
    for (int next = 0; const auto& [name, probability] : outcomes)
      if (s == 0) emit(name, probability == 0 ? 99 : ++next, wend::chance(probability));
  }
  auto fields() const { return wend::fields(wend::field(0, 4)); }
};

struct Anything {
  static constexpr wend::About about{.name = "anything", .needs = wend::Needs::total};
  template <class Run>
  void operator()(Run& /*run*/) const {
    FAIL("a user's strategy was handed a move of chance");
  }
};

}  // namespace

TEST_CASE("a slow walk has its known length, and is proven") {
  for (const int end : {2, 10, 1000, 100'000}) {
    const int from = end / 2;
    const auto result = wend::expectimax(Walk{end, from});
    CHECK(result.value == about(1.0 * from * (end - from)));
    CHECK(result.optimal);
  }
}

TEST_CASE("a slow walk is proven where its moves tie, and where it may wait for nothing") {
  for (const Ruin& ruin : {Ruin{{30'000, 3, 0.5, 0.5}}, Ruin{{3000, 3, 0.5, 0.4, true}}}) {
    const auto result = wend::expectimax(ruin);
    CHECK(result.value == about(3.0 / ruin.end));
    CHECK(result.optimal);
    CHECK(result.moves == std::vector<std::string>{"step"});
  }
}

TEST_CASE("a tiny probability keeps its digits") {
  const auto result = wend::expectimax(Ruin{{400, 1, 1.0 / 3}});
  CHECK(result.value == about(1 / (std::pow(2.0, 400) - 1)));
  CHECK(result.optimal);
}

TEST_CASE("a chain that takes 2^300 steps to end has its known value") {
  for (const int length : {20, 100, 300}) {
    const auto result = wend::expectimax(Ladders{length, 0.7});
    CHECK(result.value == about(0.7));
    CHECK(result.optimal);
  }
}

TEST_CASE("a walk on a torus comes back after as many steps as it has cells, as Kac's lemma says") {
  const auto result = wend::expectimax(Torus{60});
  CHECK(result.value == about(3600));
  CHECK(result.optimal);
}

TEST_CASE("a sweep by rank agrees with the graph, in a small part of the memory") {
  const Climb climb{700, 600};
  const auto swept = wend::expectimax(climb), stored = wend::expectimax<wend::encoding::Packed>(climb);
  REQUIRE(stored.value);
  CHECK(swept.value == about(*stored.value));
  CHECK(swept.moves == stored.moves);
  CHECK(swept.stats.peak_bytes < stored.stats.peak_bytes / 2);
  CHECK(wend::solve(climb).value == swept.value);
}

TEST_CASE("Pig has the value that Neller and Presser give") {
  CHECK(wend::expectimax(Pig{2}).value == about(6.0 / 7));
  const auto result = wend::expectimax(Pig{100});
  CHECK(result.value == doctest::Approx(0.530592725).epsilon(1e-9));
  CHECK(result.optimal);
}

TEST_CASE("a limit on a puzzle with chance is neither an answer nor a lack of one") {
  for (const wend::Options& options : {wend::Options{.max_memory = 200'000}, wend::Options{.max_states = 5000}}) {
    const auto result = wend::expectimax(Pig{30}, options);
    CHECK(result.status == wend::Status::limit);
    CHECK(!result.value);
  }
}

TEST_CASE("outcomes must follow each other and add up to 1, and those that cannot happen are passed over") {
  const auto value_of = [](const Coin& coin) { return wend::expectimax(coin).value; };
  CHECK(value_of({{{"a", 0.5}, {"a", 0}, {"a", 0.5 + 5e-10}, {"a", -1e-17}}}) == 1);
  CHECK_THROWS_WITH(value_of({{{"a", 1}, {"b", 0.5}, {"b", 0.4}}}),
                    doctest::Contains("the move 'b' at '0' add up to 0.9"));
  CHECK_THROWS_WITH(value_of({{{"a", 0.5}, {"b", 1}, {"a", 0.5}}}),
                    doctest::Contains("the move 'a' at '0' add up to 0.5"));
  CHECK_THROWS_WITH(value_of({{{"a", 1.5}, {"a", -0.5}}}), doctest::Contains("has the probability -0.5"));
  CHECK_THROWS_AS(value_of({{{"a", NAN}}}), wend::Error);
}

TEST_CASE("a call that could not hold or serve an expected value says so") {
  CHECK_THROWS_WITH_AS(wend::solve(Pig{5}), doctest::Contains("call wend::expectimax"), wend::NotApplicable);
  CHECK_THROWS_WITH_AS(wend::tabulate(Pig{5}), doctest::Contains("double"), wend::NotApplicable);
  CHECK_THROWS_WITH_AS(wend::solve(Walk{4, 2}, Anything{}), doctest::Contains("chance"), wend::NotApplicable);
  CHECK_THROWS_WITH_AS(wend::count(Walk{4, 2}), doctest::Contains("expected value"), wend::NotApplicable);
}
