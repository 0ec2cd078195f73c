// The part of IDA* that knows no puzzle: raising the bound, dividing a pass among workers, and knowing when to give up.

#include <algorithm>
#include <cstring>
#include <mutex>

#include "search/estimate_check.hpp"
#include "search/trial.hpp"
#include "strategy/trace/traced_kernels.hpp"
#include "walk/breadth_first.hpp"
#include "wend/run/strategy_value.hpp"
#include "wend/store/key_table.hpp"
#include "wend/strategy/idastar/pass.hpp"

namespace wend::detail {
namespace {

constexpr std::uint64_t small_pass = 100'000;
constexpr std::size_t deepest_split = 64;

/// A walk that stores nothing cannot tell that it has seen every state. So now and then a breadth-first search gets a
/// trial, on a small part of the work so far, in which to run out of states.
class ExhaustionTest {
 public:
  explicit ExhaustionTest(Search& search) : search_(search), part_(search.traits().has(Hook::unsolvable) ? 4096 : 32) {}

  bool finds_no_goal(std::uint64_t generated) {
    const std::uint64_t states = generated / part_;
    if (states < due_) return false;
    const auto look = [&](Budget& budget, Outcome& outcome) {
      Search trial = search_.under(budget, outcome);
      trial.threads = 1;
      outcome.status = reaches_a_goal(trial) ? Status::solved : Status::unsolvable;
    };
    const Outcome outcome = Trial(search_.budget, {.states = states, .is_counted = false}, look).finish();
    due_ = outcome.limit == Limit::states ? 3 * states : no_limit;
    return outcome.status == Status::unsolvable;
  }

 private:
  Search& search_;
  std::uint64_t part_, due_ = 1024;
};

/// What all the workers of one pass found, short of a goal.
struct Findings {
  std::optional<Amount> next_bound;
  bool solved = false;
  std::uint64_t generated = 0;
  std::vector<std::uint64_t> widths;
};

Findings run_pass(Search& search, const Amount& bound, std::size_t split, std::uint64_t before,
                  FunctionRef<void(Pass&)> walk) {
  const unsigned workers = split == Share::undivided ? 1 : search.threads;
  const std::uint64_t memory = search.budget.memory_left() / workers;
  std::atomic<bool> solved = false;
  std::atomic<std::uint64_t> tickets = 0;
  std::mutex mutex;
  Findings found;
  in_parallel(workers, search.budget, [&](unsigned worker) {
    Share share(split, tickets, worker == 0);
    Pass pass{bound, share, solved, memory, before};
    if (search.threads > 1) pass.widths.resize(deepest_split);
    walk(pass);
    const std::lock_guard lock(mutex);
    if (pass.line && !solved.exchange(true)) {
      check_estimates(search, *pass.line);
      search.outcome.line = std::move(pass.line);
      search.outcome.finish(pass.cost);
    }
    if (pass.next_bound && (!found.next_bound || *pass.next_bound < *found.next_bound))
      found.next_bound = pass.next_bound;
    found.generated += pass.generated;
    found.widths = std::move(pass.widths);
  });
  found.solved = solved;
  return found;
}

/// The first depth with enough nodes to keep the workers busy.
std::size_t depth_to_split(const std::vector<std::uint64_t>& widths, unsigned threads) {
  const auto wide =
      std::ranges::find_if(widths, [&](std::uint64_t width) { return width >= std::uint64_t{1024} * threads; });
  return wide == widths.end() ? Share::undivided : static_cast<std::size_t>(wide - widths.begin());
}

}  // namespace

void deepen(Search& search, FunctionRef<void(Pass&)> walk) {
  ExhaustionTest exhaustion(search);
  std::size_t split = Share::undivided;
  std::uint64_t generated = 0;
  // The first pass lets nothing through, and so finds the least estimate among the starts.
  for (std::optional<Amount> bound = search.traits().real ? Amount(-1.0) : Amount(std::int64_t{-1}); bound;) {
    const Findings found = run_pass(search, *bound, split, generated, walk);
    generated += found.generated;
    if (found.solved) return;
    bound = found.next_bound;
    if (bound && search.is_sound()) search.outcome.bound = bound;
    if (bound && exhaustion.finds_no_goal(generated)) break;
    if (split == Share::undivided && found.generated > small_pass) split = depth_to_split(found.widths, search.threads);
  }
  search.outcome.status = Status::unsolvable;
}

struct Revisits::Table {
  explicit Table(Budget& budget) : states(KeyFormat{.words = 0}, budget), costs(&budget) {}

  KeyTable states;
  Buffer<Word> costs;
  Key key;
};

Revisits::Revisits(Budget& budget) : budget_(budget) {}
Revisits::~Revisits() = default;

bool Revisits::admit(std::string_view identity, Word cost) {
  constexpr std::size_t overhead = 40;
  if (!table_) table_ = std::make_unique<Table>(budget_);
  Key& key = table_->key;
  key.assign(1 + (identity.size() + 7) / 8, 0);
  key[0] = identity.size();
  std::memcpy(key.data() + 1, identity.data(), identity.size());
  const auto [id, is_new] = table_->states.insert(key);
  if (is_new) {
    table_->costs.push_back(cost);
    bytes_ += identity.size() + overhead;
    return true;
  }
  if (table_->costs[id] <= cost) return false;
  table_->costs[id] = cost;
  return true;
}

void Revisits::forget() {
  table_.reset();
  bytes_ = 0;
}

namespace {

struct IdaStar {
  static constexpr About about{.name = "idastar",
                               .summary = "guided by a heuristic, storing only the path",
                               .exact = true,
                               .needs = Needs::heuristic,
                               .encodings = Suits::any,
                               .role = Role::iterative_deepening};

  static void search(Search& search) {
    search.tracer != nullptr ? traced_idastar(search) : search.kernel<IdaStarKernel>()(search);
  }
};

}  // namespace

extern constinit const Strategy idastar_strategy = erased_strategy<IdaStar>();

}  // namespace wend::detail
