#include "wend/inspect/state_graph.hpp"

#include <algorithm>
#include <bit>
#include <random>

#include "wend/runtime/budget.hpp"

namespace wend::detail {
namespace {

// With what the checks add for each, and the slack of growing arrays.
constexpr std::size_t bytes_a_node = 384, bytes_an_edge = 128, bytes_a_state_byte = 4;

/// A dive turns back here, so that it also sees the width of an endless space.
constexpr std::size_t deepest_dive = 1000;

}  // namespace

Worth worth_of(const Amount& amount) {
  return std::visit([](auto number) { return static_cast<Worth>(number); }, amount);
}

StateGraph::StateGraph(const Instance& instance, View view, bool normalized)
    : instance_(instance), view_(view), normalized_(normalized) {
  std::size_t number = 0;
  for (auto& start : instance.starts(view)) {
    if (start) starts_.push_back({number, add(std::move(start))});
    ++number;
  }
}

Word StateGraph::signature_of(const std::vector<Position::Step>& steps) {
  const std::hash<std::string> hash_text;
  Word hash = steps.size();
  for (const Position::Step& step : steps) {
    hash = hash_word(hash + hash_text(step.word));
    hash = hash_word(hash + std::visit([](auto weight) { return std::bit_cast<Word>(weight); }, step.weight));
    if (step.next) hash = hash_word(hash + hash_text(step.next->exact_identity()));
  }
  return hash;
}

StateGraph::Id StateGraph::find(const Position& position) const {
  const auto found = ids_.find(normalized_ ? position.identity(false) : position.exact_identity());
  return found == ids_.end() ? none : found->second;
}

StateGraph::Id StateGraph::add(std::shared_ptr<const Position> position) {
  std::string identity = normalized_ ? position->identity(false) : position->exact_identity();
  if (const auto found = ids_.find(identity); found != ids_.end()) return found->second;
  const bool is_goal = position->is_goal();
  bytes_ += bytes_a_node + bytes_a_state_byte * identity.size();
  ids_.emplace(std::move(identity), size());
  nodes_.push_back({.position = std::move(position), .is_goal = is_goal});
  return size() - 1;
}

void StateGraph::expand(Id id) {
  if (nodes_[id].is_expanded || trouble_) return;
  const std::size_t first = edges_.size();
  try {
    // Backtracking never asks for the moves of a goal, so a tree's rules need not allow it.
    if (!nodes_[id].is_goal || instance_.traits().kind != Kind::tree) {
      std::vector<Position::Step> steps = nodes_[id].position->steps(view_);
      nodes_[id].signature = signature_of(steps);
      for (std::uint32_t choice = 0; choice < steps.size(); ++choice)
        if (steps[choice].next)
          edges_.push_back({worth_of(steps[choice].weight), id, add(std::move(steps[choice].next)), choice});
    }
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    trouble_ = {id, error.what()};
    edges_.resize(first);
    return;
  }
  Node& node = nodes_[id];
  node.first_edge = first, node.edge_count = edges_.size() - first, node.is_expanded = true;
  bytes_ += bytes_an_edge * node.edge_count;
  ++expanded_;
}

bool StateGraph::is_within(const Allowance& allowance) const {
  return nodes_.size() <= std::min<std::uint64_t>(allowance.states, none / 2) && bytes_ <= allowance.bytes &&
         !trouble_ && !interrupted() && std::chrono::steady_clock::now() < allowance.deadline;
}

void StateGraph::spread(const Allowance& allowance, Id from) {
  std::vector<Id> queue;
  std::vector<bool> queued;
  const auto offer = [&](Id id) {
    queued.resize(nodes_.size());
    if (!queued[id]) queued[id] = true, queue.push_back(id);
  };
  if (from != none)
    offer(from);
  else
    for (const Start& start : starts_) offer(start.id);
  for (std::size_t next = 0; next < queue.size() && !is_whole() && is_within(allowance); ++next) {
    expand(queue[next]);
    for (const Edge& edge : edges_from(queue[next])) offer(edge.to);
  }
}

void StateGraph::dive(const Allowance& allowance, std::uint64_t seed) {
  if (starts_.empty()) return;
  std::mt19937_64 random(seed);
  std::vector<bool> seen;
  std::vector<std::pair<Id, std::size_t>> waiting{{starts_[random() % starts_.size()].id, 0}};
  while (!waiting.empty() && !is_whole() && is_within(allowance)) {
    const auto [id, depth] = waiting.back();
    waiting.pop_back();
    seen.resize(nodes_.size());
    if (seen[id] || depth == deepest_dive) continue;
    seen[id] = true;
    expand(id);
    const auto older = static_cast<std::ptrdiff_t>(waiting.size());
    for (const Edge& edge : edges_from(id)) waiting.emplace_back(edge.to, depth + 1);
    std::shuffle(waiting.begin() + older, waiting.end(), random);
  }
}

std::vector<StateGraph::Id> StateGraph::follow(const Line& line) {
  std::shared_ptr<const Position> position = instance_.starts(line.view).at(line.start);
  std::vector<Id> path;
  for (std::size_t made = 0; position; ++made) {
    const Id id = find(*position);
    if (id == none) break;
    path.push_back(id);
    if (made == line.choices.size()) break;
    expand(id);
    position = position->steps(line.view).at(line.choices[made]).next;
  }
  return path;
}

}  // namespace wend::detail
