#include "shapes.hpp"

#include <algorithm>
#include <numeric>

#include "weights.hpp"

namespace family {
namespace {

/// Adds a node, or two that are twins, and returns the first.
int add_orbit(World& world, bool as_twins) {
  const int id = world.size();
  world.nodes.push_back({.twin = as_twins ? id + 1 : id});
  if (as_twins) world.nodes.push_back({.twin = id});
  return id;
}

/// Adds an edge and its image.
void join(World& world, int from, int to, Number weight) {
  const auto id = static_cast<int>(world.edges.size());
  const Edge image{world.node(from).twin, world.node(to).twin, id, weight};
  const bool is_own_image = image.from == from && image.to == to;
  add_edge(world, {from, to, is_own_image ? id : id + 1, weight});
  if (!is_own_image) add_edge(world, image);
}

/// Any graph, with loops and parallel edges. Without cycles every edge raises the stage, and in some worlds the id.
void shape_graph(World& world, Dice& dice, int size) {
  const bool is_game = world.has(hook::game);
  const bool is_acyclic = world.has(hook::acyclic) || world.has(hook::stage) || world.has(hook::total) ||
                          (!world.has(hook::reversible) && dice.one_in(2));
  for (const int wanted = dice.between(size / 4 + 1, size); world.size() < wanted;)
    add_orbit(world, world.has(hook::canonical) && !dice.one_in(3));
  const int ordering = dice.between(0, 2);
  world.stages = dice.between(3, 9);
  for (int id = 0; id < world.size(); ++id) {
    const int in_order = id * world.stages / world.size();
    set_both(world, id, &Node::stage,
             dice.one_of({in_order, ordering == 0   ? in_order
                                    : ordering == 1 ? world.stages - 1 - in_order
                                                    : dice.between(0, world.stages - 1)}));
  }
  std::vector<int> by_stage(world.nodes.size());
  std::iota(by_stage.begin(), by_stage.end(), 0);
  std::ranges::stable_sort(by_stage, {}, [&](int id) { return world.node(id).stage; });
  const auto at = [&](int place) { return by_stage[static_cast<std::size_t>(std::clamp(place, 0, world.size() - 1))]; };

  Weights weights(world, dice);
  // Rewards on a cycle give a game no value.
  const bool is_weighted = is_game ? world.has(hook::reward) && is_acyclic : world.has(hook::cost);
  // A potential makes some costs negative and no cycle gain. Only a negative estimate then allows them.
  const bool has_potential = world.has(hook::cost | hook::heuristic) && world.suits_negative_costs() &&
                             !world.declares_negative_costs() && !world.is_extreme && dice.one_in(2);
  const auto potential = [&](int id) { return has_potential ? weights.unit() * (world.node(id).stage % 4) : 0; };
  const int reach = std::max(world.size() / dice.between(1, 4), 2);
  const auto wanted = static_cast<std::size_t>(dice.between(world.size(), 3 * world.size()));
  for (std::size_t tries = 0; tries < 2 * wanted && world.edges.size() < wanted; ++tries) {
    const int place = dice.between(0, world.size() - 1);
    const int from = at(place), to = at(place + dice.between(is_acyclic ? 1 : -reach / 2, reach));
    if (is_acyclic && world.node(from).stage >= world.node(to).stage) continue;
    const Number weight = is_weighted ? weights.draw() : is_game || world.has(hook::objective) ? 0 : 1;
    join(world, from, to, weight + potential(from) - potential(to));
    if (world.has(hook::reversible)) join(world, to, from, weight);
  }
  add_starts(world, dice, {at(0), at(0), at(1), at(2), at(world.size() / 2)});
  for (int left = is_game ? 0 : dice.between(1, 3); left > 0; --left)
    set_both(world, at(dice.between(world.size() / 3, world.size())), &Node::is_goal, true);
  for (int id = 0; id < world.size(); ++id) {
    if (is_game) set_both(world, id, &Node::maximizing, dice.one_in(2));
    if (world.has(hook::outcome) || world.has(hook::objective)) set_both(world, id, &Node::worth, weights.draw());
  }
}

/// Makes each node a family whose members differ only in their rewards.
void add_variants(World& world, Dice& dice) {
  const World plain = world;
  const int count = world.variants = world.is_large ? 2 : dice.one_of({1, 2, 3, 9, 17});
  world.nodes.clear();
  world.edges.clear();
  world.edges_by_label.clear();
  for (const Node& node : plain.nodes)
    for (int variant = 0; variant < count; ++variant)
      world.nodes.push_back({.twin = node.twin * count + variant,
                             .maximizing = node.maximizing,
                             .worth = node.worth,
                             .stage = node.stage});
  for (int id = 0; const Edge& edge : plain.edges) {
    const bool is_second = edge.twin < id++;
    const int arrival = is_second ? world.edge(edge.twin * count).to % count : dice.between(0, count - 1);
    for (int variant = 0; variant < count; ++variant) {
      const int twin = edge.twin * count + variant;
      const Number weight = is_second ? world.edge(twin).weight : plain.edge(dice.below(plain.edges.size())).weight;
      add_edge(world, {edge.from * count + variant, edge.to * count + arrival, twin, weight, edge.label});
    }
  }
  world.starts[0] = world.starts[0] * count + dice.between(0, count - 1);
}

/// Gives each node levels of a resource. From a lower level every move is legal that is from a higher, and leads no
/// higher.
void add_levels(World& world, Dice& dice) {
  const World plain = world;
  const int count = world.variants = dice.between(2, 4);
  world.nodes.clear();
  world.edges.clear();
  world.edges_by_label.clear();
  for (const Node& node : plain.nodes)
    for (int level = 0; level < count; ++level)
      world.nodes.push_back({.twin = node.twin * count + level, .is_goal = node.is_goal, .worth = node.worth});
  for (int id = 0; const Edge& edge : plain.edges) {
    if (edge.twin < id++) continue;
    const int change = dice.between(-1, 1), least = dice.one_of({0, 0, 1});
    for (int level = 0; level < count && level + change < count; ++level)
      join(world, edge.from * count + level, edge.to * count + std::max(level + change, least), edge.weight);
  }
  for (int& start : world.starts) start = start * count + dice.between(0, 1);
}

/// A tree for each start. A parent comes before its children, and a goal may have some.
void shape_forest(World& world, Dice& dice, int size) {
  for (int left = world.has(hook::starts) ? dice.between(1, 3) : 1; left > 0; --left) {
    // A solution's moves are all that `canonical_solution` sees of it.
    const bool as_twins = world.has(hook::starts) && !world.has(hook::canonical_solution) && dice.one_in(3);
    for (int id = add_orbit(world, as_twins); id < world.size(); ++id) world.starts.push_back(id);
  }
  for (const int wanted = dice.between(1, 2 * size); world.size() < wanted;) {
    const int drawn = dice.between(dice.one_in(2) ? 0 : world.size() / 2, world.size() - 1);
    // The first of two twins is then a child of the first of two twins.
    const int parent = std::min(drawn, world.node(drawn).twin);
    join(world, parent, add_orbit(world, world.node(parent).twin != parent || dice.one_in(3)),
         world.has(hook::objective) ? 0 : 1);
  }
  Weights weights(world, dice);
  const int rarity = dice.between(1, 4);
  for (int id = 0; id < world.size(); ++id) {
    set_both(world, id, &Node::is_goal, dice.one_in(world.node(id).out.empty() ? rarity : 4 * rarity));
    if (world.has(hook::objective)) set_both(world, id, &Node::worth, weights.draw());
  }
}

}  // namespace

void add_edge(World& world, Edge edge) {
  const auto id = static_cast<int>(world.edges.size());
  if (edge.label < 0) edge.label = id;
  const auto label = static_cast<std::size_t>(edge.label);
  world.edges_by_label.resize(std::max(world.edges_by_label.size(), label + 1));
  world.edges_by_label[label].push_back(id);
  world.node(edge.from).out.push_back(id);
  world.node(edge.to).in.push_back(id);
  world.edges.push_back(edge);
}

void add_starts(World& world, Dice& dice, const std::vector<int>& candidates) {
  for (int left = world.has(hook::starts) ? dice.between(1, 3) : 1; left > 0; --left) {
    const int start = candidates[static_cast<std::size_t>(dice.below(candidates.size()))];
    if (std::ranges::count(world.starts, start) == 0) world.starts.push_back(start);
  }
}

void shape(World& world, Dice& dice, int size) {
  if (world.has(hook::patterns))
    shape_board(world, dice);
  else if ((world.has(hook::moves_commute) || world.has(hook::fieldwise)) && !world.has(hook::acyclic) &&
           !world.has(hook::dominance) && !dice.one_in(3))
    shape_product(world, dice, size);
  else if (world.has(hook::tree))
    shape_forest(world, dice, size);
  else
    shape_graph(world, dice, size);
  if (world.has(hook::variants)) add_variants(world, dice);
  if (world.has(hook::dominance) && !world.has(hook::reversible)) add_levels(world, dice);
  for (Node& node : world.nodes) node.is_goal = node.is_goal || world.has(hook::stop_anywhere);
}

}  // namespace family
