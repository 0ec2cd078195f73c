#pragma once

#include <chrono>
#include <memory>

#include "wend/space/rules_instance.hpp"
#include "wend/walk/rank_expander.hpp"

namespace wend::detail {

/// A `Space` for breadth-first layers alone, where a state is a few numbers.
template <class P>
class RankSpace final : public Space {
  using S = StateOf<P>;

 public:
  RankSpace(const RulesInstance<P>& instance, const SpaceSpec& spec)
      : general_(instance.space(spec)),
        expander_(instance.problem(), {instance.problem().fields(), S{}}, spec.symmetric, *spec.budget),
        wants_goals_(spec.goals) {
    format = general_->format;
    key_bits = general_->key_bits;
  }

  void roots(Children& children) override { general_->roots(children); }
  void expand(KeyRun parents, Children& children) override { general_->expand(parents, children); }

  KeyRun expand_some(KeyRun& rest, Children& children) override {
    if (!is_quick_) return expand_with_care(rest, children);
    const KeyRun done{rest.words, gather(rest, children)};
    rest = after(rest, done.count, format);
    return done;
  }

 private:
  static constexpr std::size_t most_children = 2048;

  /// The general space looks at the limits between any two hooks. It serves until they prove too quick to need that.
  KeyRun expand_with_care(KeyRun& rest, Children& children) {
    const auto began = Budget::Clock::now();
    const KeyRun done = general_->expand_some(rest, children);
    const std::size_t count = children.keys.count;
    is_quick_ = count >= 64 && Budget::Clock::now() - began < std::chrono::microseconds(5) * count;
    return done;
  }

  /// Stops after the parent that brings the children to `most_children`. Returns how many parents that was.
  [[gnu::flatten]] std::size_t gather(KeyRun parents, Children& children) {
    // Every parent is decoded first, since a wrong guess at a branch in the rules would otherwise wait for that.
    parents_.reserve(parents.count, S{});
    S* const from = parents_.data();
    const auto ranker = expander_.ranker;
    for (std::size_t i = 0; i < parents.count; ++i) ranker.unrank(parents.words[i], from[i]);

    const P& problem = expander_.problem;
    const MarkPlaces marks = children.marks;
    const auto copy = [](const S& parent) { return parent; };
    const auto fill = [&](Word& key, const S& child, Word rank, auto /*weight*/) {
      marks.prefetch(rank);
      if (is_goal(problem, child)) [[unlikely]]
        note_goal(children, &key);
      key = rank;
    };
    children.goals.clear();
    const std::size_t done =
        expander_.expand_batch(std::span(from, parents.count), copy, most_children, children.keys.words, fill);
    children.keys.count = children.keys.words.size();
    return done;
  }

  [[gnu::noinline]] void note_goal(Children& children, const Word* key) const {
    if (wants_goals_) children.goals.push_back(static_cast<std::uint32_t>(key - children.keys.words.data()));
  }

  std::unique_ptr<Space> general_;
  RankExpander<P, Ranker<S, decltype(std::declval<const P&>().fields())>, true> expander_;
  bool wants_goals_, is_quick_ = false;
  Slots<S> parents_;
};

/// Every move counts alike, and a child is stored just as it is made.
template <class P>
concept HasPlainRanks =
    PathProblem<P> && HasFields<P> && !HasCost<P> && !PassesGoals<P> && !HasNormalize<P> && !HasCanonical<P> &&
    !HasBranches<P> && !HasPropagate<P> && is_linear<decltype(std::declval<const P&>().fields()), StateOf<P>>;

struct RankSpaceKernel {
  /// Null where the search needs the general `Space`.
  using Maker = Owned<Space>(const Search&);
  template <class P>
  static constexpr bool suits = HasPlainRanks<P>;

  template <class P, class O>
  static Owned<Space> run([[maybe_unused]] const Search& search) {
    if constexpr (std::is_same_v<O, Silent>)
      return Owned<Space>(new RankSpace<P>(RulesInstance<P>::of(search.instance), search.spec));
    else
      return {};
  }
};

}  // namespace wend::detail
