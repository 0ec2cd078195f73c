#pragma once

#include <algorithm>
#include <span>

#include "store/compaction.hpp"
#include "wend/run/run.hpp"
#include "wend/strategy/best_first/successor_generator.hpp"

namespace wend::detail {

/// What `Frontier` needs of `Reached`, for a search that covers much of a space of ranks. A node is its rank, so four
/// bytes say all that a move needs to know of its end. Costs must be whole.
class ReachedRanks {
  using Cost = std::int64_t;

 public:
  /// Whether the search has ranks, and room for what this keeps of each.
  static bool suits(const Search& search) {
    const std::uint64_t ranks = ranks_of(search);
    const std::uint64_t arrays = 1 + (keeps_parents(search) ? 1 : 0) + (is_informed(search) ? 1 : 0);
    return ranks != 0 && ranks >> 32 == 0 && ranks * 4 * arrays < search.budget.memory_left() / 2 &&
           !search.traits().observed && search.tracer == nullptr && !search.spec.dominance;
  }
  static std::uint64_t ranks_of(const Search& search) {
    return search.instance.encoding_facts().ranks_of(search.spec.encoding);
  }

  ReachedRanks(Recorder& recorder, SuccessorGenerator& generator)
      : recorder_(recorder),
        generator_(generator),
        cells_(&recorder.budget(), ranks_of(recorder.search())),
        parents_(&recorder.budget(), keeps_parents(recorder.search()) ? cells_.size() : 0),
        estimates_(&recorder.budget(), is_informed(recorder.search()) ? cells_.size() : 0),
        starts_(&recorder.budget()) {
    generator.generate_starts();
    accept([&](Node start) { starts_.push_back(start); });
  }

  std::span<const Node> starts() const { return {starts_.data(), starts_.size()}; }
  Cost cost(Node node) const { return CostCell::cost_in(cells_[node.id]); }
  Cost estimate(Node node) const { return estimates_.empty() ? 0 : estimates_[node.id]; }
  bool is_goal(Node node) const { return (cells_[node.id] & CostCell::goal) != 0; }
  bool is_open(Node node) const { return (cells_[node.id] & CostCell::open) != 0; }
  void withdraw(Node node) { cells_[node.id] &= ~CostCell::open; }

  /// The nodes have been closed.
  void relax(std::span<const Node> nodes, auto improved) {
    batch_.resize(nodes.size());
    std::ranges::transform(nodes, batch_.begin(), &Node::id);
    for (std::span<const std::uint32_t> rest(batch_.data(), batch_.size()); !rest.empty();) {
      const std::size_t expanded = generator_.expand(rest, cells_.data());
      recorder_.count(expanded, generator_.successors.size());
      accept(improved);
      rest = rest.subspan(expanded);
    }
  }

  /// Where no parents are kept it holds just the node and its cost.
  Path path_to(Node node) const {
    ChargedVector<Word> chain(1, node.id, &recorder_.budget());
    while (!parents_.empty() && parents_[chain.back()] != chain.back()) chain.push_back(parents_[chain.back()]);
    Path path{{Keys(&recorder_.budget())}};
    std::for_each(chain.rbegin(), chain.rend(), [&](const Word& rank) { path.states.keys.add({&rank, 1}); });
    if (parents_.empty()) path.cost = cost(node);
    return path;
  }

 private:
  static bool is_informed(const Search& search) { return search.spec.heuristic.kind != HeuristicChoice::none; }
  /// Estimates are checked along the path.
  static bool keeps_parents(const Search& search) { return search.options().moves || is_informed(search); }

  /// Takes each of the last successors that is cheaper than the way known, as few are.
  void accept(auto improved) {
    const SuccessorGenerator::Successor* const successors = generator_.successors.data();
    std::uint32_t* const cells = cells_.data();
    const std::size_t count = generator_.successors.size();
    const auto index = [](std::size_t i) { return i; };
    const auto is_cheaper = [=](std::size_t i) { return CostCell::of(successors[i].cost) > cells[successors[i].rank]; };
    cheaper_.resize(count);
    std::uint64_t added = 0;
    for (const std::size_t i : std::span(cheaper_.data(), compact<4>(0, count, index, is_cheaper, cheaper_.data()))) {
      // An earlier successor of this batch may have been cheaper still.
      if (!is_cheaper(i)) continue;
      const auto [rank, parent, total] = successors[i];
      std::uint32_t& cell = cells[rank];
      added += cell == 0 ? 1 : 0;
      if (cell == 0 && !add(i, rank)) continue;
      cell = CostCell::of(total) | (cell & CostCell::goal) | CostCell::open;
      if (!parents_.empty()) parents_[rank] = parent;
      improved(Node{rank});
    }
    recorder_.budget().add_stored(added);
  }

  /// False at a dead end, which then has a cost that no way improves on.
  bool add(std::size_t successor, std::uint32_t rank) {
    const bool goal = generator_.is_goal(successor);
    const Cost estimated = goal ? 0 : recorder_.estimate<Cost>(generator_, successor, 0);
    cells_[rank] = CostCell::of(0) | (goal ? CostCell::goal : 0);
    if (estimated != 0) estimates_[rank] = static_cast<std::uint32_t>(std::min(estimated, CostCell::max_cost));
    return estimated != dead_end<Cost>;
  }

  Recorder& recorder_;
  SuccessorGenerator& generator_;
  Buffer<std::uint32_t> cells_, parents_, estimates_, batch_;
  Buffer<std::size_t> cheaper_;
  Buffer<Node> starts_;
};

/// A run whose nodes are ranks.
class RankedRun : public Run<std::int64_t, Needs::heuristic> {
 public:
  RankedRun(Search& search, SuccessorGenerator& generator) : Run(search), generator_(generator) {}

  ReachedRanks reached() { return {recorder(), generator_}; }

 private:
  SuccessorGenerator& generator_;
};

}  // namespace wend::detail
