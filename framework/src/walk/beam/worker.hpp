#pragma once

#include <bit>
#include <memory>
#include <vector>

#include "shard.hpp"
#include "wend/search/strategy.hpp"

namespace wend::detail {

[[noreturn]] void throw_gaining_cycle();

/// One worker, which expands states and sorts their promising children by shard.
template <class Sum>
class alignas(64) BeamWorker {
  static constexpr Sum unknown = BeamNode<Sum>::unknown;

 public:
  struct Goal {
    Sum loss = dead_end<Sum>;
    PathTree::Step step{};
  };

  BeamWorker(const Search& search, const SpaceSpec& spec, std::size_t shards)
      : space(search.instance.space(spec)),
        search_(search),
        counter_(search.budget),
        sign_(search.traits().maximizes ? -1 : 1),
        floor_(spec.any_sign || search.traits().signed_estimates ? unknown : 0),
        any_sign_(spec.any_sign),
        passes_goals_(search.traits().passes_goals),
        is_guess_(spec.heuristic.is_guess),
        has_estimates_(search.traits().has_bound || spec.heuristic.kind != HeuristicChoice::none) {
    for (std::size_t shard = 0; shard < shards; ++shard) found.emplace_back(search.budget);
  }

  std::unique_ptr<Space> space;
  std::vector<BeamNodes<Sum>> found;  ///< For each shard.
  Goal goal;                          ///< The best that is known.
  Sum least_dropped = dead_end<Sum>;
  /// Children that do not come before this are too many.
  std::optional<typename BeamNode<Sum>::Priority> cutoff;

  void find_starts() {
    space->roots(children_);
    children_.weights.resize(children_.keys.count);
    std::fill(children_.weights.begin(), children_.weights.end(), 0);
    begin_batch();
    judge_children({}, 0, PathTree::none, children_.keys.count);
    // Where every move costs 1 the space leaves these as they are.
    children_.weights.clear();
  }

  /// `first_step` is the number in the path tree of the layer's first state.
  void begin(const BeamNodes<Sum>& layer, std::uint32_t first_step) {
    rest_ = layer.keys.run();
    parent_ = layer.all.data();
    step_ = first_step;
  }
  bool is_done() const { return rest_.count == 0 && batch_.count == 0; }

  /// Goes on through the layer until it has judged so many children, even if that is part way through a state's.
  void expand(std::size_t children) {
    for (BeamNodes<Sum>& nodes : found) nodes.clear();
    while (children > 0 && !is_done()) {
      if (batch_.count == 0) {
        batch_ = space->expand_some(rest_, children_);
        counter_.count(batch_.count, children_.keys.count);
        begin_batch();
      }
      const KeyView key = space->format.view(batch_.words);
      const std::size_t taken = std::min(*end_ - child_, children);
      judge_children(key, parent_->loss, step_, child_ + taken);
      children -= taken;
      if (child_ == *end_) finish_parent(key);
    }
  }

  void poll() { counter_.poll(); }

 private:
  void begin_batch() {
    child_ = 0;
    choice_ = 0;
    end_ = children_.ends.data();
    key_ = children_.keys.words.data();
    next_goal_ = children_.goals.begin();
  }

  void finish_parent(KeyView key) {
    batch_ = {batch_.words + key.size(), batch_.count - 1};
    choice_ = 0;
    ++parent_;
    ++step_;
    ++end_;
  }

  void judge_children(KeyView parent, Sum base, std::uint32_t step, std::size_t end) {
    const KeyFormat format = space->format;
    for (; child_ < end; ++child_) {
      const KeyView key = format.view(key_);
      key_ += key.size();
      const PathTree::Step way{step, choice_++};
      const bool is_goal = next_goal_ != children_.goals.end() && *next_goal_ == child_;
      next_goal_ += is_goal ? 1 : 0;
      const Sum loss = plus(base, children_.weights.empty() ? 1 : std::bit_cast<Sum>(children_.weights[child_]));
      if (loss == dead_end<Sum>) continue;
      if (equal_keys(key, parent)) {
        if (cheaper(loss, base)) throw_gaining_cycle();
        continue;
      }
      if (is_goal) {
        const Sum total = plus(loss, std::bit_cast<Sum>(space->goal_worth(child_)));
        if (total < goal.loss) goal = {total, way};
        if (!passes_goals_) continue;
      }
      const Sum least = least_through(loss);
      if (!Shard<Sum>::may_beat(least, goal.loss)) continue;
      const BeamNode<Sum> node{loss, least, Undominated<Sum>::hash(key, format), way};
      if (cutoff && node.priority() >= *cutoff)
        least_dropped = std::min(least_dropped, least);
      else
        found[(node.hash & 0xFFFF'FFFF) * found.size() >> 32].add(key, node);
    }
  }

  /// `dead_end` where a path grows too dear, which matters only if there is no other.
  Sum plus(Sum loss, Sum amount) const {
    if (any_sign_) return add(loss, sign_ * amount);
    const Sum sum = add_capped(loss, amount);
    if (sum == dead_end<Sum>) search_.note_overflow();
    return sum;
  }

  Sum least_through(Sum loss) const {
    const Sum rest = has_estimates_ ? std::max(floor_, std::bit_cast<Sum>(space->least_loss(child_))) : floor_;
    if (rest == unknown) return unknown;
    if (rest < 0 && !any_sign_ && !is_guess_) search_.note_negative_estimate();
    // A guess proves nothing, so what it takes for a dead end only comes last.
    if (rest == dead_end<Sum> && !is_guess_) return rest;
    const Sum sum = add_capped(loss, rest);
    if (sum == dead_end<Sum> && rest > 0) return std::max(loss, dead_end<Sum> / 2);
    return sum == dead_end<Sum> ? unknown : std::max(sum, unknown);
  }

  const Search& search_;
  CountingPoller counter_;
  Sum sign_, floor_;
  bool any_sign_, passes_goals_, is_guess_, has_estimates_;
  Children children_;
  KeyRun rest_, batch_;  ///< The states still to expand, and those whose children are still to be judged.
  const BeamNode<Sum>* parent_ = nullptr;
  std::uint32_t step_ = 0, choice_ = 0;
  std::size_t child_ = 0;
  const Word* key_ = nullptr;
  const std::uint32_t *end_ = nullptr, *next_goal_ = nullptr;
};

}  // namespace wend::detail
