#include "compound_world.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <sstream>
#include <stdexcept>

#include "dice.hpp"

namespace family {
namespace {

using Values = std::vector<std::optional<long double>>;
using Matrix = std::vector<std::vector<long double>>;

/// Gauss and Jordan's method, on a matrix with one column more than it has rows.
std::vector<long double> solve_linear(Matrix rows) {
  const std::size_t size = rows.size();
  for (std::size_t k = 0; k < size; ++k) {
    const auto below = rows.begin() + static_cast<std::ptrdiff_t>(k);
    std::iter_swap(below, std::max_element(below, rows.end(), [&](const auto& a, const auto& b) {
                     return std::fabs(a[k]) < std::fabs(b[k]);
                   }));
    for (std::size_t i = 0; i < size; ++i) {
      const long double factor = i == k ? 0 : rows[i][k] / rows[k][k];
      for (std::size_t j = k; j <= size; ++j) rows[i][j] -= factor * rows[k][j];
    }
  }
  std::vector<long double> solution(size);
  for (std::size_t i = 0; i < size; ++i) solution[i] = rows[i][size] / rows[i][i];
  return solution;
}

/// The Markov chain of a policy.
struct Chain {
  Chain(const CompoundWorld& world, const Policy& policy)
      : size(policy.size()),
        steps(size, std::vector<long double>(size)),
        gains(size),
        stops(size),
        reaches(size, std::vector<bool>(size)) {
    for (std::size_t i = 0; i < size; ++i) {
      const CompoundWorld::Node& node = world.nodes[i];
      reaches[i][i] = true;
      stops[i] = policy[i] == stop && (node.is_goal || world.is_game);
      if (policy[i] == stop) {
        gains[i] = stops[i] ? node.worth : 0;
        steps[i][i] = stops[i] ? 0 : 1;
        continue;
      }
      long double sum = 0;
      const auto& children = node.moves[static_cast<std::size_t>(policy[i])].children;
      for (const CompoundWorld::Child& child : children) sum += child.probability;
      for (const CompoundWorld::Child& child : children) {
        const auto j = static_cast<std::size_t>(child.node);
        steps[i][j] += child.probability / sum;
        gains[i] += child.probability / sum * child.cost;
        reaches[i][j] = reaches[i][j] || child.probability > 0;
      }
    }
    for (std::size_t k = 0; k < size; ++k)
      for (std::size_t i = 0; i < size; ++i)
        for (std::size_t j = 0; j < size; ++j) reaches[i][j] = reaches[i][j] || (reaches[i][k] && reaches[k][j]);
  }

  bool any_reached(std::size_t from, const std::function<bool(std::size_t)>& holds) const {
    for (std::size_t j = 0; j < size; ++j)
      if (reaches[from][j] && holds(j)) return true;
    return false;
  }
  bool may_stop(std::size_t from) const {
    return any_reached(from, [&](std::size_t j) { return stops[j]; });
  }

  /// What is gained before coming to a node that `is_left_out`.
  std::vector<long double> totals(const std::function<bool(std::size_t)>& is_left_out) const {
    Matrix rows(size, std::vector<long double>(size + 1));
    for (std::size_t i = 0; i < size; ++i) {
      rows[i][i] = 1;
      if (is_left_out(i)) continue;
      for (std::size_t j = 0; j < size; ++j) rows[i][j] -= steps[i][j];
      rows[i][size] = gains[i];
    }
    return solve_linear(rows);
  }

  std::size_t size;
  Matrix steps;
  std::vector<long double> gains;
  std::vector<bool> stops;
  std::vector<std::vector<bool>> reaches;
};

/// Gives each node that `is_free` each of its choices in turn.
void for_each_policy(const CompoundWorld& world, Policy& policy,
                     const std::function<bool(const CompoundWorld::Node&)>& is_free, const std::function<void()>& visit,
                     std::size_t from = 0) {
  if (from == policy.size()) return visit();
  const CompoundWorld::Node& node = world.nodes[from];
  if (!is_free(node)) return for_each_policy(world, policy, is_free, visit, from + 1);
  const int end = node.is_goal && !world.passes_goals ? 0 : static_cast<int>(node.moves.size());
  for (policy[from] = node.is_goal || end == 0 ? stop : 0; policy[from] < end; ++policy[from])
    for_each_policy(world, policy, is_free, visit, from + 1);
}

void keep_better(Values& best, const Values& other, bool wants_most) {
  for (std::size_t i = 0; i < best.size(); ++i)
    if (other[i] && (!best[i] || (wants_most ? other[i] > best[i] : other[i] < best[i]))) best[i] = other[i];
}

void add_nodes(CompoundWorld& world, Dice& dice, int size) {
  for (int id = 0; id < size; ++id) {
    const bool has_worth = world.is_game || world.passes_goals;
    world.nodes.push_back({.is_goal = !world.is_game && (id == size - 1 || dice.one_in(4)),
                           .maximizing = dice.one_in(2),
                           .worth = has_worth && !dice.one_in(3) ? dice.between(-3, 3) : 0});
  }
}

}  // namespace

std::string CompoundWorld::text() const {
  std::ostringstream out;
  for (int id = 0; const Node& each : nodes) {
    out << id++ << (each.is_goal ? " goal" : "") << (is_game && each.maximizing ? " max" : "") << " worth "
        << each.worth;
    for (const Move& move : each.moves) {
      out << " |";
      for (const Child& child : move.children)
        out << ' ' << child.node << " (p " << child.probability << ", c " << child.cost << ')';
    }
    out << '\n';
  }
  return out.str();
}

CompoundWorld world_with_splits(CompoundWorld kind, std::uint64_t seed) {
  Dice dice(seed);
  const int size = dice.between(2, 6), least = dice.one_in(2) ? 0 : -2;
  add_nodes(kind, dice, size);
  for (int id = 0; id + 1 < size; ++id) {
    for (int moves = dice.between(id == 0 ? 1 : 0, 2); moves > 0; --moves) {
      CompoundWorld::Move& move = kind.nodes[static_cast<std::size_t>(id)].moves.emplace_back();
      move.ways = dice.one_in(5) ? 2 : 1;
      for (int parts = dice.between(1, id < 2 ? 2 : 3); parts > 0; --parts)
        move.children.push_back({dice.between(id + 1, size - 1), 1, dice.between(least, 2)});
    }
  }
  return kind;
}

CompoundWorld world_with_chance(CompoundWorld kind, std::uint64_t seed) {
  Dice dice(seed);
  const int size = dice.between(2, 7), style = dice.between(0, 3);
  const bool goes_forward = dice.one_in(4), is_slow = dice.one_in(5);
  add_nodes(kind, dice, size);
  // Rewards where play may be endless give a game no value.
  const auto cost = [&] {
    if (style == 0 || (kind.is_game && !goes_forward) || dice.one_in(2)) return 0;
    return (kind.maximizes ? -1 : 1) * dice.between(style == 1 ? -1 : 0, 2);
  };
  for (int id = 0; id < size; ++id) {
    for (int moves = id + 1 == size || dice.one_in(6) ? 0 : dice.between(1, 3); moves > 0; --moves) {
      CompoundWorld::Move& move = kind.nodes[static_cast<std::size_t>(id)].moves.emplace_back();
      double sum = 0;
      for (int outcomes = dice.between(1, 3); outcomes > 0; --outcomes) {
        const int first = !goes_forward ? 0 : move.children.empty() ? id + 1 : id;
        const double weight = move.children.empty() ? 1 : is_slow ? 1e-3 : dice.between(0, 2);
        move.children.push_back({dice.between(first, size - 1), weight, cost()});
        sum += weight;
      }
      for (CompoundWorld::Child& child : move.children) child.probability /= sum;
    }
  }
  return kind;
}

std::vector<std::int64_t> totals_of_trees(const CompoundWorld& world, int node) {
  const CompoundWorld::Node& here = world.node(node);
  std::vector<std::int64_t> totals;
  if (here.is_goal) totals.push_back(here.worth);
  if (here.is_goal && !world.passes_goals) return totals;
  for (const CompoundWorld::Move& move : here.moves) {
    std::vector<std::int64_t> so_far(static_cast<std::size_t>(move.ways), move.children[0].cost);
    for (const CompoundWorld::Child& part : move.children) {
      const std::vector<std::int64_t> of_part = totals_of_trees(world, part.node);
      if (so_far.size() * of_part.size() > 20'000) throw std::length_error("too many solutions");
      std::vector<std::int64_t> more;
      for (const std::int64_t first : so_far)
        for (const std::int64_t second : of_part) more.push_back(first + second);
      so_far = std::move(more);
    }
    totals.insert(totals.end(), so_far.begin(), so_far.end());
  }
  return totals;
}

Values values_under(const CompoundWorld& world, const Policy& policy) {
  const Chain chain(world, policy);
  const auto never_stops = [&](std::size_t i) { return !chain.may_stop(i); };
  const std::vector<long double> totals = chain.totals(never_stops);
  Values values(chain.size);
  for (std::size_t i = 0; i < chain.size; ++i)
    if (world.is_game || !chain.any_reached(i, never_stops)) values[i] = totals[i];
  return values;
}

Values best_values(const CompoundWorld& world, const Policy* held, bool held_maximizes) {
  Policy policy = held != nullptr ? *held : Policy(world.nodes.size());
  Values best(policy.size());
  if (world.is_game && held == nullptr) {
    for_each_policy(world, policy, &CompoundWorld::Node::maximizing,
                    [&] { keep_better(best, best_values(world, &policy, true), true); });
    return best;
  }
  const auto is_free = [&](const CompoundWorld::Node& node) {
    return !world.is_game || node.maximizing != held_maximizes;
  };
  for_each_policy(world, policy, is_free, [&] {
    keep_better(best, values_under(world, policy), world.is_game ? !held_maximizes : world.maximizes);
  });
  return best;
}

bool is_unbounded(const CompoundWorld& world, int node) {
  const Values best = best_values(world);
  Policy policy(world.nodes.size());
  bool is_found = false;
  const auto look = [&] {
    const Chain chain(world, policy);
    if (chain.any_reached(static_cast<std::size_t>(node), [&](std::size_t i) { return !best[i]; })) return;
    is_found = is_found || chain.any_reached(static_cast<std::size_t>(node), [&](std::size_t i) {
      const bool recurs =
          !chain.may_stop(i) && !chain.any_reached(i, [&](std::size_t j) { return !chain.reaches[j][i]; });
      if (!recurs) return false;
      // What one round from this node back to it gains.
      const std::vector<long double> back = chain.totals([&](std::size_t j) { return j == i || !chain.reaches[i][j]; });
      long double gain = chain.gains[i];
      for (std::size_t j = 0; j < chain.size; ++j) gain += chain.steps[i][j] * back[j];
      return (world.maximizes ? gain : -gain) > 1e-11L;
    });
  };
  for_each_policy(world, policy, [](const CompoundWorld::Node& /*any*/) { return true; }, look);
  return is_found;
}

}  // namespace family
