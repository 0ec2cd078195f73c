#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "wend/rules/rules.hpp"
#include "wend/space/space.hpp"
#include "wend/store/heuristic_tables.hpp"

namespace wend::detail {

[[noreturn]] void throw_bad_place(int piece, int place, int places);

template <class P>
std::uint32_t checked_place(const P& problem, const StateOf<P>& state, int piece, int places) {
  const int place = static_cast<int>(problem.place(state, piece));
  if (place < 0 || place >= places) [[unlikely]]
    throw_bad_place(piece, place, places);
  return static_cast<std::uint32_t>(place);
}

/// Where a state, or its mirror image, lies in one pattern's table.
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
  return index;
}

/// The chosen heuristic's estimate, or `dead_end`. It is below 0 only where the `Cost` can be.
template <class P>
SumOf<P> estimate(const P& problem, const StateOf<P>& state, const HeuristicChoice& choice) {
  using Sum = SumOf<P>;
  Sum best = 0;
  if constexpr (HasHeuristic<P>) {
    if (choice.kind == HeuristicChoice::own || choice.with_own) best = as_estimate<P>(problem.heuristic(state));
  }
  if constexpr (HasHeuristics<P>) {
    if (choice.kind == HeuristicChoice::listed || (!HasHeuristic<P> && choice.with_own)) {
      const auto listed = P::heuristics();
      std::size_t index = choice.index;
      while (choice.with_own && listed[index].is_guess) ++index;
      best = as_estimate<P>((problem.*listed[index].estimate)(state));
    }
  }
  if constexpr (Tabled<P>) {
    if (choice.kind == HeuristicChoice::pdb) {
      const double found = choice.tables->estimate(&state);
      return found < static_cast<double>(dead_end<Sum>) ? std::max(best, static_cast<Sum>(found)) : dead_end<Sum>;
    }
  }
  return best;
}

}  // namespace wend::detail
