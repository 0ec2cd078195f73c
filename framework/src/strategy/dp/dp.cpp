// Dynamic programming: the least or the greatest total over states that do not repeat, or the number of paths.
//
// Costs may have either sign, where the puzzle allows that. Stops with `RepeatedState` at a cycle. This file chooses
// the order in which states are folded, and gives up one that turns out not to suit.

#include <algorithm>

#include "layers.hpp"
#include "rank_search.hpp"
#include "search/estimate_check.hpp"
#include "strategy/beam.hpp"
#include "walk/best_trees.hpp"
#include "walk/fold/memo.hpp"
#include "walk/fold/tight_graph.hpp"
#include "wend/strategy/dp/rank_sweep.hpp"

namespace wend::detail {
namespace {

SpaceSpec dp_spec(const Search& search) {
  SpaceSpec spec = search.spec;
  spec.any_sign = true;
  // A class of symmetric states stands for all the paths into its members, so a count stays true.
  spec.symmetric |= search.request.job == Job::count && !search.options().max_solutions;
  return spec;
}

template <class Sum>
class Dp {
 public:
  explicit Dp(Search& search)
      : search_(search),
        outcome_(search.outcome),
        fold_(search, dp_spec(search)),
        space_(search.instance.space(fold_.spec)),
        losses_(search, *space_),
        format_(space_->format),
        wants_line_(search.request.job == Job::solve && search.options().moves),
        wants_graph_(search.request.job == Job::list ||
                     (search.request.job == Job::count && search.options().max_solutions)),
        splits_(search.traits().splits),
        roots_(&search.budget) {
    const bool has_bounds = search.traits().has_bound || fold_.spec.heuristic.kind != HeuristicChoice::none;
    fold_.is_bounded = has_bounds && !fold_.takes_every_path && search.request.extra != Extra::totals;
  }

  void solve() {
    try {
      const bool needs_values =
          wants_graph_ || splits_ || search_.request.extra == Extra::totals || search_.tracer != nullptr;
      if (needs_values || !forward()) top_down();
      fold_.check_overflow();
    } catch (const RepeatedState&) {
      if (splits_)
        throw NotApplicable("a state repeats, and moves that split must never lead back; `wend check` shows where");
      if (fold_.takes_every_path) return count_around_cycles();
      // Any other strategy that takes such totals might go round the cycle for ever.
      const Traits& traits = search_.traits();
      if (fold_.has_negatives() && (traits.acyclic || traits.passes_goals)) throw NotApplicable(RepeatedState().what());
      throw;
    } catch (const NegativeCost&) {
      throw;
    } catch (const Error& error) {
      // Another strategy may never reach the state at which the rules fail.
      if (may_hand_over()) throw Unsuited(error.what());
      throw;
    } catch (const LimitReached& reached) {
      if (reached.limit == Limit::memory && may_hand_over()) throw Unsuited("dp needs more memory");
      throw;
    }
    if (wants_graph_) return;
    const Sum best = fold_.answer.total(0);
    if (best == dead_end<Sum>) {
      outcome_.status = Status::unsolvable;
      return;
    }
    if (outcome_.line && !splits_)
      check_estimates(search_, *outcome_.line);
    else if (fold_.is_bounded)
      check_estimates(search_, losses_.of(best));
    if (fold_.is_counting) outcome_.count = fold_.answer.counts.text(0);
    outcome_.finish(losses_.of(best));
    if (fold_.takes_every_path) outcome_.value.reset();
  }

 private:
  bool may_hand_over() const { return search_.is_tentative && !fold_.has_negatives(); }

  /// The orders that go from the starts. False if neither suits.
  bool forward() {
    // So few states that hashing them costs less than a flat table may.
    const std::uint64_t few_steps = std::min<std::uint64_t>(format_.ranks / 64, 4096);
    if (fold_.is_bounded) {
      note_bound();
      if (beams_prove_best()) return true;
    } else if (few_steps >= 64 && layers(few_steps)) {
      return true;
    }
    if ((format_.ranks != 0 && !uses_dominance() && by_rank()) || layers(no_limit)) return true;
    // Where every move costs 1, breadth-first search stops at the nearest goals, and going top down would not.
    if (may_hand_over() && !search_.traits().weighted) throw RepeatedState();
    // Going top down heeds no dominance, and prunes little by a bound.
    outcome_.repeats_work = fold_.is_bounded || uses_dominance();
    return false;
  }

  /// A dominated state may lie on a best path too, so it is dropped only where one path is wanted.
  bool uses_dominance() const { return search_.traits().has(Hook::dominance) && search_.request.job == Job::solve; }

  /// A count must not meet a path twice. The best total still serves as the cutoff, and a best line stays.
  void begin_pass() {
    if (fold_.is_counting) fold_.answer.totals.set_mark(0, Totals<Sum>::unknown);
  }

  /// Bounds prune only against a solution, which narrow beams find soon.
  bool beams_prove_best() {
    Search narrow = search_;
    narrow.threads = 1;
    narrow.spec = fold_.spec;
    narrow.spec.dominance = uses_dominance();
    Run<Sum, Needs::total> run(narrow);
    bool is_proven = false;
    // A cycle that the puzzle has denied would keep a beam going for ever.
    const auto repeats = [&](std::size_t /*depth*/) { return std::exchange(outcome_.repeats_work, false); };
    try {
      is_proven = beam_pass(run, 16, repeats) || beam_pass(run, 1024, repeats);
    } catch (const FalseEstimate&) {
      throw;
    } catch (const NegativeCost&) {
      if (!search_.allows_negative_costs()) throw;
    } catch (const Error&) {
      // A cycle or an overflow: the fold meets it too if it matters, and knows what to make of it.
      is_proven = false;
    }
    if (!outcome_.value) return false;
    set_best(losses_.of(*run.best()));
    if (search_.request.job != Job::solve) outcome_.value.reset();
    if (!wants_line_) outcome_.line.reset();
    return is_proven && search_.request.job == Job::solve;
  }

  bool layers(std::uint64_t most_steps) {
    begin_pass();
    SpaceSpec spec = fold_.spec;
    spec.dominance = uses_dominance();
    const std::unique_ptr<Space> with_levels = spec.dominance ? search_.instance.space(spec) : nullptr;
    Losses<Sum> losses(search_, with_levels ? *with_levels : *space_);
    const bool has_ended = fold_layers(fold_, losses, most_steps, wants_line_);
    if (search_.request.job == Job::solve && fold_.cutoff != dead_end<Sum>) outcome_.value = losses_.of(fold_.cutoff);
    return has_ended;
  }

  bool by_rank() {
    list_roots();
    if (roots_.count == 0) return true;
    const Sum known = fold_.answer.total(0);
    RankOrder order;
    const auto sweep = [&] {
      set_best(known);
      begin_pass();
      RankSearch<Sum> table(fold_, order, format_.ranks, roots_.run(), wants_line_);
      search_.template kernel<RankSweepKernel, RankSweepLoop<Sum>>()(table);
    };
    bool has_order = false;
    try {
      // Counts may widen until the table no longer fits, where the layers hold few of its cells.
      if (search_.budget.within_memory([&] { has_order = order.learn_by(sweep); }) && has_order) return true;
    } catch (const typename RankTable<Sum>::TooSparse&) {
      has_order = false;
    }
    set_best(known);
    return false;
  }

  /// Makes this the best total so far. A sweep that is given up leaves no line to what it found.
  void set_best(Sum known) {
    fold_.answer.totals.set_mark(0, Totals<Sum>::unknown);
    if (known != dead_end<Sum>) fold_.answer.totals.set(0, known);
    fold_.cutoff = known;
  }

  void top_down() {
    list_roots();
    const auto memo = fill_memo(fold_, format_, roots_.run());
    fold_.answer.totals.set_mark(0, Totals<Sum>::unknown);
    for_each_key(roots_.run(), format_, [&](KeyView root) {
      if (const Sum total = memo->total(root); total != dead_end<Sum>)
        fold_.answer.offer(0, total, memo->cells, memo->cell_of(root), 1);
    });
    if (search_.request.extra == Extra::totals) show_totals(*memo);
    const Sum best = fold_.answer.total(0);
    const auto entry_of = [&](KeyView key) {
      const Sum total = memo->total(key);
      return std::optional(total == dead_end<Sum> ? TableEntry() : TableEntry{losses_.of(total)});
    };
    if (wants_graph_) return splits_ ? report_trees(entry_of, best) : report_paths(*memo, best);
    if (!wants_line_ || best == dead_end<Sum>) return;
    if (splits_) return BestTrees(search_, fold_.spec, entry_of).find_line();
    BestPlay play(search_, unobserved(fold_.spec), entry_of);
    outcome_.line = play.line_from(*play.best_start());
  }

  void report_trees(EntryFinder entry_of, Sum best) {
    fold_.check_overflow();
    if (best == dead_end<Sum>) {
      outcome_.status = Status::unsolvable;
      return;
    }
    BestTrees(search_, fold_.spec, entry_of).report_all();
    if (fold_.is_counting && outcome_.limit != Limit::solutions) outcome_.count = fold_.answer.counts.text(0);
    outcome_.finish(losses_.of(best));
    if (fold_.takes_every_path) outcome_.value.reset();
  }

  void report_paths(const Memo<Sum>& memo, Sum best) {
    const auto is_tight = [&](KeyView key, Sum total) {
      const Sum rest = memo.total(key);
      return rest != dead_end<Sum> && !cheaper(best, add_capped(total, rest));
    };
    if (fold_.takes_every_path)
      TightGraph(search_, fold_.spec, std::optional<Sum>(), FunctionRef<bool(KeyView, Sum)>(is_tight)).report({});
    else
      TightGraph(search_, fold_.spec, std::optional(best), FunctionRef<bool(KeyView, Sum)>(is_tight))
          .report(losses_.of(best));
  }

  /// A cycle is harmless where no goal follows it.
  void count_around_cycles() {
    const auto any = [](KeyView /*key*/, Sum /*total*/) { return true; };
    TightGraph graph(search_, fold_.spec, std::optional<Sum>(), FunctionRef<bool(KeyView, Sum)>(any));
    if (graph.has_cycle())
      throw NotApplicable("the paths are endless: a cycle lies on the way to a goal; leave out --every-path");
    graph.report({});
  }

  void show_totals(const Memo<Sum>& memo) const {
    Poller poller(&search_.budget);
    for (Word cell = 0; cell < memo.cells.totals.size(); ++cell) {
      poller.poll_if_due();
      if (memo.cells.totals.mark(cell) == Totals<Sum>::unknown) continue;
      const Sum total = memo.cells.total(cell);
      search_.request.listener->state(fold_.spec,
                                      memo.ids ? memo.ids->key(static_cast<KeyTable::Id>(cell)) : KeyView(&cell, 1),
                                      total == dead_end<Sum> ? std::nullopt : std::optional<Amount>(losses_.of(total)));
    }
  }

  void list_roots() {
    Children children;
    space_->roots(children);
    const std::vector<std::size_t> distinct = distinct_roots(search_, fold_.spec, children);
    roots_.clear();
    std::size_t number = 0;
    for_each_key(children.keys.run(), format_, [&](KeyView key) {
      if (std::ranges::binary_search(distinct, number++)) roots_.add(key);
    });
  }

  void note_bound() {
    Children children;
    space_->roots(children);
    Sum least = dead_end<Sum>;
    for (std::size_t root = 0; root < children.keys.count; ++root) least = std::min(least, losses_.at_least(root));
    for (const std::uint32_t root : children.goals) least = std::min(least, losses_.of_goal(root));
    if (least != dead_end<Sum> && least != -dead_end<Sum>) losses_.prove(least);
  }

  Search& search_;
  Outcome& outcome_;
  Fold<Sum> fold_;
  std::unique_ptr<Space> space_;
  Losses<Sum> losses_;
  KeyFormat format_;
  bool wants_line_, wants_graph_, splits_;
  Keys roots_;
};

struct DynamicProgramming {
  static constexpr About about{.name = "dp",
                               .summary = "every state once, where none repeats",
                               .exact = true,
                               .needs = Needs::total,
                               .role = Role::dynamic_programming,
                               .counts = true,
                               .adds_parts = true};

  static const char* obstacle(const Facts& puzzle) {
    if (puzzle.has(Hook::reversible)) return "moves can be taken back, so states repeat";
    if (puzzle.traits.kind != Kind::tree || puzzle.has(Hook::objective)) return nullptr;
    return "a tree reaches no state twice, so there is nothing to remember";
  }
  static RankUse rank_use(const Facts& /*puzzle*/, std::uint64_t /*memory*/) { return {.most_ranks = 1ULL << 60}; }
  static void search(Search& search) {
    with_sum_type(search, [&]<class Sum>() { Dp<Sum>(search).solve(); });
  }
};

}  // namespace

extern constinit const Strategy dp_strategy = erased_strategy<DynamicProgramming>();

}  // namespace wend::detail
