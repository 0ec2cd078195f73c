#include "tight_graph.hpp"

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "walk/components.hpp"
#include "wend/space/wide_steps.hpp"
#include "wend/walk/fold/counts.hpp"

namespace wend::detail {

template <class Sum>
TightGraph::TightGraph(Search& search, const SpaceSpec& spec, std::optional<Sum> best,
                       FunctionRef<bool(KeyView, Sum)> is_tight)
    : search_(search),
      budget_(search.budget),
      spec_(unobserved(spec)),
      space_(search.instance.space(spec_)),
      states_(space_->format, budget_),
      ends_(&budget_),
      edges_(&budget_),
      ways_(&budget_),
      is_end_(&budget_),
      is_useful_(&budget_),
      roots_(&budget_) {
  const Losses<Sum> losses(search, *space_);
  Buffer<Sum> totals(&budget_);
  Buffer<bool> goes_on(&budget_);
  Children children;
  const auto reach = [&](KeyView key, std::size_t child, bool is_goal, Sum total) {
    const auto [id, is_new] = states_.insert(key);
    if (!is_new) return id;
    totals.push_back(total);
    goes_on.push_back(!is_goal || search.traits().passes_goals);
    is_end_.push_back(is_goal && (!best || !cheaper(*best, add_capped(total, losses.of_goal(child)))));
    return id;
  };
  const auto for_each_child = [&](auto visit) {
    GoalCursor goals(children);
    std::uint32_t child = 0;
    for_each_key(children.keys.run(), space_->format, [&](KeyView key) {
      visit(key, child, goals.is_goal(child));
      ++child;
    });
  };
  space_->roots(children);
  const std::vector<std::size_t> starts = distinct_roots(search, spec_, children);
  for_each_child([&](KeyView key, std::size_t start, bool is_goal) {
    if (std::ranges::binary_search(starts, start) && is_tight(key, 0))
      roots_.push_back({reach(key, start, is_goal, 0), start});
  });
  CountingPoller counter(budget_);
  for (Id id = 0; id < states_.size(); ++id) {
    if (goes_on[id]) {
      space_->expand({states_.key(id).data(), 1}, children);
      // With a best total, a search has been here before and has counted these states.
      counter.count(best ? 0 : 1, best ? 0 : children.keys.count);
      for_each_child([&](KeyView key, std::uint32_t choice, bool is_goal) {
        const Sum total = best ? add_capped(totals[id], losses.of_move(children, choice)) : 0;
        if (total == dead_end<Sum> || !is_tight(key, total)) return;
        if (const Word times = children.ways_to(choice); times != 1) {
          while (ways_.size() < edges_.size()) ways_.push_back(1);
          ways_.push_back(times);
        }
        edges_.push_back({reach(key, choice, is_goal, total), choice});
      });
    }
    ends_.push_back(edges_.size());
  }
  find_useful_states();
}

template TightGraph::TightGraph(Search&, const SpaceSpec&, std::optional<std::int64_t>,
                                FunctionRef<bool(KeyView, std::int64_t)>);
template TightGraph::TightGraph(Search&, const SpaceSpec&, std::optional<double>, FunctionRef<bool(KeyView, double)>);

void TightGraph::for_each_component(FunctionRef<void(std::span<const Id>)> visit) const {
  Components components(
      budget_, ends_.size(), [&](Id id) { return first_edge(id); },
      [&](std::size_t edge) { return edges_[edge].target; });
  for (const Root root : roots_) components.from(root.id, visit);
}

void TightGraph::find_useful_states() {
  is_useful_.resize(ends_.size());
  for_each_component([&](std::span<const Id> component) {
    bool reaches_end = false, circles = component.size() > 1;
    for (const Id member : component) {
      reaches_end |= is_end_[member];
      for (std::size_t edge = first_edge(member); edge < ends_[member]; ++edge) {
        reaches_end |= is_useful_[edges_[edge].target];
        circles |= edges_[edge].target == member;
      }
    }
    for (const Id member : component) is_useful_[member] = reaches_end;
    has_cycle_ |= reaches_end && circles;
  });
}

template <class Enter, class Leave>
void TightGraph::walk(Id from, Buffer<bool>& on_path, Enter enter, Leave leave) const {
  Buffer<Stop> path(&budget_);
  CountingPoller counter(budget_);
  const auto push = [&](Id id) {
    path.push_back({id, first_edge(id)});
    on_path[id] = true;
    if (!enter(path)) path.back().next_edge = ends_[id];
  };
  for (push(from); !path.empty();) {
    Stop& last = path.back();
    if (last.next_edge == ends_[last.id]) {
      leave(path);
      on_path[last.id] = false;
      path.pop_back();
    } else if (const Id child = edges_[last.next_edge++].target; !on_path[child]) {
      counter.count(0, 1);
      push(child);
    }
  }
}

std::string TightGraph::count_paths() const {
  constexpr auto kept = Counts::Old::kept;
  const std::optional<Word> modulus = search_.options().modulus;
  Counts below(budget_, modulus), by_depth(budget_, modulus), by_member(budget_, modulus);
  below.resize(ends_.size());
  Buffer<bool> inside(&budget_, ends_.size()), on_path(&budget_, ends_.size());
  for_each_component([&](std::span<const Id> component) {
    // First the ways out of the component from each member.
    for (const Id member : component) inside[member] = true;
    for (const Id member : component) {
      below.set(member, is_end_[member] ? 1 : 0);
      for (std::size_t edge = first_edge(member); edge < ends_[member]; ++edge)
        if (!inside[edges_[edge].target]) below.add(member, below, edges_[edge].target, ways(edge), kept);
    }
    // Inside a free cycle there is no better way than to walk every path.
    if (component.size() > 1 && is_useful_[component[0]]) {
      by_member.resize(component.size());
      by_depth.resize(component.size() + 1);
      const auto enter = [&](const Buffer<Stop>& path) {
        const Id id = path.back().id;
        by_depth.set(path.size() - 1, 0);
        if (inside[id]) by_depth.add(path.size() - 1, below, id, 1, kept);
        return inside[id];
      };
      const auto leave = [&](const Buffer<Stop>& path) {
        const std::size_t depth = path.size() - 1;
        if (depth != 0) by_depth.add(depth - 1, by_depth, depth, ways(path[depth - 1].next_edge - 1), kept);
      };
      for (std::size_t i = 0; i < component.size(); ++i) {
        walk(component[i], on_path, enter, leave);
        by_member.add(i, by_depth, 0, 1, Counts::Old::dropped);
      }
      for (std::size_t i = 0; i < component.size(); ++i) below.add(component[i], by_member, i, 1, Counts::Old::dropped);
    }
    for (const Id member : component) inside[member] = false;
  });
  by_member.resize(1);
  by_member.set(0, 0);
  for (const Root root : roots_) by_member.add(0, below, root.id, 1, kept);
  return by_member.text(0);
}

std::vector<std::shared_ptr<const Position>> TightGraph::align_edges(Id id, const Position& real) {
  struct Target {
    std::size_t edges = 0;
    std::optional<Amount> best_weight;
  };
  std::unordered_map<Id, Target> targets;
  for (std::size_t edge = first_edge(id); edge < ends_[id]; ++edge) ++targets[edges_[edge].target].edges;
  std::vector<std::pair<Id, Position::Step>> steps;
  real.for_each_step(View::legal, [&](Position::Step step) {
    const auto target = targets.find(states_.find(space_->key_of(*step.next)));
    if (target == targets.end()) return;
    std::optional<Amount>& best = target->second.best_weight;
    if (!best || search_.traits().is_better(step.weight, *best)) best = step.weight;
    steps.emplace_back(target->first, std::move(step));
  });
  std::vector<std::shared_ptr<const Position>> children;
  for (auto& [child, step] : steps) {
    Target& target = targets[child];
    if (target.edges == 0 || !equal_amounts(step.weight, *target.best_weight)) continue;
    --target.edges;
    edges_[first_edge(id) + children.size()] = {child, step.choice};
    children.push_back(std::move(step.next));
  }
  if (first_edge(id) + children.size() != ends_[id]) throw_lost_path();
  return children;
}

void TightGraph::list_paths(const std::optional<Amount>& value) {
  const Traits& traits = search_.traits();
  const bool stores_forms = traits.has(Hook::normalize) || (traits.has(Hook::canonical) && spec_.symmetric);
  const bool needs_real_states = stores_forms && search_.request.job != Job::count;
  const auto starts = search_.instance.starts(View::legal);
  std::vector<std::vector<std::shared_ptr<const Position>>> real_children;  // Of each state of the path.
  // A real state may branch on other moves than its stored form, but it has the same legal ones.
  Line line{.view = needs_real_states ? View::legal : spec_.view, .memo = std::make_shared<LineMemo>()};
  Buffer<bool> on_path(&budget_, ends_.size());
  std::uint64_t found = 0;
  bool going = true;
  const auto enter = [&](const Buffer<Stop>& path) {
    const Id id = path.back().id;
    const std::size_t depth = path.size() - 1;
    if (going && is_end_[id]) {
      line.choices.resize(depth);
      for (std::size_t i = 0; i < depth; ++i) line.choices[i] = edges_[path[i].next_edge - 1].choice;
      going = search_.report_solution(line, value.value_or(Amount()), found);
    }
    if (!going || !is_useful_[id]) return false;
    if (needs_real_states && first_edge(id) != ends_[id]) {
      real_children.resize(depth);
      const std::size_t taken = depth == 0 ? 0 : path[depth - 1].next_edge - 1 - first_edge(path[depth - 1].id);
      real_children.push_back(align_edges(id, depth == 0 ? *starts[line.start] : *real_children.back()[taken]));
    }
    return true;
  };
  for (const Root root : roots_) {
    line.start = root.start;
    walk(root.id, on_path, enter, [](const Buffer<Stop>& /*path*/) {});
  }
}

void TightGraph::report(const std::optional<Amount>& value) {
  Outcome& outcome = search_.outcome;
  if (std::none_of(roots_.begin(), roots_.end(), [&](Root root) { return is_useful_[root.id]; })) {
    outcome.status = Status::unsolvable;
    return;
  }
  outcome.value = value;
  if (search_.request.extra == Extra::optimal_states) {
    for (Id id = 0; id < states_.size(); ++id)
      if (is_useful_[id]) search_.request.listener->state(spec_, states_.key(id), {});
  } else {
    const bool is_counting = search_.request.job == Job::count;
    if (!is_counting || search_.options().max_solutions) list_paths(value);
    if (is_counting && outcome.limit != Limit::solutions) outcome.count = count_paths();
  }
  outcome.status = Status::solved;
  outcome.optimal = true;
}

}  // namespace wend::detail
