#include <algorithm>
#include <cmath>
#include <numeric>

#include "shapes.hpp"
#include "weights.hpp"

namespace family {
namespace {

using Permutation = std::vector<int>;

/// Often the identity or a rotation, so that many moves commute.
Permutation some_permutation(Dice& dice, int size) {
  Permutation order(static_cast<std::size_t>(size));
  std::iota(order.begin(), order.end(), 0);
  const int style = dice.between(0, 2);
  if (style == 1) std::ranges::rotate(order, order.begin() + dice.between(1, size - 1));
  for (int place = 1; style == 2 && place < size; ++place)
    std::iter_swap(order.begin() + place, order.begin() + dice.between(0, place));
  return order;
}

Permutation inverse_of(const Permutation& order) {
  Permutation inverse(order.size());
  for (int place = 0; const int image : order) inverse[static_cast<std::size_t>(image)] = place++;
  return inverse;
}

void add_move(World& world, const Permutation& first, const Permutation& second, Number weight) {
  const auto label = static_cast<Move>(world.edges_by_label.size());
  int from = 0;
  for (const int x : first)
    for (const int y : second)
      add_edge(world, {from++, x * world.variants + y, static_cast<int>(world.edges.size()), weight, label});
}

}  // namespace

void shape_product(World& world, Dice& dice, int size) {
  const int side = static_cast<int>(std::sqrt(size)) + 1, rows = dice.between(2, side);
  world.is_product = true;
  world.variants = dice.between(2, side);
  while (world.size() < rows * world.variants) world.nodes.push_back({.twin = world.size()});
  Weights weights(world, dice);
  for (int left = dice.between(2, world.has(hook::reversible) ? 2 : 4); left > 0; --left) {
    const Permutation first = some_permutation(dice, rows), second = some_permutation(dice, world.variants);
    const Number weight = world.has(hook::cost) ? weights.draw() : 1;
    add_move(world, first, second, weight);
    if (world.has(hook::reversible)) add_move(world, inverse_of(first), inverse_of(second), weight);
  }
  add_starts(world, dice, {0, 1, world.size() - 1});
  for (int left = dice.between(1, 2); left > 0; --left) world.node(dice.below(world.nodes.size())).is_goal = true;
}

}  // namespace family
