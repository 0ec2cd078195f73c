// What alpha-beta promises beyond its values: its limits, its keys and its table.

#include <doctest/doctest.h>

#include <wend/search.hpp>

namespace {

/// An endless game with many moves from each position, and large positions.
struct Sprawl {
  int moves;
  std::size_t bytes;
  struct State {
    std::uint64_t id;
    std::string text;
  };
  static constexpr bool acyclic = true;

  State start() const { return {0, std::string(bytes, 'x')}; }
  bool maximizing(const State& s) const { return s.id % 2 == 0; }
  int outcome(const State& /*s*/) const { return 0; }
  void successors(const State& s, auto emit) const {
    for (int move = 1; move <= moves; ++move) emit(move, State{s.id * 1'000'003 + move, s.text});
  }
  std::uint64_t encode(const State& s) const { return s.id; }
  State decode(std::uint64_t key) const { return {key, std::string(bytes, 'x')}; }
};

/// Either player may step on round a ring, or leave it and lose, so that best play never ends.
struct Ring {
  int size;
  using State = int;

  int start() const { return 0; }
  bool maximizing(int s) const { return s % 2 == 0; }
  void successors(int s, auto emit) const {
    if (s < 0) return;
    emit("on", (s + 1) % size);
    emit("leave", maximizing(s) ? -1 : -2);
  }
  int outcome(int s) const { return s == -1 ? -5 : 5; }
  int evaluate(int s) const { return 1 + s % 3; }
};

/// Take one or two from a heap; who takes the last wins. The key keeps only `key_mask` of the heap.
struct Heap {
  int size;
  std::uint64_t key_mask;
  struct State {
    int left;
    bool first;
  };

  State start() const { return {size, true}; }
  bool maximizing(State s) const { return s.first; }
  void successors(State s, auto emit) const {
    for (int take = 1; take <= std::min(2, s.left); ++take) emit(take, State{s.left - take, !s.first});
  }
  int outcome(State s) const { return s.first ? -1 : 1; }
  std::uint64_t encode(State s) const { return (s.left & key_mask) * 2 + s.first; }
  State decode(std::uint64_t key) const { return {static_cast<int>(key / 2), key % 2 != 0}; }
};

}  // namespace

TEST_CASE("children that are built and never tried count toward the limits") {
  const auto wide = wend::alphabeta(Sprawl{20'000, 0}, {.max_memory = 64 << 20, .max_states = 50'000});
  CHECK(wide.limit == wend::Limit::states);
  CHECK(wide.stats.generated == 60'000);
  const auto large = wend::alphabeta(Sprawl{20'000, 100'000}, {.max_memory = 8 << 20});
  CHECK(large.limit == wend::Limit::memory);
  CHECK(large.stats.expanded == 0);
}

TEST_CASE("a limit does not cost a proof that takes a moment") {
  const auto proven = wend::solve(Ring{1000}, {.max_states = 10'000'000});
  CHECK((proven.optimal && proven.value == 0));
  // A strategy that is named is obeyed, and can only guess at this game.
  const auto guessed = wend::alphabeta(Ring{1000}, {.max_states = 2000});
  CHECK((guessed.limit == wend::Limit::states && guessed.moves == std::vector<std::string>{"on"}));
}

TEST_CASE("a key that loses bits is an error") {
  CHECK(wend::alphabeta(Heap{30'000, ~0U}).value == -1);
  CHECK_THROWS_WITH(wend::alphabeta(Heap{30'000, 7}), doctest::Contains("does not round-trip"));
}

TEST_CASE("the table forgets nothing while memory is free") {
  constexpr std::uint64_t keys = 200'000;
  for (const bool is_lossy : {false, true}) {
    wend::detail::Budget budget({});
    wend::detail::TranspositionTable<int> table(budget, is_lossy);
    std::uint64_t lost = 0;
    // A lossy one must learn from the first rounds that what it loses is wanted again.
    for (int round = 0; round < (is_lossy ? 6 : 2); ++round) {
      lost = 0;
      for (std::uint64_t i = 0; i < keys; ++i) {
        const auto* const entry = table.find(i * i);
        if (entry != nullptr && entry->low == static_cast<int>(i)) continue;
        table.store(i * i, static_cast<int>(i), true, 0, table.proven, 1);
        ++lost;
      }
    }
    CHECK(lost == 0);
  }
}
