// The part of alpha-beta that knows no game.

#include <numeric>

#include "wend/strategy/alphabeta/alphabeta.hpp"

namespace wend::detail {

std::int64_t narrow(Bounds bounds, FunctionRef<std::int64_t(std::int64_t)> test) {
  auto [low, high] = bounds;
  if (low > high) throw_bad_bounds();
  low = std::max(low, no_bounds.low);
  const auto gap = [&] { return static_cast<Word>(high) - static_cast<Word>(low); };
  for (Word reach = 0; low < high;) {
    std::int64_t below = std::midpoint(low, high);
    if ((low == no_bounds.low) != (high == no_bounds.high)) {
      // With one end open, the value is most likely near the other.
      const auto step = static_cast<std::int64_t>(std::min(reach, (gap() - 1) / 2));
      below = low == no_bounds.low ? high - 1 - step : low + step;
      reach = 2 * reach + 1;
    } else if (low != no_bounds.low) {
      // A test far from 0 is settled sooner than one near it.
      if (below <= 0 && low / 2 < below)
        below = low / 2;
      else if (below >= 0 && high / 2 > below)
        below = high / 2;
    }
    const std::int64_t result = test(below + 1);
    (result > below ? low : high) = result;
  }
  return low;
}

void sort_ranks(std::int64_t* ranks, std::size_t count) { std::sort(ranks, ranks + count); }

void throw_bad_bounds() {
  throw Error("no move achieves the value that was found: bounds() or branches() is wrong; run `wend check`");
}

bool wants_guess(const Instance& instance, const Request& request) {
  const Options& options = request.options;
  return instance.traits().evaluates && request.may_guess &&
         (options.max_depth || options.timeout || options.max_states);
}

bool ProofTrials::settle() {
  constexpr std::uint64_t first_share = 1 << 17, never = ~std::uint64_t{0};
  Budget& budget = search_.budget;
  const Stats before = budget.stats();
  if (search_.options().max_depth || before.generated < next_at_) return false;
  Request trial{.options = search_.options(), .may_guess = false};
  Options& limits = trial.options;
  const std::uint64_t share = std::max(first_share, before.generated / 2), most = budget.states_left() / 4 * 3;
  limits.max_states = std::min(share, most);
  limits.max_memory = budget.memory_left();
  if (limits.timeout) limits.timeout = (*limits.timeout - std::chrono::duration<double>(before.seconds)) / 2;
  Outcome outcome;
  try {
    outcome = run(search_.instance, trial);
  } catch (const NotApplicable&) {
    next_at_ = never;
    return false;
  }
  budget.record(outcome.stats.expanded, outcome.stats.generated);
  Charge(budget).add(outcome.stats.peak_bytes);
  if (outcome.status == Status::limit) {
    const bool may_grow = outcome.limit == Limit::states && share < most;
    next_at_ = may_grow ? 2 * (before.generated + share) : never;
    return false;
  }
  search_.outcome = std::move(outcome);
  return true;
}

namespace {

Claim alphabeta_claim(const Instance& instance, const Request& request) {
  if (wants_guess(instance, request)) return {.priority = 90, .is_sure = true};
  // Each test of a value may expand a position again, where minimax expands it once. But a game with bounds is narrowed
  // in a few tests, and may be far too large for minimax.
  const std::uint64_t ranks = instance.encoding_facts().ranks;
  const bool is_small = ranks != 0 && ranks < memory_for(request.options) / 8;
  return {.priority = 50, .wants_trials = true, .most_repeats = instance.traits().bounded && !is_small ? 0U : 3U};
}

}  // namespace

extern constinit const Strategy alphabeta_strategy{
    .about = {.name = "alphabeta", .summary = "only the positions that can matter", .exact = true},
    .obstacle = needs_game,
    .search = [](Search& search) { run_kernel(search, AlphaBetaKernel::name); },
    .claim = alphabeta_claim,
    .rank_use = [](const Instance&, const Request&) { return RankUse(); },
    .limits_depth = true,
};

}  // namespace wend::detail
