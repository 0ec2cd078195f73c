#pragma once

#include <bit>
#include <memory>
#include <vector>

#include "wend/encoding/encodings.hpp"
#include "wend/encoding/resource_codec.hpp"
#include "wend/rules/footprint.hpp"
#include "wend/rules/observer.hpp"
#include "wend/runtime/poll.hpp"
#include "wend/runtime/slots.hpp"
#include "wend/space/batch_room.hpp"
#include "wend/space/field_walk.hpp"
#include "wend/space/replay.hpp"
#include "wend/space/rules_position.hpp"

namespace wend::detail {

template <class P>
struct FieldsHolder {
  using Type = std::nullptr_t;
};
template <HasFields P>
struct FieldsHolder<P> {
  using Type = Owned<decltype(std::declval<const P&>().fields())>;
};

/// A puzzle's rules and one encoding, as a `Space`.
template <class P, class O>
class RulesSpace final : public Space {
  using S = StateOf<P>;
  static constexpr bool weighted = Game<P> || HasCost<P> || HasObjective<P>;
  static constexpr bool holds_memory = !std::is_trivially_copyable_v<S>;
  static constexpr bool has_backward = HasGoals<P> && (HasPredecessors<P> || IsReversible<P>);

 public:
  RulesSpace(const P& problem, const LeanVector<S>& starts, O& observer, const SpaceSpec& spec)
      : problem_(problem),
        starts_(starts),
        observer_(observer),
        spec_(spec),
        sample_(starts.empty() ? S{} : starts.front()),
        codec_(make_codec(problem, spec.encoding, sample_)),
        room_(spec.budget, sizeof(S), heap_bytes(sample_), spec.most_parents),
        poller_(spec.budget) {
    if constexpr (HasDominance<P>) {
      using Split = ResourceCodec<S, decltype(problem.dominance())>;
      if (spec.dominance) codec_ = Owned<Codec<S>>(new Split(std::move(codec_), problem.dominance(), sample_));
    }
    format = codec_->format;
    key_bits = codec_->bits;
  }

  void roots(Children& children) override {
    std::size_t count = 0;
    const auto add = [&](const S& state) {
      if (count == children_.capacity()) make_room(children);
      children_[count] = state;
      count += settled(children_[count]) ? 1 : 0;
    };
    if (!spec_.backward) {
      for (const S& state : starts_) add(state);
    } else if constexpr (has_backward) {
      for (const S& state : problem_.goals()) add(state);
    }
    children.ends.clear();
    children.weights.clear();
    finish(count, children);
  }

  void expand(KeyRun parents, Children& children) override { expand_until(parents, ~std::size_t{0}, children); }

  KeyRun expand_some(KeyRun& rest, Children& children) override {
    KeyRun done{rest.words, std::min(rest.count, room_.most_parents())};
    const std::size_t tried = done.count;
    done.count = expand_until(done, room_.most_children(), children);
    room_.learn(tried, done.count);
    rest = after(rest, done.count, format);
    return done;
  }

  Word estimate(std::size_t child) override {
    if constexpr (has_backward) {
      if (spec_.backward) return estimate_from_starts(children_[child]);
    }
    return estimate_at(&children_[child], spec_.heuristic);
  }

  Word goal_worth(std::size_t child) override { return std::bit_cast<Word>(worth_at_goal(problem_, children_[child])); }
  Word least_loss(std::size_t child) override {
    return std::bit_cast<Word>(detail::least_loss(problem_, children_[child], spec_.heuristic));
  }

  bool maximizing([[maybe_unused]] std::size_t parent) override {
    if constexpr (Game<P>)
      return problem_.maximizing(parents_[parent]);
    else
      return true;
  }
  std::int64_t outcome(std::size_t parent) override { return outcome_of(problem_, parents_[parent]); }

  [[gnu::cold]] Line realize(const KeyPath& path) override {
    if constexpr (HasCanonical<P> && (HasBranches<P> || HasPropagate<P>)) {
      try {
        return realize(path, spec_.view);
      } catch (const LostPath&) {
        // The path follows the branches of canonical forms, and a form's twin may branch on other moves, or force
        // others.
        if (!spec_.symmetric) throw;
        return realize(with_forced_moves(path), View::legal);
      }
    }
    return realize(path, spec_.view);
  }

  [[gnu::cold]] Line realize(const KeyPath& path, View view) {
    Line line{.view = view};
    S state{};
    bool started = false;
    for_each_key(path.keys.run(), format, [&](KeyView key) {
      const auto matches = [&](const S& candidate) { return has_key(candidate, key); };
      if (std::exchange(started, true)) {
        return line.add(step_to(problem_, state, view, matches));
      }
      for (; line.start < starts_.size(); ++line.start) {
        state = starts_[line.start];
        if ((view == View::legal || settled(state)) && matches(state)) return;
      }
      throw_lost_path();
    });
    return line;
  }

  KeyView key_at(const void* state) override { return stored_key(*static_cast<const S*>(state)); }

  bool is_goal_at([[maybe_unused]] const void* state) override {
    if constexpr (PathProblem<P>)
      return is_goal(problem_, *static_cast<const S*>(state));
    else
      return false;
  }

  Word estimate_at(const void* state, const HeuristicChoice& heuristic) override {
    poller_.poll_if_due();
    return std::bit_cast<Word>(detail::estimate(problem_, *static_cast<const S*>(state), heuristic));
  }

  Word estimate_between([[maybe_unused]] const void* from, [[maybe_unused]] const void* to) override {
    if constexpr (HasHeuristicBetween<P>) {
      poller_.poll_if_due();
      const auto estimated = problem_.heuristic_between(*static_cast<const S*>(from), *static_cast<const S*>(to));
      return std::bit_cast<Word>(as_estimate<P>(estimated));
    } else {
      return 0;
    }
  }

  void list_features([[maybe_unused]] const void* state, [[maybe_unused]] Features& features) override {
    if constexpr (HasFields<P>) {
      using Fields = decltype(problem_.fields());
      if (!fields_) fields_ = Owned<Fields>(new Fields(problem_.fields()));
      fields_->list_features(*static_cast<const S*>(state), features);
    }
  }

  std::shared_ptr<FieldWalk> field_walk() const override {
    if constexpr (Tabulable<P> && HasFields<P> && std::is_same_v<O, Silent>) {
      if (!problem_.fieldwise() || (HasCanonical<P> && spec_.symmetric)) return nullptr;
      if (!spec_.backward) return walk_own_fields(problem_, std::vector<S>(starts_.begin(), starts_.end()));
      if constexpr (has_backward && !HasPredecessors<P>) {
        const auto& goals = problem_.goals();
        return walk_own_fields(problem_, std::vector<S>(std::begin(goals), std::end(goals)));
      }
    }
    return Space::field_walk();
  }

  void decode(KeyRun keys) override {
    if (keys.count > parents_.capacity()) make_room_for_parents(keys.count);
    codec_->decode(keys, parents_.data());
    decoded_ = keys.count;
  }
  const void* decoded(std::size_t parent) const override { return &parents_[parent]; }
  void encode_decoded(Keys& keys) override { codec_->encode(parents_.data(), decoded_, keys); }

 private:
  [[gnu::cold]] const Position* make_position() const override { return new RulesPosition<P>(problem_, parents_[0]); }

  void visit_moves([[maybe_unused]] Buffer<int>* priorities, [[maybe_unused]] std::uint32_t choice,
                   [[maybe_unused]] Children* child) override {
    if constexpr (PathProblem<P>) {
      if (child != nullptr && children_.capacity() == 0) make_room(*child);
      std::uint32_t next = 0;
      bool is_made = false;
      const auto visit = [&]([[maybe_unused]] const auto& label, SumOf<P> weight, const auto& build) {
        if (priorities != nullptr) priorities->push_back(priority_of(problem_, parents_[0], label));
        if (next++ != choice) return;
        is_made = build(children_[0]);
        if (is_made) child->weights.push_back(std::bit_cast<Word>(weight));
      };
      for_each_child(problem_, parents_[0], spec_.view, visit, [&](auto... /*bound*/) { return next <= choice; });
      if (child == nullptr) return spec_.observed ? observe(observer_, parents_[0]) : void();
      if (!spec_.any_sign) refuse_negative_costs(*child);
      if constexpr (!weighted) child->weights.clear();
      finish(is_made ? 1 : 0, *child);
    }
  }

  bool settled(S& state) const { return spec_.view == View::legal || settle<View::searched>(problem_, state); }

  Word estimate_from_starts([[maybe_unused]] const S& state) {
    SumOf<P> least = 0;
    if constexpr (HasHeuristicBetween<P>) {
      least = dead_end<SumOf<P>>;
      for (const S& start : starts_) least = std::min(least, std::bit_cast<SumOf<P>>(estimate_between(&start, &state)));
    }
    return std::bit_cast<Word>(least);
  }

  KeyView stored_key(S state) {
    poller_.poll_if_due();
    reduce(problem_, state, spec_.symmetric);
    codec_->encode(&state, 1, one_key_);
    return format.view(one_key_.words.data());
  }

  bool has_key(const S& state, KeyView key) { return equal_keys(stored_key(state), key); }

  /// The same path with a state after each single move, so that a twin can follow it by its legal moves.
  [[gnu::cold]] KeyPath with_forced_moves(const KeyPath& path) {
    KeyPath finer;
    S last = sample_;
    for_each_key(path.keys.run(), format, [&](KeyView key) {
      bool is_found = false;
      const auto try_from = [&](S state) {
        if (S end = state; is_found || !settled(end) || !has_key(end, key)) return;
        is_found = true;
        finer.keys.add(stored_key(state));
        if constexpr (HasPropagate<P>) {
          S end = state;
          problem_.propagate(end, [&](const MoveOf<P>& move) {
            apply_into(problem_, S(state), move, state);
            finer.keys.add(stored_key(state));
          });
        }
      };
      if (finer.keys.count == 0) {
        for (const S& start : starts_) try_from(start);
      } else {
        for_each_child<View::legal, Sign::any>(problem_, last,
                                               [&](const auto& /*label*/, auto /*weight*/, const auto& build) {
                                                 if (S child{}; build(child)) try_from(child);
                                               });
      }
      if (!is_found) throw_lost_path();
      codec_->decode({key.data(), 1}, &last);
    });
    return finer;
  }

  /// Stops after the parent that brings the children to `most`. Returns how many parents that was.
  std::size_t expand_until(KeyRun parents, std::size_t most, Children& children) {
    decode(parents);
    children.ends.resize(parents.count);
    children.ways.clear();
    children.links.clear();
    const std::size_t count = generate(most, children);
    if (!spec_.any_sign) refuse_negative_costs(children);
    if constexpr (!std::is_same_v<O, Silent>) {
      for (std::size_t i = 0; spec_.observed && i < children.ends.size(); ++i) observe(observer_, parents_[i]);
    }
    finish(count, children);
    return children.ends.size();
  }

  std::size_t generate(std::size_t most, Children& children) {
    if constexpr (HasPredecessors<P>) {
      if (spec_.backward) return gather(most, children, [](auto&... args) { for_each_parent(args...); });
    }
    if constexpr (HasBranches<P> || HasPropagate<P>) {
      if (spec_.view == View::searched)
        return gather(most, children, [](auto&... args) { for_each_child<View::searched, Sign::any>(args...); });
    }
    return gather(most, children, [](auto&... args) { for_each_child<View::legal, Sign::any>(args...); });
  }

  /// The hot loop. Its cursors are locals so that they stay in registers while states are written.
  template <class Neighbours>
  [[gnu::flatten]] std::size_t gather(std::size_t most, Children& children, Neighbours neighbours) {
    const std::size_t parents = children.ends.size();
    const P& problem = problem_;
    const S* const from = parents_.data();
    std::uint32_t* const ends = children.ends.data();
    if constexpr (weighted) children.weights.reserve(children_.capacity());
    S* slots = children_.data();
    Word* weights = children.weights.data();
    std::size_t count = 0, room = children_.capacity();
    const auto keep = [&](const auto& /*label*/, [[maybe_unused]] SumOf<P> weight, const auto& build) {
      if (count == room) [[unlikely]] {
        make_room(children);
        slots = children_.data();
        weights = children.weights.data();
        room = children_.capacity();
      }
      if constexpr (weighted) weights[count] = std::bit_cast<Word>(weight);
      if constexpr (StandsForSeveral<std::remove_cvref_t<decltype(build)>>) {
        while (children.ways.size() < count) children.ways.push_back(1);
        children.ways.push_back(build.ways);
      }
      if constexpr (IsLinked<decltype(build)>) {
        while (children.links.size() < count) children.links.push_back({});
        children.links.push_back(build.link);
      }
      if constexpr (MovesAndApplies<P>) poller_.poll_if_due();
      const bool is_alive = build(slots[count]);
      if constexpr (holds_memory) room_.note_state(heap_bytes(slots[count]), count, most);
      count += is_alive ? 1 : 0;
    };
    std::size_t done = 0;
    for (; done < parents && count < most; ++done) {
      poller_.poll_if_due();
      neighbours(problem, from[done], keep);
      ends[done] = static_cast<std::uint32_t>(count);
    }
    children.ends.resize(done);
    if constexpr (weighted) children.weights.resize(count);
    return count;
  }

  [[gnu::noinline]] void make_room(Children& children) {
    // A child is always written whole, so its slot need not begin as a copy of a large state.
    children_.reserve_exactly(room_.more_children(children_.capacity()), S{});
    if constexpr (weighted) children.weights.reserve(children_.capacity());
  }

  void refuse_negative_costs([[maybe_unused]] const Children& children) const {
    if constexpr (!Game<P> && HasCost<P>) {
      SumOf<P> least = 0;
      for (const Word bits : children.weights) least = std::min(least, std::bit_cast<SumOf<P>>(bits));
      if (least < 0) throw_bad_cost(static_cast<double>(least));
    }
  }

  [[gnu::noinline]] void make_room_for_parents(std::size_t count) {
    parents_.reserve_exactly(room_.more_parents(parents_.capacity(), count), sample_);
  }

  void finish(std::size_t count, Children& children) {
    const S* const states = children_.data();
    if constexpr (HasNormalize<P> || HasCanonical<P>) reduce_children(count);
    children.goals.clear();
    if constexpr (PathProblem<P>) {
      if (spec_.goals && (!has_quick_goal_test_ || any_goal(states, count))) list_goals(count, children);
    }
    codec_->encode(states, count, children.keys);
  }

  /// Looks out between states only until the forms have shown themselves quick, since that keeps them from vectorising.
  void reduce_children(std::size_t count) {
    S* const states = children_.data();
    if (has_quick_forms_ && spec_.symmetric) {
      for (std::size_t i = 0; i < count; ++i) reduce(problem_, states[i], true);
      return;
    }
    const HookTimer timer(spec_.symmetric ? count : 0);
    for (std::size_t i = 0; i < count; ++i) {
      poller_.poll_if_due();
      reduce(problem_, states[i], spec_.symmetric);
    }
    timer.judge(has_quick_forms_);
  }

  /// The careful way, which times the goal test until it has shown itself quick enough to need no care.
  void list_goals(std::size_t count, Children& children) {
    const HookTimer timer(has_quick_goal_test_ ? 0 : count);
    for (std::uint32_t i = 0; i < count; ++i) {
      poller_.poll_if_due();
      if (is_goal(problem_, children_[i])) children.goals.push_back(i);
    }
    timer.judge(has_quick_goal_test_);
  }

  /// Has no branch, so that a simple test vectorises.
  bool any_goal(const S* states, std::size_t count) const {
    unsigned any = 0;
    for (std::size_t i = 0; i < count; ++i) any |= is_goal(problem_, states[i]) ? 1U : 0U;
    return any != 0;
  }

  const P& problem_;
  const LeanVector<S>& starts_;
  O& observer_;
  SpaceSpec spec_;
  S sample_;
  Owned<Codec<S>> codec_;
  BatchRoom room_;
  Poller poller_;
  bool has_quick_goal_test_ = false, has_quick_forms_ = false;
  Slots<S> parents_, children_;
  Keys one_key_;
  typename FieldsHolder<P>::Type fields_{};  // Made when features are first asked for.
  std::size_t decoded_ = 0;
};

}  // namespace wend::detail
