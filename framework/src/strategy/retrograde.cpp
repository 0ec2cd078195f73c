// Retrograde analysis: the value of a game whose positions may repeat, endless play being worth 0.
//
// Stores every position and move, and works back from the ends.

#include <algorithm>

#include "../table/best_play.hpp"
#include "../table/game_values.hpp"
#include "wend/engine/registry.hpp"

namespace wend::detail {

void retrograde(Search& search) {
  MoveGraph graph(search, search.spec);
  const Buffer<GameValue> values = value_game(graph, search.budget);
  graph.keep_only_states();
  if (!search.options().moves && !search.request.on_move_value) return search.outcome.finish(values[0].value);
  answer_from_values(search, [&](KeyView key) {
    const KeyTable::Id id = graph.keys.find(key);
    return id == KeyTable::none ? std::nullopt : std::optional(values[id].entry());
  });
}

extern constinit const Strategy retrograde_strategy{
    .about = {.name = "retrograde", .summary = "back from the ends; positions may repeat", .exact = true},
    .obstacle = needs_game,
    .search = retrograde,
    .claim =
        [](const Instance& instance, const Request& request) {
          // Where positions may repeat and all are known to fit, alpha-beta would often only be a wasted first try.
          const std::uint64_t ranks = instance.encoding_facts().ranks;
          const bool all_fit =
              ranks != 0 && ranks < std::min<std::uint64_t>(small_space, memory_for(request.options) / 1024);
          const bool leads = !instance.traits().acyclic && !instance.traits().bounded && all_fit;
          return Claim{.priority = leads ? 60 : 10, .is_sure = leads};
        },
    .values_each_move = true,
};

}  // namespace wend::detail
