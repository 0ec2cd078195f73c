// `branches` gives only legal moves, and with `propagate` keeps the answer that all the legal moves give.

#include <algorithm>
#include <unordered_map>

#include "audit.hpp"

namespace wend::detail {
namespace {

using Id = Audit::Id;
using Edge = Audit::Edge;

std::size_t index_of(const Audit& audit, const Edge& edge) {
  return static_cast<std::size_t>(&edge - audit.graph.edges().data());
}

/// Which of the legal moves are branches. All those of a state that is not expanded count as such.
std::vector<bool> kept_edges(Audit& audit) {
  std::vector<bool> kept(audit.graph.edges().size(), true);
  audit.for_each_state([&](Id id) {
    if (!audit.graph[id].is_expanded) return;
    const auto edges = audit.graph.edges_from(id);
    for (const Edge& edge : edges) kept[index_of(audit, edge)] = false;
    std::unordered_multimap<Id, const Edge*> by_end;
    for (const Edge& edge : edges) by_end.emplace(edge.to, &edge);
    std::optional<std::string> illegal;
    audit.for_each_step(audit.at(id), View::searched, [&](const Position::Step& step) {
      bool is_legal = false;
      for (auto [next, end] = by_end.equal_range(audit.graph.find(*step.next)); next != end; ++next)
        if (next->second->weight == worth_of(step.weight)) kept[index_of(audit, *next->second)] = is_legal = true;
      if (!is_legal && !illegal) illegal = step.word;
    });
    if (illegal) audit.fail("branches", id, "branches gives '" + *illegal + "', which is no legal move here");
  });
  return kept;
}

void check_paths(Audit& audit, const std::vector<bool>& kept) {
  const auto look = [&] { audit.look(); };
  const std::vector<Range> pruned = audit.is_signed ? path_losses(audit.graph, audit.routes, audit.traits, look, kept)
                                                    : path_costs(audit.graph, look, kept);
  const Range truth = audit.value_at_start(audit.values), found = audit.value_at_start(pruned);
  if (!audit.below(truth.high, found.low)) return;
  audit.for_each_edge([&](const Edge& edge) {
    const Worth through = as_loss(audit.traits, edge.weight) + audit.values[edge.to].high;
    if (!kept[index_of(audit, edge)] && !audit.below(audit.values[edge.from].high, through) &&
        audit.below(through, pruned[edge.from].low))
      audit.fail("branches", edge,
                 "branches leaves out the last move, and the answer changes from " +
                     audit.text(as_totals(audit.traits, truth), as_loss(audit.traits, found.low)) + " to " +
                     audit.text(as_totals(audit.traits, found), as_loss(audit.traits, truth.high)));
  });
}

void check_game(Audit& audit, const std::vector<bool>& kept) {
  const bool is_bounded = audit.traits.has(Hook::bounds);
  audit.for_each_state([&](Id id) {
    const auto edges = audit.graph.edges_from(id);
    if (edges.empty() || !audit.graph[id].is_expanded) return;
    // Exact bounds end the search of a position before its branches are asked for.
    if (const Bounds bounds = audit.inspector->claims(audit.at(id)).bounds; is_bounded && bounds.low == bounds.high)
      return;
    const Worth sign = audit.at(id).maximizing() ? 1 : -1;
    const auto gain = [&](const Edge& edge, bool at_best) {
      return sign * (edge.weight + (at_best == (sign > 0) ? audit.values[edge.to].high : audit.values[edge.to].low));
    };
    std::optional<Worth> hoped;
    for (const Edge& edge : edges)
      if (kept[index_of(audit, edge)]) hoped = std::max(hoped.value_or(-infinite), gain(edge, true));
    if (!hoped) {
      if (audit.outside(worth_of(audit.at(id).worth()), audit.values[id]))
        audit.fail("branches", id, "branches gives no move here, although the game is not over");
      return;
    }
    const Edge& best = *std::ranges::max_element(edges, {}, [&](const Edge& edge) { return gain(edge, false); });
    if (gain(best, false) > *hoped)
      audit.fail("branches", best, "branches leaves out the last move, which is better than any that it keeps");
  });
}

/// The graph of a tree holds what is searched, so the legal moves get one of their own.
void check_solutions(Audit& audit) {
  if (!audit.graph.is_whole()) {
    audit.report.unfinished.emplace_back("branches: only a whole tree shows that a solution is lost");
    return;
  }
  const Worth sign =
      audit.traits.has(Hook::objective) && audit.instance.starts(View::legal).at(0)->maximizing() ? 1 : -1;
  const auto merit = [&](const StateGraph::Node& goal) {
    audit.look();
    return sign * worth_of(goal.position->worth());
  };
  Worth best = -infinite;
  for (Id id = 0; id < audit.graph.size(); ++id)
    if (audit.graph[id].is_goal) best = std::max(best, merit(audit.graph[id]));

  StateGraph legal(audit.instance, {.view = View::legal, .goes_below = audit.graph.manner().goes_below});
  take_sample(legal, audit.instance, audit.allowance(0.25));
  const Routes routes(legal);
  if (const auto& trouble = legal.trouble())
    return audit.fail("exception", routes.line_to(trouble->at), "making the moves from here fails: " + trouble->what);
  if (!legal.is_whole()) audit.report.unfinished.emplace_back("branches: held against a sample of the legal moves");
  const std::string hooks = !audit.traits.has(Hook::propagate) ? "branches"
                            : audit.traits.has(Hook::branches) ? "branches or propagate"
                                                               : "propagate";
  std::optional<Id> lost;
  for (const Id id : routes.nearest_first()) {
    if (!legal[id].is_goal) continue;
    if (audit.below(best, merit(legal[id])))
      return audit.fail(
          "branches", routes.line_to(id),
          hooks + " loses this solution, and the search finds none" + (best == -infinite ? "" : " as good"));
    if (!lost && !audit.traits.has(Hook::objective) && audit.graph.find(*legal[id].position) == StateGraph::none)
      lost = id;
  }
  if (lost) audit.note("branches", routes.line_to(*lost), hooks + " leaves out this solution, so it is not counted");
}

}  // namespace

void check_branches(Audit& audit) {
  if (audit.traits.kind == Kind::tree) return check_solutions(audit);
  const std::size_t before = audit.report.failures();
  const std::vector<bool> kept = kept_edges(audit);
  if (audit.report.failures() != before || audit.must_stop()) return;
  if (audit.traits.kind == Kind::game)
    check_game(audit, kept);
  else
    check_paths(audit, kept);
}

}  // namespace wend::detail
