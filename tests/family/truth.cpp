#include "truth.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace family {
namespace {

Number no_solution(const World& world) { return world.has(hook::maximize) ? -endless : endless; }

/// A node's value, if its children's are right.
Number backed_up(const World& world, const Node& node) {
  const bool is_game = world.has(hook::game), wants_most = is_game ? node.maximizing : world.has(hook::maximize);
  if (is_game ? node.out.empty() : node.is_goal && !world.passes_goals()) return node.worth;
  Number best = node.is_goal ? node.worth : wants_most ? -endless : endless;
  for (const int id : node.out) {
    const Edge& edge = world.edge(id);
    const Number through = edge.weight + world.node(edge.to).value;
    best = wants_most ? std::max(best, through) : std::min(best, through);
  }
  return best;
}

/// Takes away the nodes that nothing leads to, until only cycles and what follows them are left.
bool reaches_cycle(const World& world) {
  std::vector<int> reached = world.starts, entries(world.nodes.size());
  std::set<int> seen(reached.begin(), reached.end());
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const int id : world.node(reached[next]).out) {
      ++entries[static_cast<std::size_t>(world.edge(id).to)];
      if (seen.insert(world.edge(id).to).second) reached.push_back(world.edge(id).to);
    }
  }
  std::erase_if(reached, [&](int id) { return entries[static_cast<std::size_t>(id)] != 0; });
  for (std::size_t next = 0; next < reached.size(); ++next)
    for (const int id : world.node(reached[next]).out)
      if (--entries[static_cast<std::size_t>(world.edge(id).to)] == 0) reached.push_back(world.edge(id).to);
  return reached.size() != seen.size();
}

int form_of(const World& world, int id, bool distinct) { return distinct ? std::min(id, world.node(id).twin) : id; }

class Lister {
 public:
  Lister(const World& world, bool distinct, bool every)
      : world_(world), distinct_(distinct), every_(every || world.has(hook::tree)), best_(best_value(world)) {}

  std::optional<std::vector<Walk>> list() {
    std::set<int> starts;
    for (const int start : world_.starts) starts.insert(form_of(world_, start, distinct_));
    for (const int start : starts) {
      walk_ = {start, {}};
      extend(start, 0);
    }
    if (steps_left_ < 0) return std::nullopt;
    std::ranges::sort(found_);
    return found_;
  }

 private:
  void extend(int id, Number cost) {
    const Node& node = world_.node(id);
    if (--steps_left_ < 0 || std::isinf(node.value) || passed_.contains(id)) return;
    if (!every_ && !about_equal(cost + node.value, best_)) return;
    if (node.is_goal && (every_ || about_equal(cost + node.worth, best_))) found_.push_back(walk_);
    if (node.is_goal && !(world_.has(hook::tree) ? world_.has(hook::stop_anywhere) : world_.passes_goals())) return;
    passed_.insert(id);
    for (const int out : node.out) {
      const Edge& edge = world_.edge(out);
      const int to = form_of(world_, edge.to, distinct_);
      if (world_.has(hook::tree) && to != edge.to) continue;
      walk_.edges.push_back(out);
      extend(to, cost + edge.weight);
      walk_.edges.pop_back();
    }
    passed_.erase(id);
  }

  const World& world_;
  bool distinct_, every_;
  Number best_;
  long steps_left_ = 2000 + world_.size();
  Walk walk_{};
  std::set<int> passed_;
  std::vector<Walk> found_;
};

}  // namespace

bool about_equal(Number a, Number b) {
  if (a == b || std::isinf(a) || std::isinf(b)) return a == b;
  return (a != std::floor(a) || b != std::floor(b)) && std::fabs(a - b) <= 1e-9L * std::fabs(b);
}

// The value of ever longer play, until it no longer changes. Endless play is worth 0, and finds no goal.
void find_values(World& world) {
  for (Node& node : world.nodes) node.value = world.has(hook::game) ? 0 : no_solution(world);
  for (bool changed = true; changed;) {
    changed = false;
    for (auto node = world.nodes.rbegin(); node != world.nodes.rend(); ++node) {
      const Number value = backed_up(world, *node);
      changed = changed || value != node->value;
      node->value = value;
    }
  }
  world.has_cycle = reaches_cycle(world);
}

bool is_better(const World& world, Number a, Number b) {
  return !about_equal(a, b) && (world.has(hook::maximize) ? a > b : a < b);
}

Number best_value(const World& world) {
  Number best = world.node(world.starts[0]).value;
  for (const int start : world.starts)
    if (is_better(world, world.node(start).value, best)) best = world.node(start).value;
  return best;
}

std::optional<std::vector<Walk>> solutions(const World& world, bool distinct, bool every) {
  return Lister(world, distinct, every).list();
}

std::string count_of(const World& world, const std::vector<Walk>& walks, std::optional<std::uint64_t> modulus) {
  // Decimal digits, the lowest first.
  using Digits = std::vector<std::uint64_t>;
  const auto carry = [](Digits& digits) {
    for (std::size_t place = 0; place < digits.size(); ++place) {
      if (digits[place] >= 10 && place + 1 == digits.size()) digits.push_back(0);
      if (digits[place] >= 10) digits[place + 1] += digits[place] / 10;
      digits[place] %= 10;
    }
  };
  Digits sum{0};
  for (const Walk& walk : walks) {
    Digits ways{1};
    for (const int id : walk.edges) {
      for (std::uint64_t& digit : ways) digit *= world.edge(id).ways;
      carry(ways);
    }
    sum.resize(std::max(sum.size(), ways.size()));
    for (std::size_t place = 0; place < ways.size(); ++place) sum[place] += ways[place];
  }
  carry(sum);
  std::string text;
  std::uint64_t rest = 0;
  for (auto digit = sum.rbegin(); digit != sum.rend(); ++digit) {
    text += static_cast<char>('0' + *digit);
    rest = (10 * rest + *digit) % modulus.value_or(1);
  }
  return modulus ? std::to_string(rest) : text;
}

bool has_endless_paths(const World& world) {
  World useful = world;
  for (Node& node : useful.nodes)
    std::erase_if(node.out, [&](int id) { return node.is_goal || std::isinf(world.node(world.edge(id).to).value); });
  return reaches_cycle(useful);
}

std::vector<std::uint64_t> layers(const World& world, bool distinct) {
  const bool is_tree = world.has(hook::tree);
  std::set<int> seen;
  std::vector<int> layer, next;
  const auto reach = [&](int id) {
    while (world.node(id).forced >= 0) id = world.edge(world.node(id).forced).to;
    if (!world.node(id).is_given_up && seen.insert(form_of(world, id, distinct)).second) next.push_back(id);
  };
  for (const int start : world.starts) reach(start);
  std::vector<std::uint64_t> sizes;
  while (!next.empty()) {
    layer = std::exchange(next, {});
    sizes.push_back(layer.size());
    for (const int id : layer)
      for (const int out : world.node(id).out)
        if (!is_tree || world.edge(out).is_branch) reach(world.edge(out).to);
  }
  return sizes;
}

}  // namespace family
