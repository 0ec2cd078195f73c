#pragma once

// The hooks of a tree, and those that it shares with totals.

#include <string>
#include <vector>

#include "layer.hpp"

namespace family {

template <class B>
struct With<hook::tree, B> : B {
  static constexpr bool tree = true;
};

template <class B>
struct With<hook::propagate, B> : B {
  bool propagate(State& state, auto forced) const {
    for (Move move = 0; (move = B::world->node(state).forced) >= 0; state = B::world->after(state, move)) forced(move);
    return !B::world->node(state).is_given_up;
  }
};

template <class B>
struct With<hook::first_move_weight, B> : B {
  /// Of two twins from one node, the first counts for both.
  int first_move_weight(Move move) const {
    const Edge& edge = B::world->edge(move);
    if (edge.twin == move || B::world->edge(edge.twin).from != edge.from) return 1;
    return move < edge.twin ? 2 : 0;
  }
};

template <class B>
struct With<hook::canonical_solution, B> : B {
  std::vector<Move> canonical_solution(const std::vector<Move>& line) const {
    std::vector<Move> image = line;
    for (Move& move : image) move = B::world->edge(move).twin;
    return std::min(line, image);
  }
  std::vector<std::string> board(const State& /*state*/, const std::vector<Move>& line) const {
    return {std::string(line.size(), '#')};
  }
  std::string answer(const State& state) const { return std::to_string(state.node); }
};

template <class B>
struct With<hook::objective, B> : B {
  auto objective(const State& state) const { return static_cast<typename B::Amount>(B::world->node(state).worth); }
};

template <class B>
struct With<hook::bound, B> : B {
  auto bound(const State& state) const {
    const Node& node = B::world->node(state);
    return static_cast<typename B::Sum>(B::has(hook::maximize) ? node.high : node.low);
  }
};

template <class B>
struct With<hook::maximize, B> : B {
  static constexpr bool maximize = true;
};

}  // namespace family
