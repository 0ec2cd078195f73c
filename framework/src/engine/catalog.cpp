#include "wend/engine/catalog.hpp"

#include <algorithm>
#include <array>

#include "../strategy/strategies.hpp"

namespace wend::detail {
namespace {

using Reason = std::string;

Reason needs_path(const Abilities& puzzle, Job job) {
  if (job == Job::explore) return "only bfs explores";
  const Traits& traits = puzzle.traits;
  if (traits.kind == Kind::game) return "this is a game, which has no path to a goal";
  if (traits.objective) return "it would ignore the objective";
  if (traits.kind == Kind::tree && job != Job::solve) return "it would cover only the shortest solutions";
  return {};
}

Reason needs_one_path(const Abilities& puzzle, Job job) {
  if (Reason reason = needs_path(puzzle, job); !reason.empty()) return reason;
  return job == Job::solve ? "" : "it finds one path, not all";
}

Reason needs_game(const Abilities& puzzle, Job job) {
  if (puzzle.traits.kind != Kind::game) return "this is no game; a game has `maximizing`";
  if (job == Job::explore) return "only bfs explores";
  return job == Job::solve ? "" : "a game has a value, not solutions to count or list";
}

Reason or_else(Reason first, bool holds, const char* otherwise) {
  return !first.empty() || holds ? std::move(first) : otherwise;
}

constexpr const char* no_heuristic = "there is no heuristic; add `heuristic(state)` or `patterns()`";

Reason bfs_obstacle(const Abilities& puzzle, Job job) {
  if (job == Job::explore) return {};
  return or_else(needs_path(puzzle, job), puzzle.equal_costs,
                 "moves differ in cost, so the fewest need not be the cheapest; use dijkstra");
}
Reason astar_obstacle(const Abilities& puzzle, Job job) {
  return or_else(needs_path(puzzle, job), !puzzle.traits.heuristics.empty(), no_heuristic);
}
Reason informed_obstacle(const Abilities& puzzle, Job job) {
  return or_else(needs_one_path(puzzle, job), !puzzle.traits.heuristics.empty(), no_heuristic);
}
Reason bidirectional_obstacle(const Abilities& puzzle, Job job) {
  return or_else(needs_one_path(puzzle, job), puzzle.traits.backward && puzzle.traits.kind == Kind::path,
                 "it cannot search backward; add `goals()`, and `reversible` or `predecessors`");
}
Reason formula_obstacle(const Abilities& puzzle, Job job) {
  return or_else(needs_one_path(puzzle, job), puzzle.traits.formula, "there is no formula; add `formula(state)`");
}
Reason backtrack_obstacle(const Abilities& puzzle, Job job) {
  if (job == Job::explore) return "only bfs explores";
  if (puzzle.traits.kind == Kind::game) return "this is a game, which has no path to a goal";
  return or_else({}, puzzle.traits.kind == Kind::tree,
                 "a state may be reached twice; if none is, and moves have no costs, add `tree = true`");
}
Reason bounding_obstacle(const Abilities& puzzle, Job job) {
  return or_else(or_else(backtrack_obstacle(puzzle, job), puzzle.traits.objective,
                         "there is nothing to optimise; add `objective` and `bound`"),
                 job == Job::solve, "it finds the best solution, not all");
}

template <Kernel Which>
void run_kernel(Search& search) {
  const auto kernel = search.instance.kernel(Which);
  if (kernel == nullptr)
    throw NotApplicable(search.outcome.strategy + " was not compiled into this call; use wend::solve");
  kernel(search);
}

template <void (*One)(Search&)>
void one_or_all(Search& search) {
  if (search.request.job == Job::count || search.request.job == Job::list)
    optimal_paths(search);
  else
    One(search);
}

void memoized(Search& search) {
  if (search.traits().staged && search.spec.encoding == Encoding::ranked)
    run_kernel<Kernel::sweep>(search);
  else
    minimax(search, true);
}

void unmemoized(Search& search) { minimax(search, false); }

constexpr std::array catalog{
    Strategy{"bfs", "breadth first: the fewest moves", bfs_obstacle, one_or_all<bfs>, true, false},
    Strategy{"dijkstra", "cheapest first", needs_path, one_or_all<best_first>, true, false},
    Strategy{"astar", "cheapest first, guided by a heuristic", astar_obstacle, one_or_all<best_first>, true, true},
    Strategy{"idastar", "guided by a heuristic, storing only the path", informed_obstacle, run_kernel<Kernel::idastar>,
             false, true},
    Strategy{"bidirectional", "from the start and the goal at once", bidirectional_obstacle, bidirectional, true,
             false},
    Strategy{"anytime", "some path soon, then better ones until the best", informed_obstacle, anytime, true, true},
    Strategy{"formula", "the puzzle's own formula", formula_obstacle, follow_formula, false, false},
    Strategy{"backtrack", "depth first, storing nothing", backtrack_obstacle, run_kernel<Kernel::backtrack>, false,
             false},
    Strategy{"branch-and-bound", "depth first, skipping what cannot beat the best", bounding_obstacle,
             run_kernel<Kernel::backtrack>, false, false},
    Strategy{"minimax", "every position once", needs_game, memoized, true, false},
    Strategy{"minimax-plain", "every line of play, remembering nothing", needs_game, unmemoized, false, false},
    Strategy{"alphabeta", "only the positions that can matter", needs_game, run_kernel<Kernel::alphabeta>, true, false},
    Strategy{"retrograde", "back from the ends; positions may repeat", needs_game, retrograde, true, false},
};

}  // namespace

std::span<const Strategy> strategies() { return catalog; }

std::vector<NamedEncoding> encodings(const Instance& instance) {
  const EncodingFacts facts = instance.encoding_facts();
  const char* const no_fields = facts.has_fields ? "" : "there is no list of fields; add `fields()`";
  const char* const no_ranks = facts.has_fields && facts.ranks == 0
                                   ? "this instance has too many possible states to number in 63 bits"
                                   : no_fields;
  std::vector<NamedEncoding> all{{"text", Encoding::text, ""},
                                 {"bytes", Encoding::bytes, ""},
                                 {"packed", Encoding::packed, no_fields},
                                 {"ranked", Encoding::ranked, no_ranks}};
  if (facts.own_name != nullptr) all.push_back({facts.own_name, Encoding::own, ""});
  return all;
}

}  // namespace wend::detail
