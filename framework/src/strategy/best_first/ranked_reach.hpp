#pragma once

#include <algorithm>
#include <span>

#include "wend/engine/run.hpp"

namespace wend::detail {

/// What `Frontier` needs of `Reached`, for a search that covers much of a space of ranks. A node is its rank, so four
/// bytes say all that a move needs to know of its end. Costs must be whole.
class RankedReach {
  using Cost = std::int64_t;

 public:
  /// Thrown when a cost is too large for a cell.
  struct TooDear {};

  static std::uint64_t bytes_for(const Search& search, std::uint64_t ranks) {
    return ranks * 4 * (1 + (search.options().moves ? 1 : 0) + (is_informed(search) ? 1 : 0));
  }

  explicit RankedReach(Proceedings& proceedings)
      : proceedings_(proceedings),
        space_(proceedings.search().instance.space(proceedings.search().spec)),
        cells_(&proceedings.budget(), space_->format.ranks),
        parents_(&proceedings.budget(), proceedings.search().options().moves ? cells_.size() : 0),
        estimates_(&proceedings.budget(), is_informed(proceedings.search()) ? cells_.size() : 0),
        starts_(&proceedings.budget()) {
    space_->roots(children_);
    for (std::size_t i = 0; i < children_.keys.count; ++i) {
      const Node start{static_cast<std::uint32_t>(children_.keys.words[i])};
      if (cells_[start.id] == 0 && improve(i, 0, start)) starts_.push_back(start);
    }
  }

  std::span<const Node> starts() const { return {starts_.data(), starts_.size()}; }
  Cost cost(Node node) const { return dearest - (cells_[node.id] >> 2); }
  Cost estimate(Node node) const { return estimates_.empty() ? 0 : estimates_[node.id]; }
  bool is_goal(Node node) const { return (cells_[node.id] & goal) != 0; }
  bool is_open(Node node) const { return (cells_[node.id] & open) != 0; }
  void close(Node node) { cells_[node.id] &= ~open; }

  void relax(std::span<const Node> nodes, auto improved) {
    batch_.resize(nodes.size());
    std::ranges::transform(nodes, batch_.begin(), &Node::id);
    const Node* node = nodes.data();
    for (KeyRun rest{batch_.data(), batch_.size()}; rest.count != 0;) {
      space_->expand_some(rest, children_);
      proceedings_.count(children_.ends.size(), children_.keys.count);
      for (const Offer offer : children_.weights.empty() ? find_cheaper<false>(node) : find_cheaper<true>(node)) {
        const Node child{static_cast<std::uint32_t>(children_.keys.words[offer.child])};
        // An earlier offer of this batch may have been cheaper still.
        if (cell_for(offer.cost) > cells_[child.id] && improve(offer.child, offer.cost, node[offer.parent]))
          improved(child);
      }
      node += children_.ends.size();
    }
    proceedings_.budget().add_stored(std::exchange(unreported_, 0));
  }

  /// Where no moves are wanted it holds just the node and its cost.
  Path path_to(Node node) const {
    ChargedVector<Word> chain(1, node.id, &proceedings_.budget());
    while (!parents_.empty() && parents_[chain.back()] != chain.back()) chain.push_back(parents_[chain.back()]);
    Path path{{Keys(&proceedings_.budget())}};
    std::for_each(chain.rbegin(), chain.rend(), [&](const Word& rank) { path.states.keys.add({&rank, 1}); });
    if (parents_.empty()) path.cost = cost(node);
    return path;
  }

 private:
  // A cell:   dearest - cost | is a goal | is open
  // So cheaper is greater, and untouched memory is dearer than any way.
  static constexpr std::uint32_t open = 1, goal = 2;
  static constexpr Cost dearest = (1 << 30) - 1;
  static std::uint32_t cell_for(Word cost) { return static_cast<std::uint32_t>(dearest - cost) << 2; }

  struct Offer {
    std::uint32_t child, parent, cost;
  };

  static bool is_informed(const Search& search) { return search.spec.heuristic.kind != HeuristicChoice::none; }

  /// The moves that are cheaper than the ways known. Few are, so this loop does not branch on it.
  template <bool Weighted>
  std::span<const Offer> find_cheaper(const Node* parents) {
    offers_.resize(children_.keys.count + 1);
    Offer* next = offers_.data();
    const Word *const ranks = children_.keys.words.data(), *const weights = children_.weights.data();
    const std::uint32_t* const cells = cells_.data();
    Word all_bits = 0;
    for (std::uint32_t parent = 0, i = 0; parent < children_.ends.size(); ++parent) {
      const auto base = static_cast<Word>(cost(parents[parent]));
      for (const std::uint32_t end = children_.ends[parent]; i < end; ++i) {
        const Word total = base + (Weighted ? weights[i] : 1);
        all_bits |= total;
        *next = {i, parent, static_cast<std::uint32_t>(total)};
        next += cell_for(total) > cells[ranks[i]] ? 1 : 0;
      }
    }
    if (all_bits > dearest / 2) throw TooDear{};
    return {offers_.data(), next};
  }

  /// False at a dead end, which is then closed for good.
  bool improve(std::size_t child, Cost total, Node parent) {
    const Word rank = children_.keys.words[child];
    std::uint32_t& cell = cells_[rank];
    if (cell == 0) {
      ++unreported_;
      const bool is_a_goal = std::binary_search(children_.goals.begin(), children_.goals.end(), child);
      const Cost estimated = is_a_goal ? 0 : proceedings_.estimate(*space_, child, total);
      cell = cell_for(0) | (is_a_goal ? goal : 0);
      if (estimated == dead_end<Cost>) return false;
      if (estimated != 0) estimates_[rank] = static_cast<std::uint32_t>(std::min(estimated, dearest));
    }
    cell = cell_for(static_cast<Word>(total)) | (cell & goal) | open;
    if (!parents_.empty()) parents_[rank] = parent.id;
    return true;
  }

  Proceedings& proceedings_;
  std::unique_ptr<Space> space_;
  Buffer<std::uint32_t> cells_, parents_, estimates_;  // A start is its own parent.
  Buffer<Node> starts_;
  Buffer<Word> batch_;
  Buffer<Offer> offers_;
  Children children_;
  std::uint64_t unreported_ = 0;
};

/// A run whose nodes are ranks.
struct RankedRun : Run<std::int64_t, Needs::heuristic> {
  using Run::Run;

  RankedReach reached() { return RankedReach(proceedings()); }
};

}  // namespace wend::detail
