#pragma once

// What a library call gives back, and tells as it goes, in the puzzle's own types.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "wend/search/search.hpp"
#include "wend/search/trace_step.hpp"
#include "wend/space/rules_instance.hpp"

namespace wend {

/// A line of moves from a start.
template <class P, class V = detail::SumOf<P>>
struct Solution {
  /// A 64-bit integer, or a `double` where costs or the objective are floating, and from `expectimax`.
  using Value = V;

  std::optional<Value> value;             ///< The cost, the game's value or the objective.
  std::vector<detail::MoveOf<P>> moves;   ///< The puzzle's `Move`, or words if it declares none.
  std::vector<typename P::State> states;  ///< The state from which each move is made, then the last.
};

/// What every search returns. At a limit it holds the best solution so far, if there is one.
template <class P, class V = detail::SumOf<P>>
struct Result : Solution<P, V> {
  Status status = Status::limit;
  Limit limit = Limit::none;
  bool optimal = false;
  std::optional<V> bound;                     ///< Proven: no solution is better.
  std::string count;                          ///< Of solutions or explored states, in full digits.
  std::vector<std::uint64_t> layers;          ///< How many states lie at each depth, from `explore`.
  std::string strategy, encoding, heuristic;  ///< What ran.
  Stats stats;
  std::vector<HeuristicTable> tables;             ///< Those that the heuristic read.
  std::map<std::string, std::uint64_t> counters;  ///< The strategy's own.

  bool solved() const { return status == Status::solved; }
};

namespace detail {

template <class V>
V typed(const Amount& amount) {
  return std::visit([](auto number) { return static_cast<V>(number); }, amount);
}

/// Only running shows that the rules have chance, which is too late to choose the type of a result.
template <class P, class V>
void require_room_for_values(const char* advice) {
  if (std::is_integral_v<V> && emits<P, Emitted::chance>)
    throw NotApplicable(std::string("with moves of chance a value is floating, and this call gives whole ones; ") +
                        advice);
}

template <class P, class O, class V>
void play_out(const RulesInstance<P, O>& instance, const Line& line, Solution<P, V>& solution) {
  const StateOf<P> start = instance.start_states()[line.start];
  solution.states.push_back(start);
  follow(instance.problem(), start, line,
         [&](const StateOf<P>& from, const MoveOf<P>& move, const StateOf<P>& to, const auto& /*siblings*/) {
           solution.moves.push_back(move);
           if (emits<P, Emitted::splits>) solution.states.back() = from;
           if (!line.is_policy) solution.states.push_back(to);
         });
}

template <class P, class O, class V = SumOf<P>>
Result<P, V> to_result(const RulesInstance<P, O>& instance, Outcome outcome, std::type_identity<V> /*values*/ = {}) {
  Result<P, V> result;
  if (outcome.value) result.value = typed<V>(*outcome.value);
  if (outcome.bound) result.bound = typed<V>(*outcome.bound);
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
  result.tables = std::move(outcome.tables);
  for (const Counter& counter : outcome.counters) result.counters[counter.name] = counter.count;
  return result;
}

/// Calls `visit`, which returns nothing or whether to go on.
template <class F, class T>
bool goes_on(F& visit, const T& value) {
  if constexpr (std::is_void_v<decltype(visit(value))>) {
    visit(value);
    return true;
  } else {
    return visit(value);
  }
}

template <class P, class O, class F>
struct SolutionListener final : Listener {
  explicit SolutionListener(F& given) : visit(given) {}

  void improvement(const Outcome& so_far) override {
    if (!goes_on(visit, to_result(*instance, so_far))) throw LimitReached{Limit::observer};
  }
  bool solution(const Line& line, const Amount& value) override {
    Result<P> found;
    found.value = typed<SumOf<P>>(value);
    play_out(*instance, line, found);
    return goes_on(visit, found);
  }

  F& visit;
  const RulesInstance<P, O>* instance = nullptr;
};

template <class P, class F>
struct EventListener final : Listener {
  explicit EventListener(F& given) : visit(given) {}

  bool step(const TraceStep& step) override {
    const auto state_of = [](const Position* position) {
      return position != nullptr ? static_cast<const StateOf<P>*>(position->address()) : nullptr;
    };
    const TraceEvent<P> event{step, as_numbers(step.figures), state_of(step.state), state_of(step.parent)};
    return goes_on(visit, event);
  }

  F& visit;
};

template <class P, class F>
struct StateListener final : Listener {
  explicit StateListener(F& given) : visit(given) {}

  void state(const SpaceSpec& spec, KeyView key, const std::optional<Amount>& /*total*/) override {
    StateOf<P> decoded = instance->start_states().front();
    if (!codec) codec = make_codec(instance->problem(), spec.encoding, decoded);
    codec->decode({key.data(), 1}, &decoded);
    visit(std::as_const(decoded));
  }

  F& visit;
  const RulesInstance<P>* instance = nullptr;
  Owned<Codec<StateOf<P>>> codec;
};

template <class Distance>
struct DistanceListener final : Listener {
  void distance(const Amount& now) override {
    latest = std::visit([](auto number) { return static_cast<Distance>(number); }, now);
  }

  Distance latest = 0;
};

}  // namespace detail
}  // namespace wend
