// Each claim is made from the true values, and is as loose or as odd as the manual allows.

#include <algorithm>
#include <cmath>

#include "shapes.hpp"
#include "truth.hpp"

namespace family {
namespace {

/// Estimates are 0, exact, or anything up to exact, and so inconsistent. Some are negative, and some see dead ends.
void add_estimates(World& world, Dice& dice, std::size_t which) {
  const bool has_costs = world.has(hook::cost), is_real = world.has(hook::real_cost);
  const Number most = has_costs ? std::min(world.most - 1, 0x1p62L) : 1000;
  const int style = dice.between(0, 4);
  const bool goes_below_zero = style == 4 && (!has_costs || world.least < 0);
  for (Node& node : world.nodes) {
    const Number exact = world.has(hook::objective) ? 0 : node.value;
    Number estimate = std::isinf(exact) ? dice.between(0, 9) : exact;
    if (style >= 2) estimate = estimate * dice.between(0, 4) / 4;
    if (style == 0) estimate = 0;
    if (goes_below_zero) estimate -= dice.between(0, 3);
    estimate = std::min(is_real ? estimate : std::floor(estimate), most);
    if (std::isinf(node.value) && !goes_below_zero && dice.one_in(2)) estimate = endless;
    node.estimates[which] = estimate;
  }
}

void add_bounds(World& world, Dice& dice) {
  const int slack = dice.one_of({0, 1, 6});
  for (Node& node : world.nodes) {
    // Where no goal lies below, any bound is true.
    const Number value = std::isinf(node.value) ? dice.between(0, 5) : node.value;
    node.low = std::max(value - dice.between(0, slack), world.least);
    node.high = std::min(value + dice.between(0, slack), world.most);
    node.guess = dice.between(-9, 9);
  }
}

bool is_best(const World& world, const Edge& edge) {
  const Number through = edge.weight + world.node(edge.to).value;
  return !std::isinf(through) && about_equal(through, world.node(edge.from).value);
}

/// Leaves out moves that no solution needs, or in a game some that are no better than one that stays.
void choose_branches(World& world, Dice& dice) {
  const bool is_game = world.has(hook::game);
  world.branches_keep_every_path = world.has(hook::tree) || (!is_game && dice.one_in(2));
  // On a cycle, a move that only ties may be the one that makes no progress.
  const bool keeps_ties = !is_game || world.has_cycle || world.variants > 1;
  const auto may_go = [&](const Edge& edge) {
    if (world.branches_keep_every_path) return std::isinf(world.node(edge.to).value);
    if (!is_best(world, edge)) return true;
    return !keeps_ties && std::ranges::any_of(world.node(edge.from).out, [&](int other) {
      const Edge& rival = world.edge(other);
      return &rival != &edge && &rival != &world.edge(edge.twin) && rival.is_branch && is_best(world, rival);
    });
  };
  for (auto move = world.edges.begin(); move != world.edges.end(); move += world.variants) {
    if (dice.one_in(3) || !std::all_of(move, move + world.variants, may_go)) continue;
    for (auto edge = move; edge != move + world.variants; ++edge)
      edge->is_branch = world.edge(edge->twin).is_branch = false;
  }
}

/// Gives up nodes with no solution, and forces moves that every solution makes.
void choose_forced_moves(World& world, Dice& dice) {
  for (int id = 0; id < world.size(); ++id) {
    Node& node = world.node(id);
    if (node.is_goal || node.twin < id || dice.one_in(3)) continue;
    std::vector<int> needed;
    std::ranges::copy_if(node.out, std::back_inserter(needed),
                         [&](int out) { return !std::isinf(world.node(world.edge(out).to).value); });
    if (needed.empty()) set_both(world, id, &Node::is_given_up, true);
    if (needed.size() != 1) continue;
    node.forced = needed[0];
    world.node(node.twin).forced = world.edge(needed[0]).twin;
  }
}

void add_details_of_moves(World& world, Dice& dice) {
  for (auto move = world.edges.begin(); move != world.edges.end(); move += world.variants) {
    const int twist = world.has(hook::normalize) ? dice.between(0, 2) : 0, priority = dice.between(-2, 2);
    for (auto edge = move; edge != move + world.variants; ++edge) {
      edge->twist = twist;
      edge->priority = priority;
    }
  }
  world.has_equal_costs =
      std::ranges::all_of(world.edges, [&](const Edge& edge) { return edge.weight == world.edges[0].weight; });
  world.offers_illegal_moves = dice.one_in(2);
}

void choose_keys(World& world, Dice& dice) {
  world.most_junk = world.has(hook::normalize) && dice.one_in(2) ? 2 : 0;
  world.canonical_normalizes = dice.one_in(2);
  world.most_ballast = dice.one_of({0U, 0U, 2U, 1U << 31});
  world.key_rotation = dice.one_of({0, 31, 60});
  world.key_mask = dice.one_in(2) ? 0 : ~std::uint64_t{0};
}

/// A formula or a game's value must fit the type that holds it.
bool values_fit(const World& world) {
  if (!world.has(hook::game) && !world.has(hook::formula | hook::cost)) return true;
  const Number most = world.has(hook::real_cost) ? endless : world.most;
  return std::ranges::all_of(world.nodes,
                             [&](const Node& node) { return std::isinf(node.value) || std::fabs(node.value) < most; });
}

}  // namespace

World make_world(const Mould& mould, std::uint64_t seed, int size) {
  Dice dice(seed);
  // Most worlds that have no solution are drawn again, as they test little.
  const bool wants_solution = !dice.one_in(4);
  World world{mould};
  do {
    world = World{mould};
    world.is_large = size > 20;
    shape(world, dice, size);
    find_values(world);
  } while (!values_fit(world) || (wants_solution && std::isinf(best_value(world))));
  world.patterns.name = "family-" + std::to_string(seed);
  world.admits_unsolvable = std::isinf(best_value(world)) && dice.one_in(2);
  for (std::size_t which = 0; which < Node().estimates.size(); ++which) add_estimates(world, dice, which);
  add_bounds(world, dice);
  if (world.has(hook::branches)) choose_branches(world, dice);
  if (world.has(hook::propagate)) choose_forced_moves(world, dice);
  add_details_of_moves(world, dice);
  choose_keys(world, dice);
  return world;
}

}  // namespace family
