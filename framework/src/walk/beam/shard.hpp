#pragma once

// One worker's part of a layer. A state belongs to a shard by the hash that it shares with its rivals.

#include <algorithm>
#include <optional>
#include <tuple>

#include "path_tree.hpp"
#include "wend/store/undominated.hpp"

namespace wend::detail {

/// All totals here are losses, of which the least is best.
template <class Sum>
struct BeamNode {
  static constexpr Sum unknown = -dead_end<Sum>;
  /// The lower is the more promising. No two are equal, and the hash breaks most ties, whatever the threads.
  using Priority = std::tuple<Sum, Sum, Word, std::uint32_t, std::uint32_t>;

  Sum loss;   ///< So far; `dead_end` once it is dominated.
  Sum least;  ///< Of any solution through this state, or `unknown`.
  Word hash;
  PathTree::Step step;

  Priority priority() const { return {least == unknown ? loss : least, -loss, hash, step.parent, step.choice}; }
};

/// Nodes with their keys.
template <class Sum>
struct BeamNodes {
  explicit BeamNodes(Budget& budget) : keys(&budget), all(&budget) {}

  void add(KeyView key, const BeamNode<Sum>& node) {
    const std::size_t at = keys.words.size();
    keys.words.resize(at + key.size());
    copy_words(key, keys.words.data() + at);
    ++keys.count;
    all.push_back(node);
  }
  void clear() {
    keys.clear();
    all.clear();
  }

  Keys keys;
  Buffer<BeamNode<Sum>> all;
};

template <class Sum>
class alignas(64) Shard {
  using Priority = typename BeamNode<Sum>::Priority;
  using Id = typename Undominated<Sum>::Id;

 public:
  Shard(const KeyFormat& format, Budget& budget, bool remembers)
      : now(budget), next(budget), format_(format), poller_(&budget), rivals_(format, budget) {
    if (remembers) earlier_.emplace(format, budget);
  }

  BeamNodes<Sum> now, next;
  std::size_t live = 0;               ///< Those of `next` that are not dominated.
  Sum least_kept = dead_end<Sum>;     ///< Of `next`, at the last `prune`.
  Sum least_dropped = dead_end<Sum>;  ///< Of all that were ever too many.
  std::uint64_t remembered = 0;       ///< At least the different states of all its layers, if it remembers.

  /// Adds to `next` those that nothing there, or in an earlier layer, dominates.
  void take(const BeamNodes<Sum>& arrivals) {
    constexpr std::size_t ahead = 8;
    if (next.all.size() + arrivals.all.size() >= PathTree::none) throw LimitReached{Limit::memory};
    const BeamNode<Sum>* node = arrivals.all.data();
    for_each_key(arrivals.keys.run(), format_, [&](KeyView key) {
      poller_.poll_if_due();
      if (static_cast<std::size_t>(arrivals.all.end() - node) > ahead) prefetch(node[ahead].hash);
      const BeamNode<Sum>& arrival = *node++;
      if (earlier_ && earlier_->covers(key, arrival.hash, arrival.loss)) return;
      if (enter(key, arrival, next.all.size())) next.add(key, arrival);
    });
  }

  /// Leaves in `next` only those that may beat `best`, and come before `cutoff` if there is one.
  void prune(Sum best, const std::optional<Priority>& cutoff) {
    Word* out = next.keys.words.data();
    std::size_t kept = 0, index = 0;
    least_kept = dead_end<Sum>;
    for_each_key(next.keys.run(), format_, [&](KeyView key) {
      const BeamNode<Sum> node = next.all[index++];
      if (node.loss == dead_end<Sum> || !may_beat(node.least, best)) return;
      if (cutoff && node.priority() >= *cutoff) {
        least_dropped = std::min(least_dropped, node.least);
        return;
      }
      least_kept = std::min(least_kept, node.least);
      out = copy_words(key, out);
      next.all[kept++] = node;
    });
    next.keys.words.resize(static_cast<std::size_t>(out - next.keys.words.data()));
    next.keys.count = kept;
    next.all.resize(kept);
    live = kept;
    rivals_.clear();
  }

  /// After a `prune`, lets more states arrive.
  void reopen() {
    std::size_t index = 0;
    live = 0;
    for_each_key(next.keys.run(), format_, [&](KeyView key) {
      poller_.poll_if_due();
      if (!enter(key, next.all[index], index)) next.all[index].loss = dead_end<Sum>;
      ++index;
    });
  }

  /// After a `prune`, makes `next` the current layer.
  void turn_over() {
    std::swap(now, next);
    next.clear();
    live = 0;
    if (!earlier_) return;
    const BeamNode<Sum>* node = now.all.data();
    for_each_key(now.keys.run(), format_, [&](KeyView key) {
      poller_.poll_if_due();
      bool is_known = false;
      earlier_->admit(key, node->hash, node->loss, 0, [&](Id /*beaten*/, bool is_same) { is_known |= is_same; });
      remembered += is_known ? 0 : 1;
      ++node;
    });
  }

  static bool may_beat(Sum least, Sum best) { return best == dead_end<Sum> ? least != best : cheaper(least, best); }

 private:
  [[gnu::always_inline]] void prefetch(Word hash) const {
    rivals_.prefetch(hash);
    if (earlier_) earlier_->prefetch(hash);
  }

  bool enter(KeyView key, const BeamNode<Sum>& node, std::size_t index) {
    const auto drop = [&](Id beaten, bool /*is_same*/) {
      next.all[beaten].loss = dead_end<Sum>;
      --live;
    };
    const bool has_entered = rivals_.admit(key, node.hash, node.loss, static_cast<Id>(index), drop);
    live += has_entered ? 1 : 0;
    return has_entered;
  }

  KeyFormat format_;
  Poller poller_;
  Undominated<Sum> rivals_;
  std::optional<Undominated<Sum>> earlier_;
};

}  // namespace wend::detail
