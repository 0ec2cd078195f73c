// Dijkstra's search from the starts and from the goals at once: a cheapest path.
//
// Needs every goal state, and moves that can be followed backward. The first meeting need not be the best, so it goes
// on until the two sides' next costs add up to the best meeting so far. Equal costs go by layers instead.

#include "meeting_layers.hpp"
#include "strategy/best_first/frontier.hpp"
#include "wend/search/strategy.hpp"

namespace wend::detail {
namespace {

template <class Sum>
class Meeting {
  using SideRun = Run<Sum, Needs::heuristic>;
  using Id = KeyTable::Id;

 public:
  Meeting(Search& search, const SpaceSpec& ahead, const SpaceSpec& back)
      : search_(search),
        forward_run_(search, ahead),
        backward_run_(search, back),
        forward_(forward_run_),
        backward_(backward_run_) {}

  void solve() {
    const KeyTable &ahead = forward_.reached.table(), &back = backward_.reached.table();
    const auto meet_ahead = [&](Node node) { meet(node.id, back.find(ahead.key(node.id))); };
    const auto meet_back = [&](Node node) { meet(ahead.find(back.key(node.id)), node.id); };
    for (const Node start : forward_.reached.starts()) meet_ahead(start);
    for (std::optional<Node> first, last; (first = forward_.peek()) && (last = backward_.peek());) {
      const Sum unseen = add_capped(forward_.total(*first), backward_.total(*last));
      if (cost_ != dead_end<Sum> && !cheaper(unseen, cost_)) break;
      if (forward_.waiting() <= backward_.waiting())
        forward_.expand_first(meet_ahead);
      else
        backward_.expand_first(meet_back);
    }
    forward_run_.recorder().poll();
    backward_run_.recorder().poll();
    if (cost_ == dead_end<Sum>) {
      search_.outcome.status = Status::unsolvable;
      return;
    }
    if (search_.options().moves) search_.outcome.line = join();
    search_.outcome.finish(cost_);
  }

 private:
  void meet(Id ahead, Id back) {
    if (ahead == KeyTable::none || back == KeyTable::none) return;
    const Sum cost = forward_run_.add(forward_.total({ahead}), backward_.total({back}));
    if (cost >= cost_) return;
    cost_ = cost;
    ahead_ = {ahead};
    back_ = {back};
  }

  Line join() {
    KeyPath path = forward_.reached.path_to(ahead_).states;
    for (auto node = backward_.reached.parent(back_); node; node = backward_.reached.parent(*node))
      path.keys.add(backward_.reached.table().key(node->id));
    return forward_.reached.space().realize(path);
  }

  Search& search_;
  SideRun forward_run_, backward_run_;
  Frontier<SideRun> forward_, backward_;
  Sum cost_ = dead_end<Sum>;
  Node ahead_, back_;
};

struct Bidirectional {
  static constexpr About about{.name = "bidirectional",
                               .summary = "from the start and the goal at once",
                               .exact = true,
                               .role = Role::bidirectional};

  static const char* obstacle(const Facts& puzzle) {
    const bool goes_backward = puzzle.traits.backward && puzzle.traits.kind == Kind::path;
    return goes_backward ? nullptr : "it cannot search backward; add `goals()`, and `reversible` or `predecessors`";
  }
  static RankUse rank_use(const Facts& puzzle, std::uint64_t memory) {
    if (!puzzle.equal_costs) return ranks_for_numbering(memory);
    // Each side sees a small part of the space, so a table pays only while it is small.
    return {.most_ranks = std::min<std::uint64_t>(memory, 1 << 28), .in_batches = true};
  }
  static void search(Search& search) {
    SpaceSpec ahead = search.spec;
    ahead.view = View::legal;
    ahead.goals = false;
    SpaceSpec back = ahead;
    back.backward = true;
    if (search.instance.equal_costs()) return meet_in_layers(search, ahead, back);
    with_sum_type(search, [&]<class Sum>() { Meeting<Sum>(search, ahead, back).solve(); });
  }
};

}  // namespace

extern constinit const Strategy bidirectional_strategy = erased_strategy<Bidirectional>();

}  // namespace wend::detail
