#pragma once

#include <algorithm>
#include <span>

#include "wend/run/run.hpp"
#include "wend/strategy/best_first/sieve.hpp"

namespace wend::detail {

/// What `Frontier` needs of `Reached`, for a search that covers much of a space of ranks. A node is its rank, so four
/// bytes say all that a move needs to know of its end. Costs must be whole.
class RankedReach {
  using Cost = std::int64_t;

 public:
  /// Whether the search has ranks, and room for what this keeps of each.
  static bool suits(const Search& search) {
    const std::uint64_t ranks = ranks_of(search);
    const std::uint64_t arrays = 1 + (keeps_parents(search) ? 1 : 0) + (is_informed(search) ? 1 : 0);
    return ranks != 0 && ranks >> 32 == 0 && ranks * 4 * arrays < search.budget.memory_left() / 2 &&
           !search.traits().observed && !search.spec.dominance;
  }
  static std::uint64_t ranks_of(const Search& search) {
    return search.instance.encoding_facts().ranks_of(search.spec.encoding);
  }

  RankedReach(Recorder& recorder, Sieve& sieve)
      : recorder_(recorder),
        sieve_(sieve),
        cells_(&recorder.budget(), ranks_of(recorder.search())),
        parents_(&recorder.budget(), keeps_parents(recorder.search()) ? cells_.size() : 0),
        estimates_(&recorder.budget(), is_informed(recorder.search()) ? cells_.size() : 0),
        starts_(&recorder.budget()) {
    accept(sieve.starts(), [&](Node start) { starts_.push_back(start); });
  }

  std::span<const Node> starts() const { return {starts_.data(), starts_.size()}; }
  Cost cost(Node node) const { return CostCell::cost_in(cells_[node.id]); }
  Cost estimate(Node node) const { return estimates_.empty() ? 0 : estimates_[node.id]; }
  bool is_goal(Node node) const { return (cells_[node.id] & CostCell::goal) != 0; }
  bool is_open(Node node) const { return (cells_[node.id] & CostCell::open) != 0; }
  void close(Node node) { cells_[node.id] &= ~CostCell::open; }

  /// The nodes have been closed.
  void relax(std::span<const Node> nodes, auto improved) {
    batch_.resize(nodes.size());
    std::ranges::transform(nodes, batch_.begin(), &Node::id);
    for (std::span<const std::uint32_t> rest(batch_.data(), batch_.size()); !rest.empty();) {
      const Sieve::Sifted sifted = sieve_.sift(rest, cells_.data());
      recorder_.count(sifted.expanded, sifted.offers.size());
      accept(sifted.offers, improved);
      rest = rest.subspan(sifted.expanded);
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

  /// Few are cheaper than the way known. Where an answer is written depends on those before it, and the processor holds
  /// back loads that follow such a write, so all are read first.
  std::span<const std::uint32_t> cheaper_among(std::span<const Sieve::Offer> offers) {
    cheaper_.resize(offers.size());
    const std::uint32_t* const cells = cells_.data();
    std::uint32_t* next = cheaper_.data();
    for (std::size_t first = 0; first < offers.size(); first += 64) {
      Word chosen = 0;
      for (std::size_t i = std::min(first + 64, offers.size()); i-- > first;)
        chosen = 2 * chosen + (CostCell::of(offers[i].cost) > cells[offers[i].rank] ? 1 : 0);
      for (; chosen != 0; chosen &= chosen - 1) *next++ = static_cast<std::uint32_t>(first + std::countr_zero(chosen));
    }
    return {cheaper_.data(), next};
  }

  void accept(std::span<const Sieve::Offer> offers, auto improved) {
    std::uint64_t added = 0;
    for (const std::uint32_t i : cheaper_among(offers)) {
      const auto [rank, parent, total] = offers[i];
      std::uint32_t& cell = cells_[rank];
      // An earlier offer of this batch may have been cheaper still.
      if (CostCell::of(total) <= cell) continue;
      added += cell == 0 ? 1 : 0;
      if (cell == 0 && !add(i, rank)) continue;
      cell = CostCell::of(total) | (cell & CostCell::goal) | CostCell::open;
      if (!parents_.empty()) parents_[rank] = parent;
      improved(Node{rank});
    }
    recorder_.budget().add_stored(added);
  }

  /// False at a dead end, which then has a cost that no way improves on.
  bool add(std::size_t offer, std::uint32_t rank) {
    const bool goal = sieve_.is_goal(offer);
    const Cost estimated = goal ? 0 : recorder_.estimate<Cost>(sieve_, offer, 0);
    cells_[rank] = CostCell::of(0) | (goal ? CostCell::goal : 0);
    if (estimated != 0) estimates_[rank] = static_cast<std::uint32_t>(std::min(estimated, CostCell::dearest));
    return estimated != dead_end<Cost>;
  }

  Recorder& recorder_;
  Sieve& sieve_;
  Buffer<std::uint32_t> cells_, parents_, estimates_, batch_, cheaper_;
  Buffer<Node> starts_;
};

/// A run whose nodes are ranks.
class RankedRun : public Run<std::int64_t, Needs::heuristic> {
 public:
  RankedRun(Search& search, Sieve& sieve) : Run(search), sieve_(sieve) {}

  RankedReach reached() { return {recorder(), sieve_}; }

 private:
  Sieve& sieve_;
};

}  // namespace wend::detail
