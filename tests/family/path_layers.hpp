#pragma once

// The hooks of a puzzle that has goals.

#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include "layer.hpp"

namespace family {

/// The least total of these moves from a start to a goal.
inline Number total_of_solution(const World& world, std::string_view text) {
  std::optional<Number> least;
  for (int at : world.starts) {
    Number total = 0;
    std::istringstream words{std::string(text)};
    for (Move move = 0; at >= 0 && words >> move;) {
      const int edge = world.find_edge(at, move);
      total += edge < 0 ? 0 : world.edge(edge).weight;
      at = edge < 0 ? -1 : world.edge(edge).to;
    }
    if (at >= 0 && world.node(at).is_goal && (!least || total < *least)) least = total;
  }
  if (!least) throw wend::Error("these moves are no solution");
  return *least;
}

template <class B>
struct GoalTest : B {
  bool is_goal(const State& state) const { return B::world->node(state).is_goal; }
};

template <class B>
struct Without<hook::stop_anywhere, B> : std::conditional_t<B::has(hook::game), B, GoalTest<B>> {};

template <class B>
struct With<hook::stop_anywhere, B> : B {
  static constexpr bool stop_anywhere = true;
};

template <class B>
struct With<hook::starts, B> : B {
  std::vector<State> starts() const {
    std::vector<State> states;
    for (const int id : B::world->starts) states.push_back(B::world->state(id));
    return states;
  }
};

template <class B>
struct MoveCost : B {
  auto cost(const State& state, Move move) const {
    return static_cast<typename B::Amount>(B::world->edge(state, move).weight);
  }
};

template <class B>
struct With<hook::cost, B> : std::conditional_t<B::has(hook::moves), MoveCost<B>, B> {
  using Cost = typename B::Amount;
};

template <class B>
struct With<hook::equal_costs, B> : B {
  bool equal_costs() const { return B::world->has_equal_costs; }
};

template <class B>
struct With<hook::decimals, B> : B {
  int decimals() const { return 2; }
};

template <class B>
struct With<hook::heuristic, B> : B {
  auto heuristic(const State& state) const { return B::as_estimate(B::world->node(state).estimates[0]); }
};

template <class B>
struct With<hook::heuristic_change, B> : B {
  /// In a type that holds any difference of two estimates.
  auto heuristic_change(const State& state, Move move) const {
    using Change = std::conditional_t<B::has(hook::real), typename B::Estimate, std::int64_t>;
    const auto estimate = [&](const State& at) { return static_cast<Number>(B::heuristic(at)); };
    const Number change = estimate(B::world->after(state, move)) - estimate(state);
    const auto most = static_cast<Number>(wend::dead_end<Change>);
    return static_cast<Change>(std::clamp(change, -most, most));
  }
};

template <class B>
struct With<hook::heuristics, B> : B {
  using Estimate = typename B::Estimate;
  Estimate second(const State& state) const { return B::as_estimate(B::world->node(state).estimates[1]); }
  Estimate guess(const State& state) const { return B::as_estimate(B::world->node(state).guess); }
  static auto heuristics() {
    return std::array{wend::Heuristic{"guess", &With::guess, wend::as_guess}, wend::Heuristic{"second", &With::second}};
  }
  double heuristic_effort(std::string_view name) const { return name == "guess" ? 1 : B::world->size() % 3 * 10; }
};

template <class B>
struct With<hook::unsolvable, B> : B {
  std::optional<std::string> unsolvable() const {
    return B::world->admits_unsolvable ? std::optional<std::string>("brute force finds no way") : std::nullopt;
  }
};

template <class B>
struct With<hook::formula, B> : B {
  auto formula(const State& state) const { return B::as_estimate(B::world->node(state).value); }
};

template <class B>
struct With<hook::goals, B> : B {
  std::vector<State> goals() const {
    std::vector<State> states;
    for (int id = 0; id < B::world->size(); ++id)
      if (B::world->node(id).is_goal) states.push_back(B::world->state(id, B::has(hook::normalize) ? 1 : 0));
    return states;
  }
};

template <class B>
struct With<hook::heuristic_between, B> : B {
  /// By the triangle inequality, with holes that make it inconsistent.
  auto heuristic_between(const State& from, const State& to) const {
    const Number gain = B::world->node(from).value - B::world->node(to).value;
    const bool is_hole = (from.node + to.node) % 3 == 0;
    return B::as_estimate(is_hole || !std::isfinite(gain) ? 0 : std::clamp<Number>(gain, 0, B::world->most - 1));
  }
};

template <class B>
struct With<hook::predecessors, B> : B {
  void predecessors(const State& state, auto emit) const {
    for (const int id : B::world->node(state).in) {
      if constexpr (B::has(hook::cost))
        emit(B::world->before(state, B::world->edge(id).label),
             static_cast<typename B::Amount>(B::world->edge(id).weight));
      else
        emit(B::world->before(state, B::world->edge(id).label));
    }
  }
};

template <class B>
struct With<hook::dominance, B> : B {
  auto dominance() const { return wend::less_is_better(&State::variant); }
};

template <class B>
struct With<hook::undoes, B> : B {
  bool undoes(Move later, Move earlier) const { return B::world->undoes(later, earlier); }
  int priority(const State& state, Move move) const { return B::world->edge(state, move).priority; }
  auto verify_solution(std::string_view text) const {
    return static_cast<typename B::Sum>(total_of_solution(*B::world, text));
  }
};

template <class B>
struct With<hook::moves_commute, B> : B {
  bool moves_commute(Move a, Move b) const { return B::world->commute(a, b); }
};

template <class B>
struct With<hook::fieldwise, B> : B {
  /// Junk changes the order of the moves.
  bool fieldwise() const { return B::world->is_product && !B::has(hook::normalize); }
};

template <class B>
struct With<hook::reversible, B> : B {
  static constexpr bool reversible = true;
};

}  // namespace family
