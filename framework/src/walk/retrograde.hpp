#pragma once

#include <cstdint>

#include "move_graph.hpp"
#include "wend/search/request.hpp"

namespace wend::detail {

struct GameValue {
  static constexpr std::uint32_t endless = ~std::uint32_t{0};

  std::int64_t value;
  std::uint32_t distance;

  TableEntry entry() const { return distance == endless ? TableEntry{std::int64_t{0}} : TableEntry{value, distance}; }
};

/// Retrograde analysis: the value of each position of a game, and its distance to the end. Endless play is worth 0.
/// Among equal moves a winner takes the soonest end and a loser the latest, so best play makes progress. Rewards are
/// allowed only where play can no longer circle.
Buffer<GameValue> value_game(const MoveGraph& graph, Budget& budget);

}  // namespace wend::detail
