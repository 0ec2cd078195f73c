// The part of backtracking that knows no puzzle: dividing a count among workers, and recording the result.

#include "wend/strategy/backtrack.hpp"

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

std::uint64_t count_in_parallel(Search& search, FunctionRef<std::uint64_t(Share&)> walk) {
  const std::size_t depth = split_depth(search.threads, walk);
  std::atomic<std::uint64_t> tickets = 0, found = 0;
  in_parallel(search.threads, search.budget, [&](unsigned worker) {
    Share share(depth, tickets, worker == 0);
    found += walk(share);
  });
  return found;
}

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
  if (job != Job::count || search.threads == 1 || options.distinct || options.max_solutions || options.max_states)
    alone();
  else if (!search.budget.within(small_tree, alone))
    found = count_in_parallel(search, walk);

  Outcome& outcome = search.outcome;
  if (job != Job::solve) outcome.count = std::to_string(found);
  outcome.status = found != 0 ? Status::solved : Status::unsolvable;
  outcome.optimal = found != 0;
}

}  // namespace wend::detail
