// Expectimax: the best expected total of a puzzle or a game with moves of chance, and the first move of a best policy.
//
// It stores every state and move, and proves bounds on their values. A large space in which moves only go forward is
// swept by rank instead, in far less time and memory.

#include <algorithm>

#include "walk/chance/chance_graph.hpp"
#include "wend/run/strategy_value.hpp"
#include "wend/strategy/expectimax/chance_sweep.hpp"

namespace wend::detail {
namespace {

/// The starts, and their children.
Buffer<ChanceTask::Wanted> states_to_answer_by(Search& search) {
  Buffer<ChanceTask::Wanted> wanted(&search.budget);
  const auto space = search.instance.space(search.spec);
  for (const auto& start : search.instance.starts(View::legal)) {
    wanted.push_back({space->key_of(*start)[0], true});
    if (start->is_goal() && !search.traits().passes_goals) continue;
    start->for_each_step(View::legal,
                         [&](const Position::Step& step) { wanted.push_back({space->key_of(*step.next)[0], false}); });
  }
  return wanted;
}

/// False if that does not suit the moves, or the memory.
bool expect_by_rank(Search& search) {
  auto* const sweep = search.instance.part<ChanceSweepKernel, void(ChanceTask&)>();
  if (sweep == nullptr) return false;
  RankOrder order;
  Buffer<ChanceTask::Wanted> wanted = states_to_answer_by(search);
  ChanceTask task{search, order, wanted};
  const auto from_last = [&](Word rank) { return ~order.place_of(rank); };
  const auto by_place = [&](const ChanceTask::Wanted& state) { return from_last(state.rank); };
  const auto sweep_in_order = [&] {
    std::ranges::sort(wanted, {}, by_place);
    sweep(task);
  };
  try {
    search.budget.within_memory([&] { order.learn_by(sweep_in_order); });
  } catch (const ChanceTask::MayBeEndless&) {
    return false;
  }
  if (!task.is_done) return false;
  answer_with_policy(search, [&](KeyView key) {
    const double value = std::ranges::lower_bound(wanted, from_last(key[0]), {}, by_place)->value;
    if (std::isinf(value)) throw_overflow();
    return std::optional(std::isnan(value) ? TableEntry() : ExpectedValue{value + 0}.entry());
  });
  return true;
}

struct Expectimax {
  static constexpr About about{.name = "expectimax",
                               .summary = "the best expected value, where moves have chance",
                               .exact = true,
                               .needs = Needs::chance,
                               .role = Role::expectation,
                               .values_each_move = true};

  static RankUse rank_use(const Facts& /*puzzle*/, std::uint64_t /*memory*/) { return {.most_ranks = 1ULL << 60}; }

  static void search(Search& search) {
    // The graph grows until its states are a fair share of the ranks, so that a short search clears nothing large.
    constexpr std::uint64_t ranks_a_state = 512, few_states = 1 << 16;
    const bool is_traced = search.tracer != nullptr;
    const std::uint64_t ranks = is_traced ? 0 : search.instance.encoding_facts().ranks_of(search.spec.encoding);
    const std::uint64_t before_sweep =
        search.options().encoding.empty() ? std::max(few_states, ranks / ranks_a_state) : ranks / ranks_a_state;
    ChanceGraph graph(search);
    if (ranks != 0 && !graph.grow(before_sweep) && expect_by_rank(search)) return;
    graph.grow(no_limit);
    graph.value(is_traced ? ChanceGraph::Wanted::every_state : ChanceGraph::Wanted::starts);
    answer_with_policy(search, [&](KeyView key) {
      const KeyTable::Id id = graph.keys.find(key);
      return id == KeyTable::none ? std::nullopt : std::optional(graph.value_of(id).entry());
    });
    if (const std::optional<double> bound = graph.bound(); bound && search.outcome.value) search.outcome.bound = *bound;
  }
};

}  // namespace

extern constinit const Strategy expectimax_strategy = erased_strategy<Expectimax>();

}  // namespace wend::detail
