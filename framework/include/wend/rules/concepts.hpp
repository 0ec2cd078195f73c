#pragma once

#include "wend/rules/hooks.hpp"
#include "wend/rules/state.hpp"

namespace wend {
namespace detail {

// What a strategy is given meets the concepts of the puzzle behind it, so that they can say what the strategy needs.
template <class R>
concept GameRun = requires { requires R::is_wend_run && R::is_game; };
template <class R>
concept PathRun = requires { requires R::is_wend_run && !R::is_game; };
template <class R>
concept InformedRun = requires { requires R::is_wend_run && R::is_informed; };

}  // namespace detail

/// Says where a search starts and what follows each state.
template <class P>
concept MoveGenerator = (detail::HasStart<P> || detail::HasStarts<P>) &&
                        (detail::HasSuccessors<P> || (detail::HasMoves<P> && detail::HasApply<P>));

/// Says which states end a search.
template <class P>
concept Goal = detail::HasIsGoal<P> || detail::StopsAnywhere<P>;

/// Two players, one raising the value and one lowering it.
template <class P>
concept Game = detail::GameRun<P> || (State<typename P::State> && MoveGenerator<P> && detail::HasMaximizing<P>);

/// Asks for a cheapest way from a start to a goal.
template <class P>
concept PathProblem = detail::PathRun<P> || (State<typename P::State> && MoveGenerator<P> && Goal<P> && !Game<P>);

/// Reaches no state twice, so that a search need store nothing. Any solution is as good as another.
template <class P>
concept TreeProblem = PathProblem<P> && detail::IsTree<P> && !detail::HasCost<P>;

template <class P>
concept Problem = PathProblem<P> || Game<P>;

/// Has a dense encoding, by its fields or of its own, for each instance whose index fits 63 bits.
template <class P>
concept Ranked = Problem<P> && (detail::HasFields<P> || detail::HasDenseEncoding<P>);

/// Has a heuristic that is made of tables.
template <class P>
concept Tabled = PathProblem<P> && detail::HasSmallerPuzzles<P>;

/// Has at least one heuristic.
template <class P>
concept Informed =
    detail::InformedRun<P> || (PathProblem<P> && (detail::HasHeuristic<P> || detail::HasHeuristics<P> || Tabled<P>));

/// A game that minimax can sweep from the last stage to the first.
template <class P>
concept Staged = Game<P> && Ranked<P> && detail::HasStage<P> && detail::HasStages<P> && detail::HasStageStates<P>;

}  // namespace wend
