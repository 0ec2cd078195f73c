// A puzzle that says it is `fieldwise` gets the answers that it gets without saying so, from far fewer calls of its
// rules.

#include <doctest/doctest.h>

#include <atomic>
#include <wend/check.hpp>
#include <wend/search.hpp>
#include <wend/smaller_puzzles.hpp>

#include "support/random_graph.hpp"

using wend::test::pick;

namespace {

std::atomic<std::uint64_t> moves_made = 0;

/// Six beads and five dials. Each move shuffles the beads, and shuffles and turns the dials; the next takes it back.
struct Beads {
  struct State {
    std::array<std::uint8_t, 6> beads;
    std::array<std::uint8_t, 5> dials;
  };
  using Move = std::size_t;
  static constexpr bool reversible = true;
  static constexpr State home{{0, 1, 2, 3, 4, 5}, {}};
  struct Effect {
    State from;
    std::array<std::uint8_t, 5> turns;
  };

  std::vector<Effect> effects;
  State first = home;
  bool says_so = true;
  bool is_jammed = false;  ///< The dials stay still while bead 0 is last, so the claim is false.
  bool sees_beads = true, sees_dials = true;

  State start() const { return first; }
  std::array<State, 1> goals() const { return {home}; }
  bool is_goal(const State& s) const { return s.beads == home.beads && s.dials == home.dials; }
  void moves(const State&, auto emit) const {
    for (Move move = 0; move < effects.size(); ++move) emit(move);
  }
  State apply(const State& s, Move move) const {
    ++moves_made;
    const Effect& effect = effects[move];
    State next = s;
    for (std::size_t i = 0; sees_beads && i < 6; ++i) next.beads[i] = s.beads[effect.from.beads[i]];
    for (std::size_t i = 0; sees_dials && i < 5 && !(is_jammed && s.beads[5] == 0); ++i)
      next.dials[i] = static_cast<std::uint8_t>((s.dials[effect.from.dials[i]] + effect.turns[i]) % 3);
    return next;
  }
  bool undoes(Move later, Move earlier) const { return (later ^ earlier) == 1; }
  bool fieldwise() const { return says_so; }
  auto fields() const { return wend::fields(wend::permutation(&State::beads, 6), wend::array(&State::dials, 5, 0, 2)); }
};

struct GuidedBeads : Beads {
  bool looks_at_inverse = false;

  void smaller_puzzles(wend::SmallerPuzzles<State>& all) const {
    Beads only_beads = *this, only_dials = *this;
    only_beads.sees_dials = only_dials.sees_beads = false;
    const auto beads = all.add(only_beads);
    all.estimate(beads.at([](const State& s) { return State{s.beads, {}}; }));
    all.estimate(all.add(only_dials).at([](const State& s) { return State{home.beads, s.dials}; }));
    if (!looks_at_inverse) return;
    all.estimate_by_symmetry(beads.at([](const State& s) {
      State inverse{};
      for (std::uint8_t i = 0; i < 6; ++i) inverse.beads[s.beads[i]] = i;
      return inverse;
    }));
  }
};

Beads random_beads(std::mt19937& random, int pairs) {
  Beads puzzle;
  for (int pair = 0; pair < pairs; ++pair) {
    Beads::Effect forth{{Beads::home.beads, {0, 1, 2, 3, 4}}, {}}, back{};
    std::ranges::shuffle(forth.from.beads, random);
    std::ranges::shuffle(forth.from.dials, random);
    for (std::uint8_t i = 0; i < 6; ++i) back.from.beads[forth.from.beads[i]] = i;
    for (std::uint8_t i = 0; i < 5; ++i) {
      forth.turns[i] = static_cast<std::uint8_t>(pick(random, 0, 2));
      back.from.dials[forth.from.dials[i]] = i;
      back.turns[forth.from.dials[i]] = static_cast<std::uint8_t>((3 - forth.turns[i]) % 3);
    }
    puzzle.effects.insert(puzzle.effects.end(), {forth, back});
  }
  for (int step = 0; step < 41; ++step)
    puzzle.first = puzzle.apply(puzzle.first, static_cast<std::size_t>(pick(random, 0, 2 * pairs - 1)));
  return puzzle;
}

/// Each move may also be made twice for the price of one, so that a state's children are a move from each other.
Beads with_doubles(Beads puzzle) {
  const auto twice = [](const Beads::Effect& once) {
    Beads::Effect both{};
    for (std::size_t i = 0; i < 6; ++i) both.from.beads[i] = once.from.beads[once.from.beads[i]];
    for (std::size_t i = 0; i < 5; ++i) {
      both.from.dials[i] = once.from.dials[once.from.dials[i]];
      both.turns[i] = static_cast<std::uint8_t>((once.turns[once.from.dials[i]] + once.turns[i]) % 3);
    }
    return both;
  };
  const std::vector<Beads::Effect> single = std::exchange(puzzle.effects, {});
  for (std::size_t i = 0; i < single.size(); i += 2)
    puzzle.effects.insert(puzzle.effects.end(), {single[i], single[i + 1], twice(single[i]), twice(single[i + 1])});
  return puzzle;
}

Beads unsaid(Beads puzzle) {
  puzzle.says_so = false;
  return puzzle;
}

}  // namespace

TEST_CASE("breadth-first search on tables of moves gives the same layers and paths") {
  std::mt19937 random(3);
  std::uint64_t made = 0, generated = 0;
  for (unsigned round = 0; round < 6; ++round) {
    Beads puzzle = random_beads(random, 2);
    moves_made = 0;
    const auto explored = wend::explore(puzzle, {.threads = 1 + round % 2});
    made += moves_made;
    generated += explored.stats.generated;
    REQUIRE(explored.layers == wend::explore(unsaid(puzzle)).layers);

    // This may leave it with no solution.
    if (round % 3 == 2) std::swap(puzzle.first.beads[0], puzzle.first.beads[1]);
    const auto solved = wend::bfs(puzzle);
    REQUIRE(solved.value == wend::bfs(unsaid(puzzle)).value);
    if (solved.solved()) CHECK(puzzle.is_goal(solved.states.back()));
  }
  CHECK(4 * made < generated);
}

TEST_CASE("IDA* on ranks alone finds the same fewest moves") {
  std::mt19937 random(4);
  std::array<int, 2> long_enough_to_tabulate{};
  for (int round = 0; round < 48; ++round) {
    const bool has_doubles = round >= 16;
    const Beads beads = random_beads(random, 2);
    const GuidedBeads puzzle{has_doubles ? with_doubles(beads) : beads, round % 4 == 3};
    const wend::Options options{.heuristic = "pdb"};
    const auto plain = wend::idastar(GuidedBeads{unsaid(puzzle)}, options);
    const auto found = wend::idastar(puzzle, options);
    REQUIRE(found.value == wend::bidirectional(unsaid(puzzle)).value);
    CHECK(found.moves == plain.moves);
    // Larger batches overshoot the goal by another amount.
    if (found.stats.generated != plain.stats.generated && !puzzle.looks_at_inverse)
      ++long_enough_to_tabulate[has_doubles ? 1 : 0];
  }
  CHECK(long_enough_to_tabulate[0] > 0);
  CHECK(long_enough_to_tabulate[1] > 0);
}

TEST_CASE("a false claim of fieldwise moves is an error, and check shows where") {
  std::mt19937 random(5);
  Beads puzzle = random_beads(random, 3);
  const wend::Options sample{.max_states = 2000};
  CHECK(wend::check(puzzle, sample).passed());
  puzzle.is_jammed = true;
  CHECK_THROWS_WITH_AS(wend::explore(puzzle), doctest::Contains("`fieldwise` is not true"), wend::Error);
  CHECK(std::ranges::count(wend::check(puzzle, sample).findings, "fieldwise", &wend::Finding::kind) == 1);
}
