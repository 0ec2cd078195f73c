// Retrograde analysis: the value of a game whose positions may repeat, endless play being worth 0.
//
// Stores every position and move, and works back from the ends.

#include "walk/best_play.hpp"
#include "walk/fold/steps.hpp"
#include "walk/move_graph.hpp"
#include "wend/run/strategy_value.hpp"

namespace wend::detail {

namespace {

struct RetrogradeStrategy {
  static constexpr About about{.name = "retrograde",
                               .summary = "back from the ends; positions may repeat",
                               .exact = true,
                               .needs = Needs::game,
                               .role = Role::retrograde,
                               .values_each_move = true};

  static void search(Search& search) {
    const bool is_traced = search.tracer != nullptr;
    MoveGraph graph(search, search.spec,
                    is_traced ? MoveGraph::Numbering::from_roots : MoveGraph::Numbering::by_rank_if_large);
    const auto space = search.instance.space(search.spec);
    const MoveGraph::Id start = graph.id_of(space->key_of(*search.instance.starts(View::legal)[0]));
    const bool values_each_move = search.request.extra == Extra::each_move;
    const GameValues values = value_game(graph, search.budget, values_each_move || is_traced ? KeyTable::none : start);
    graph.trace.add_values([&](KeyView key) { return values[graph.id_of(key)].entry(); });
    graph.keep_only_states();
    if (!search.options().moves && !values_each_move) return search.outcome.finish(values[start].value);
    const auto entry_of = [&](KeyView key) {
      const KeyTable::Id id = graph.id_of(key);
      return id == KeyTable::none ? std::nullopt : std::optional(values[id].entry());
    };
    BestPlay(search, unobserved(search.spec), entry_of).answer();
  }
};

}  // namespace

extern constinit const Strategy retrograde_strategy = erased_strategy<RetrogradeStrategy>();

}  // namespace wend::detail
