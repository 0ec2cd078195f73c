#pragma once

#include <chrono>
#include <memory>
#include <utility>

#include "wend/space/rules_instance.hpp"

namespace wend::detail {

/// A `Space` for breadth-first layers alone, where a state is a few numbers. Each child is ranked as the rules make it
/// and its mark is fetched at once, so that no state is copied and the wait for memory passes while the rules run.
template <class P>
class RankSpace final : public Space {
  using S = StateOf<P>;

 public:
  RankSpace(const RulesInstance<P>& instance, const SpaceSpec& spec)
      : problem_(instance.problem()),
        general_(instance.space(spec)),
        ranker_(problem_.fields(), S{}),
        wants_goals_(spec.goals),
        poller_(spec.budget),
        charge_(*spec.budget) {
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
    const P& problem = problem_;
    const MarkPlaces marks = children.marks;
    Buffer<Word>& keys = children.keys.words;
    children.goals.clear();
    // Every parent is decoded first, since a wrong guess at a branch in the rules would otherwise wait for that.
    parents_.reserve(parents.count, S{});
    S* const from = parents_.data();
    const auto ranker = ranker_;
    for (std::size_t i = 0; i < parents.count; ++i) ranker.unrank(parents.words[i], from[i]);

    keys.resize(room_);
    Word* next = keys.data();
    Word* end = keys.end();
    Word* enough = next + most_children;
    const auto keep = [&](const auto& /*label*/, auto /*weight*/, const auto& build) {
      if (next == end) [[unlikely]] {
        next = make_room(keys);
        end = keys.end();
        enough = keys.data() + most_children;
      }
      S child;
      build(child);
      const Word rank = ranker.rank(child);
      marks.prefetch(rank);
      if (is_goal(problem, child)) [[unlikely]]
        note_goal(children, next);
      *next++ = rank;
    };
    const S* parent = from;
    for (const S* const last = from + parents.count; parent != last && next < enough; ++parent) {
      poller_.poll_if_due();
      for_each_child<View::legal>(problem, S(*parent), keep);
    }
    children.keys.count = static_cast<std::size_t>(next - keys.data());
    keys.resize(children.keys.count);
    return static_cast<std::size_t>(parent - from);
  }

  /// Returns the first of the new places.
  [[gnu::noinline]] Word* make_room(Buffer<Word>& keys) {
    const std::size_t used = std::exchange(room_, 2 * room_);
    if (room_ > 4 * most_children) charge_.raise_to(2 * room_ * sizeof(Word));
    keys.resize(room_);
    return keys.data() + used;
  }

  [[gnu::noinline]] void note_goal(Children& children, const Word* key) const {
    if (wants_goals_) children.goals.push_back(static_cast<std::uint32_t>(key - children.keys.words.data()));
  }

  const P& problem_;
  std::unique_ptr<Space> general_;
  Ranker<S, decltype(std::declval<const P&>().fields())> ranker_;
  bool wants_goals_, is_quick_ = false;
  Poller poller_;
  Charge charge_;
  Slots<S> parents_;
  std::size_t room_ = 2 * most_children;
};

/// Every move counts alike, and a child is stored just as it is made.
template <class P>
concept HasPlainRanks =
    PathProblem<P> && HasFields<P> && !HasCost<P> && !PassesGoals<P> && !HasNormalize<P> && !HasCanonical<P> &&
    !HasBranches<P> && !HasPropagate<P> && is_linear<decltype(std::declval<const P&>().fields()), StateOf<P>>;

struct RankSpacePart {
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
