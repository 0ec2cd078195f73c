#pragma once

// Every strategy as a library call. All have one form:
//
//   Result<P> strategy<Encoding>(problem, options, observer)
//
// in which all but the problem may be left out. A search that `options` ends early gives `Status::limit`, never
// `Status::unsolvable`. A choice that does not apply to the instance throws `NotApplicable`, with the reason.

#include <utility>
#include <vector>

#include "wend/problem.hpp"
#include "wend/rules/lambda_problem.hpp"
#include "wend/run/inlined_strategy.hpp"
#include "wend/solve/result.hpp"
#include "wend/solve/solve.hpp"
#include "wend/strategy/kernels.hpp"

namespace wend {

/// The encoding policies. `Fastest` leaves the choice to `Options::encoding`, or failing that to wend.
namespace encoding {
struct Fastest {};
struct Text {
  static constexpr auto name = "text";
};
struct Bytes {
  static constexpr auto name = "bytes";
};
struct Packed {
  static constexpr auto name = "packed";
};
struct Ranked {
  static constexpr auto name = "ranked";
};
}  // namespace encoding

namespace detail {

/// `V` is the type of the result's values, if it is not the puzzle's own.
template <class E, class Wanted, class V = void, class P, class O>
auto call(const P& problem, Job job, const char* strategy, const Options& options, O& observer, auto... prepare) {
  if constexpr (EventObserver<O, P>) {
    Silent silent;
    EventListener<P, O> listener(observer);
    const auto listen = [&](const auto& instance, Request& request) {
      (prepare(instance, request), ...);
      request.listener = &listener;
      request.extra = Extra::trace;
    };
    return call<E, Wanted, V>(problem, job, strategy, options, silent, listen);
  } else if constexpr (check_signatures<P>()) {
    static_assert(Observer<O, P>,
                  "wend: an observer is called with a state or a `wend::TraceEvent`, and returns nothing or a bool");
    static_assert(HasFields<P> || !(std::is_same_v<E, encoding::Packed> || std::is_same_v<E, encoding::Ranked>),
                  "wend: the packed and ranked encodings need `fields`");
    using Value = std::conditional_t<std::is_void_v<V>, SumOf<P>, V>;
    RulesInstance<P, O> instance(problem, observer);
    add_parts(Wanted(), instance);
    Request request{.job = job, .options = options};
    if (strategy != nullptr) request.options.strategy = strategy;
    if constexpr (!std::is_same_v<E, encoding::Fastest>) request.options.encoding = E::name;
    (prepare(instance, request), ...);
    const std::string& named = request.options.strategy;
    if (job == Job::solve && strategy == nullptr && (named.empty() || named == "expectimax"))
      require_room_for_values<P, Value>("call wend::expectimax");
    return to_result(instance, run(instance, request), std::type_identity<Value>());
  }
}

/// What counting and listing may need.
using AllSolutionsKernels = Parts<BacktrackKernel, FlatFoldKernel, HashedFoldKernel, RankSweepKernel>;

}  // namespace detail

#define WEND_DETAIL_SEARCH(function, job, strategy, ...)                          \
  template <class E = encoding::Fastest, class P, class O = Silent>               \
  auto function(const P& problem, const Options& options = {}, O observer = {}) { \
    using namespace detail;                                                       \
    return call<E, __VA_ARGS__>(problem, Job::job, strategy, options, observer);  \
  }

/// An optimal solution or a game's value and best play, by `Options::strategy` or else the fastest exact one.
WEND_DETAIL_SEARCH(solve, solve, nullptr, AllKernels)
/// The number of solutions; of a path puzzle, of optimal paths.
WEND_DETAIL_SEARCH(count, count, nullptr, AllSolutionsKernels)
/// How many states lie at each depth from the start, ignoring goals.
WEND_DETAIL_SEARCH(explore, explore, nullptr, Parts<RankSpaceKernel>)

/// A path with the fewest moves. Needs moves of equal cost; stores each state that it reaches.
WEND_DETAIL_SEARCH(bfs, solve, "bfs", Parts<RankSpaceKernel>)
/// A cheapest path. Stores each state that it reaches.
WEND_DETAIL_SEARCH(dijkstra, solve, "dijkstra", Parts<GeneratorKernel>)
/// A cheapest path, given a heuristic that never overestimates. It need not be consistent.
WEND_DETAIL_SEARCH(astar, solve, "astar", Parts<GeneratorKernel>)
/// As `astar`, storing only the current path.
WEND_DETAIL_SEARCH(idastar, solve, "idastar", Parts<IdaStarKernel>)
/// A cheapest path, searched for from both ends.
WEND_DETAIL_SEARCH(bidirectional, solve, "bidirectional", Parts<>)
/// Better and better paths until one is proven cheapest; at a limit the best so far, with a proven bound.
WEND_DETAIL_SEARCH(anytime, solve, "anytime", Parts<>)
/// Wider and wider beams until the least or greatest total is proven; at a limit the best so far, with a bound.
WEND_DETAIL_SEARCH(anytime_beam, solve, "anytime-beam", Parts<>)
/// The least or greatest total where no state repeats, working out each once. Costs may have either sign.
WEND_DETAIL_SEARCH(dp, solve, "dp", Parts<FlatFoldKernel, HashedFoldKernel, RankSweepKernel>)
/// The first solution of a tree, storing nothing.
WEND_DETAIL_SEARCH(backtrack, solve, "backtrack", Parts<BacktrackKernel>)
/// The solution of a tree with the best objective; at a limit the best so far.
WEND_DETAIL_SEARCH(branch_and_bound, solve, "branch-and-bound", Parts<BacktrackKernel>)
/// A game's value, working out each position once. No position may repeat.
WEND_DETAIL_SEARCH(minimax, solve, "minimax", Parts<FlatFoldKernel, HashedFoldKernel, SweepKernel>)
/// As `minimax`, remembering nothing.
WEND_DETAIL_SEARCH(minimax_plain, solve, "minimax-plain", Parts<>)
/// As `minimax`, skipping what cannot matter.
WEND_DETAIL_SEARCH(alphabeta, solve, "alphabeta", Parts<AlphaBetaKernel>)
/// The value of a game whose positions may repeat. Stores every position and move.
WEND_DETAIL_SEARCH(retrograde, solve, "retrograde", Parts<>)
/// The best expected total where moves have chance, as a `double`, and the first move of a best policy.
WEND_DETAIL_SEARCH(expectimax, solve, "expectimax", Parts<ChanceSweepKernel>, double)

#undef WEND_DETAIL_SEARCH

/// Solves by a strategy of your own, compiled with the rules; see <wend/strategy.hpp>.
template <class E = encoding::Fastest, class P, detail::StrategyValue T, class O = Silent>
auto solve(const P& problem, T strategy, const Options& options = {}, O observer = {}) {
  const auto name_it = [&](const auto& /*instance*/, detail::Request& request) {
    detail::use_strategy<P, std::conditional_t<EventObserver<O, P>, Silent, O>>(strategy, request.options);
  };
  return detail::call<E, detail::Parts<>>(problem, Job::solve, nullptr, options, observer, name_it);
}

/// Calls `visit(const Solution<P>&)` with each solution as it is found; of a path puzzle, with each optimal path.
/// With the strategy `anytime` or `branch-and-bound`, with each improvement, as a `Result<P>` that has the bound.
/// `visit` may return `false` to stop.
template <class E = encoding::Fastest, class P, class F, class O = Silent>
auto for_each_solution(const P& problem, F visit, const Options& options = {}, O observer = {}) {
  static_assert(!EventObserver<O, P>, "wend: for_each_solution takes an observer of states, not of events");
  const bool improves = detail::improves(options);
  detail::SolutionListener<P, O, F> listener(visit);
  const auto listen = [&](const auto& instance, detail::Request& request) {
    listener.instance = &instance;
    request.listener = &listener;
  };
  return detail::call<E, detail::AllSolutionsKernels>(problem, improves ? Job::solve : Job::list, nullptr, options,
                                                      observer, listen);
}

/// Calls `visit(state)` once for each state that lies on some optimal path, in no set order and without listing the
/// paths. A state on a cycle of cost 0 counts if the cycle touches such a path.
template <class E = encoding::Fastest, class P, class F>
auto for_each_optimal_state(const P& problem, F visit, const Options& options = {}) {
  static_assert(PathProblem<P> && !TreeProblem<P>, "wend: optimal states are those of a path puzzle with no `tree`");
  Silent observer;
  detail::StateListener<P, F> listener(visit);
  const auto listen = [&](const auto& instance, detail::Request& request) {
    listener.instance = &instance;
    request.listener = &listener;
    request.extra = detail::Extra::optimal_states;
  };
  return detail::call<E, detail::AllSolutionsKernels>(problem, Job::list, nullptr, options, observer, listen);
}

/// As `explore`, and calls `visit(state, distance)` for every state that can be reached, the nearest first. Where
/// moves have costs the distance is the least cost, and `layers` has the states at each cost that occurs.
template <class E = encoding::Fastest, class P, class F>
auto distances(const P& problem, F visit, const Options& options = {}) {
  constexpr bool by_cost = !Game<P> && detail::HasCost<P>;
  detail::DistanceListener<std::conditional_t<by_cost, detail::SumOf<P>, std::size_t>> listener;
  auto observer = [&](const typename P::State& state) { visit(state, listener.latest); };
  const auto listen = [&](const auto& /*instance*/, detail::Request& request) {
    request.listener = &listener;
    request.extra = detail::Extra::distances;
    if constexpr (by_cost) request.strategy = &detail::explore_by_cost;
  };
  return detail::call<E, detail::Parts<>>(problem, Job::explore, nullptr, options, observer, listen);
}

}  // namespace wend
