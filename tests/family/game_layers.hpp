#pragma once

// The hooks of a game.

#include "layer.hpp"

namespace family {

template <class B>
struct With<hook::game, B> : B {
  using Value = typename B::Amount;
  bool maximizing(const State& state) const { return B::world->node(state).maximizing; }
};

template <class B>
struct With<hook::outcome, B> : B {
  auto outcome(const State& state) const { return static_cast<typename B::Amount>(B::world->node(state).worth); }
};

template <class B>
struct MoveReward : B {
  auto reward(const State& state, Move move) const {
    return static_cast<typename B::Amount>(B::world->edge(state, move).weight);
  }
};

template <class B>
struct With<hook::reward, B> : std::conditional_t<B::has(hook::moves), MoveReward<B>, B> {};

template <class B>
struct With<hook::bounds, B> : B {
  wend::Bounds bounds(const State& state) const {
    const Node& node = B::world->node(state);
    return {static_cast<std::int64_t>(node.low), static_cast<std::int64_t>(node.high)};
  }
};

template <class B>
struct With<hook::priority, B> : B {
  int priority(const State& state, Move move) const { return B::world->edge(state, move).priority; }
};

template <class B>
struct With<hook::evaluate, B> : B {
  auto evaluate(const State& state) const { return static_cast<typename B::Amount>(B::world->node(state).guess); }
};

template <class B>
struct With<hook::stage, B> : B {
  int stage(const State& state) const { return B::world->node(state).stage; }
};

template <class B>
struct With<hook::stages, B> : B {
  int stages() const { return B::world->stages; }
  void stage_states(int wanted, auto emit) const {
    const World& all = *B::world;
    // Any one of a family stands for it.
    for (int family = 0; family < all.size() / all.variants; ++family)
      if (const int id = family * all.variants + family % all.variants; all.node(id).stage == wanted)
        emit(all.state(id));
  }
};

template <class B>
struct With<hook::variants, B> : B {
  int variants() const { return B::world->variants; }
  State variant(State state, int number) const {
    state.variant = number;
    return state;
  }
};

}  // namespace family
