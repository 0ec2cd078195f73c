#include "tight_graph.hpp"

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <vector>

namespace wend::detail {
namespace {

using Count = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

}  // namespace

void TightGraph::add_state(bool is_root, bool is_goal) {
  if (is_root) roots_.push_back(static_cast<Id>(ends_.size()));
  ends_.push_back(targets_.size());
  is_goal_.push_back(is_goal);
}

// Tarjan's method, with its stack and its memory under the budget.
void TightGraph::for_each_component(FunctionRef<void(std::span<const Id>)> visit) const {
  struct Frame {
    Id id, order;
    std::size_t edge;
  };
  constexpr Id finished = KeyTable::none;
  Buffer<Id> low(&budget_, ends_.size()), pending(&budget_);
  Buffer<Frame> frames(&budget_);
  const auto enter = [&](Id id) {
    pending.push_back(id);
    frames.push_back({id, low[id] = static_cast<Id>(pending.size()), first_edge(id)});
  };
  for (const Id root : roots_) {
    if (low[root] == 0) enter(root);
    while (!frames.empty()) {
      const Frame frame = frames.back();
      if (frame.edge < ends_[frame.id]) {
        const Id child = targets_[frame.edge];
        if (low[child] == 0)
          enter(child);
        else
          low[frame.id] = std::min(low[frame.id], low[child]), ++frames.back().edge;
        continue;
      }
      frames.pop_back();
      if (low[frame.id] != frame.order) continue;
      const std::span<const Id> component(pending.begin() + frame.order - 1, pending.end());
      visit(component);
      for (const Id member : component) low[member] = finished;
      pending.resize(frame.order - 1);
    }
  }
}

template <class F>
void TightGraph::walk(Id from, Buffer<bool>& on_path, F enter) const {
  std::vector<Id> path;
  std::vector<std::size_t> next_edge;
  Meter meter(budget_);
  const auto push = [&](Id id) {
    path.push_back(id);
    on_path[id] = true;
    next_edge.push_back(enter(path, next_edge) ? first_edge(id) : ends_[id]);
  };
  for (push(from); !path.empty();) {
    if (next_edge.back() == ends_[path.back()]) {
      on_path[path.back()] = false;
      path.pop_back(), next_edge.pop_back();
    } else if (const Id child = targets_[next_edge.back()++]; !on_path[child]) {
      meter.count(0, 1);
      push(child);
    }
  }
}

std::string TightGraph::count_paths() const {
  Charge memory(budget_);
  memory.add(ends_.size() * sizeof(Count));
  std::vector<Count> below(ends_.size());
  Buffer<bool> inside(&budget_, ends_.size()), on_path(&budget_, ends_.size());
  for_each_component([&](std::span<const Id> component) {
    // First the ways out of the component from each member, while its own counts are still 0.
    std::vector<Count> exits;
    for (const Id member : component) {
      Count& ways = exits.emplace_back(is_goal_[member] ? 1 : 0);
      for (const Id child : edges(member)) ways += below[child];
      if (ways.backend().size() > 2) memory.add(ways.backend().size() * sizeof(Word));
    }
    for (std::size_t i = 0; i < component.size(); ++i) below[component[i]] = exits[i];
    if (component.size() == 1 || std::all_of(exits.begin(), exits.end(), [](const Count& ways) { return ways == 0; }))
      return;
    // Inside a free cycle there is no better way than to walk every path.
    for (const Id member : component) inside[member] = true;
    for (std::size_t i = 0; i < component.size(); ++i) {
      exits[i] = 0;
      walk(component[i], on_path, [&](const std::vector<Id>& path, const auto& /*edges*/) {
        if (inside[path.back()]) exits[i] += below[path.back()];
        return inside[path.back()];
      });
    }
    for (std::size_t i = 0; i < component.size(); ++i) below[component[i]] = exits[i], inside[component[i]] = false;
  });
  Count total = 0;
  for (const Id root : roots_) total += below[root];
  return total.str();
}

void TightGraph::for_each_path(FunctionRef<bool(std::span<const Id>, const std::vector<std::uint32_t>&)> visit) const {
  Buffer<bool> useful(&budget_, ends_.size()), on_path(&budget_, ends_.size());
  for_each_component([&](std::span<const Id> component) {
    const bool reaches_goal = std::any_of(component.begin(), component.end(), [&](Id member) {
      const auto children = edges(member);
      return is_goal_[member] || std::any_of(children.begin(), children.end(), [&](Id child) { return useful[child]; });
    });
    for (const Id member : component) useful[member] = reaches_goal;
  });
  bool going = true;
  std::vector<std::uint32_t> ties;
  for (const Id root : roots_) {
    walk(root, on_path, [&](const std::vector<Id>& path, const std::vector<std::size_t>& next_edge) {
      if (going && is_goal_[path.back()]) {
        ties.clear();
        for (std::size_t i = 0; i + 1 < path.size(); ++i)
          ties.push_back(static_cast<std::uint32_t>(
              std::count(&targets_[first_edge(path[i])], &targets_[next_edge[i] - 1], path[i + 1])));
        going = visit(path, ties);
      }
      return going && useful[path.back()];
    });
  }
}

}  // namespace wend::detail
