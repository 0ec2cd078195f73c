#pragma once

// IDA*: a cheapest path, in memory that grows only with its length.
//
// Needs a heuristic that never overestimates. Each pass is depth first over batches of nodes: the moves of a batch are
// all weighed, with no branch on the result, before any is made. That hides both wrong guesses by the processor and
// the cache misses of a pattern database. Nodes are still met in the order of plain recursion, depth by depth.

#include <atomic>
#include <optional>
#include <vector>

#include "wend/engine/rules_instance.hpp"
#include "wend/runtime/workers.hpp"
#include "wend/strategy/idastar/guides.hpp"

namespace wend::detail {

/// One worker's part of one pass.
struct Pass {
  Amount bound;
  Share& share;
  const std::atomic<bool>& solved;  ///< By another worker.

  std::optional<Line> line{};
  Amount cost{};
  std::optional<Amount> next_bound{};   ///< The least total that passed `bound`.
  std::vector<std::uint64_t> widths{};  ///< How many nodes were expanded at each of the first depths.
  std::uint64_t generated = 0;
};

/// Raises the bound until a pass finds a goal or there is shown to be none.
void deepen(Search& search, FunctionRef<void(Pass&)> walk);

template <class P, class O, class Guide>
class BoundedWalk {
  using S = StateOf<P>;
  using Sum = SumOf<P>;
  static constexpr bool fresh = std::is_same_v<Guide, FreshGuide>;
  static constexpr bool prunes_reverse = HasUndoes<P> && requires { typename P::Move; };
  static constexpr std::size_t batch = fresh ? 16 : 256;

  struct Nothing {};
  struct Node {
    S state;
    [[no_unique_address]] typename Guide::Memo memo;
    Sum cost;
    std::uint32_t parent;  // For a root, its number among the starts.
    [[no_unique_address]] std::conditional_t<prunes_reverse, MoveOf<P>, Nothing> last;
  };
  struct Candidate {
    std::uint32_t parent;
    MoveOf<P> move;
    [[no_unique_address]] typename Guide::Step step;
  };
  /// The children of one batch. `nodes_` holds a run of these for each depth.
  struct Frame {
    std::uint32_t next, end;
  };

 public:
  BoundedWalk(Search& search, Pass& pass, const Guide& guide)
      : instance_(RulesInstance<P, O>::of(search)),
        problem_(instance_.problem()),
        heuristic_(search.spec.heuristic),
        pass_(pass),
        guide_(guide),
        meter_(search.budget),
        memory_(search.budget),
        frames_(&search.budget),
        bound_(std::get<Sum>(pass.bound)) {
    if constexpr (std::is_floating_point_v<Sum>) bound_ += tolerance * bound_;
  }

  void walk() {
    plant_roots();
    while (!frames_.empty() && !pass_.line && !pass_.solved.load(std::memory_order_relaxed)) {
      const std::size_t depth = frames_.size() - 1;
      const Frame frame = frames_.back();
      const std::size_t left = frame.end - frame.next, most = depth == pass_.share.depth ? 16 : batch;
      if (left == 0) {
        frames_.pop_back();
        continue;
      }
      const std::size_t size = left <= most ? left : left < 2 * most ? left / 2 : most;
      frames_.back().next += static_cast<std::uint32_t>(size);
      if (depth == pass_.share.depth && !pass_.share.claim()) continue;
      if (depth < pass_.widths.size()) pass_.widths[depth] += size;
      for (std::size_t i = 0; i < size; ++i) observe(instance_.observer(), nodes_[frame.next + i].state);
      const std::uint32_t top = expand(frame.next, frame.next + static_cast<std::uint32_t>(size), frame.end);
      if (top > frame.end) frames_.push_back({frame.end, top});
    }
    meter_.poll();
    pass_.generated = meter_.generated();
    if (least_over_ != dead_end<Sum>) pass_.next_bound = least_over_;
  }

 private:
  void plant_roots() {
    std::uint32_t top = 0, number = 0;
    for (const S& start : instance_.start_states()) {
      make_room(top + 1);
      Node& root = nodes_[top];
      root.state = start, root.cost = 0, root.parent = number++;
      if (!settle<View::searched>(problem_, root.state) || !within_bound(0, estimate(problem_, root.state, heuristic_)))
        continue;
      if constexpr (!fresh) root.memo = guide_.root(root.state);
      roots_ = ++top;
      if (problem_.is_goal(root.state)) return accept(top - 1);
    }
    frames_.push_back({0, top});
  }

  bool within_bound(Sum cost, Sum estimate) {
    if (estimate == dead_end<Sum>) return false;
    const Sum total = add(cost, estimate);
    if (total > bound_) least_over_ = std::min(least_over_, total);
    return total <= bound_;
  }

  bool goes_back([[maybe_unused]] const auto& earlier, [[maybe_unused]] bool is_root,
                 [[maybe_unused]] const auto& move) const {
    if constexpr (prunes_reverse)
      return !is_root & problem_.undoes(move, earlier);
    else
      return false;
  }

  /// Looks for the child among its last ancestors, and among all that cost as much: a free cycle would never end.
  bool closes_cycle([[maybe_unused]] const Node& child) const {
    if constexpr (!prunes_reverse || HasCost<P>) {
      for (std::uint32_t at = child.parent, steps = 0; steps < 32 || !cheaper(nodes_[at].cost, child.cost);
           at = nodes_[at].parent, ++steps) {
        if (same(nodes_[at].state, child.state)) return true;
        if (at < roots_) break;
      }
    }
    return false;
  }

  /// Puts the children of nodes `first` to `last` that are within the bound at `top`, and returns the new top.
  std::uint32_t expand(std::uint32_t first, std::uint32_t last, std::uint32_t top)
    requires fresh
  {
    std::uint64_t generated = 0;
    for (std::uint32_t at = first; at < last && !pass_.line; ++at) {
      const Node parent = nodes_[at];
      for_each_child<View::searched>(problem_, parent.state, [&](const auto& label, Sum weight, const auto& build) {
        if (pass_.line || goes_back(parent.last, at < roots_, label)) return;
        ++generated;
        make_room(top + 1);
        Node& child = nodes_[top];
        child.cost = add(parent.cost, weight), child.parent = at;
        if constexpr (prunes_reverse) child.last = label;
        if (!build(child.state) || closes_cycle(child) ||
            !within_bound(child.cost, estimate(problem_, child.state, heuristic_)))
          return;
        if (problem_.is_goal(child.state)) accept(top);
        ++top;
      });
    }
    meter_.count(last - first, generated);
    return top;
  }

  std::uint32_t expand(std::uint32_t first, std::uint32_t last, std::uint32_t top)
    requires(!fresh)
  {
    const std::size_t listed = list_moves(first, last);
    meter_.count(last - first, listed);
    const Sum cost = nodes_[first].cost + 1;  // The nodes of a batch lie at one depth.
    const std::size_t kept = weigh_moves(listed, bound_ - cost);
    const std::uint32_t* const chosen = kept_.data();
    const bool may_be_goal = cost == bound_;  // A cheaper goal would have ended an earlier pass.
    make_room(top + kept);
    Node* const nodes = nodes_.data();
    const Candidate* const candidates = candidates_.data();
    const P& problem = problem_;
    for (std::size_t i = 0; i < kept; ++i) {
      const Candidate& candidate = candidates[chosen[i]];
      const Node& parent = nodes[candidate.parent];
      Node& child = nodes[top];
      apply_into(problem, parent.state, candidate.move, child.state);
      Guide::commit(parent.memo, candidate.step, child.memo);
      child.cost = cost, child.parent = candidate.parent;
      if constexpr (prunes_reverse) child.last = candidate.move;
      top += closes_cycle(child) ? 0 : 1;
      if (may_be_goal && problem.is_goal(child.state)) [[unlikely]]
        return accept(static_cast<std::uint32_t>(&child - nodes)), top;
    }
    return top;
  }

  /// Puts in `candidates_` each move that does not go straight back, and returns how many.
  [[gnu::flatten, gnu::noinline]] std::size_t list_moves(std::uint32_t first, std::uint32_t last) {
    const P& problem = problem_;
    const Node* const nodes = nodes_.data();
    const bool are_roots = first < roots_;
    Candidate *next = candidates_.data(), *end = next + candidates_.capacity();
    for (std::uint32_t at = first; at < last; ++at) {
      const auto earlier = nodes[at].last;
      for_each_offer<View::searched>(problem, nodes[at].state, [&](const MoveOf<P>& move, bool legal) {
        if (next == end) [[unlikely]]
          next = candidates_.extend(end);
        next->parent = at, next->move = move;
        next += static_cast<unsigned>(legal) & static_cast<unsigned>(!goes_back(earlier, are_roots, move));
      });
    }
    return static_cast<std::size_t>(next - candidates_.data());
  }

  /// Keeps the candidates that leave an estimate of at most `slack`, and returns how many.
  [[gnu::flatten, gnu::noinline]] std::size_t weigh_moves(std::size_t count, std::int64_t slack) {
    const Node* const nodes = nodes_.data();
    Candidate* const first = candidates_.data();
    const Guide& guide = guide_;
    for (Candidate* candidate = first; candidate != first + count; ++candidate)
      candidate->step = guide.begin(nodes[candidate->parent].memo, nodes[candidate->parent].state, candidate->move);
    kept_.resize(count + 1);
    std::uint32_t* const kept = kept_.data();
    std::size_t size = 0;
    std::uint64_t least_excess = ~std::uint64_t{0};
    for (std::uint32_t i = 0; i < count; ++i) {
      // An estimate within the slack wraps round to a huge excess, so the minimum needs no branch.
      const auto excess = static_cast<std::uint64_t>(guide.finish(first[i].step) - slack - 1);
      least_excess = std::min(least_excess, excess);
      kept[size] = i;
      size += excess >> 63;
    }
    if (least_excess >> 63 == 0) least_over_ = std::min(least_over_, bound_ + 1 + static_cast<Sum>(least_excess));
    return size;
  }

  void make_room(std::size_t nodes) {
    if (nodes <= nodes_.capacity()) [[likely]]
      return;
    if (nodes >> 31 != 0) throw LimitReached{Limit::memory};
    // While it grows, the old array lives beside one of twice the size.
    memory_.raise_to(3 * std::max(nodes, nodes_.capacity()) * sizeof(Node));
    nodes_.reserve(nodes, {});
  }

  [[gnu::noinline, gnu::cold]] void accept(std::uint32_t goal) {
    std::vector<std::uint32_t> chain{goal};
    while (chain.back() >= roots_) chain.push_back(nodes_[chain.back()].parent);
    Line line{.start = nodes_[chain.back()].parent};
    S state = nodes_[chain.back()].state;
    for (std::size_t i = chain.size() - 1; i-- > 0;)
      line.choices.push_back(step_to(problem_, state, View::searched,
                                     [&](const S& child) { return same(child, nodes_[chain[i]].state); }));
    pass_.line = std::move(line), pass_.cost = nodes_[goal].cost;
  }

  const RulesInstance<P, O>& instance_;
  const P& problem_;
  HeuristicChoice heuristic_;
  Pass& pass_;
  const Guide guide_;
  Meter meter_;
  Charge memory_;
  Slots<Node> nodes_;
  Slots<Candidate> candidates_;
  Buffer<Frame> frames_;
  Buffer<std::uint32_t> kept_;
  Sum bound_, least_over_ = dead_end<Sum>;
  std::uint32_t roots_ = 0;
};

struct IdaStarKernel {
  static constexpr std::string_view name = "idastar";
  template <class P>
  static constexpr bool suits = Informed<P>;

  template <class P, class O>
  static void run(Search& search) {
    const auto run_with = [&]<class Guide>(const Guide& guide) {
      deepen(search, [&](Pass& pass) { BoundedWalk<P, O, Guide>(search, pass, guide).walk(); });
    };
    [[maybe_unused]] const P& problem = RulesInstance<P, O>::of(search).problem();
    [[maybe_unused]] const HeuristicChoice& heuristic = search.spec.heuristic;
    if constexpr (HasHeuristicChange<P> && !HasCost<P> && !HasPropagate<P>) {
      if (heuristic.kind == HeuristicChoice::own) return run_with(ChangeGuide<P>(problem));
    }
    if constexpr (Patterned<P> && HasShift<P> && !HasPropagate<P>) {
      if (heuristic.kind == HeuristicChoice::patterns && PatternGuide<P>::fits(heuristic.tables->layout))
        return run_with(PatternGuide<P>(problem, *heuristic.tables));
    }
    run_with(FreshGuide());
  }
};

}  // namespace wend::detail
