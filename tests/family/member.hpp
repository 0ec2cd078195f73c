#pragma once

#include <doctest/doctest.h>

#include <wend/check.hpp>
#include <wend/plugin/entry.hpp>

#include "common_layers.hpp"
#include "family.hpp"
#include "game_layers.hpp"
#include "path_layers.hpp"
#include "table_layers.hpp"
#include "tree_layers.hpp"

namespace family {

template <class B, int Index = 0>
auto stack_on() {
  constexpr Hooks flag = Hooks{1} << Index;
  if constexpr (Index == static_cast<int>(hook::Index::count))
    return std::type_identity<B>();
  else
    return stack_on<std::conditional_t<B::has(flag), With<flag, B>, Without<flag, B>>, Index + 1>();
}

/// Its short name keeps the names of all that wend compiles for it short.
template <class N, Hooks Flags>
struct Puzzle : decltype(stack_on<Ground<N, Flags>>())::type {};

/// `N` is the type of its costs, values or objectives.
template <class N, Hooks Flags, class P = Puzzle<N, Flags>>
Member member() {
  using Limits = std::numeric_limits<N>;
  static_assert(wend::detail::check_signatures<P>());
  static_assert(std::is_floating_point_v<N> == ((Flags & hook::real) != 0));
  const auto make = [](const World& world) -> std::unique_ptr<wend::detail::Instance> {
    P puzzle;
    puzzle.world = &world;
    return std::unique_ptr<wend::detail::Instance>(wend::detail::make_instance(std::move(puzzle)));
  };
  Member made{{Flags, static_cast<Number>(Limits::lowest()), static_cast<Number>(Limits::max()), Limits::digits}, make};
  // The family's smaller puzzles go over all their arcs for each state.
  if constexpr ((Flags & hook::smaller_puzzles) != 0) made.most_size = 2000;
  return made;
}

}  // namespace family
