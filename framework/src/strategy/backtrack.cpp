// The part of backtracking that knows no puzzle: dividing a count among workers, and recording the result.

#include "wend/strategy/backtrack/backtrack.hpp"
#include "../engine/proofs.hpp"
#include "../store/cluster/rounds.hpp"
#include "wend/engine/cluster.hpp"
#include "wend/engine/registry.hpp"

namespace wend::detail {
namespace {

/// A tree this small is counted before another thread could wake.
constexpr std::uint64_t small_tree = 200'000;

/// The first depth with enough nodes for every worker to have many.
std::size_t split_depth(unsigned workers, FunctionRef<std::uint64_t(Share&)> walk) {
  constexpr std::size_t deepest = 64;
  for (std::size_t depth = 1;; ++depth) {
    Share census(depth);
    walk(census);
    if (census.seen() == 0 || census.seen() >= std::uint64_t{128} * workers || depth == deepest) return depth;
  }
}

std::uint64_t count_in_parallel(Search& search, FunctionRef<std::uint64_t(Share&)> walk, std::size_t depth,
                                unsigned rank = 0, unsigned ranks = 1) {
  std::atomic<std::uint64_t> tickets = 0, found = 0;
  in_parallel(search.threads, search.budget, [&](unsigned worker) {
    Share share(depth, tickets, worker == 0 && rank == 0, rank, ranks);
    found += walk(share);
  });
  return found;
}

std::uint64_t count_on_cluster(Search& search, FunctionRef<std::uint64_t(Share&)> walk) {
  std::uint64_t found = 0;
  search.request.cluster->together(search, [&](Rounds& rounds) {
    // Hosts may differ in their threads, and must not in where they divide the tree.
    const std::size_t depth = rounds.first({split_depth(search.threads * rounds.size(), walk)})[0];
    // Ranks need nothing of each other until the end, except to hear soon that one has stopped.
    search.budget.on_progress = [&](const Stats& stats) {
      rounds.look_in();
      if (search.request.on_progress) search.request.on_progress(stats);
    };
    const std::uint64_t own = count_in_parallel(search, walk, depth, rounds.rank(), rounds.size());
    search.budget.on_progress = search.request.on_progress;
    do rounds.exchange(Rounds::Stage::done, own);
    while (rounds.count(Rounds::Stage::done) != rounds.size());
    found = rounds.sum_of_values();
  });
  return found;
}

std::string backtrack_obstacle(const Abilities& puzzle, Job job) {
  if (job == Job::explore) return "only bfs explores";
  if (puzzle.traits.kind == Kind::game) return "this is a game, which has no path to a goal";
  return or_else({}, puzzle.traits.kind == Kind::tree,
                 "a state may be reached twice; if none is, and moves have no costs, add `tree = true`");
}

std::string bounding_obstacle(const Abilities& puzzle, Job job) {
  return or_else(or_else(backtrack_obstacle(puzzle, job), puzzle.traits.objective,
                         "there is nothing to optimise; add `objective`"),
                 job == Job::solve, "it finds the best solution, not all");
}

void run_backtracker(Search& search) { run_kernel(search, BacktrackKernel::name); }

}  // namespace

void walk_tree(Search& search, FunctionRef<std::uint64_t(Share&)> walk) {
  const Options& options = search.options();
  const Job job = search.request.job;
  std::uint64_t found = 0;
  const auto alone = [&] {
    Share all;
    found = walk(all);
  };
  // Dividing repeats a little work, which a limit on states would count.
  const bool divides = job == Job::count && !options.distinct && !options.max_solutions && !options.max_states;
  const Cluster* const cluster = search.request.cluster;
  if (!divides || (search.threads == 1 && cluster == nullptr))
    alone();
  else if ((cluster != nullptr && !cluster->leads()) || !search.budget.within(small_tree, alone))
    found = cluster != nullptr ? count_on_cluster(search, walk)
                               : count_in_parallel(search, walk, split_depth(search.threads, walk));

  Outcome& outcome = search.outcome;
  if (job == Job::solve && outcome.line) check_estimates(search, *outcome.line);
  if (job != Job::solve) outcome.count = std::to_string(found);
  outcome.status = found != 0 ? Status::solved : Status::unsolvable;
  // Of solutions with an objective, those that were not reached may be better.
  outcome.optimal = found != 0 && !(search.traits().objective && outcome.limit == Limit::solutions);
}

extern constinit const Strategy backtrack_strategy{
    .about = {.name = "backtrack", .summary = "depth first, storing nothing", .exact = true},
    .obstacle = backtrack_obstacle,
    .search = run_backtracker,
    .claim = [](const Instance&, const Request&) { return Claim{.priority = 90, .is_sure = true}; },
    .uses_encoding = false,
    .counts_forced_moves = true,
};

extern constinit const Strategy branch_and_bound_strategy{
    .about = {.name = "branch-and-bound",
              .summary = "depth first, skipping what cannot beat the best",
              .exact = true,
              .improves = true},
    .obstacle = bounding_obstacle,
    .search = run_backtracker,
    .claim = [](const Instance&,
                const Request&) { return Claim{.priority = 95, .cost = 0.25, .races_by_bound = false}; },
    .uses_encoding = false,
    .counts_forced_moves = true,
};

bool prunes_by_bound(const Search& search) {
  return search.request.job != Job::solve || search.outcome.strategy != backtrack_strategy.about.name;
}

}  // namespace wend::detail
