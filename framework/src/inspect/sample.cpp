#include <algorithm>

#include "wend/inspect/state_graph.hpp"
#include "wend/search/strategy.hpp"

namespace wend::detail {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int dives = 4;

/// Any solution, by the plainest means that is quick.
std::optional<Line> some_solution(const Instance& instance, const Allowance& allowance) {
  constexpr std::uint64_t most_states = 2'000'000;
  const Traits& traits = instance.traits();
  if (traits.kind == Kind::game || traits.has(Hook::undo) || traits.splits || traits.has_chance) return std::nullopt;
  Request request{.options = {.encoding = "bytes",
                              .max_memory = allowance.bytes / 2,
                              .timeout = std::max(allowance.deadline - Clock::now(), Clock::duration()),
                              .max_states = most_states,
                              .cancel = allowance.cancel},
                  .trusts_proof = false,
                  .checks_estimates = false};
  if (traits.kind == Kind::path && !traits.heuristics.empty()) {
    const auto is_soon_done = [&](const Strategy* strategy) {
      return strategy->about.improves && strategy->applies(instance, Job::solve);
    };
    const auto soonest = std::ranges::find_if(strategies(), is_soon_done);
    if (soonest != strategies().end()) request.options.strategy = (*soonest)->about.name;
    request.options.heuristic = traits.plain_heuristic().name;
  }
  struct StopAtFirst final : Listener {
    void improvement(const Outcome& so_far) override {
      if (so_far.line) throw LimitReached{Limit::observer};
    }
  } listener;
  request.listener = &listener;
  return run(instance, request).line;
}

/// Adds a solution that is not too long, and returns its goal. Nothing has been checked yet, so the search may fail;
/// the checks will then say why.
StateGraph::Id add_solution(StateGraph& graph, const Instance& instance, const Allowance& to_search,
                            const Allowance& allowance) {
  try {
    const std::optional<Line> line = some_solution(instance, to_search);
    if (!line || line->choices.size() > allowance.states / 8) return StateGraph::none;
    const std::vector<StateGraph::Id> path = graph.follow(*line, allowance);
    return path.empty() ? StateGraph::none : path.back();
  } catch (const std::exception&) {
    return StateGraph::none;
  }
}

}  // namespace

void take_sample(StateGraph& graph, const Instance& instance, const Allowance& allowance) {
  constexpr unsigned parts = 16;
  const Clock::time_point began = Clock::now();
  const auto up_to = [&](unsigned part) {
    return Allowance{allowance.states / parts * part + allowance.states % parts, allowance.bytes / parts * part,
                     began + (allowance.deadline - began) / parts * part, allowance.cancel};
  };
  graph.spread(up_to(8));
  if (graph.is_whole() || graph.trouble() || allowance.is_out_of_time()) return;
  if (graph.view() == View::searched || instance.traits().kind != Kind::tree)
    graph.spread(up_to(12), add_solution(graph, instance, up_to(11), up_to(12)));
  for (unsigned dive = 1; dive <= dives; ++dive) graph.dive(up_to(parts - dives + dive), dive);
  graph.spread(allowance);
}

}  // namespace wend::detail
