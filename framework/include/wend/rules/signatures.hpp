#pragma once

// Turns a missing or ill-formed hook into one plain sentence from the compiler.

#include <string>
#include <type_traits>
#include <vector>

#include "wend/rules/concepts.hpp"

// clang-format off
#define WEND_DETAIL_EACH_HOOK(X) \
  X(start, HasStart, "State start() const") \
  X(starts, HasStarts, "std::vector<State> starts() const") \
  X(successors, HasSuccessors, "void successors(const State&, auto emit) const") \
  X(moves, HasMoves, "void moves(const State&, auto emit) const`, beside a type `Move") \
  X(apply, HasApply, "State apply(const State&, Move) const` or `void apply(State&, Move) const") \
  X(undo, HasUndo, "void undo(State&, Move) const") \
  X(undoes, HasUndoes, "bool undoes(Move later, Move earlier) const") \
  X(branches, HasBranches, "void branches(const State&, auto emit) const`, beside `moves") \
  X(normalize, HasNormalize, "State normalize(const State&) const") \
  X(canonical, HasCanonical, "State canonical(const State&) const") \
  X(is_goal, HasIsGoal, "bool is_goal(const State&) const") \
  X(cost, HasMoveCost, "Cost cost(const State&, Move) const`, beside `moves` and a type `Cost") \
  X(equal_costs, HasEqualCosts, "bool equal_costs() const") \
  X(decimals, HasDecimals, "int decimals() const") \
  X(heuristic, HasHeuristic, "Cost heuristic(const State&) const`, with a whole number unless there is a floating `Cost") \
  X(heuristic_change, HasHeuristicChange, "Cost heuristic_change(const State&, Move) const`, beside `heuristic` and `moves") \
  X(heuristics, HasHeuristics, "static auto heuristics()`, giving an array of `wend::Heuristic") \
  X(goals, HasGoals, "std::vector<State> goals() const") \
  X(predecessors, HasPredecessors, "void predecessors(const State&, auto emit) const") \
  X(unsolvable, HasUnsolvable, "std::optional<std::string> unsolvable() const") \
  X(formula, HasFormula, "Cost formula(const State&) const") \
  X(patterns, HasPatterns, "wend::Patterns patterns() const") \
  X(place, HasPlace, "int place(const State&, int piece) const") \
  X(forget, HasForget, "State forget(wend::Placement kept) const") \
  X(shift, HasShift, "wend::Shift shift(const State&, Move) const") \
  X(propagate, HasPropagate, "bool propagate(State&, auto forced) const`, beside `moves") \
  X(first_move_weight, HasFirstMoveWeight, "int first_move_weight(Move) const") \
  X(canonical_solution, HasCanonicalSolution, "std::vector<Move> canonical_solution(const std::vector<Move>&) const") \
  X(objective, HasObjective, "int objective(const State&) const`, or another kind of number") \
  X(bound, HasBound, "int bound(const State&) const`, or another kind of number") \
  X(maximizing, HasMaximizing, "bool maximizing(const State&) const") \
  X(outcome, HasOutcome, "Value outcome(const State&) const`, with a whole number") \
  X(reward, HasReward, "Value reward(const State&, Move) const`, with a whole number, beside `moves") \
  X(bounds, HasBounds, "wend::Bounds bounds(const State&) const") \
  X(priority, HasPriority, "int priority(const State&, Move) const") \
  X(evaluate, HasEvaluate, "Value evaluate(const State&) const`, with a whole number") \
  X(stage, HasStage, "int stage(const State&) const") \
  X(stages, HasStages, "int stages() const") \
  X(stage_states, HasStageStates, "void stage_states(int stage, auto emit) const") \
  X(variants, HasVariants, "int variants() const") \
  X(variant, HasVariant, "State variant(const State&, int) const") \
  X(fields, HasFields, "auto fields() const`, giving `wend::fields(...)") \
  X(encode, HasEncode, "std::uint64_t encode(const State&) const") \
  X(decode, HasDecode, "State decode(std::uint64_t) const") \
  X(print, HasPrint, "std::string print(const State&) const") \
  X(move_name, HasMoveName, "std::string move_name(const State&, Move) const`, beside a type `Move") \
  X(parse_move, HasParseMove, "std::optional<Move> parse_move(const State&, std::string_view) const") \
  X(board, HasBoard, "std::vector<std::string> board(const State&, const std::vector<Move>&) const") \
  X(answer, HasAnswer, "std::string answer(const State&) const") \
  X(move_mask, HasMoveMask, "template <class W> W move_mask(const std::array<W, N>&) const")
#define WEND_DETAIL_EACH_CLAIM(X) \
  X(reversible, IsReversible) X(tree, IsTree) X(acyclic, IsAcyclic) X(maximize, Maximizes)
// clang-format on

namespace wend::detail {

// A name that both bases of `Beside<P>` have is ambiguous, whatever its signature in P.
struct HookNames {
#define WEND_DETAIL_NAME(name, ...) int name;
  WEND_DETAIL_EACH_HOOK(WEND_DETAIL_NAME)
  WEND_DETAIL_EACH_CLAIM(WEND_DETAIL_NAME)
#undef WEND_DETAIL_NAME
};
struct NoNames {};
template <class P>
struct Beside : std::conditional_t<std::is_final_v<P>, NoNames, P>, HookNames {};

/// Whether `P` can be searched. Where it cannot, compiling this says why.
template <class P>
constexpr bool check_signatures() {
  constexpr bool typed = requires { typename P::State; };
  static_assert(typed, "wend: the puzzle needs a type `State`");
  if constexpr (typed) {
    static_assert(State<StateOf<P>>,
                  "wend: `State` must be made of numbers, strings, containers and plain structs of up to 16 members, "
                  "or have `std::string encode() const` and `static State decode(std::string_view)`");
    // A data member may share a hook's name.
#define WEND_DETAIL_CHECK(name, Has, signature)                                           \
  constexpr bool name##_is_right = Has<P> || requires { &Beside<P>::name; } || requires { \
    requires !std::is_function_v<decltype(P::name)>;                                      \
    requires !std::is_member_function_pointer_v<decltype(&P::name)>;                      \
  };                                                                                      \
  static_assert(name##_is_right, "wend: `" #name "` must be `" signature "`");
    WEND_DETAIL_EACH_HOOK(WEND_DETAIL_CHECK)
#undef WEND_DETAIL_CHECK
#define WEND_DETAIL_CHECK(name, Is)                                                           \
  static_assert(                                                                              \
      requires { &Beside<P>::name; } || requires { typename std::bool_constant<P::name>; } || \
          requires {                                                                          \
            requires !std::is_same_v<std::remove_cv_t<decltype(P::name)>, bool>;              \
            requires std::is_member_object_pointer_v<decltype(&P::name)>;                     \
          },                                                                                  \
      "wend: `" #name "` must be `static constexpr bool " #name " = true`");
    WEND_DETAIL_EACH_CLAIM(WEND_DETAIL_CHECK)
#undef WEND_DETAIL_CHECK
#define WEND_DETAIL_ALL(name, ...) name##_is_right&&
    if constexpr (WEND_DETAIL_EACH_HOOK(WEND_DETAIL_ALL) true) {
#undef WEND_DETAIL_ALL
      static_assert(HasStart<P> || HasStarts<P>, "wend: the puzzle needs `State start() const`");
      static_assert(HasSuccessors<P> || (HasMoves<P> && HasApply<P>),
                    "wend: the puzzle needs `void successors(const State&, auto emit) const`, or `moves` and `apply`");
      static_assert(Goal<P> || HasMaximizing<P>,
                    "wend: the puzzle needs `bool is_goal(const State&) const`, or if it is a game `maximizing`");
      static_assert(!HasMaximizing<P> || !HasStarts<P>, "wend: a game has one `start`, not `starts`");
      static_assert(HasEncode<P> == HasDecode<P>, "wend: `encode` and `decode` come together");
      static_assert(HasObjective<P> == HasBound<P> && (!HasObjective<P> || IsTree<P>),
                    "wend: `objective` and `bound` come together, beside `static constexpr bool tree = true`");
      static_assert(!HasPropagate<P> || TreeProblem<P>,
                    "wend: `propagate` needs `static constexpr bool tree = true` and no `Cost`");
      static_assert(
          !HasPatterns<P> || Patterned<P>,
          "wend: `patterns` needs `place`, `forget`, `moves`, `apply`, `goals` and `reversible`, and no `Cost`");
      static_assert(HasStages<P> == HasStageStates<P> && (!HasStages<P> || HasStage<P>),
                    "wend: `stage`, `stages` and `stage_states` come together");
      static_assert(HasVariants<P> == HasVariant<P> && (!HasVariant<P> || HasReward<P>),
                    "wend: `variants` and `variant` come together, beside `reward`");
      return Problem<P>;
    }
  }
  return false;
}

/// The names of the hooks and claims that `P` has.
template <class P>
std::vector<std::string> hooks_found() {
  std::vector<std::string> names;
#define WEND_DETAIL_ADD(name, Has, signature) \
  if constexpr (Has<P>) names.emplace_back(#name);
#define WEND_DETAIL_ADD_CLAIM(name, Is) WEND_DETAIL_ADD(name, Is, "")
  WEND_DETAIL_EACH_HOOK(WEND_DETAIL_ADD)
  WEND_DETAIL_EACH_CLAIM(WEND_DETAIL_ADD_CLAIM)
#undef WEND_DETAIL_ADD_CLAIM
#undef WEND_DETAIL_ADD
  return names;
}

}  // namespace wend::detail

#undef WEND_DETAIL_EACH_HOOK
#undef WEND_DETAIL_EACH_CLAIM
