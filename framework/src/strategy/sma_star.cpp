// SMA*: A* that forgets its worst leaf whenever memory is full (Russell, 1992).
//
// A node keeps the value of each child that was forgotten, and makes that child again once nothing else looks better.
// It finds a cheapest path if that fits in memory. Otherwise it ends at a limit, with the best path that did fit.

#include <algorithm>
#include <cstdint>
#include <tuple>

#include "wend/run/strategy_value.hpp"

namespace {

template <class Run>
class BoundedTree {
  using Cost = typename Run::Cost;
  using State = typename Run::State;
  using Id = std::uint32_t;
  static constexpr Cost hopeless = wend::dead_end<Cost>;
  /// It has no state, and its children are the starts.
  static constexpr Id root = 0;

 public:
  BoundedTree(Run& run, std::uint64_t capacity)
      : run_(run),
        capacity_(capacity),
        // A container that doubles holds its old memory and its new together.
        spare_memory_(run.memory_left() / 5 * 3),
        nodes_(run.template vector<TreeNode>()),
        free_ids_(run.template vector<Id>()),
        open_(run.template set<Rank>()),
        leaves_(run.template set<Rank>()),
        originals_(run.template table<Id>()),
        forgotten_(run.counter("forgotten")) {
    nodes_.push_back({.children = run.template vector<Cost>()});
    enlist(root);
  }

  void search() {
    for (Cost proven = 0; !open_.empty();) {
      const auto [value, height, id] = *open_.begin();
      if (const Cost bound = std::min(value, least_cut_); bound > proven) run_.prove_bound(proven = bound);
      if (id != root && run_.is_goal(nodes_[id].state)) {
        offer(id);
        break;
      }
      expand(id);
    }
    if (least_cut_ < run_.best().value_or(hopeless))
      run_.give_up(is_memory_full_ ? wend::Limit::memory : wend::Limit::strategy);
    run_.prove_optimal();
  }

 private:
  struct TreeNode {
    State state{};
    Cost cost = 0;
    Cost first_value = 0, value = 0;  // The least total through what is not stored below it; when it was made, and now.
    Id parent = root, place = 0, depth = 0, stored_children = 0;
    bool is_expanded = false;
    /// No value on the path to it was backed up from a forgotten node. Such a value may rest on dropping duplicates
    /// that have since been forgotten too, so only an original can stand for another path to its state.
    bool is_original = true;
    /// The value of each child that is not stored; `hopeless` for the others.
    typename Run::template Vector<Cost> children;
  };
  /// The least value comes first, and of those the deepest.
  using Rank = std::tuple<Cost, Id, Id>;

  Rank rank_of(Id id) const { return {nodes_[id].value, ~nodes_[id].depth, id}; }

  void enlist(Id id) {
    if (nodes_[id].value != hopeless) open_.insert(rank_of(id));
    if (id != root && nodes_[id].stored_children == 0) leaves_.insert(rank_of(id));
  }
  void delist(Id id) {
    if (nodes_[id].value != hopeless) open_.erase(rank_of(id));
    if (id != root && nodes_[id].stored_children == 0) leaves_.erase(rank_of(id));
  }
  /// For a node that has been expanded.
  void change(Id id, auto edit) {
    delist(id);
    TreeNode& node = nodes_[id];
    edit(node);
    node.value = node.children.empty() ? hopeless : std::ranges::min(node.children);
    enlist(id);
  }

  auto children_of(Id id) {
    if (id != root) return run_.children(nodes_[id].state);
    auto starts = run_.template vector<typename Run::Child>();
    for (const State& start : run_.starts()) starts.push_back({start, 0});
    return starts;
  }

  /// Makes all its children, or if it has had them before, the best of those that were forgotten.
  void expand(Id id) {
    if (const Id* const original = id == root ? nullptr : originals_.find(nodes_[id].state);
        original != nullptr && nodes_[*original].cost < nodes_[id].cost)
      return change(id, [](TreeNode& node) { std::ranges::fill(node.children, hopeless); });
    const auto children = children_of(id);
    const Cost least = nodes_[id].value;
    const bool is_first = !std::exchange(nodes_[id].is_expanded, true);
    if (is_first) {
      change(id, [&](TreeNode& node) {
        node.children.reserve(children.size());
        for (const auto& child : children) node.children.push_back(first_value_of(node, child));
      });
    }
    for (Id place = 0; place < children.size(); ++place) {
      const Cost value = nodes_[id].children[place];
      if (value != hopeless && (is_first || value == least)) add(id, place, children[place]);
    }
  }

  Cost first_value_of(const TreeNode& parent, const typename Run::Child& child) const {
    return std::max(parent.first_value, run_.add(run_.add(parent.cost, child.cost), run_.estimate(child.state)));
  }

  void add(Id parent, Id place, const typename Run::Child& child) {
    const TreeNode& above = nodes_[parent];
    const Cost value = above.children[place];
    TreeNode node{.state = child.state,
                  .cost = above.cost + child.cost,
                  .first_value = value,
                  .value = value,
                  .parent = parent,
                  .place = place,
                  .depth = above.depth + 1,
                  .is_original = above.is_original && value == first_value_of(above, child),
                  .children = run_.template vector<Cost>()};
    const bool is_needed = !is_duplicate(node), fits = node.depth <= capacity_;
    if (is_needed && !fits) least_cut_ = std::min(least_cut_, value);
    change(parent, [&](TreeNode& changed) {
      changed.children[place] = hopeless;
      changed.stored_children += is_needed && fits ? 1 : 0;
    });
    if (is_needed && fits) store(std::move(node));
  }

  bool is_duplicate(const TreeNode& node) {
    if (const Id* const original = originals_.find(node.state);
        original != nullptr && nodes_[*original].cost <= node.cost)
      return true;
    for (Id above = node.parent; !nodes_[above].is_original; above = nodes_[above].parent)
      if (nodes_[above].state == node.state) return true;
    return false;
  }

  void store(TreeNode node) {
    if (free_ids_.empty()) {
      free_ids_.push_back(static_cast<Id>(nodes_.size()));
      nodes_.emplace_back();
    }
    const Id id = free_ids_.back();
    free_ids_.pop_back();
    if (node.is_original) originals_[node.state] = id;
    nodes_[id] = std::move(node);
    enlist(id);
    const std::uint64_t stored = nodes_.size() - 1 - free_ids_.size();
    if (stored < capacity_ && run_.memory_left() < spare_memory_) {
      capacity_ = stored;
      is_memory_full_ = true;
    }
    if (stored > capacity_) forget(std::get<2>(*leaves_.rbegin()));
  }

  void forget(Id leaf) {
    delist(leaf);
    const TreeNode& node = nodes_[leaf];
    if (const Id* const original = originals_.find(node.state); original != nullptr && *original == leaf)
      originals_.erase(node.state);
    change(node.parent, [&](TreeNode& parent) {
      parent.children[node.place] = node.value;
      --parent.stored_children;
    });
    free_ids_.push_back(leaf);
    ++forgotten_;
  }

  void offer(Id goal) {
    auto path = run_.template vector<State>();
    for (Id id = goal; id != root; id = nodes_[id].parent) path.push_back(nodes_[id].state);
    std::ranges::reverse(path);
    run_.offer(path);
  }

  Run& run_;
  std::uint64_t capacity_, spare_memory_;
  bool is_memory_full_ = false;
  typename Run::template Vector<TreeNode> nodes_;
  typename Run::template Vector<Id> free_ids_;
  typename Run::template Set<Rank> open_, leaves_;
  decltype(std::declval<Run&>().template table<Id>()) originals_;
  Cost least_cut_ = hopeless;  // Among the nodes whose path alone would not fit.
  std::uint64_t& forgotten_;
};

struct SmaStar {
  static constexpr wend::About about{.name = "sma-star",
                                     .summary = "A* that forgets the worst states when memory is full",
                                     .exact = true,
                                     .encodings = wend::Suits::hashing};
  static constexpr std::uint32_t most_nodes = 4'000'000'000;
  std::uint32_t nodes = most_nodes;

  void parameters(wend::Parameters& list) {
    list.add("nodes", nodes, "the most that it stores, if memory allows", 1, most_nodes);
  }

  template <wend::Informed Run>
  void operator()(Run& run) const {
    BoundedTree(run, nodes).search();
  }
};

}  // namespace

namespace wend::detail {
extern constinit const Strategy sma_star_strategy = erased_strategy<SmaStar>();
}
