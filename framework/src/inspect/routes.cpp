#include "routes.hpp"

#include <algorithm>
#include <numeric>

namespace wend::detail {

Routes::Routes(const StateGraph& graph) : graph_(graph), into_(graph.edges().size()), first_into_(graph.size() + 1) {
  std::vector<Id> starts;
  // A start's id is new exactly when it repeats no earlier start.
  for (const StateGraph::Start& start : graph.starts())
    if (start.id == starts.size()) starts.push_back(start.id);
  nearest_first_ = sweep_from(std::move(starts), entries_);

  for (const Edge& edge : graph.edges()) ++first_into_[edge.to];
  std::partial_sum(first_into_.begin(), first_into_.end(), first_into_.begin());
  for (const Edge& edge : graph.edges()) into_[--first_into_[edge.to]] = &edge;

  std::vector<std::size_t> waiting(graph.size());
  for (Id id = 0; id < graph.size(); ++id) {
    waiting[id] = graph[id].edge_count;
    if (waiting[id] == 0) children_first_.push_back(id);
  }
  for (std::size_t next = 0; next < children_first_.size(); ++next)
    for (const Edge* edge : edges_into(children_first_[next]))
      if (--waiting[edge->from] == 0) children_first_.push_back(edge->from);
}

std::vector<Routes::Id> Routes::sweep_from(std::vector<Id> queue, std::vector<const Edge*>& entries) const {
  entries.assign(graph_.size(), nullptr);
  std::vector<bool> met(graph_.size());
  for (const Id id : queue) met[id] = true;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const Edge& edge : graph_.edges_from(queue[next])) {
      if (met[edge.to]) continue;
      met[edge.to] = true;
      entries[edge.to] = &edge;
      queue.push_back(edge.to);
    }
  }
  return queue;
}

Line Routes::line_to(Id id) const {
  Line line{.view = graph_.view()};
  for (; entries_[id] != nullptr; id = entries_[id]->from) line.choices.push_back(entries_[id]->choice);
  std::reverse(line.choices.begin(), line.choices.end());
  line.start = std::ranges::find(graph_.starts(), id, &StateGraph::Start::id)->number;
  return line;
}

Line Routes::line_through(const Edge& edge) const {
  Line line = line_to(edge.from);
  line.choices.push_back(edge.choice);
  return line;
}

Line Routes::line_round(Id id) const {
  std::vector<const Edge*> entries;
  Line line = line_to(id);
  const auto outward = static_cast<std::ptrdiff_t>(line.choices.size());
  for (const Id last : sweep_from({id}, entries)) {
    const auto edges = graph_.edges_from(last);
    const auto closing = std::ranges::find(edges, id, &Edge::to);
    if (closing == edges.end()) continue;
    for (const Edge* edge = &*closing; edge != nullptr; edge = entries[edge->from])
      line.choices.push_back(edge->choice);
    break;
  }
  std::reverse(line.choices.begin() + outward, line.choices.end());
  return line;
}

}  // namespace wend::detail
