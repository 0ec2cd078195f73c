#pragma once

// Turns a missing or ill-formed hook into one plain sentence from the compiler.

#include <string>
#include <type_traits>
#include <vector>

#include "wend/rules/weights.hpp"

namespace wend::detail {

// A name that both bases of `Beside<P>` have is ambiguous, whatever its signature in P.
struct HookNames {
#define WEND_DETAIL_HOOK(name, ...) int name;
#define WEND_DETAIL_CLAIM(name, ...) int name;
#include "wend/rules/hook_table.def"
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
#define WEND_DETAIL_HOOK(name, Has, signature, ...)                                       \
  constexpr bool name##_is_right = Has<P> || requires { &Beside<P>::name; } || requires { \
    requires !std::is_function_v<decltype(P::name)>;                                      \
    requires !std::is_member_function_pointer_v<decltype(&P::name)>;                      \
  };                                                                                      \
  static_assert(name##_is_right, "wend: `" #name "` must be `" signature "`");
#define WEND_DETAIL_CLAIM(name, Is)                                                           \
  static_assert(                                                                              \
      requires { &Beside<P>::name; } || requires { typename std::bool_constant<P::name>; } || \
          requires {                                                                          \
            requires !std::is_same_v<std::remove_cv_t<decltype(P::name)>, bool>;              \
            requires std::is_member_object_pointer_v<decltype(&P::name)>;                     \
          },                                                                                  \
      "wend: `" #name "` must be `static constexpr bool " #name " = true`");
#include "wend/rules/hook_table.def"
#define WEND_DETAIL_HOOK(name, ...) name##_is_right&&
    constexpr bool all_are_right =
#include "wend/rules/hook_table.def"
        true;
    if constexpr (all_are_right) {
      static_assert(HasStart<P> || HasStarts<P>, "wend: the puzzle needs `State start() const`");
      static_assert(HasSuccessors<P> || (HasMoves<P> && HasApply<P>),
                    "wend: the puzzle needs `void successors(const State&, auto emit) const`, or `moves` and `apply`");
      static_assert(Goal<P> || HasMaximizing<P>,
                    "wend: the puzzle needs `bool is_goal(const State&) const`, or if it is a game `maximizing`");
      static_assert(!HasMaximizing<P> || !HasStarts<P>, "wend: a game has one `start`, not `starts`");
      static_assert(!HasMaximizing<P> || !HasDominance<P>, "wend: `dominance` is for one player, not for a game");
      static_assert(HasEncode<P> == HasDecode<P>, "wend: `encode` and `decode` come together");
      static_assert(!HasBound<P> || PassesGoals<P>, "wend: `bound` needs `objective`, `maximize` or `stop_anywhere`");
      static_assert(!HasMaximizing<P> || !HasObjective<P>, "wend: a game has an `outcome`, not an `objective`");
      static_assert(!StopsAnywhere<P> || (!HasIsGoal<P> && !HasMaximizing<P>),
                    "wend: `stop_anywhere` makes every state a goal, so it goes with no `is_goal` or `maximizing`");
      static_assert(!StopsAnywhere<P> || !TreeProblem<P> || HasObjective<P>,
                    "wend: `stop_anywhere` beside `tree` needs an `objective`");
      static_assert(!HasPropagate<P> || TreeProblem<P>,
                    "wend: `propagate` needs `static constexpr bool tree = true` and no `Cost`");
      static_assert(
          !requires(const P& p) { requires Gives<decltype(p.patterns()), Patterns>; },
          "wend: `patterns` is no hook; make it `void smaller_puzzles(wend::SmallerPuzzles<State>& all) "
          "const`, and for `return p;` write "
          "`all.add_projections(*this, p, [this](auto kept) { return forget(kept); });`");
      static_assert(HasStages<P> == HasStageStates<P> && (!HasStages<P> || HasStage<P>),
                    "wend: `stage`, `stages` and `stage_states` come together");
      static_assert(HasVariants<P> == HasVariant<P> && (!HasVariant<P> || HasReward<P>),
                    "wend: `variants` and `variant` come together, beside `reward`");
      return Problem<P>;
    }
  }
  return false;
}

template <class P>
constexpr HookSet hooks_of() {
  HookSet hooks = 0;
#define WEND_DETAIL_HOOK(name, Has, ...) \
  if (Has<P>) hooks |= only(Hook::name);
#define WEND_DETAIL_CLAIM(name, Is) WEND_DETAIL_HOOK(name, Is, "")
#include "wend/rules/hook_table.def"
  return hooks;
}

}  // namespace wend::detail
