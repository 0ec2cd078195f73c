#pragma once

#include <algorithm>
#include <cstdint>

#include "wend/engine/space.hpp"
#include "wend/rules/rules.hpp"
#include "wend/store/pattern_tables.hpp"

namespace wend::detail {

[[noreturn]] void throw_bad_place(int piece, int place, int places);

template <class P>
std::uint32_t checked_place(const P& problem, const StateOf<P>& state, int piece, int places) {
  const int place = static_cast<int>(problem.place(state, piece));
  if (place < 0 || place >= places) [[unlikely]]
    throw_bad_place(piece, place, places);
  return static_cast<std::uint32_t>(place);
}

/// Where a state, or its mirror image, lies among the entries of all the tables.
template <class P>
std::uint32_t pattern_entry(const P& problem, const StateOf<P>& state, const PatternLayout& layout, std::size_t table,
                            bool mirrored) {
  const Patterns& patterns = layout.patterns;
  const std::vector<int>& group = patterns.groups[table];
  std::uint32_t index = 0;
  for (auto piece = group.rbegin(); piece != group.rend(); ++piece) {
    std::uint32_t place = checked_place(
        problem, state, mirrored ? patterns.mirror_pieces[static_cast<std::size_t>(*piece)] : *piece, patterns.places);
    if (mirrored) place = static_cast<std::uint32_t>(patterns.mirror_places[place]);
    index = index * static_cast<std::uint32_t>(patterns.places) + place;
  }
  return static_cast<std::uint32_t>(layout.starts[table]) + index;
}

template <class P>
std::int64_t pattern_estimate(const P& problem, const StateOf<P>& state, const PatternTables& tables) {
  const PatternLayout& layout = tables.layout;
  std::int64_t best = 0;
  for (int side = 0; side < (layout.mirrored() ? 2 : 1); ++side) {
    std::int64_t total = 0;
    for (std::size_t table = 0; table < layout.patterns.groups.size(); ++table) {
      const std::uint8_t moves = tables.entries[pattern_entry(problem, state, layout, table, side == 1)];
      if (moves == PatternTables::unreachable) return dead_end<std::int64_t>;
      total = layout.additive ? total + moves : std::max<std::int64_t>(total, moves);
    }
    best = std::max(best, total);
  }
  return best;
}

/// The chosen heuristic's estimate, or `dead_end`.
template <class P>
SumOf<P> estimate(const P& problem, const StateOf<P>& state, const HeuristicChoice& choice) {
  using Sum = SumOf<P>;
  if constexpr (HasHeuristic<P>) {
    if (choice.kind == HeuristicChoice::own) return widen_estimate<Sum, CostOf<P>>(problem.heuristic(state));
  }
  if constexpr (HasHeuristics<P>) {
    if (choice.kind == HeuristicChoice::listed)
      return widen_estimate<Sum, CostOf<P>>((problem.*P::heuristics()[choice.index].estimate)(state));
  }
  if constexpr (Patterned<P>) {
    if (choice.kind == HeuristicChoice::patterns) return pattern_estimate(problem, state, *choice.tables);
  }
  return 0;
}

}  // namespace wend::detail
