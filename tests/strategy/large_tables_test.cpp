// The ways in which large tables save time and memory, each against the plain way.

#include <doctest/doctest.h>

#include <random>
#include <wend/search.hpp>

namespace {

/// A knapsack in which two neighbours may not both be taken.
struct Bare {
  int capacity;
  std::vector<int> weights;
  std::vector<std::int64_t> values;
  struct State {
    int item, used;
    bool took;
  };
  using Move = bool;
  using Cost = std::int64_t;
  static constexpr bool maximize = true;

  Bare(int items, int room, std::int64_t dearest) : capacity(room) {
    std::mt19937_64 random(1);
    for (int item = 0; item < items; ++item) {
      weights.push_back(static_cast<int>(1 + random() % 40));
      values.push_back(static_cast<std::int64_t>(random() % static_cast<std::uint64_t>(dearest)));
    }
  }

  int size() const { return static_cast<int>(weights.size()); }
  State start() const { return {0, 0, false}; }
  bool is_goal(State s) const { return s.item == size(); }
  void successors(State s, auto emit) const {
    if (is_goal(s)) return;
    emit(false, {s.item + 1, s.used, false}, 0);
    if (!s.took && s.used + weights[s.item] <= capacity)
      emit(true, {s.item + 1, s.used + weights[s.item], true}, values[s.item]);
  }

  std::int64_t by_hand() const {
    std::vector<std::int64_t> before(capacity + 1), last = before;
    for (int item = 0; item < size(); ++item) {
      std::vector<std::int64_t> next = last;
      for (int room = weights[item]; room <= capacity; ++room)
        next[room] = std::max(next[room], before[room - weights[item]] + values[item]);
      before = std::exchange(last, next);
    }
    return last.back();
  }

  void require_best(const auto& result) const {
    REQUIRE(result.value == by_hand());
    REQUIRE(std::ssize(result.moves) == size());
    std::int64_t total = 0;
    for (int item = 0; item < size(); ++item) total += result.moves[item] ? values[item] : 0;
    CHECK(total == result.value);
  }
};

template <int Order>
struct Ranked : Bare {
  using Bare::Bare;
  auto fields() const {
    const auto item = wend::field(&State::item, 0, size());
    const auto used = wend::field(&State::used, 0, capacity);
    const auto took = wend::field(&State::took, false, true);
    if constexpr (Order == 0)
      return wend::fields(item, used, took);
    else
      return wend::fields(took, used, item);
  }
};

/// A chase on a ring with chords, in which the positions repeat.
struct Chase {
  int cells, cat;
  struct State {
    int mouse, cat;
    bool mouse_moves;
  };

  State start() const { return {cells / 2, cat, true}; }
  bool maximizing(State s) const { return s.mouse_moves; }
  int outcome(State s) const { return s.mouse == s.cat ? -1 : s.mouse == 0 ? 2 : 1; }
  void successors(State s, auto emit) const {
    if (s.mouse == s.cat || s.mouse <= 1) return;
    const int from = s.mouse_moves ? s.mouse : s.cat;
    for (const int to : {(from + 1) % cells, (3 * from + 1) % cells})
      emit(to, s.mouse_moves ? State{to, s.cat, false} : State{s.mouse, to, true});
  }
  auto fields() const {
    return wend::fields(wend::field(&State::mouse, 0, cells - 1), wend::field(&State::cat, 0, cells - 1),
                        wend::field(&State::mouse_moves, false, true));
  }
};

/// Splits a number into two smaller ones, down to 1. Its solutions are the binary trees.
struct Halves {
  int leaves;
  bool may_be_uneven = true;
  using State = int;

  State start() const { return leaves; }
  bool is_goal(State n) const { return n == 1; }
  void successors(State n, auto emit) const {
    for (int left = may_be_uneven ? 1 : n / 2; left < (may_be_uneven ? n : n / 2 + 1); ++left)
      emit(left, wend::split(left, n - left));
  }
};

}  // namespace

TEST_CASE("the moves of a sweep by rank take little more memory than its value") {
  for (const std::int64_t dearest : {std::int64_t{100}, std::int64_t{1} << 25, std::int64_t{1} << 40}) {
    const Ranked<0> knapsack(150, 700, dearest);
    for (const std::uint64_t bytes : {1 << 28, 1 << 20, 1 << 18})
      knapsack.require_best(wend::dp(knapsack, {.max_memory = bytes}));
  }
}

TEST_CASE("a sweep by rank is right in whatever order the fields are listed") {
  const Ranked<1> knapsack(120, 900, 1000);
  knapsack.require_best(wend::dp(knapsack));
  const wend::Options every{.every_path = true};
  CHECK(wend::count(knapsack, every).count == wend::count<wend::encoding::Packed>(knapsack, every).count);
  CHECK(wend::count(Ranked<0>(120, 900, 3)).count == wend::count(Bare(120, 900, 3)).count);
}

TEST_CASE("the moves of a pass by layers are found again where their trail does not fit") {
  const Bare knapsack(200, 800, 1000);
  const auto ample = wend::dp(knapsack);
  knapsack.require_best(ample);
  knapsack.require_best(wend::dp(knapsack, {.max_memory = ample.stats.peak_bytes / 6}));
}

TEST_CASE("a large game that is numbered by rank has the same best play in less memory") {
  for (const int cat : {7, 600}) {
    const Chase chase{1031, cat};
    const auto by_rank = wend::retrograde(chase, {.threads = 2}),
               by_key = wend::retrograde<wend::encoding::Packed>(chase);
    CHECK(by_rank.value == by_key.value);
    CHECK(by_rank.moves == by_key.moves);
    CHECK(by_rank.stats.stored == by_key.stats.stored);
    CHECK(by_rank.stats.peak_bytes < by_key.stats.peak_bytes / 2);
  }
}

TEST_CASE("the counts of parts multiply, at any size") {
  CHECK(wend::count(Halves{101}).count ==
        "896519947090131496687170070074100632420837521538745909320");  // Catalan's 100th.
  CHECK(wend::count(Halves{101}, {.modulus = 1'000'000}).count == "909320");
}

TEST_CASE("a solution that is too large a tree is left out, and its value stands") {
  const auto result = wend::solve(Halves{1 << 30, false});
  CHECK(result.value == (1 << 30) - 1);
  CHECK(result.moves.empty());
  CHECK(wend::solve(Halves{1 << 10, false}).moves.size() == (1 << 10) - 1);
}

TEST_CASE("a narrow beam holds little but the keys of a state that has very many moves") {
  constexpr int width = 200'000, best = 123'456;
  const auto fan = wend::make_problem<int>(
      0,
      [](int state, auto emit) {
        for (int next = 1; state == 0 && next <= width; ++next) emit("out", next, 1 + std::abs(next - best));
        if (state > 0) emit("home", -1, 1);
      },
      [](int state) { return state == -1; });
  const auto result = wend::solve(fan, {.strategy = "beam:width=2"});
  CHECK(result.states == std::vector({0, best, -1}));
  CHECK(result.stats.peak_bytes < 100 * width);
}
