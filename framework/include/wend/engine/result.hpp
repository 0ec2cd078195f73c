#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "wend/engine/rules_instance.hpp"

namespace wend {

/// A line of moves from a start.
template <class P>
struct Solution {
  /// A 64-bit integer, or a `double` where costs or the objective are floating.
  using Value = detail::SumOf<P>;

  std::optional<Value> value;             ///< The cost, the game's value or the objective.
  std::vector<detail::MoveOf<P>> moves;   ///< The puzzle's `Move`, or words if it declares none.
  std::vector<typename P::State> states;  ///< The start, then the state after each move.
};

/// What every search returns. At a limit it holds the best solution so far, if there is one.
template <class P>
struct Result : Solution<P> {
  Status status = Status::limit;
  Limit limit = Limit::none;
  bool optimal = false;
  std::optional<typename Solution<P>::Value> bound;  ///< Proven: no solution is better.
  std::string count;                                 ///< Of solutions or explored states, in full digits.
  std::vector<std::uint64_t> layers;                 ///< How many states lie at each depth, from `explore`.
  std::string strategy, encoding, heuristic;         ///< What ran.
  Stats stats;

  bool solved() const { return status == Status::solved; }
};

namespace detail {

template <class P>
auto typed(const Amount& amount) {
  return std::visit([](auto number) { return static_cast<typename Solution<P>::Value>(number); }, amount);
}

template <class P, class O>
void play_out(const RulesInstance<P, O>& instance, const Line& line, Solution<P>& solution) {
  const StateOf<P> start = instance.start_states()[line.start];
  solution.states.push_back(start);
  follow(instance.problem(), start, line, [&](const StateOf<P>& /*from*/, const MoveOf<P>& move, const StateOf<P>& to) {
    solution.moves.push_back(move);
    solution.states.push_back(to);
  });
}

template <class P, class O>
Result<P> to_result(const RulesInstance<P, O>& instance, Outcome outcome) {
  Result<P> result;
  if (outcome.value) result.value = typed<P>(*outcome.value);
  if (outcome.bound) result.bound = typed<P>(*outcome.bound);
  if (outcome.line) play_out(instance, *outcome.line, result);
  result.status = outcome.status;
  result.limit = outcome.limit;
  result.optimal = outcome.optimal;
  result.count = std::move(outcome.count);
  result.layers = std::move(outcome.layers);
  result.strategy = std::move(outcome.strategy);
  result.encoding = std::move(outcome.encoding);
  result.heuristic = std::move(outcome.heuristic);
  result.stats = outcome.stats;
  return result;
}

}  // namespace detail
}  // namespace wend
