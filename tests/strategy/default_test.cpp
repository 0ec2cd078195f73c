// The default is never worse for its rivals or its resources.

#include <doctest/doctest.h>

#include <wend/search.hpp>

namespace {

/// Crosses an n by n grid, with a weak heuristic. Going backward fails after so many states from the goal.
struct Corner {
  int n, sound_steps;
  struct State {
    int row, column;
  };
  State start() const { return {0, 0}; }
  bool is_goal(State s) const { return s.row == n && s.column == n; }
  std::array<State, 1> goals() const { return {State{n, n}}; }
  int heuristic(State s) const { return (n - s.row) / 8; }
  void successors(State s, auto emit) const {
    if (s.row < n) emit("down", State{s.row + 1, s.column});
    if (s.column < n) emit("right", State{s.row, s.column + 1});
  }
  void predecessors(State s, auto emit) const {
    if (2 * n - s.row - s.column >= sound_steps) throw std::logic_error("not written yet");
    if (s.row > 0) emit(State{s.row - 1, s.column});
    if (s.column > 0) emit(State{s.row, s.column - 1});
  }
};

/// Strides of 1 to 5 cells, of which only three may be the longest. Paths of many lengths reach each state.
struct Strides {
  int n;
  struct State {
    int at, leaps;
  };
  using Cost = int;
  static constexpr bool maximize = true, acyclic = true;
  State start() const { return {0, 0}; }
  bool is_goal(State s) const { return s.at == n; }
  int bound(State s) const { return 9 * (n - s.at); }
  auto dominance() const { return wend::less_is_better(&State::leaps); }
  static int worth(int cell) { return static_cast<int>(cell * 2654435761U >> 16) % 19 - 9; }
  void successors(State s, auto emit) const {
    for (int stride = 1; stride <= 5 && s.at + stride <= n; ++stride)
      if (stride < 5 || s.leaps < 3) emit(stride, {s.at + stride, s.leaps + (stride == 5)}, worth(s.at + stride));
  }
};

/// Three choices a day, and few of the stocks that the field allows.
struct Stocks {
  int days;
  struct State {
    int day, stock;
  };
  static constexpr bool acyclic = true;
  State start() const { return {0, 0}; }
  bool is_goal(State s) const { return s.day == days; }
  void successors(State s, auto emit) const {
    for (int k = 1; k <= 3 && s.day < days; ++k) emit(k, {s.day + 1, (s.stock * 7 + 30 * k) % 30'000});
  }
  auto fields() const { return wend::fields(wend::field(&State::day, 0, days), wend::field(&State::stock, 0, 29'999)); }
};

/// A vast acyclic space with a cheap goal near its start.
struct NearGoal {
  using State = std::uint64_t;
  using Cost = unsigned;
  static constexpr bool acyclic = true;
  State start() const { return 1; }
  bool is_goal(State s) const { return s == 40; }
  void successors(State s, auto emit) const {
    for (const State bit : {0, 1})
      if (s >> 60 == 0) emit("on", 2 * s + bit, 1 + static_cast<Cost>(bit));
  }
};

/// A game with a million positions, of which the first mover can win at once.
struct QuickWin {
  static constexpr int side = 1000;
  struct State {
    int left, right;
  };
  static constexpr bool acyclic = true;
  State start() const { return {side, side}; }
  bool maximizing(State s) const { return s.left == side && s.right == side; }
  wend::Bounds bounds(State s) const { return {0, maximizing(s) ? 5 : 0}; }
  void successors(State s, auto emit) const {
    if (maximizing(s)) emit("win", {0, 0}, 5);
    if (s.left > 0) emit("left", {s.left - 1, s.right}, 0);
    if (s.right > 0) emit("right", {s.left, s.right - 1}, 0);
  }
  auto fields() const { return wend::fields(wend::field(&State::left, 0, side), wend::field(&State::right, 0, side)); }
};

/// Take some of 1 to n, but no two in a row. Its `heuristic` is what is left to take, and so is no bound by itself.
struct Leftovers {
  int n;
  struct State {
    int next, sum;
  };
  static constexpr bool tree = true, maximize = true;
  State start() const { return {1, 0}; }
  bool is_goal(State s) const { return s.next > n; }
  void successors(State s, auto emit) const {
    if (is_goal(s)) return;
    emit("leave", {s.next + 1, s.sum});
    emit("take", {s.next + 2, s.sum + s.next});
  }
  int objective(State s) const { return s.sum; }
  int heuristic(State s) const { return is_goal(s) ? 0 : (n + s.next) * (n - s.next + 1) / 2; }
  int bound(State s) const { return s.sum + heuristic(s); }
};

/// Each of so many steps costs 1 or 2, and no two paths meet. The estimate knows nothing.
struct Steps {
  int count;
  using State = std::uint64_t;
  using Cost = int;
  static constexpr bool acyclic = true;
  State start() const { return 1; }
  bool is_goal(State s) const { return s >> count != 0; }
  int heuristic(State /*s*/) const { return 0; }
  void successors(State s, auto emit) const {
    for (const int bit : {0, 1}) emit(bit, 2 * s + bit, 1 + bit);
  }
};

/// The same with no estimate, so that only a beam finds a solution soon.
struct BlindSteps {
  using State = std::uint64_t;
  using Cost = int;
  static constexpr bool acyclic = true;
  State start() const { return 1; }
  bool is_goal(State s) const { return s >> 40 != 0; }
  void successors(State s, auto emit) const {
    for (const int bit : {0, 1}) emit(bit, 2 * s + bit, 1 + bit);
  }
};

}  // namespace

TEST_CASE("a rival's failure costs only that rival, even once it has taken the lead") {
  for (const int sound_steps : {0, 30, 100, 250}) {
    CAPTURE(sound_steps);
    CHECK(wend::solve(Corner{300, sound_steps}).value == 600);
  }
  CHECK_THROWS_WITH(wend::bidirectional(Corner{300, 0}), "not written yet");
}

TEST_CASE("a leader that meets its states again and again is soon passed") {
  const auto by_dp = wend::dp(Strides{5000}), by_default = wend::solve(Strides{5000});
  CHECK(by_dp.value == 11839);
  CHECK(by_default.value == 11839);
  CHECK(by_default.stats.generated < 20 * by_dp.stats.generated);
}

TEST_CASE("a strategy that covers the whole space does not lead unchallenged") {
  CHECK(wend::solve(NearGoal{}, {.max_states = 100'000}).value == 6);
  const auto game = wend::solve(QuickWin{});
  CHECK(game.value == 5);
  CHECK(game.stats.generated < QuickWin::side * QuickWin::side);
}

TEST_CASE("a beam beside branch and bound goes by the same bound") {
  CHECK_THROWS_WITH(wend::anytime_beam(Leftovers{40}), doctest::Contains("underestimates"));
  using namespace wend::detail;
  wend::Silent silent;
  const auto favour_rivals = [](auto& /*instance*/, Request& request) { request.pace = {1, 1e8}; };
  const auto result =
      call<wend::encoding::Fastest, AllKernels>(Leftovers{40}, wend::Job::solve, nullptr, {}, silent, favour_rivals);
  CHECK(result.strategy == "anytime-beam");
  CHECK(result.value == 20 * 21);
}

TEST_CASE("a count that answers in little memory answers in more") {
  const std::string three_to_the_200 =
      "265613988875874769338781322035779626829233452653394495974574961739092490901302182994384699044001";
  for (std::uint64_t megabytes = 1; megabytes <= 8; ++megabytes) {
    CAPTURE(megabytes);
    CHECK(wend::count(Stocks{200}, {.max_memory = megabytes << 20, .every_path = true}).count == three_to_the_200);
  }
}

TEST_CASE("at a limit dp gives the bound that its layers have proven") {
  const auto result = wend::dp(Steps{40}, {.max_states = 300'000});
  REQUIRE(result.limit == wend::Limit::states);
  CHECK(result.bound >= 15);
  CHECK(result.bound <= 40);
}

TEST_CASE("a beam beside the leader reports its solutions as it finds them") {
  const BlindSteps puzzle;
  wend::Silent silent;
  const wend::detail::RulesInstance instance(puzzle, silent);
  wend::detail::Request request{.options = {.timeout = std::chrono::hours(1), .max_states = 200'000}};
  struct : wend::detail::Listener {
    void improvement(const wend::detail::Outcome& so_far) override { found.push_back(*so_far.value); }
    std::vector<wend::detail::Amount> found;
  } listener;
  request.listener = &listener;
  const auto& found = listener.found;
  const wend::detail::Outcome outcome = run(instance, request);
  CHECK(outcome.strategy == "dp");
  CHECK(found == std::vector<wend::detail::Amount>{std::int64_t{40}});
  CHECK(outcome.value == found.back());
}
