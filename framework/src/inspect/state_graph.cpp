#include "wend/inspect/state_graph.hpp"

#include <algorithm>
#include <bit>
#include <random>

#include "wend/runtime/budget.hpp"

namespace wend::detail {
namespace {

// With what the checks add for each, and the slack of growing arrays.
constexpr std::size_t bytes_a_node = 384, bytes_an_edge = 160, bytes_a_state_byte = 4;

/// A state gets all its moves, unless they lead so far past the states that are allowed.
constexpr std::size_t spare_states = 1000;

/// A dive turns back here, so that it also sees the width of an endless space.
constexpr std::size_t deepest_dive = 1000;

}  // namespace

Worth worth_of(const Amount& amount) {
  return std::visit([](auto number) { return static_cast<Worth>(number); }, amount);
}

bool Allowance::is_out_of_time() const {
  return interrupted() || cancel.stop_requested() || std::chrono::steady_clock::now() >= deadline;
}

Word signed_with(Word signature, const Position::Step& step) {
  signature = hash_word(signature + digest(step.word) + step.ways);
  signature = hash_word(signature + step.link.index + std::bit_cast<Word>(step.link.probability));
  signature = hash_word(signature + std::visit([](auto weight) { return std::bit_cast<Word>(weight); }, step.weight));
  return step.next ? hash_word(signature + digest(step.next->exact_identity())) : signature;
}

StateGraph::StateGraph(const Instance& instance, Manner manner) : instance_(instance), manner_(std::move(manner)) {
  std::size_t number = 0;
  for (auto& start : instance.starts(view())) {
    if (start) starts_.push_back({number, add(std::move(start))});
    ++number;
  }
}

StateGraph::Id StateGraph::find(const Position& position) const {
  const auto found = ids_.find(manner_.for_drawing ? position.identity(false) : position.exact_identity());
  return found == ids_.end() ? none : found->second;
}

void StateGraph::for_each_move(Id id, FunctionRef<void(std::span<const Edge>)> visit) const {
  for (std::span<const Edge> rest = edges_from(id); !rest.empty();) {
    std::size_t count = 1;
    while (count < rest.size() && rest[count].link.index != 0) ++count;
    if (count < rest.size() || nodes_[id].is_expanded || rest[0].link.kind == Link::sole) visit(rest.first(count));
    rest = rest.subspan(count);
  }
}

StateGraph::Id StateGraph::add(std::shared_ptr<const Position> position) {
  std::string identity = manner_.for_drawing ? position->identity(false) : position->exact_identity();
  if (const auto found = ids_.find(identity); found != ids_.end()) return found->second;
  const Traits& traits = instance_.traits();
  const bool is_goal = position->is_goal();
  const bool is_last = is_goal && traits.kind == Kind::tree &&
                       !(traits.has_bound ? manner_.goes_below && manner_.goes_below(*position) : traits.passes_goals);
  bytes_ += bytes_a_node + bytes_a_state_byte * identity.size();
  ids_.emplace(std::move(identity), size());
  nodes_.push_back({.position = std::move(position), .is_goal = is_goal, .is_last = is_last});
  return size() - 1;
}

void StateGraph::add_edge(Id from, Position::Step step) {
  edges_.push_back({worth_of(step.weight), from, add(std::move(step.next)), step.choice, step.link});
  ++nodes_[from].edge_count;
  bytes_ += bytes_an_edge;
  if (!manner_.for_drawing) return;
  bytes_ += sizeof(std::string) + step.word.size();
  words_.push_back(std::move(step.word));
}

void StateGraph::expand(Id id, const Allowance& allowance) {
  struct Enough {};
  if (nodes_[id].is_expanded || nodes_[id].edge_count != 0 || trouble_) return;
  nodes_[id].first_edge = edges_.size();
  Word signature = 0;
  const auto keep = [&](Position::Step step) {
    const bool is_far_over = nodes_.size() - std::min<std::uint64_t>(nodes_.size(), allowance.states) > spare_states;
    if (is_far_over || bytes_ > allowance.bytes || allowance.is_out_of_time()) throw Enough();
    signature = signed_with(signature, step);
    if (step.next) add_edge(id, std::move(step));
  };
  try {
    if (!nodes_[id].is_last) nodes_[id].position->for_each_step(view(), keep);
  } catch (const Enough&) {
    return;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    trouble_ = {id, error.what()};
    return;
  }
  nodes_[id].signature = signature;
  nodes_[id].is_expanded = true;
  ++expanded_;
}

bool StateGraph::is_within(const Allowance& allowance) const {
  return nodes_.size() <= std::min<std::uint64_t>(allowance.states, none / 2) && bytes_ <= allowance.bytes &&
         !trouble_ && !allowance.is_out_of_time();
}

void StateGraph::spread(const Allowance& allowance, Id from) {
  std::vector<Id> queue;
  std::vector<bool> queued;
  const auto offer = [&](Id id) {
    queued.resize(nodes_.size());
    if (!queued[id]) queue.push_back(id);
    queued[id] = true;
  };
  if (from != none)
    offer(from);
  else
    for (const Start& start : starts_) offer(start.id);
  for (std::size_t next = 0; next < queue.size() && !is_whole() && is_within(allowance); ++next) {
    expand(queue[next], allowance);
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
    expand(id, allowance);
    const auto older = static_cast<std::ptrdiff_t>(waiting.size());
    for (const Edge& edge : edges_from(id)) waiting.emplace_back(edge.to, depth + 1);
    std::shuffle(waiting.begin() + older, waiting.end(), random);
  }
}

std::vector<StateGraph::Id> StateGraph::follow(const Line& line, const Allowance& allowance) {
  std::shared_ptr<const Position> position = instance_.starts(line.view).at(line.start);
  std::vector<Id> path;
  for (std::size_t made = 0; position; ++made) {
    const Id id = find(*position);
    if (id == none) break;
    path.push_back(id);
    if (made == line.choices.size() || allowance.is_out_of_time()) break;
    expand(id, allowance);
    position = position->step(line.view, line.choices[made]).next;
  }
  return path;
}

}  // namespace wend::detail
