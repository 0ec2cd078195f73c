#pragma once

// The hooks whose heuristics are tables.

#include <string>
#include <vector>
#include <wend/smaller_puzzles.hpp>

#include "layer.hpp"

namespace family {

template <class B>
struct With<hook::patterns, B> : B {
  int place(const State& state, int piece) const {
    return B::world->node(state).places.at(static_cast<std::size_t>(piece));
  }
  State with_only(wend::Placement kept) const {
    int id = 0;
    for (const wend::PieceAt& at : kept)
      id += (at.place + 1) * static_cast<int>(std::pow(B::world->patterns.places + 1, at.piece));
    return B::world->state(id);
  }
};

template <class B>
struct With<hook::shift, B> : B {
  wend::Shift shift(const State& state, Move move) const { return B::world->edge(state, move).shift; }
};

template <class Sum>
struct Smaller {
  using State = int;
  using Cost = Sum;
  const Abstraction* image;

  const std::vector<int>& goals() const { return image->goals; }
  void predecessors(int state, auto emit) const {
    for (const Abstraction::Arc& arc : image->arcs)
      if (arc.to == state) emit(arc.from, static_cast<Cost>(arc.weight));
  }
  void successors(int state, auto emit) const {
    for (const Abstraction::Arc& arc : image->arcs)
      if (arc.from == state) emit(arc.to, arc.to, static_cast<Cost>(arc.weight));
  }
  auto fields() const { return wend::fields(wend::field(0, image->size - 1)); }
};

template <class Sum>
void add_smaller_puzzles(const World& world, wend::SmallerPuzzles<State>& tables) {
  const auto look_up = [&](const Abstraction& image) {
    return tables.add(Smaller<Sum>{&image}, {.horizon = image.horizon}).at([&world, &image](const State& state) {
      return image.images[static_cast<std::size_t>(world.id_of(state))];
    });
  };
  if (world.splits_costs)
    tables.estimate(look_up(world.abstractions[0]) + look_up(world.abstractions[1]));
  else
    for (const Abstraction& image : world.abstractions) tables.estimate(look_up(image));
  if (world.has(hook::canonical))
    tables.symmetry([&world](const State& state) { return world.state(world.node(state).twin); });
}

/// It is the layer above `shift`, on which it depends whether the projections are summed.
template <class B>
struct Tables : B {
  void smaller_puzzles(wend::SmallerPuzzles<State>& tables) const {
    if constexpr (B::has(hook::patterns))
      tables.add_projections(*this, B::world->patterns, [this](wend::Placement kept) { return B::with_only(kept); });
    if constexpr (B::has(hook::smaller_puzzles)) add_smaller_puzzles<typename B::Sum>(*B::world, tables);
  }
};
template <class B>
struct With<hook::smaller_puzzles, B> : Tables<B> {};
template <class B>
struct Without<hook::smaller_puzzles, B> : std::conditional_t<B::has(hook::patterns), Tables<B>, B> {};

template <class B>
struct With<hook::shared_rules, B> : B {
  std::string shared_rules() const { return B::world->patterns.name; }
};

}  // namespace family
