// The part of IDA* that knows no puzzle: raising the bound, dividing a pass among workers, and knowing when to give up.

#include <algorithm>
#include <cstring>
#include <mutex>

#include "../../engine/layers.hpp"
#include "../../engine/proofs.hpp"
#include "wend/engine/registry.hpp"
#include "wend/store/key_table.hpp"
#include "wend/strategy/idastar/pass.hpp"

namespace wend::detail {
namespace {

constexpr std::uint64_t small_pass = 100'000;
constexpr std::size_t deepest_split = 64;

/// Whether any goal can be reached, whatever the cost.
bool reaches_a_goal(Search& search) {
  const auto make_space = [&] { return search.instance.space(search.spec); };
  const auto store = make_memory_store({.format = make_space()->format}, search.budget);
  std::vector<std::uint64_t> layers;
  return expand_layers(search, make_space, *store, layers).has_value();
}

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
    const Request request;
    Budget budget(search_.budget, states, search_.budget.memory_left());
    Outcome outcome;
    Search probe{search_.instance, request, budget, outcome, search_.spec};
    probe.spec.observed = false;
    probe.spec.heuristic = {};
    probe.spec.budget = &budget;
    try {
      const bool found = reaches_a_goal(probe);
      due_ = never;
      return !found;
    } catch (const LimitReached& reached) {
      if (reached.limit == Limit::memory) due_ = never;
      return false;
    }
  }

 private:
  static constexpr std::uint64_t never = ~std::uint64_t{0};

  Search& search_;
  std::uint64_t part_, total_ = 0, due_ = 1024;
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
  ExhaustionProbe probe(search);
  std::size_t split = Share::undivided;
  std::uint64_t generated = 0;
  // The first pass lets nothing through, and so finds the least estimate among the starts.
  for (std::optional<Amount> bound = search.traits().real ? Amount(-1.0) : Amount(std::int64_t{-1}); bound;) {
    const Findings found = run_pass(search, *bound, split, generated, walk);
    generated += found.generated;
    if (found.solved) return;
    bound = found.next_bound;
    if (bound && search.is_sound()) search.outcome.bound = bound;
    if (bound && probe.finds_no_goal(found.generated)) break;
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

extern constinit const Strategy idastar_strategy{
    .about = {.name = "idastar", .summary = "guided by a heuristic, storing only the path", .exact = true},
    .obstacle = needs_heuristic,
    .search = [](Search& search) { run_kernel(search, idastar_part); },
    .claim =
        [](const Instance& instance, const Request& request) {
          const Traits& traits = instance.traits();
          const std::uint64_t ranks = instance.encoding_facts().ranks;
          const bool suits = traits.undoes && !traits.weighted && request.options.encoding.empty();
          const auto follows_moves = [](const std::string& hook) {
            return hook == "heuristic_change" || hook == "shift";
          };
          return Claim{.priority = suits && (ranks <= tiny_space || ranks > small_space) ? 60 : 0,
                       .cost = std::ranges::any_of(traits.hooks, follows_moves) ? 1.0 : 4.0};
        },
    .uses_encoding = false,
    .uses_heuristic = true,
};

}  // namespace wend::detail
