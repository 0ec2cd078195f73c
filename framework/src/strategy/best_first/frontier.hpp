#pragma once

#include <algorithm>
#include <bit>
#include <memory>

#include "../../store/open_list.hpp"
#include "wend/engine/search.hpp"

namespace wend::detail {

/// One direction of a best-first search: the states reached, the cheapest way known to each, and those still open.
template <class Sum>
class Frontier {
 public:
  using Id = KeyTable::Id;
  static constexpr Id none = KeyTable::none;
  /// The weight of the estimate, in quarters, that gives A*.
  static constexpr unsigned exact = 4;

  struct Node {
    Sum cost, estimate;
    Id parent;
    bool is_goal, is_open;
  };

  Frontier(Search& search, const SpaceSpec& spec, unsigned quarters = exact)
      : budget_(search.budget),
        space_(search.instance.space(spec)),
        informed_(spec.heuristic.kind != HeuristicChoice::none),
        table_(space_->format, budget_),
        nodes_(&budget_),
        open_(std::is_integral_v<Sum>, budget_),
        meter_(budget_),
        quarters_(quarters) {
    space_->roots(children_);
    relax(none, 0, children_.keys.words.data(), 0, children_.keys.count, [](Id) {});
  }
  ~Frontier() { budget_.set_stored(budget_.stats().stored + table_.size()); }
  Frontier(const Frontier&) = delete;
  Frontier& operator=(const Frontier&) = delete;

  /// The open state that comes first, or `none`.
  Id peek() {
    for (; !open_.empty(); open_.pop())
      if (const Id id = open_.top(); nodes_[id].is_open) return id;
    return none;
  }

  /// Removes the state that `peek` gave, without expanding it.
  void close(Id id) { open_.pop(), nodes_[id].is_open = false; }

  /// Expands the state that `peek` gave, and calls `improved(child)` for each that is now cheaper to reach.
  template <class F>
  void expand(Id id, F improved) {
    open_.pop();
    generate(id);
    meter_.count(1, children_.keys.count);
    prefetch_children();
    relax(id, nodes_[id].cost, children_.keys.words.data(), 0, children_.keys.count, improved);
    // Only now, so that a limit leaves every unfinished state open.
    nodes_[id].is_open = false;
  }
  void expand(Id id) {
    expand(id, [](Id) {});
  }

  /// Expands the state that `peek` gave and up to `most - 1` that follow it, stopping short of any goal.
  /// One of them may be expanded before its turn, and then again if a cheaper way to it turns up.
  void expand_batch(std::size_t most) {
    batch_.clear(), batch_keys_.clear();
    for (Id id = peek(); id != none && !nodes_[id].is_goal; id = peek()) {
      close(id);
      batch_.push_back(id), batch_keys_.add(table_.key(id));
      if (batch_.size() == most) break;
    }
    space_->expand(batch_keys_.run(), children_);
    meter_.count(batch_.size(), children_.keys.count);
    prefetch_children();
    const Word* key = children_.keys.words.data();
    for (std::size_t i = 0, begin = 0; i < batch_.size(); begin = children_.ends[i++]) {
      // An earlier state of the batch may have made this one cheaper, and opened it again.
      nodes_[batch_[i]].is_open = false;
      key = relax(batch_[i], nodes_[batch_[i]].cost, key, begin, children_.ends[i], [](Id) {});
    }
  }

  /// Calls `visit(child, weight)` for each move from `id` to a state that has been reached.
  template <class F>
  void for_each_edge(Id id, F visit) {
    generate(id);
    std::size_t i = 0;
    for_each_key(children_.keys.run(), space_->format, [&](KeyView key) {
      const Sum cost = weight(i++);
      if (const Id child = table_.find(key); child != none) visit(child, cost);
    });
  }

  /// Orders the open states anew.
  void reweigh(unsigned quarters) {
    quarters_ = quarters;
    open_.clear();
    for (Id id = 0; id < nodes_.size(); ++id)
      if (nodes_[id].is_open) push(id);
  }

  /// No path that has yet to be found costs less than this.
  Sum least_open_total() const {
    Sum least = dead_end<Sum>;
    for (const Node& node : nodes_)
      if (node.is_open) least = std::min(least, add(node.cost, node.estimate));
    return least;
  }

  /// From `id` back to its root.
  std::vector<Id> ancestry(Id id) const {
    std::vector<Id> chain;
    for (; id != none; id = nodes_[id].parent) chain.push_back(id);
    return chain;
  }

  KeyPath path_to(Id id) const {
    const std::vector<Id> chain = ancestry(id);
    KeyPath path;
    std::for_each(chain.rbegin(), chain.rend(), [&](Id step) { path.keys.add(table_.key(step)); });
    return path;
  }

  const Node& operator[](Id id) const { return nodes_[id]; }
  const KeyTable& table() const { return table_; }
  Space& space() const { return *space_; }
  std::size_t waiting() const { return open_.size(); }
  /// Throws if the work so far has passed a limit.
  void poll() { meter_.poll(); }

 private:
  void generate(Id id) { space_->expand({table_.key(id).data(), 1}, children_); }
  Sum weight(std::size_t child) const {
    return children_.weights.empty() ? 1 : std::bit_cast<Sum>(children_.weights[child]);
  }

  [[gnu::always_inline]] void prefetch_children() const {
    if (nodes_.size() <= 1 << 16) return;
    const Word* key = children_.keys.words.data();
    for (std::size_t i = 0; i < children_.keys.count; ++i, key += space_->format.size_at(key))
      table_.prefetch(space_->format.view(key));
  }

  /// Offers the children from `begin` to `end`, whose keys start at `next`. Returns where those keys end.
  template <class F>
  const Word* relax(Id parent, Sum base, const Word* next, std::size_t begin, std::size_t end, F improved) {
    const KeyFormat format = space_->format;
    for (std::size_t i = begin; i < end; ++i) {
      const KeyView key = format.view(next);
      next += key.size();
      const Sum cost = parent == none ? 0 : add(base, weight(i));
      const auto [id, is_new] = table_.insert(key);
      if (is_new) {
        const bool is_goal = std::binary_search(children_.goals.begin(), children_.goals.end(), i);
        nodes_.push_back(
            {cost, informed_ && !is_goal ? std::bit_cast<Sum>(space_->estimate(i)) : 0, parent, is_goal, false});
      } else if (!cheaper(cost, nodes_[id].cost)) {
        continue;
      }
      // A closed state opens again: under an inconsistent estimate it may have been closed too dearly.
      Node& node = nodes_[id];
      node.cost = cost, node.parent = parent, node.is_open = node.estimate != dead_end<Sum>;
      if (node.is_open) push(id), improved(id);
    }
    return next;
  }

  void push(Id id) {
    const Node& node = nodes_[id];
    const Sum total = add(node.cost, node.estimate);
    const auto tie =
        std::bit_cast<std::uint32_t>(static_cast<float>(std::min<double>(static_cast<double>(node.estimate), 1e38)));
    if constexpr (std::is_integral_v<Sum>) {
      const DoubleWord extra = DoubleWord{static_cast<Word>(node.estimate)} * (quarters_ - exact) / exact;
      open_.push(static_cast<Word>(std::min<DoubleWord>(static_cast<Word>(total) + extra, ~Word{0})), tie, id);
    } else {
      // Totals that differ only by rounding become equal, so that the tie goes to the state nearer the goal.
      open_.push(std::bit_cast<Word>(total + node.estimate * (quarters_ - exact) / exact) >> 16, tie, id);
    }
  }

  Budget& budget_;
  std::unique_ptr<Space> space_;
  bool informed_;
  KeyTable table_;
  Buffer<Node> nodes_;
  OpenList open_;
  Meter meter_;
  unsigned quarters_;
  Children children_;
  Buffer<Id> batch_;
  Keys batch_keys_;
};

}  // namespace wend::detail
