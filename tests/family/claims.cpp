// Each claim is made from the true values, and is as loose or as odd as the manual allows.

#include <algorithm>
#include <cmath>

#include "shapes.hpp"
#include "truth.hpp"

namespace family {
namespace {

/// Estimates are 0, exact, or anything up to exact, and so inconsistent. Some are negative, and some see dead ends.
void add_estimates(World& world, Dice& dice, std::size_t which) {
  const bool has_costs = world.has(hook::cost);
  const Number most = has_costs ? std::min(world.most - 1, 0x1p62L) : 1000;
  const int style = dice.between(0, 4);
  const bool goes_below_zero = style == 4 && (!has_costs || world.least < 0);
  for (Node& node : world.nodes) {
    Number estimate = std::isinf(node.value) ? dice.between(0, 9) : node.value;
    if (style >= 2) estimate = estimate * dice.between(0, 4) / 4;
    if (style == 0) estimate = 0;
    if (goes_below_zero) estimate -= dice.between(0, 3);
    estimate = std::min(world.has(hook::real) ? estimate : std::floor(estimate), most);
    if (std::isinf(node.value) && !goes_below_zero && dice.one_in(2)) estimate = endless;
    node.estimates[which] = estimate;
  }
}

/// Where totals have either sign, or the greatest is wanted, an estimate errs on the hopeful side.
void add_hopes(World& world, Dice& dice, std::size_t which) {
  const int slack = dice.one_of({0, 1, 6});
  for (Node& node : world.nodes) {
    const Number value = std::isinf(node.value) ? dice.between(0, 5) : node.value;
    const Number loose = value + (world.has(hook::maximize) ? 1 : -1) * dice.between(0, slack);
    const Number rounded = world.has(hook::maximize) ? std::ceil(loose) : std::floor(loose);
    node.estimates[which] = world.has(hook::cost | hook::real) ? loose : rounded;
    if (world.is_extreme) node.estimates[which] = std::clamp(node.estimates[which], world.least, world.most);
    // The top of the type of a cost would mean a dead end.
    const Number top = world.has(hook::cost) ? world.most : wend::dead_end<int>;
    if (node.estimates[which] == top && !world.has(hook::maximize)) --node.estimates[which];
  }
  if (!world.has_negative_costs || world.declares_negative_costs()) return;
  for (const int start : world.starts) {
    Number& estimate = world.node(start).estimates[which];
    estimate = world.node(world.node(start).twin).estimates[which] = std::min(estimate, Number{-1});
  }
}

void add_guesses(World& world, Dice& dice) {
  for (Node& node : world.nodes) node.guess = dice.between(world.has(hook::game) ? -9 : 0, 9);
}

/// Merges nodes at random. Where the costs are split, each abstraction gets a part of each move's.
void add_abstractions(World& world, Dice& dice) {
  world.splits_costs = dice.one_in(2);
  for (Abstraction& smaller : world.abstractions) {
    smaller.size = dice.between(1, 2 * world.size());
    for (const Node& node : world.nodes) {
      smaller.images.push_back(dice.between(0, smaller.size - 1));
      if (node.is_goal) smaller.goals.push_back(smaller.images.back());
    }
    if (dice.one_in(4)) smaller.horizon = dice.between(1, 3);
  }
  for (const Edge& edge : world.edges) {
    const Number share = edge.weight * dice.between(0, 2) / 2, part = world.has(hook::real) ? share : std::floor(share);
    for (Number weight = world.splits_costs ? part : edge.weight; Abstraction & smaller : world.abstractions) {
      const auto image = [&](int id) { return smaller.images[static_cast<std::size_t>(id)]; };
      smaller.arcs.push_back({image(edge.from), image(edge.to), weight});
      if (world.splits_costs) weight = edge.weight - part;
    }
  }
}

void add_bounds(World& world, Dice& dice) {
  const int slack = dice.one_of({0, 1, 6});
  for (Node& node : world.nodes) {
    // Where no goal lies below, any bound is true.
    const Number value = std::isinf(node.value) ? dice.between(0, 5) : node.value;
    // A game's bounds must fit its values' type.
    const bool is_game = world.has(hook::game);
    node.low = std::max(value - dice.between(0, slack), is_game ? world.least : -endless);
    node.high = std::min(value + dice.between(0, slack), is_game ? world.most : endless);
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
  for (const Edge& edge : world.edges) {
    // The variants of a game lose a move together.
    const std::vector<int> alike = is_game ? world.edges_by_label[static_cast<std::size_t>(edge.label)]
                                           : std::vector{static_cast<int>(&edge - world.edges.data())};
    if (dice.one_in(2) || !std::ranges::all_of(alike, [&](int id) { return may_go(world.edge(id)); })) continue;
    for (const int id : alike) world.edge(id).is_branch = world.edge(world.edge(id).twin).is_branch = false;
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
  for (const std::vector<int>& alike : world.edges_by_label) {
    const int twist = world.has(hook::normalize) ? dice.between(0, 2) : 0, priority = dice.between(-2, 2);
    for (const int id : alike) {
      world.edge(id).twist = twist;
      world.edge(id).priority = priority;
    }
  }
  for (Edge& edge : world.edges)
    if (world.has(hook::times)) edge.ways = world.edge(edge.twin).ways = dice.one_of({1U, 1U, 2U, 3U, 4'000'000'000U});
  world.undoes_shortcuts = dice.one_in(2);
  world.has_equal_costs =
      std::ranges::all_of(world.edges, [&](const Edge& edge) { return edge.weight == world.edges[0].weight; });
  world.offers_illegal_moves = dice.one_in(2);
  world.asks_wanted = world.edges.size() % 2 == 0;
}

void choose_keys(World& world, Dice& dice) {
  world.most_junk = world.has(hook::normalize) && dice.one_in(2) ? 2 : 0;
  world.canonical_normalizes = dice.one_in(2);
  world.most_ballast = world.is_product ? 0 : dice.one_of({0U, 0U, 2U, 1U << 31});
  world.key_rotation = dice.one_of({0, 31, 60});
  world.key_mask = dice.one_in(2) ? 0 : ~std::uint64_t{0};
}

/// A formula or a game's value must fit the type that holds it.
bool values_fit(const World& world) {
  if (!world.has(hook::game) && !world.has(hook::formula | hook::cost)) return true;
  const Number most = world.has(hook::real) ? endless : world.most;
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
    world.is_extreme = world.has(hook::cost) && world.least == -0x1p63L && dice.one_in(4);
    shape(world, dice, size);
    find_values(world);
    // The values of a very large world may never fit a narrow type.
    if (size > 1000) size /= 2;
  } while (!values_fit(world) || (wants_solution && std::isinf(best_value(world))));
  world.has_negative_costs =
      !world.has(hook::game) && std::ranges::any_of(world.edges, [](const Edge& edge) { return edge.weight < 0; });
  world.patterns.name = "family-" + std::to_string(seed);
  world.admits_unsolvable = std::isinf(best_value(world)) && dice.one_in(2);
  for (std::size_t which = 0; which < Node().estimates.size(); ++which)
    (world.has(hook::total) || world.passes_goals() || world.has_negative_costs ? add_hopes : add_estimates)(
        world, dice, which);
  add_guesses(world, dice);
  if (world.has(hook::smaller_puzzles)) add_abstractions(world, dice);
  add_bounds(world, dice);
  if (world.has(hook::branches)) choose_branches(world, dice);
  if (world.has(hook::propagate)) choose_forced_moves(world, dice);
  add_details_of_moves(world, dice);
  choose_keys(world, dice);
  return world;
}

}  // namespace family
