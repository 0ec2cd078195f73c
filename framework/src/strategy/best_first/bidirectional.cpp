// Dijkstra's search from the starts and from the goals at once: a cheapest path.
//
// Needs every goal state, and moves that can be followed backward. The first meeting need not be the best, so it goes
// on until the two sides' next costs add up to the best meeting so far.

#include "frontier.hpp"
#include "wend/engine/registry.hpp"

namespace wend::detail {
namespace {

template <class Sum>
class Meeting {
  using Side = Frontier<Sum>;
  using Id = typename Side::Id;

 public:
  Meeting(Search& search, const SpaceSpec& ahead, const SpaceSpec& back)
      : search_(search), forward_(search, ahead), backward_(search, back) {}

  void solve() {
    // A path that has not been seen yet has a move between the two sides' open states.
    const Sum least_move = search_.traits().weighted ? 0 : 1;
    for (Id id = 0; id < forward_.table().size(); ++id) meet(id, backward_.table().find(forward_.table().key(id)));
    for (Id ahead = 0, back = 0; (ahead = forward_.peek()) != Side::none && (back = backward_.peek()) != Side::none;) {
      if (cost_ != dead_end<Sum> && !cheaper(forward_[ahead].cost + least_move, cost_ - backward_[back].cost)) break;
      if (forward_.waiting() <= backward_.waiting())
        forward_.expand(ahead, [&](Id id) { meet(id, backward_.table().find(forward_.table().key(id))); });
      else
        backward_.expand(back, [&](Id id) { meet(forward_.table().find(backward_.table().key(id)), id); });
    }
    forward_.poll(), backward_.poll();
    if (cost_ == dead_end<Sum>) {
      search_.outcome.status = Status::unsolvable;
      return;
    }
    if (search_.options().moves) search_.outcome.line = join();
    search_.outcome.finish(cost_);
  }

 private:
  void meet(Id ahead, Id back) {
    if (ahead == Side::none || back == Side::none) return;
    if (const Sum cost = add(forward_[ahead].cost, backward_[back].cost); cost < cost_)
      cost_ = cost, ahead_ = ahead, back_ = back;
  }

  Line join() {
    KeyPath path = forward_.path_to(ahead_);
    for (const Id id : backward_.ancestry(backward_[back_].parent)) path.keys.add(backward_.table().key(id));
    return forward_.space().realize(path);
  }

  Search& search_;
  Side forward_, backward_;
  Sum cost_ = dead_end<Sum>;
  Id ahead_ = Side::none, back_ = Side::none;
};

}  // namespace

void bidirectional(Search& search) {
  SpaceSpec ahead = search.spec;
  ahead.view = View::legal, ahead.goals = false;
  SpaceSpec back = ahead;
  back.backward = true;
  with_sum_type(search, [&]<class Sum>() { Meeting<Sum>(search, ahead, back).solve(); });
}

extern constinit const Strategy bidirectional_strategy{
    .about = {.name = "bidirectional", .summary = "from the start and the goal at once", .exact = true},
    .obstacle =
        [](const Abilities& puzzle, Job job) {
          return or_else(needs_one_path(puzzle, job), puzzle.traits.backward && puzzle.traits.kind == Kind::path,
                         "it cannot search backward; add `goals()`, and `reversible` or `predecessors`");
        },
    .search = bidirectional,
    .claim = [](const Instance&, const Request&) { return Claim{30}; },
};

}  // namespace wend::detail
