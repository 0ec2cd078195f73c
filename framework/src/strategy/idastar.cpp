// The part of IDA* that knows no puzzle: raising the bound, dividing a pass among workers, and knowing when to give up.

#include <algorithm>
#include <mutex>

#include "bfs.hpp"
#include "wend/engine/registry.hpp"
#include "wend/strategy/idastar/idastar.hpp"

namespace wend::detail {
namespace {

constexpr std::uint64_t small_pass = 100'000;
constexpr std::size_t deepest_split = 64;

/// A walk that stores nothing cannot tell that it has seen every state. So now and then a breadth-first search, held
/// to a small part of the work so far, tries to run out of states.
class ExhaustionProbe {
 public:
  explicit ExhaustionProbe(Search& search) : search_(search), part_(search.traits().proves_unsolvable ? 4096 : 32) {}

  bool finds_no_goal(std::uint64_t generated) {
    total_ += generated;
    const std::uint64_t states = total_ / part_;
    if (states < due_) return false;
    due_ = 3 * states;
    Request request;
    request.options.moves = false;
    request.options.max_states = states, request.options.max_memory = search_.budget.memory_left() / 2;
    if (const auto timeout = search_.options().timeout)
      request.options.timeout = *timeout - std::chrono::duration<double>(search_.budget.stats().seconds);
    Budget budget(request.options);
    Outcome outcome;
    Search probe{search_.instance, request, budget, outcome, search_.spec};
    probe.spec.observed = false;
    try {
      bfs(probe);
    } catch (const LimitReached& reached) {
      if (reached.limit == Limit::memory) due_ = never;
      return false;
    }
    due_ = never;
    return outcome.status == Status::unsolvable;
  }

 private:
  static constexpr std::uint64_t never = ~std::uint64_t{0};

  Search& search_;
  std::uint64_t part_, total_ = 0, due_ = 1024;
};

}  // namespace

void deepen(Search& search, FunctionRef<void(Pass&)> walk) {
  Outcome& outcome = search.outcome;
  ExhaustionProbe probe(search);
  std::size_t split = Share::undivided;
  // The first pass lets nothing through, and so finds the least estimate among the starts.
  for (std::optional<Amount> bound = search.traits().real ? Amount(-1.0) : Amount(std::int64_t{-1}); bound;) {
    const Amount limit = *std::exchange(bound, std::nullopt);
    std::atomic<bool> solved = false;
    std::atomic<std::uint64_t> tickets = 0;
    std::uint64_t generated = 0;
    std::vector<std::uint64_t> widths;
    std::mutex mutex;
    in_parallel(split == Share::undivided ? 1 : search.threads, search.budget, [&](unsigned worker) {
      Share share(split, tickets, worker == 0);
      Pass pass{limit, share, solved};
      if (search.threads > 1) pass.widths.resize(deepest_split);
      walk(pass);
      const std::lock_guard lock(mutex);
      if (pass.line && !solved.exchange(true)) outcome.line = std::move(pass.line), outcome.finish(pass.cost);
      if (pass.next_bound && (!bound || *pass.next_bound < *bound)) bound = pass.next_bound;
      generated += pass.generated, widths = std::move(pass.widths);
    });
    if (solved) return;
    outcome.bound = bound;
    if (probe.finds_no_goal(generated)) break;
    if (split == Share::undivided && generated > small_pass) {
      const auto wide = std::find_if(widths.begin(), widths.end(), [&](std::uint64_t width) {
        return width >= std::uint64_t{1024} * search.threads;
      });
      if (wide != widths.end()) split = static_cast<std::size_t>(wide - widths.begin());
    }
  }
  outcome.status = Status::unsolvable;
}

extern constinit const Strategy idastar_strategy{
    .about = {.name = "idastar", .summary = "guided by a heuristic, storing only the path", .exact = true},
    .obstacle = needs_heuristic,
    .search = [](Search& search) { run_kernel(search, IdaStarKernel::name); },
    .claim =
        [](const Instance& instance, const Request& request) {
          const Traits& traits = instance.traits();
          const std::uint64_t ranks = instance.encoding_facts().ranks;
          const bool suits = traits.undoes && !traits.weighted && request.options.encoding.empty();
          return Claim{suits && (ranks <= tiny_space || ranks > small_space) ? 60 : 0};
        },
    .uses_encoding = false,
    .uses_heuristic = true,
};

}  // namespace wend::detail
