#pragma once

#include <limits>
#include <memory>
#include <utility>
#include <vector>

#include "wend/inspect/inspector.hpp"
#include "wend/space/estimator.hpp"
#include "wend/space/rules_instance.hpp"

namespace wend::detail {

template <class T>
constexpr bool encodes_itself() {
  constexpr Shape shape = shape_of<T>();
  if constexpr (shape == Shape::array) {
    return encodes_itself<ElementOf<T>>();
  } else if constexpr (shape == Shape::optional || shape == Shape::container) {
    return encodes_itself<std::remove_cv_t<typename T::value_type>>();
  } else if constexpr (shape == Shape::parts) {
    return []<std::size_t... I>(std::index_sequence<I...>) {
      return (encodes_itself<PartOf<T, I>>() || ...);
    }(std::make_index_sequence<std::tuple_size_v<PartsOf<T>>>());
  } else {
    return shape == Shape::custom;
  }
}

/// A puzzle, as an `Inspector`.
template <class P>
class RulesInspector final : public Inspector {
  using S = StateOf<P>;

 public:
  explicit RulesInspector(const P& problem) : problem_(problem) {}

  bool state_encodes_itself() const override { return encodes_itself<S>(); }

  [[gnu::cold]] std::shared_ptr<const Position> reduced(const Position& at, bool symmetric) const override {
    S stored = state_of(at);
    reduce(problem_, stored, symmetric);
    return shared(Owned<const Position>(new RulesPosition<P>(problem_, std::move(stored))));
  }

  [[gnu::cold]] std::optional<Amount> estimate([[maybe_unused]] const Position& at,
                                               [[maybe_unused]] const HeuristicChoice& heuristic) const override {
    if constexpr (Informed<P>) {
      const SumOf<P> cost = detail::estimate(problem_, state_of(at), heuristic);
      if (cost != dead_end<SumOf<P>>) return std::max<SumOf<P>>(cost, 0);
    }
    return std::nullopt;
  }

  [[gnu::cold]] int place([[maybe_unused]] const Position& at, [[maybe_unused]] int piece) const override {
    if constexpr (HasPlace<P>)
      return static_cast<int>(problem_.place(state_of(at), piece));
    else
      return 0;
  }

  [[gnu::cold]] StateClaims claims([[maybe_unused]] const Position& at) const override {
    StateClaims said;
    if constexpr (HasStage<P>) said.stage = static_cast<int>(problem_.stage(state_of(at)));
    if constexpr (HasBounds<P>) said.bounds = problem_.bounds(state_of(at));
    if constexpr (HasBound<P>) said.bound = widen(problem_.bound(state_of(at)));
    return said;
  }

  [[gnu::cold]] void for_each_move_claim([[maybe_unused]] const Position& at, [[maybe_unused]] View view,
                                         [[maybe_unused]] FunctionRef<void(const MoveClaims&)> visit) const override {
    if constexpr (HasHeuristicChange<P> || HasShift<P> || HasUndo<P> || HasUndoes<P>) {
      std::uint32_t choice = 0;
      for_each_child(problem_, state_of(at), view, [&](const auto& label, auto /*weight*/, const auto& build) {
        S child{};
        const bool alive = build(child);
        show_claims(state_of(at), view, choice++, as_move<P>(label), alive ? &child : nullptr, visit);
      });
    }
  }

  [[gnu::cold]] int first_move_weight([[maybe_unused]] const Position& at,
                                      [[maybe_unused]] std::uint32_t choice) const override {
    int weight = 1;
    if constexpr (HasFirstMoveWeight<P>) {
      std::uint32_t index = 0;
      const auto weigh = [&](const auto& label, auto /*weight*/, const auto& /*build*/) {
        if (index++ == choice) weight = static_cast<int>(problem_.first_move_weight(as_move<P>(label)));
      };
      for_each_child<View::searched>(problem_, state_of(at), weigh);
    }
    return weight;
  }

  [[gnu::cold]] void for_each_predecessor(
      [[maybe_unused]] const Position& at,
      [[maybe_unused]] FunctionRef<void(const Position&, const Amount&)> visit) const override {
    if constexpr (HasPredecessors<P>) {
      for_each_parent<Sign::any>(problem_, state_of(at), [&](int /*label*/, SumOf<P> cost, const auto& build) {
        S parent{};
        build(parent);
        visit(RulesPosition<P>(problem_, std::move(parent)), cost);
      });
    }
  }

  [[gnu::cold]] void for_each_variant([[maybe_unused]] const Position& at,
                                      [[maybe_unused]] Visitor visit) const override {
    if constexpr (HasVariants<P>) {
      for (int i = 0; i < static_cast<int>(problem_.variants()); ++i)
        visit(RulesPosition<P>(problem_, problem_.variant(state_of(at), i)));
    }
  }

  [[gnu::cold]] void for_each_goal([[maybe_unused]] Visitor visit) const override {
    if constexpr (HasGoals<P>) {
      for (const S& goal : problem_.goals()) visit(RulesPosition<P>(problem_, goal));
    }
  }

  int stages() const override {
    if constexpr (HasStages<P>)
      return static_cast<int>(problem_.stages());
    else
      return 0;
  }

  [[gnu::cold]] void for_each_stage_state([[maybe_unused]] int stage, [[maybe_unused]] Visitor visit) const override {
    if constexpr (HasStageStates<P>)
      problem_.stage_states(stage, [&](const S& state) { visit(RulesPosition<P>(problem_, state)); });
  }

  [[gnu::cold]] void recode(Encoding encoding, std::span<const Position* const> positions, Keys& keys,
                            Visitor decoded) const override {
    const S sample = starts_of(problem_).front();
    const auto codec = make_codec(problem_, encoding, sample);
    Slots<S> given, back;
    given.reserve(positions.size(), sample);
    back.reserve(positions.size(), sample);
    for (std::size_t i = 0; i < positions.size(); ++i) given[i] = state_of(*positions[i]);
    try {
      codec->encode(given.data(), positions.size(), keys);
    } catch (const LossyKey&) {
      // The caller sees that for itself, and can say more.
    }
    codec->decode(keys.run(), back.data());
    for (std::size_t i = 0; i < positions.size(); ++i) decoded(RulesPosition<P>(problem_, back[i]));
  }

 private:
  static const S& state_of(const Position& position) { return static_cast<const RulesPosition<P>&>(position).state(); }

  /// Infinite at a dead end.
  static long double as_given(auto estimate) {
    return is_dead_end<CostOf<P>>(estimate) ? std::numeric_limits<long double>::infinity()
                                            : static_cast<long double>(estimate);
  }

  [[gnu::noinline, gnu::cold]] void show_claims([[maybe_unused]] const S& state, [[maybe_unused]] View view,
                                                std::uint32_t choice, [[maybe_unused]] const MoveOf<P>& move,
                                                [[maybe_unused]] const S* child,
                                                FunctionRef<void(const MoveClaims&)> visit) const {
    MoveClaims said{.choice = choice};
    std::vector<std::uint32_t> undone_by;
    if constexpr (HasHeuristicChange<P>) {
      S next{};
      apply_into(problem_, state, move, next);
      said.estimate_before = as_given(problem_.heuristic(state));
      said.estimate_after = as_given(problem_.heuristic(next));
      const auto change = problem_.heuristic_change(state, move);
      said.heuristic_change = static_cast<long double>(change);
      if constexpr (std::is_unsigned_v<decltype(change)>) {
        // A fall has wrapped round.
        const long double rise = said.estimate_after - said.estimate_before;
        if (rise < 0 && rise + 1 + dead_end<std::remove_const_t<decltype(change)>> == change)
          said.heuristic_change = rise;
      }
    }
    if constexpr (HasShift<P>) said.shift = problem_.shift(state, move);
    if constexpr (HasUndo<P> && AppliesInPlace<P>) {
      S changed = state;
      problem_.apply(changed, move);
      problem_.undo(changed, move);
      said.undo_restores = same(changed, state);
    }
    if constexpr (HasUndoes<P>) {
      std::uint32_t later = 0;
      const auto ask = [&](const auto& label, auto /*weight*/, const auto& /*build*/) {
        if (problem_.undoes(as_move<P>(label), move)) undone_by.push_back(later);
        ++later;
      };
      if (child != nullptr && !(TreeProblem<P> && RulesPosition<P>(problem_, *child).is_goal()))
        for_each_child(problem_, *child, view, ask);
      said.undone_by = undone_by;
    }
    visit(said);
  }

  const P& problem_;
};

struct InspectorPart {
  template <class P>
  static constexpr bool suits = true;

  template <class P, class O>
  [[gnu::cold]] static Owned<const Inspector> run(const Instance& instance) {
    return Owned<const Inspector>(new RulesInspector<P>(static_cast<const RulesInstance<P, O>&>(instance).problem()));
  }
};

}  // namespace wend::detail
