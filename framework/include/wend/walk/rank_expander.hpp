#pragma once

#include <span>
#include <utility>

#include "wend/encoding/keys.hpp"
#include "wend/rules/rules.hpp"

namespace wend::detail {

/// Expands states into the ranks of their children, inlined in a strategy's loop. Each child is ranked as the rules
/// make it, so no state is stored. Where a move is little more than an addition, that costs far less than a `Space`.
///
/// Costs may have either sign. Limits are polled between any two hooks, unless those are known to be `Quick`.
/// One belongs to one thread.
template <class P, class Ranking, bool Quick = false>
class RankExpander {
  using S = StateOf<P>;

 public:
  /// With `symmetric`, ranks are those of canonical forms.
  RankExpander(const P& rules, Ranking ranking, bool symmetric, Budget& budget)
      : problem(rules), ranker(std::move(ranking)), poller(&budget), symmetric_(symmetric), charge_(budget) {}

  /// Expands `state_of(parent)` for the first parents, until they have `most` children, and returns how many that was.
  /// `entries` gets one for each child, which `fill(entry, child, rank, weight)` writes. That should also prefetch what
  /// is known of the rank, so that the wait for memory passes while the rules run.
  template <class Parent, class Entry>
  std::size_t expand_batch(std::span<Parent> parents, auto state_of, std::size_t most, Buffer<Entry>& entries,
                           auto fill) {
    entries.reserve(2 * most);
    // These are locals so that they stay in registers while entries are written.
    const P& rules = problem;
    const Ranking ranking = ranker;
    Entry* next = entries.data();
    Entry* end = next + entries.capacity();
    Entry* enough = next + most;
    const auto keep = [&](const S& child, Word rank, SumOf<P> weight) {
      fill(*next, child, rank, weight);
      if (++next == end) [[unlikely]] {
        next = make_room(entries);
        end = entries.data() + entries.capacity();
        enough = entries.data() + most;
      }
    };
    auto parent = parents.begin();
    for (; parent != parents.end() && next < enough; ++parent) {
      poller.poll_if_due();
      for_each_rank(rules, ranking, state_of(*parent), keep);
    }
    entries.resize(static_cast<std::size_t>(next - entries.data()));
    return static_cast<std::size_t>(parent - parents.begin());
  }

  const P& problem;
  const Ranking ranker;
  Poller poller;

 private:
  /// Calls `visit(child, rank, weight)` for each move, but for those that `propagate` finds to be dead ends.
  void for_each_rank(const P& rules, const Ranking& ranking, const S& state, auto visit) {
    const auto rank_child = [&](const auto& /*label*/, SumOf<P> weight, const auto& build) {
      if constexpr (!Quick && (MovesAndApplies<P> || HasNormalize<P> || HasCanonical<P>)) poller.poll_if_due();
      S child;
      if (!build(child)) return;
      reduce(rules, child, symmetric_);
      visit(child, ranking.rank(child), weight);
    };
    for_each_child<View::searched, Sign::any>(rules, state, rank_child);
  }

  /// Returns the first of the new places. A batch of the usual size is scratch space, and is not charged.
  template <class Entry>
  [[gnu::noinline]] Entry* make_room(Buffer<Entry>& entries) {
    const std::size_t used = entries.capacity();
    if (used > 4096) charge_.raise_to(4 * used * sizeof(Entry));
    entries.resize(2 * used);
    return entries.data() + used;
  }

  bool symmetric_;
  Charge charge_;
};

}  // namespace wend::detail
