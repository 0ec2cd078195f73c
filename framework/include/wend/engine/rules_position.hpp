#pragma once

#include <memory>
#include <utility>

#include "wend/encoding/encodings.hpp"
#include "wend/engine/estimator.hpp"
#include "wend/engine/instance.hpp"

namespace wend::detail {

/// One state of a puzzle, as a `Position`.
template <class P>
class RulesPosition final : public Position {
  using S = StateOf<P>;

 public:
  RulesPosition(const P& problem, S state) : problem_(problem), state_(std::move(state)) {}

  const S& state() const { return state_; }

  [[gnu::cold]] std::vector<Step> steps(View view) const override {
    return collect(view, [](const MoveOf<P>&) { return true; });
  }

  [[gnu::cold]] std::vector<Step> steps_named(std::string_view word) const override {
    if constexpr (HasParseMove<P>) {
      const auto parsed = problem_.parse_move(state_, word);
      if (!parsed) return {};
      const std::string name = name_move(problem_, state_, *parsed);
      return collect(View::legal, [&](const MoveOf<P>& move) { return name_move(problem_, state_, move) == name; });
    } else {
      return collect(View::legal, [&](const MoveOf<P>& move) { return name_move(problem_, state_, move) == word; });
    }
  }

  bool is_goal() const override {
    if constexpr (PathProblem<P>)
      return problem_.is_goal(state_);
    else
      return false;
  }

  bool maximizing() const override {
    if constexpr (Game<P>)
      return problem_.maximizing(state_);
    else
      return Maximizes<P>;
  }

  Amount worth() const override {
    if constexpr (HasObjective<P>)
      return widen(problem_.objective(state_));
    else
      return static_cast<SumOf<P>>(outcome_of(problem_, state_));
  }

  std::optional<Amount> formula() const override {
    if constexpr (HasFormula<P>) {
      const auto cost = widen_estimate<SumOf<P>, CostOf<P>>(problem_.formula(state_));
      if (cost != dead_end<SumOf<P>>) return cost;
    }
    return std::nullopt;
  }

  [[gnu::cold]] std::string print() const override { return print_state(problem_, state_); }

  [[gnu::cold]] std::string identity(bool symmetric) const override {
    S stored = state_;
    reduce(problem_, stored, symmetric);
    return identity_of(stored);
  }

  [[gnu::cold]] std::string exact_identity() const override { return identity_of(state_); }

  [[gnu::cold]] std::shared_ptr<const Position> reduced(bool symmetric) const override {
    S stored = state_;
    reduce(problem_, stored, symmetric);
    return std::make_shared<RulesPosition>(problem_, std::move(stored));
  }

  [[gnu::cold]] std::optional<Amount> estimate([[maybe_unused]] const HeuristicChoice& heuristic) const override {
    if constexpr (Informed<P>) {
      const SumOf<P> cost = detail::estimate(problem_, state_, heuristic);
      if (cost != dead_end<SumOf<P>>) return cost;
    }
    return std::nullopt;
  }

  [[gnu::cold]] int place([[maybe_unused]] int piece) const override {
    if constexpr (HasPlace<P>)
      return static_cast<int>(problem_.place(state_, piece));
    else
      return 0;
  }

  [[gnu::cold]] StateClaims claims() const override {
    StateClaims said;
    if constexpr (HasStage<P>) said.stage = static_cast<int>(problem_.stage(state_));
    if constexpr (HasBounds<P>) said.bounds = problem_.bounds(state_);
    if constexpr (HasBound<P>) said.bound = widen(problem_.bound(state_));
    return said;
  }

  [[gnu::cold]] void for_each_move_claim([[maybe_unused]] View view,
                                         [[maybe_unused]] FunctionRef<void(const MoveClaims&)> visit) const override {
    if constexpr (HasHeuristicChange<P> || HasShift<P> || HasUndo<P> || HasUndoes<P>) {
      std::uint32_t choice = 0;
      for_each_child(problem_, state_, view, [&](const auto& label, auto /*weight*/, const auto& build) {
        S child{};
        const bool alive = build(child);
        show_claims(view, choice++, as_move<P>(label), alive ? &child : nullptr, visit);
      });
    }
  }

  [[gnu::cold]] int first_move_weight([[maybe_unused]] std::uint32_t choice) const override {
    int weight = 1;
    if constexpr (HasFirstMoveWeight<P>) {
      std::uint32_t index = 0;
      for_each_child<View::searched>(problem_, state_, [&](const auto& label, auto /*weight*/, const auto& /*build*/) {
        if (index++ == choice) weight = static_cast<int>(problem_.first_move_weight(as_move<P>(label)));
      });
    }
    return weight;
  }

  [[gnu::cold]] void for_each_predecessor(
      [[maybe_unused]] FunctionRef<void(const Position&, const Amount&)> visit) const override {
    if constexpr (HasPredecessors<P>) {
      for_each_parent(problem_, state_, [&](int /*label*/, SumOf<P> cost, const auto& build) {
        RulesPosition parent(problem_, S{});
        build(parent.state_);
        visit(parent, cost);
      });
    }
  }

  [[gnu::cold]] void for_each_variant([[maybe_unused]] FunctionRef<void(const Position&)> visit) const override {
    if constexpr (HasVariants<P>) {
      for (int i = 0; i < static_cast<int>(problem_.variants()); ++i)
        visit(RulesPosition(problem_, problem_.variant(state_, i)));
    }
  }

 private:
  [[gnu::noinline, gnu::cold]] void show_claims([[maybe_unused]] View view, std::uint32_t choice,
                                                [[maybe_unused]] const MoveOf<P>& move, [[maybe_unused]] const S* child,
                                                FunctionRef<void(const MoveClaims&)> visit) const {
    MoveClaims said{.choice = choice};
    std::vector<std::uint32_t> undone_by;
    if constexpr (HasHeuristicChange<P>)
      said.heuristic_change = static_cast<SumOf<P>>(problem_.heuristic_change(state_, move));
    if constexpr (HasShift<P>) said.shift = problem_.shift(state_, move);
    if constexpr (HasUndo<P> && AppliesInPlace<P>) {
      S changed = state_;
      problem_.apply(changed, move);
      problem_.undo(changed, move);
      said.undo_restores = same(changed, state_);
    }
    if constexpr (HasUndoes<P>) {
      std::uint32_t later = 0;
      const auto ask = [&](const auto& label, auto /*weight*/, const auto& /*build*/) {
        if (problem_.undoes(as_move<P>(label), move)) undone_by.push_back(later);
        ++later;
      };
      if (child != nullptr && !(TreeProblem<P> && RulesPosition(problem_, *child).is_goal()))
        for_each_child(problem_, *child, view, ask);
      said.undone_by = undone_by;
    }
    visit(said);
  }

  [[gnu::cold]] std::vector<Step> collect(View view, FunctionRef<bool(const MoveOf<P>&)> wanted) const {
    std::vector<Step> steps;
    for_each_child(problem_, state_, view, [&](const auto& label, SumOf<P> weight, const auto& build) {
      const MoveOf<P> move = as_move<P>(label);
      if (!wanted(move)) return;
      S child{};
      const bool alive = build(child);
      add_step(steps, move, weight, alive ? &child : nullptr);
    });
    return steps;
  }

  [[gnu::noinline, gnu::cold]] void add_step(std::vector<Step>& steps, const MoveOf<P>& move, SumOf<P> weight,
                                             S* child) const {
    steps.push_back({name_move(problem_, state_, move), weight, nullptr});
    if (child != nullptr) steps.back().next = std::make_shared<RulesPosition>(problem_, std::move(*child));
  }

  const P& problem_;
  S state_;
};

}  // namespace wend::detail
