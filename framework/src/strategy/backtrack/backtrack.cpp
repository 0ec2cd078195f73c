// The part of backtracking that knows no puzzle: dividing a count among workers, and recording the result.

#include "wend/strategy/backtrack/backtrack.hpp"
#include "search/estimate_check.hpp"
#include "search/trial.hpp"
#include "store/cluster/rounds.hpp"
#include "strategy/trace/traced_kernels.hpp"
#include "wend/run/strategy_value.hpp"
#include "wend/walk/cluster.hpp"

namespace wend::detail {
namespace {

/// A tree this small is counted before another thread could wake.
constexpr std::uint64_t small_tree = 200'000;

/// The first depth with enough nodes for every worker to have many.
std::size_t split_depth(Search& search, unsigned workers, TreeSearch walk) {
  constexpr std::size_t deepest = 64;
  for (std::size_t depth = 1;; ++depth) {
    Share census(depth);
    walk(search, census);
    if (census.seen() == 0 || census.seen() >= std::uint64_t{128} * workers || depth == deepest) return depth;
  }
}

std::uint64_t count_in_parallel(Search& search, TreeSearch walk, std::size_t depth, unsigned rank = 0,
                                unsigned ranks = 1) {
  std::atomic<std::uint64_t> tickets = 0, found = 0;
  in_parallel(search.threads, search.budget, [&](unsigned worker) {
    Share share(depth, tickets, worker == 0 && rank == 0, rank, ranks);
    found += walk(search, share);
  });
  return found;
}

std::uint64_t count_on_cluster(Search& search, TreeSearch walk) {
  std::uint64_t found = 0;
  search.request.cluster->together(search, [&](Rounds& rounds) {
    // Hosts may differ in their threads, and must not in where they divide the tree.
    const std::size_t depth = rounds.first({split_depth(search, search.threads * rounds.size(), walk)})[0];
    // Ranks need nothing of each other until the end, except to hear soon that one has stopped.
    const auto usual = std::exchange(search.budget.on_progress(), [&](const Stats& stats) {
      rounds.look_in();
      search.request.listener->progress(stats);
    });
    const std::uint64_t own = count_in_parallel(search, walk, depth, rounds.rank(), rounds.size());
    search.budget.on_progress() = usual;
    do rounds.exchange(Rounds::Stage::done, own);
    while (rounds.count(Rounds::Stage::done) != rounds.size());
    found = rounds.sum_of_values();
  });
  return found;
}

}  // namespace

void walk_tree(Search& search, TreeSearch walk) {
  const Options& options = search.options();
  const Job job = search.request.job;
  std::uint64_t found = 0;
  const auto alone = [&](Search& whole_or_trial) {
    Share all;
    found = walk(whole_or_trial, all);
  };
  // Dividing repeats a little work, which a limit on states would count.
  const bool divides = job == Job::count && !options.distinct && !options.max_solutions && !options.max_states;
  const Cluster* const cluster = search.request.cluster;
  if (!divides || (search.threads == 1 && cluster == nullptr))
    alone(search);
  else if ((cluster != nullptr && !cluster->leads()) || !finishes_within(search, small_tree, alone))
    found = cluster != nullptr ? count_on_cluster(search, walk)
                               : count_in_parallel(search, walk, split_depth(search, search.threads, walk));

  Outcome& outcome = search.outcome;
  if (job == Job::solve && outcome.line) check_estimates(search, *outcome.line);
  if (job != Job::solve) outcome.count = std::to_string(found);
  outcome.status = found != 0 ? Status::solved : Status::unsolvable;
  // Of solutions with an objective, those that were not reached may be better.
  outcome.optimal = found != 0 && !(search.traits().has(Hook::objective) && outcome.limit == Limit::solutions);
}

namespace {

struct Backtrack {
  static constexpr About about{.name = "backtrack",
                               .summary = "depth first, storing nothing",
                               .exact = true,
                               .needs = Needs::tree,
                               .encodings = Suits::any,
                               .role = Role::backtracking,
                               .counts = true};

  static void search(Search& search) {
    search.tracer != nullptr ? traced_backtracking(search) : search.kernel<BacktrackKernel>()(search);
  }
};

struct BranchAndBound : Backtrack {
  static constexpr About about{.name = "branch-and-bound",
                               .summary = "depth first, skipping what cannot beat the best",
                               .exact = true,
                               .improves = true,
                               .needs = Needs::tree,
                               .encodings = Suits::any,
                               .role = Role::branch_and_bound};

  static const char* obstacle(const Facts& puzzle) {
    return puzzle.has(Hook::objective) ? nullptr : "there is nothing to optimise; add `objective`";
  }
};

}  // namespace

extern constinit const Strategy backtrack_strategy = erased_strategy<Backtrack>();
extern constinit const Strategy branch_and_bound_strategy = erased_strategy<BranchAndBound>();

bool prunes_by_bound(const Search& search) {
  return search.request.job != Job::solve || search.strategy != &backtrack_strategy;
}

}  // namespace wend::detail
