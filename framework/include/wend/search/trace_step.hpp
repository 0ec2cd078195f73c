#pragma once

#include <span>

#include "wend/rules/events.hpp"
#include "wend/space/instance.hpp"

namespace wend::detail {

/// An event with the puzzle's type erased. All that it points to lasts only for the call.
struct TraceStep : EventFacts {
  Figures<Amount> figures{};  ///< An open end of the window is infinite.
  const Position *state = nullptr, *parent = nullptr;
  Link link{};  ///< Of its move.
  /// A solution; or in a tree that has a `board`, the moves to the state.
  const Line* line = nullptr;
  std::span<const std::uint32_t> path{};  ///< The nodes of a solution, as far as the search tree has them.
  bool has_open_list = false;             ///< The search keeps one, and not just a stack.
};

Figures<long double> as_numbers(const Figures<Amount>& figures);

}  // namespace wend::detail
