#pragma once

// One concept for each hook: `HasIsGoal<P>` holds when `is_goal` is there with the right signature.

#include <concepts>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "wend/rules/hook_types.hpp"

namespace wend::detail {

template <class P>
struct Declared {
  static auto move() {
    if constexpr (requires { typename P::Move; })
      return std::type_identity<typename P::Move>();
    else
      return std::type_identity<std::string>();
  }
  static auto cost() {
    if constexpr (requires { typename P::Cost; })
      return std::type_identity<typename P::Cost>();
    else
      return std::type_identity<int>();
  }
  static auto value() {
    if constexpr (requires { typename P::Value; })
      return std::type_identity<typename P::Value>();
    else
      return std::type_identity<int>();
  }
};

template <class P>
using StateOf = typename P::State;
template <class P>
using MoveOf = typename decltype(Declared<P>::move())::type;
template <class P>
using CostOf = typename decltype(Declared<P>::cost())::type;
template <class P>
using ValueOf = typename decltype(Declared<P>::value())::type;

/// Stands for any `emit` while a signature is tested.
template <class T>
struct AnyEmit {
  void operator()(const T&) const {}
  template <std::same_as<bool> Legal>
  void operator()(const T&, Legal) const
    requires(!std::is_arithmetic_v<T>)
  {}
  template <class... Rest>
  void operator()(const auto&, const T&, const Rest&...) const {}
};

template <class From, class To>
concept Gives = std::same_as<std::remove_cvref_t<From>, To> ||
                (std::is_arithmetic_v<std::remove_cvref_t<From>> && std::is_arithmetic_v<To>);

/// A number that `To`'s kind holds without dropping a fraction.
template <class From, class To>
concept Fits = std::integral<std::remove_cvref_t<From>> ||
               (std::floating_point<std::remove_cvref_t<From>> && std::floating_point<To>);

#define WEND_DETAIL_HOOK(Name, ...)                                                                 \
  template <class P>                                                                                \
  concept Name = requires(const P& p, const StateOf<P>& s, StateOf<P>& changed, const MoveOf<P>& m, \
                          const std::vector<MoveOf<P>>& line) { __VA_ARGS__; }

// clang-format off
WEND_DETAIL_HOOK(HasStart, { p.start() } -> Gives<StateOf<P>>);
WEND_DETAIL_HOOK(HasStarts, { *std::begin(std::declval<decltype(p.starts())&>()) } -> Gives<StateOf<P>>);
WEND_DETAIL_HOOK(HasSuccessors, p.successors(s, AnyEmit<StateOf<P>>()));
WEND_DETAIL_HOOK(HasMoveMask, { p.move_mask(s) } -> std::same_as<std::uint32_t>);
WEND_DETAIL_HOOK(HasMoveList, p.moves(s, AnyEmit<typename P::Move>()));
WEND_DETAIL_HOOK(HasMoves, requires HasMoveList<P> || HasMoveMask<P>);
WEND_DETAIL_HOOK(AppliesToCopy, { p.apply(s, m) } -> Gives<StateOf<P>>);
WEND_DETAIL_HOOK(AppliesInPlace, { p.apply(changed, m) } -> std::same_as<void>; requires !requires { p.apply(s, m); });
WEND_DETAIL_HOOK(HasApply, requires AppliesToCopy<P> || AppliesInPlace<P>);
WEND_DETAIL_HOOK(HasUndo, { p.undo(changed, m) } -> std::same_as<void>; requires !requires { p.undo(s, m); });
WEND_DETAIL_HOOK(HasUndoes, { p.undoes(m, m) } -> std::same_as<bool>);
WEND_DETAIL_HOOK(HasBranches, p.branches(s, AnyEmit<typename P::Move>()); requires HasMoves<P>);
WEND_DETAIL_HOOK(HasNormalize, { p.normalize(s) } -> Gives<StateOf<P>>);
WEND_DETAIL_HOOK(HasCanonical, { p.canonical(s) } -> Gives<StateOf<P>>);
WEND_DETAIL_HOOK(HasIsGoal, { p.is_goal(s) } -> std::same_as<bool>);
WEND_DETAIL_HOOK(HasMoveCost, { p.cost(s, m) } -> Fits<typename P::Cost>; requires HasMoves<P>);
WEND_DETAIL_HOOK(HasEqualCosts, { p.equal_costs() } -> std::same_as<bool>);
WEND_DETAIL_HOOK(HasDecimals, { p.decimals() } -> Fits<int>);
WEND_DETAIL_HOOK(HasHeuristic, { p.heuristic(s) } -> Fits<CostOf<P>>);
WEND_DETAIL_HOOK(HasHeuristicChange, { p.heuristic_change(s, m) } -> Fits<CostOf<P>>; requires HasHeuristic<P> && HasMoves<P>);
WEND_DETAIL_HOOK(HasHeuristics, { (p.*P::heuristics()[0].estimate)(s) } -> Fits<CostOf<P>>);
WEND_DETAIL_HOOK(HasGoals, { *std::begin(std::declval<decltype(p.goals())&>()) } -> Gives<StateOf<P>>);
WEND_DETAIL_HOOK(HasPredecessors, p.predecessors(s, AnyEmit<StateOf<P>>()));
WEND_DETAIL_HOOK(HasUnsolvable, { p.unsolvable() } -> std::same_as<std::optional<std::string>>);
WEND_DETAIL_HOOK(HasFormula, { p.formula(s) } -> Fits<CostOf<P>>);
WEND_DETAIL_HOOK(HasPatterns, { p.patterns() } -> Gives<Patterns>);
WEND_DETAIL_HOOK(HasPlace, { p.place(s, 0) } -> Fits<int>);
WEND_DETAIL_HOOK(HasForget, { p.forget(Placement()) } -> Gives<StateOf<P>>);
WEND_DETAIL_HOOK(HasShift, { p.shift(s, m) } -> Gives<Shift>);
WEND_DETAIL_HOOK(HasPropagate, { p.propagate(changed, AnyEmit<typename P::Move>()) } -> std::same_as<bool>; requires HasMoves<P>);
WEND_DETAIL_HOOK(HasFirstMoveWeight, { p.first_move_weight(m) } -> Fits<int>);
WEND_DETAIL_HOOK(HasCanonicalSolution, { p.canonical_solution(line) } -> Gives<std::vector<MoveOf<P>>>);
WEND_DETAIL_HOOK(HasObjective, { p.objective(s) } -> Fits<double>);
WEND_DETAIL_HOOK(HasBound, { p.bound(s) } -> Fits<double>);
WEND_DETAIL_HOOK(HasMaximizing, { p.maximizing(s) } -> std::same_as<bool>);
WEND_DETAIL_HOOK(HasOutcome, { p.outcome(s) } -> Fits<int>);
WEND_DETAIL_HOOK(HasReward, { p.reward(s, m) } -> Fits<int>; requires HasMoves<P>);
WEND_DETAIL_HOOK(HasBounds, { p.bounds(s) } -> Gives<Bounds>);
WEND_DETAIL_HOOK(HasPriority, { p.priority(s, m) } -> Fits<int>);
WEND_DETAIL_HOOK(HasEvaluate, { p.evaluate(s) } -> Fits<int>);
WEND_DETAIL_HOOK(HasStage, { p.stage(s) } -> Fits<int>);
WEND_DETAIL_HOOK(HasStages, { p.stages() } -> Fits<int>);
WEND_DETAIL_HOOK(HasStageStates, p.stage_states(0, AnyEmit<StateOf<P>>()));
WEND_DETAIL_HOOK(HasVariants, { p.variants() } -> Fits<int>);
WEND_DETAIL_HOOK(HasVariant, { p.variant(s, 0) } -> Gives<StateOf<P>>);
WEND_DETAIL_HOOK(HasFields, p.fields().list);
WEND_DETAIL_HOOK(HasEncode, { p.encode(s) } -> Fits<int>);
WEND_DETAIL_HOOK(HasDecode, { p.decode(std::uint64_t()) } -> Gives<StateOf<P>>);
WEND_DETAIL_HOOK(HasPrint, { p.print(s) } -> std::convertible_to<std::string>);
WEND_DETAIL_HOOK(HasMoveName, { p.move_name(s, m) } -> std::convertible_to<std::string>; typename P::Move);
WEND_DETAIL_HOOK(HasParseMove, { p.parse_move(s, std::string_view()) } -> Gives<std::optional<typename P::Move>>);
WEND_DETAIL_HOOK(HasBoard, { p.board(s, line) } -> Gives<std::vector<std::string>>);
WEND_DETAIL_HOOK(HasAnswer, { p.answer(s) } -> std::convertible_to<std::string>);
WEND_DETAIL_HOOK(HasCost, typename P::Cost);
WEND_DETAIL_HOOK(IsReversible, requires P::reversible);
WEND_DETAIL_HOOK(IsTree, requires P::tree);
WEND_DETAIL_HOOK(IsAcyclic, requires P::acyclic);
WEND_DETAIL_HOOK(Maximizes, requires P::maximize);
// clang-format on
#undef WEND_DETAIL_HOOK

}  // namespace wend::detail
