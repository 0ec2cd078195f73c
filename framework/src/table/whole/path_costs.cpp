#include "path_costs.hpp"

#include <cmath>

#include "table/cost_layers.hpp"

namespace wend::detail {
namespace {

/// A graph as a puzzle that goes backward, whose ranks are the numbers of the states.
class ReversedGraph final : public Space {
 public:
  explicit ReversedGraph(const MoveGraph& graph) : graph_(graph) { format.ranks = graph.size(); }

  void roots(Children& children) override {
    children.keys.clear();
    children.weights.clear();
    for (const Word goal : graph_.goals) children.keys.add({&goal, 1});
  }

  void expand(KeyRun parents, Children& children) override {
    children.keys.clear();
    children.weights.clear();
    for (std::size_t i = 0; i < parents.count; ++i) {
      const auto id = static_cast<MoveGraph::Id>(parents.words[i]);
      for (std::uint32_t move = graph_.first_into(id); move < graph_.first_into(id + 1); ++move) {
        children.keys.words.push_back(graph_.source(move));
        if (graph_.has_weights()) children.weights.push_back(graph_.weight(move));
      }
    }
    children.keys.count = children.keys.words.size();
  }

 private:
  const MoveGraph& graph_;
};

CostTable exact_costs(Search& search, const TableSource& source) {
  std::vector<std::uint64_t> layers;
  CostTable table = spread_from_goals(search, source, layers);
  if (std::isfinite(table.costs[0])) throw NotApplicable("a table cannot hold whole costs of 2^48 or more");
  return table;
}

}  // namespace

CostTable cost_paths(Search& search, const MoveGraph& graph) {
  // The states have been counted once already.
  const Budget::Setup setup(search.budget);
  return exact_costs(search, {.name = {},
                              .space = [&](Budget& /*budget*/) { return std::make_unique<ReversedGraph>(graph); },
                              .ranks = graph.size(),
                              .real = search.traits().real});
}

CostTable cost_ranks(Search& search) {
  SpaceSpec spec = search.spec;
  spec.backward = true;
  spec.goals = false;
  return exact_costs(search, {.name = {},
                              .space = [&](Budget& /*budget*/) { return search.instance.space(spec); },
                              .ranks = search.instance.space(spec)->format.ranks});
}

}  // namespace wend::detail
