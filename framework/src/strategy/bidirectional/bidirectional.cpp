// Bidirectional search: a cheapest path, looked for from the starts and from the goals at once.
//
// Needs every goal state, and moves that can be followed backward. It is breadth-first where moves cost alike.

#include <algorithm>
#include <array>
#include <atomic>

#include "search/trace/graph_trace.hpp"
#include "strategy/best_first/frontier.hpp"
#include "walk/breadth_first.hpp"
#include "wend/search/strategy.hpp"

namespace wend::detail {
namespace {

/// Two breadth-first searches on the one loop, which takes each layer from the side that has the smaller. Every new
/// state is looked for on the other side, so the first that is found there lies on a shortest path.
class BothEnds final : public LayerStore {
 public:
  struct Side {
    std::unique_ptr<SearchableStore> store;
    std::uint64_t width = 0;  ///< Of its current layer.
    std::size_t depth = 0;    ///< Of that layer, and at the end of the meeting.
  };

  /// It begins with the goals, and the loop then offers the starts.
  BothEnds(const StoreSpec& spec, Children& goals, Search& search) : search_(search) {
    for (Side& side : sides) side.store = make_memory_store(spec, search.budget);
    sides[1].store->offer(0, goals);
    sides[1].width = sides[1].store->advance();
  }

  KeyRun take(unsigned worker) override {
    return has_met_.load(std::memory_order_relaxed) ? KeyRun() : sides[turn].store->take(worker);
  }

  void offer(unsigned worker, Children& children) override {
    const Word one_weight = children.weights.empty() ? 0 : children.weights[0];
    sides[turn].store->offer(worker, children);
    const KeyView held = sides[1 - turn].store->first_held(children.keys.run());
    if (held.empty() || has_met_.exchange(true)) return;
    meeting.assign(held.begin(), held.end());
    weight = one_weight;
  }

  std::uint64_t advance() override {
    Side& side = sides[turn];
    side.depth += std::exchange(has_begun_, true) ? 1 : 0;
    if (has_met_) return 0;
    side.width = side.store->advance();
    if (!search_.traits().weighted)
      search_.outcome.bound = static_cast<std::int64_t>(sides[0].depth + sides[1].depth + 1);
    turn = sides[0].width <= sides[1].width ? 0 : 1;
    return sides[turn].width;
  }

  void scan(std::size_t depth, FunctionRef<bool(KeyRun)> visit) override { sides[turn].store->scan(depth, visit); }
  std::uint64_t stored() const override { return sides[0].store->stored() + sides[1].store->stored(); }

  std::array<Side, 2> sides;  ///< From the starts, and from the goals.
  std::size_t turn = 0;
  Key meeting;  ///< Empty until the sides have met.
  Word weight = 0;

 private:
  Search& search_;
  std::atomic<bool> has_met_ = false;
  bool has_begun_ = false;
};

/// Follows the moves or goes against them, by whose turn it is.
class TwoWaySpace final : public Space {
 public:
  TwoWaySpace(const Instance& instance, const SpaceSpec& ahead, const SpaceSpec& back, const std::size_t& turn)
      : ways_{instance.space(ahead), instance.space(back)}, turn_(turn) {
    format = ways_[0]->format;
  }

  void roots(Children& children) override { ways_[turn_]->roots(children); }
  void expand(KeyRun parents, Children& children) override { ways_[turn_]->expand(parents, children); }
  KeyRun expand_some(KeyRun& rest, Children& children) override { return ways_[turn_]->expand_some(rest, children); }

 private:
  std::array<std::unique_ptr<Space>, 2> ways_;
  const std::size_t& turn_;
};

Line join_sides(Search& search, BothEnds& ends, const SpaceSpec& ahead, const SpaceSpec& back) {
  const auto forward = tracing_space(search, ahead);
  const auto trace = [&](Space& space, BothEnds::Side& side) {
    return keys_back_to_root(space, *side.store, ends.meeting, side.depth, search.budget, [](Key own) { return own; });
  };
  const std::vector<Key> to_start = trace(*forward, ends.sides[0]),
                         to_goal = trace(*tracing_space(search, back), ends.sides[1]);
  KeyPath path;
  std::for_each(to_start.rbegin(), to_start.rend(), [&](const Key& key) { path.keys.add(key); });
  std::for_each(to_goal.begin() + 1, to_goal.end(), [&](const Key& key) { path.keys.add(key); });
  return forward->realize(path);
}

void bidirectional_bfs(Search& search, const SpaceSpec& ahead, const SpaceSpec& back) {
  const auto backward = search.instance.space(back);
  Children goals;
  backward->roots(goals);
  const StoreSpec spec{.format = backward->format,
                       .workers = search.threads,
                       .keep_layers = search.options().moves,
                       .reversible = search.traits().has(Hook::reversible)};
  std::array traces{GraphTrace(search.tracer, spec.format), GraphTrace(search.tracer, spec.format, true)};
  traces[1].add({}, goals);
  BothEnds ends(spec, goals, search);
  std::vector<std::uint64_t> layers;
  expand_layers(
      search, [&] { return std::make_unique<TwoWaySpace>(search.instance, ahead, back, ends.turn); }, ends, layers,
      [&](KeyRun parents, const Children& children) { traces[ends.turn].add(parents, children); });
  if (ends.meeting.empty()) {
    search.outcome.status = Status::unsolvable;
    return;
  }
  if (search.options().moves) search.outcome.line = join_sides(search, ends, ahead, back);
  search.outcome.finish(cost_of_moves(ends.sides[0].depth + ends.sides[1].depth, ends.weight, search.traits()));
}

/// The first meeting need not be the best, so it goes on until the two sides' next costs add up to the best so far.
template <class Run>
void bidirectional_dijkstra(Run& run) {
  using Cost = typename Run::Cost;
  Frontier forward(run), backward(run, {}, Direction::backward);
  Cost best = dead_end<Cost>;
  Node head, tail;
  const auto meet = [&](std::optional<Node> ahead, std::optional<Node> back) {
    const Cost cost = ahead && back ? run.add(forward.total(*ahead), backward.total(*back)) : dead_end<Cost>;
    if (cost >= best) return;
    best = cost;
    head = *ahead;
    tail = *back;
  };
  const auto meet_ahead = [&](Node node) { meet(node, backward.reached.find(forward.reached, node)); };
  const auto meet_back = [&](Node node) { meet(forward.reached.find(backward.reached, node), node); };
  for (const Node start : forward.reached.starts()) meet_ahead(start);
  for (std::optional<Node> first, last; (first = forward.peek()) && (last = backward.peek());) {
    const Cost unseen = add_capped(forward.total(*first), backward.total(*last));
    if (best != dead_end<Cost> && !cheaper(unseen, best)) break;
    if (forward.waiting() <= backward.waiting())
      forward.expand_first(meet_ahead);
    else
      backward.expand_first(meet_back);
  }
  if (best != dead_end<Cost>) run.offer(forward.reached.path_to(head), backward.reached.path_to(tail));
  run.prove_optimal();
}

struct Bidirectional {
  static constexpr About about{.name = "bidirectional",
                               .summary = "from the start and the goal at once",
                               .exact = true,
                               .role = Role::bidirectional,
                               .searches_backward = true};

  static RankUse rank_use(const Facts& puzzle, std::uint64_t memory) {
    if (!puzzle.equal_costs) return ranks_for_numbering(memory);
    // Each side sees a small part of the space, so a table pays only while it is small.
    return {.most_ranks = std::min<std::uint64_t>(memory, 1 << 28), .in_batches = true};
  }
  static void search(Search& search) {
    SpaceSpec ahead = search.spec;
    ahead.goals = false;
    SpaceSpec back = ahead;
    back.backward = true;
    if (search.instance.equal_costs()) return bidirectional_bfs(search, ahead, back);
    with_sum_type(search, [&]<class Sum>() {
      Run<Sum, Needs::heuristic> run(search, ahead);
      bidirectional_dijkstra(run);
      run.recorder().conclude();
    });
  }
};

}  // namespace

extern constinit const Strategy bidirectional_strategy = erased_strategy<Bidirectional>();

}  // namespace wend::detail
