#pragma once

#include "dice.hpp"
#include "world.hpp"

namespace family {

/// Gives an empty world its nodes, edges, weights, starts and goals, all in keeping with its symmetry.
void shape(World& world, Dice& dice, int size);

/// The same for a world with patterns.
void shape_board(World& world, Dice& dice);

/// The same for two coordinates, on each of which every move acts separately.
void shape_product(World& world, Dice& dice, int size);

void add_edge(World& world, Edge edge);
void add_starts(World& world, Dice& dice, const std::vector<int>& candidates);

/// Sets a member of a node and of its twin.
template <class T>
void set_both(World& world, int id, T Node::* member, T value) {
  world.node(id).*member = value;
  world.node(world.node(id).twin).*member = value;
}

}  // namespace family
