// Random puzzles whose moves split or have chance, against brute force. WEND_FAMILY_SEEDS=N tries more of them.

#include <doctest/doctest.h>

#include <algorithm>
#include <cstdlib>
#include <wend/check.hpp>
#include <wend/inspect/verdict.hpp>
#include <wend/plugin/entry.hpp>
#include <wend/table.hpp>

#include "compound_world.hpp"

namespace family {
namespace {

using wend::detail::Extra;
using wend::detail::Instance;
using wend::detail::Outcome;

template <bool Splits>
struct Moves {
  const CompoundWorld* world = nullptr;
  int first = 0;
  using State = int;
  using Move = int;

  State start() const { return first; }
  void successors(State s, auto emit) const {
    for (int number = 0; const CompoundWorld::Move& move : world->node(s).moves) {
      if constexpr (Splits)
        emit_parts(number++, move, emit);
      else
        emit_outcomes(number++, move, emit);
    }
  }
  auto fields() const { return wend::fields(wend::field(0, static_cast<int>(world->nodes.size()) - 1)); }

  static void emit_parts(int number, const CompoundWorld::Move& move, auto emit) {
    std::vector<int> parts;
    for (const CompoundWorld::Child& child : move.children) parts.push_back(child.node);
    const int cost = move.children[0].cost;
    if (parts.size() == 1 && number == 0)
      emit(number, parts[0], cost, wend::times(move.ways));
    else if (parts.size() == 2 && move.ways == 1)
      emit(number, wend::split(parts[0], parts[1]), cost);
    else
      emit(number, wend::split(parts), cost, wend::times(move.ways));
  }

  static void emit_outcomes(int number, const CompoundWorld::Move& move, auto emit) {
    if (move.children.size() == 1 && number != 1) return emit(number, move.children[0].node, move.children[0].cost);
    for (const CompoundWorld::Child& child : move.children)
      emit(number, child.node, child.cost, wend::chance(child.probability));
  }
};

template <bool Splits>
struct Least : Moves<Splits> {
  using Cost = int;
  static constexpr bool acyclic = Splits;
  bool is_goal(int s) const { return this->world->node(s).is_goal; }
};

template <bool Splits>
struct Most : Least<Splits> {
  static constexpr bool maximize = true;
  int objective(int s) const { return this->world->node(s).worth; }
};

struct Duel : Moves<false> {
  bool maximizing(int s) const { return world->node(s).maximizing; }
  int outcome(int s) const { return world->node(s).worth; }
};

template <class P>
P puzzle_of(const CompoundWorld& world, int first = 0) {
  P puzzle;
  puzzle.world = &world;
  puzzle.first = first;
  return puzzle;
}

template <class P>
std::unique_ptr<Instance> instance_of(const CompoundWorld& world, int first = 0) {
  return std::unique_ptr<Instance>(wend::detail::make_instance(puzzle_of<P>(world, first)));
}

std::uint64_t seeds(std::uint64_t usual) {
  const char* const given = std::getenv("WEND_FAMILY_SEEDS");
  return given != nullptr ? std::stoull(given) : usual;
}

constexpr const char* encodings[] = {"", "text", "packed", "ranked"};

void require_check_to_pass(const Instance& instance) {
  const wend::CheckReport report = wend::detail::check_instance(instance, {});
  for (const wend::Finding& finding : report.findings) CHECK_MESSAGE(!finding.is_failure, finding.message);
}

void require_others_to_refuse(const Instance& instance, const std::string& serving) {
  for (const wend::detail::Strategy* const strategy : wend::detail::strategies()) {
    if (strategy->about.name != serving)
      CHECK_THROWS_AS(run(instance, {.options = {.strategy = strategy->about.name}}), wend::NotApplicable);
  }
}

template <class P>
void hold_trees(const CompoundWorld& world, const std::vector<std::int64_t>& totals) {
  const auto instance = instance_of<P>(world);
  const auto replayed = [&](const wend::detail::Line& line) {
    return wend::detail::replay(*instance, instance->transcribe(line, true).moves).value;
  };
  const std::int64_t best = totals.empty() ? 0 : world.maximizes ? std::ranges::max(totals) : std::ranges::min(totals);
  const auto ties = std::ranges::count(totals, best);
  for (const char* const encoding : encodings) {
    const Outcome solved = run(*instance, {.options = {.encoding = encoding}});
    REQUIRE(solved.status == (totals.empty() ? wend::Status::unsolvable : wend::Status::solved));
    CHECK(run(*instance, {.job = wend::Job::count, .options = {.encoding = encoding}}).count == std::to_string(ties));
    const wend::Options every{.encoding = encoding, .every_path = true, .modulus = 7};
    CHECK(run(*instance, {.job = wend::Job::count, .options = every}).count == std::to_string(totals.size() % 7));
    if (totals.empty()) continue;
    CHECK(solved.value == wend::detail::Amount(best));
    CHECK(replayed(*solved.line) == solved.value);
  }
  const P puzzle = puzzle_of<P>(world);
  std::int64_t listed = 0;
  wend::for_each_solution(puzzle, [&](const auto& solution) {
    std::int64_t ways = 1;
    for (std::size_t i = 0; i < solution.moves.size(); ++i)
      ways *= world.node(solution.states[i]).moves.at(static_cast<std::size_t>(solution.moves[i])).ways;
    listed += ways;
  });
  CHECK(listed == ties);
  const auto by_table = wend::tabulate(puzzle).solve(0);
  CHECK(by_table.value == (totals.empty() ? std::nullopt : std::optional(best)));
  CHECK(by_table.moves == wend::solve(puzzle).moves);
  require_check_to_pass(*instance);
}

template <class P>
void try_splits(const CompoundWorld& kind) {
  std::uint64_t solvable = 0;
  for (std::uint64_t seed = 0; seed < seeds(150); ++seed) {
    const CompoundWorld world = world_with_splits(kind, seed);
    INFO("seed ", seed, "\n", world.text());
    try {
      const std::vector<std::int64_t> totals = totals_of_trees(world, 0);
      solvable += totals.empty() ? 0 : 1;
      hold_trees<P>(world, totals);
    } catch (const std::length_error&) {
      continue;
    }
    if (seed == 0) require_others_to_refuse(*instance_of<P>(world), "dp");
  }
  CHECK(solvable > 50);
}

bool is_near(const std::optional<double>& found, const std::optional<long double>& truth) {
  return found && truth ? std::fabs(*found - *truth) <= 2e-9L * std::fabs(*truth) + 1e-12L : !found && !truth;
}

std::optional<double> real(const std::optional<wend::detail::Amount>& amount) {
  return amount ? std::optional(std::get<double>(*amount)) : std::nullopt;
}

/// The first move from each node, each by a search of its own, must together be a best policy.
template <class P>
void hold_policy(const CompoundWorld& world, const std::vector<std::optional<long double>>& best) {
  Policy policy;
  for (int node = 0; node < std::ssize(best); ++node) {
    const auto result = wend::expectimax(puzzle_of<P>(world, node));
    policy.push_back(result.moves.empty() ? stop : result.moves[0]);
  }
  for (const bool maximizes : {true, false}) {
    const auto achieved = world.is_game ? best_values(world, &policy, maximizes) : values_under(world, policy);
    for (std::size_t node = 0; node < best.size(); ++node) {
      const bool is_as_good = best[node] && achieved[node] &&
                              std::fabs(*best[node] - *achieved[node]) < 1e-5L * (1 + std::fabs(*best[node]));
      CHECK_MESSAGE((!best[node] || is_as_good), "from ", node);
    }
  }
}

void hold_each_move(const CompoundWorld& world, const Outcome& outcome,
                    const std::vector<std::optional<long double>>& best) {
  if (world.nodes[0].is_goal && !world.passes_goals) return;
  REQUIRE(outcome.each_move.size() == world.nodes[0].moves.size());
  for (std::size_t i = 0; i < outcome.each_move.size(); ++i) {
    std::optional<long double> truth = 0;
    for (const CompoundWorld::Child& child : world.nodes[0].moves[i].children) {
      const std::optional<long double> rest = best[static_cast<std::size_t>(child.node)];
      if (child.probability != 0)
        truth = truth && rest ? std::optional(*truth + child.probability * (child.cost + *rest)) : std::nullopt;
    }
    CHECK(is_near(real(outcome.each_move[i].entry.value), truth));
  }
}

template <class P>
void try_chance(const CompoundWorld& kind) {
  std::uint64_t valued = 0, proven = 0, unbounded = 0;
  for (std::uint64_t seed = 0; seed < seeds(200); ++seed) {
    const CompoundWorld world = world_with_chance(kind, seed);
    INFO("seed ", seed, "\n", world.text());
    const auto instance = instance_of<P>(world);
    if (seed == 0) require_others_to_refuse(*instance, "expectimax");
    if (!world.is_game && is_unbounded(world, 0)) {
      CHECK_THROWS_WITH_AS(run(*instance, {}), doctest::Contains("no bound"), wend::Error);
      ++unbounded;
      continue;
    }
    const auto best = best_values(world);
    for (const char* const encoding : encodings) {
      const Outcome outcome = run(*instance, {.options = {.encoding = encoding}});
      CHECK(outcome.status == (best[0] ? wend::Status::solved : wend::Status::unsolvable));
      CHECK(is_near(real(outcome.value), best[0]));
      valued += outcome.value ? 1 : 0;
      proven += outcome.optimal ? 1 : 0;
    }
    bool is_bounded_everywhere = true;
    for (int node = 1; node < std::ssize(best) && !world.is_game; ++node)
      is_bounded_everywhere &= !is_unbounded(world, node);
    if (!is_bounded_everywhere) continue;
    hold_each_move(world, wend::detail::run_each_move(*instance, {.extra = Extra::each_move}), best);
    const wend::Table<P, double> table(puzzle_of<P>(world), {});
    table.for_each([&](int node, double value) { CHECK(is_near(value, best[static_cast<std::size_t>(node)])); });
    CHECK(is_near(table.solve(0).value, best[0]));
    hold_policy<P>(world, best);
    wend::expectimax(puzzle_of<P>(world), {}, [&](const wend::TraceEvent<P>& event) {
      if (event.kind == wend::EventKind::value)
        CHECK(is_near(event.value, best[static_cast<std::size_t>(*event.state)]));
    });
    if (seed % 4 == 0) require_check_to_pass(*instance);
  }
  MESSAGE(valued, " values, ", proven, " proven, ", unbounded, " with no bound");
  CHECK(proven > valued * 97 / 100);
}

TEST_CASE("the least total of random splits agrees with brute force") {
  try_splits<Least<true>>({false, false, false});
}
TEST_CASE("the greatest total of random splits agrees with brute force") {
  try_splits<Most<true>>({false, true, true});
}
TEST_CASE("the least expected cost agrees with the best of all policies") {
  try_chance<Least<false>>({false, false, false});
}
TEST_CASE("the greatest expected total agrees with the best of all policies") {
  try_chance<Most<false>>({false, true, true});
}
TEST_CASE("a game of chance agrees with the best of all pairs of policies") { try_chance<Duel>({true, false, false}); }

}  // namespace
}  // namespace family
