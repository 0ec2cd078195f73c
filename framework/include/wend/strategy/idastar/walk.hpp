#pragma once

// One pass of IDA*: depth first over batches of nodes, which are met in the order of plain recursion, depth by depth.

#include "wend/space/rules_instance.hpp"
#include "wend/strategy/idastar/node_stack.hpp"
#include "wend/walk/depth_first/guides.hpp"

namespace wend::detail {

/// The nodes from `first` to `last`, at `depth`, whose children go at `top`.
struct NodeBatch {
  std::uint32_t first, last, top;
  std::size_t depth;
};

/// What came of a batch.
struct Offspring {
  std::uint32_t top;  ///< Just past the last child, which with `ends_at_goal` is a goal.
  std::size_t generated = 0;
  bool ends_at_goal = false, some_came_free = false;
};

/// A pass's bound, and the least total that has passed it.
template <class Sum>
struct Threshold {
  explicit Threshold(const Amount& given) : bound(std::get<Sum>(given)) {
    if constexpr (std::is_floating_point_v<Sum>) bound += tolerance * bound;
  }

  bool admits(Sum cost, Sum estimate) {
    if (estimate == dead_end<Sum>) return false;
    const Sum total = add_capped(cost, estimate);
    overflowed |= total == dead_end<Sum>;
    if (total == dead_end<Sum>) return false;
    if (total > bound) least_over = std::min(least_over, total);
    return total <= bound;
  }

  /// The same for an estimate that may be negative, which counts as 0.
  bool admits_signed(Sum cost, Sum estimate) {
    met_negative |= estimate < 0;
    return admits(cost, std::max<Sum>(estimate, 0));
  }

  Sum bound, least_over = dead_end<Sum>;
  bool overflowed = false, met_negative = false;
};

/// `Expander` turns a batch into its children that are within the bound.
template <class P, class O, class Expander>
class BoundedWalk {
  using S = StateOf<P>;
  using Stack = typename Expander::Stack;

 public:
  BoundedWalk(const InstanceOf<P, O>& instance, Search& search, Pass& pass, const auto&... guide)
      : search_(search),
        instance_(instance),
        heuristic_(search.spec.heuristic),
        pass_(pass),
        counter_(search.budget),
        threshold_(pass.bound),
        stack_(instance_.problem(), search.budget, pass),
        expander_(instance_.problem(), heuristic_, stack_, threshold_, counter_, search.budget, guide...) {}

  void walk() {
    plant_roots();
    auto& frames = stack_.frames;
    while (!frames.empty() && !pass_.line && !pass_.solved.load(std::memory_order_relaxed)) {
      const std::size_t depth = frames.size() - 1;
      const auto frame = frames.back();
      if (frame.next == frame.end) {
        frames.pop_back();
        continue;
      }
      const std::uint32_t size = batch_size_in(frame, depth);
      frames.back().next += size;
      if (depth == pass_.share.depth && !pass_.share.claim()) continue;
      if (depth < pass_.widths.size()) pass_.widths[depth] += size;
      expand({frame.next, frame.next + size, frame.end, depth});
    }
    counter_.poll();
    pass_.generated = counter_.generated();
    if (threshold_.overflowed) search_.note_overflow();
    if (threshold_.met_negative) search_.note_negative_estimate();
    if (threshold_.least_over != dead_end<SumOf<P>>) pass_.next_bound = threshold_.least_over;
  }

 private:
  void plant_roots() {
    const P& problem = instance_.problem();
    std::uint32_t top = 0, number = 0;
    for (const S& start : instance_.start_states()) {
      counter_.count(0, 0);
      stack_.nodes.reserve(top + 1);
      auto& root = stack_.nodes[top];
      bool alive = true;
      stack_.heap.overwrite(root.state, [&] {
        root.state = start;
        alive = settle<View::searched>(problem, root.state);
      });
      root.parent = number++;
      const bool is_within = alive && threshold_.admits_signed(0, estimate(problem, root.state, heuristic_));
      if constexpr (Traced<P>) problem.judge(root.state, is_within);
      if (!is_within) continue;
      expander_.plant(root);
      node_bytes_ = std::max(node_bytes_, sizeof root + heap_bytes(root.state));
      if (problem.is_goal(root.state)) return accept(top, 0);
      ++top;
    }
    stack_.frames.push_back({0, top, unknown_fan});
  }

  /// Batches shrink where their children would take too much of the memory that is left.
  std::uint32_t batch_size_in(const typename Stack::Frame& frame, std::size_t depth) const {
    constexpr std::uint64_t most_bytes = 4 << 20, levels_to_come = 64;
    const std::uint64_t usable = pass_.memory / 4, used = frame.end * node_bytes_;
    const std::uint64_t room = std::min(most_bytes, (usable - std::min(usable, used)) / levels_to_come);
    const std::uint64_t each = frame.fan * node_bytes_, left = frame.end - frame.next;
    std::uint64_t most = depth == pass_.share.depth ? 16 : Expander::batch;
    if (most * each > room) most = std::max<std::uint64_t>(1, room / each);
    return static_cast<std::uint32_t>(left <= most ? left : left < 2 * most ? left / 2 : most);
  }

  void expand(const NodeBatch& batch) {
    for (std::uint32_t at = batch.first; at < batch.last; ++at) observe(instance_.observer(), stack_.nodes[at].state);
    Offspring made = expander_.expand(batch);
    if (made.ends_at_goal) return accept(made.top - 1, batch.depth + 1);
    if (made.some_came_free || batch.depth + 1 >= Stack::deep) made.top = stack_.drop_revisits(batch.top, made.top);
    const std::uint32_t fan = static_cast<std::uint32_t>(made.generated) / (batch.last - batch.first) + 1;
    if (made.top > batch.top) stack_.frames.push_back({batch.top, made.top, fan});
  }

  void accept(std::uint32_t goal, std::size_t depth) {
    pass_.line = stack_.line_to(goal, depth);
    pass_.cost = Stack::cost_of(stack_.nodes[goal], depth);
  }

  static constexpr std::uint32_t unknown_fan = 1 << 20;

  const Search& search_;
  const InstanceOf<P, O>& instance_;
  HeuristicChoice heuristic_;
  Pass& pass_;
  CountingPoller counter_;
  Threshold<SumOf<P>> threshold_;
  Stack stack_;
  Expander expander_;
  std::uint64_t node_bytes_ = 0;
};

}  // namespace wend::detail
