#pragma once

// A tree whose rules run in vector lanes. Its state and moves are words, so it takes none of the layers.

#include <bit>
#include <string>
#include <vector>
#include <wend/lanes.hpp>

#include "world.hpp"

namespace family {

/// A state is a node, and a move the bit of an edge's place among the node's. Lanes cannot index a table, so each hook
/// goes through the whole world and masks out what is not its node's.
struct InLanes : wend::Lanes<1> {
  const World* world = nullptr;

  std::vector<State> starts() const {
    std::vector<State> states;
    for (const int id : world->starts) states.push_back({word(id)});
    return states;
  }

  template <class W>
  W move_mask(const std::array<W, 1>& state) const {
    W mask(0U);
    for (int id = 0; id < world->size(); ++id)
      mask = mask | if_equal(state[0], word(id), W(word((std::uint64_t{1} << world->node(id).out.size()) - 1)));
    return mask;
  }

  template <class W>
  std::array<W, 1> apply(const std::array<W, 1>& state, W move) const {
    W next(0U);
    for (int id = 0; id < world->size(); ++id)
      for (std::uint32_t place = 0; const int out : world->node(id).out)
        next = next | if_equal(state[0], word(id), if_equal(move, 1U << place++, W(word(world->edge(out).to))));
    return {next};
  }

  template <class W>
  auto is_goal(const std::array<W, 1>& state) const {
    W found(0U);
    for (int id = 0; id < world->size(); ++id)
      if (world->node(id).is_goal) found = found | if_equal(state[0], word(id), W(1U));
    return found == W(1U);
  }

  std::string move_name(const State& state, Move move) const {
    const std::vector<int>& out = world->node(static_cast<int>(state[0])).out;
    return std::to_string(out.at(static_cast<std::size_t>(std::countr_zero(move))));
  }

 private:
  static std::uint32_t word(std::integral auto number) { return static_cast<std::uint32_t>(number); }

  /// `value` in the lanes where `a` is `b`, and 0 in the others.
  template <class W>
  static W if_equal(W a, std::uint32_t b, W value) {
    const W difference = a ^ W(b);
    return value & (((difference | (W(0U) - difference)) >> 31) - W(1U));
  }
};

}  // namespace family
