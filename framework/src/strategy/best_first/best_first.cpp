// The best-first searches, which differ only in the order of their open list. Each needs costs that are not negative,
// and stores every state it reaches.

#include "frontier.hpp"
#include "reached_ranks.hpp"
#include "search/trial.hpp"

namespace wend::detail {
namespace {

template <class Run>
void find_cheapest(Search& search, Ties ties, auto&... more) {
  Run run(search, more...);
  best_first<true>(run, {.ties = ties});
  run.recorder().conclude();
}

void number_states(Search& search, Ties ties = Ties::any) {
  with_sum_type(search, [&]<class Sum>() { find_cheapest<Run<Sum, Needs::heuristic>>(search, ties); });
}

/// A search begins by numbering the states that it meets, which costs nothing for those that it does not. Once it has
/// met many, it begins again with a cell for each rank.
void one_or_all_cheapest(Search& search, Ties ties) {
  if (wants_all_paths(search.request.job)) return optimal_paths(search);
  if (ties != Ties::any) return number_states(search, ties);
  auto* const make =
      ReachedRanks::suits(search) ? search.instance.part<GeneratorKernel, GeneratorKernel::Maker>() : nullptr;
  if (make == nullptr) return number_states(search);
  if (finishes_within(search, ReachedRanks::ranks_of(search) / 16 + 20'000,
                      [](Search& trial) { number_states(trial); }))
    return;
  search.budget.set_stored(0);
  try {
    find_cheapest<RankedRun>(search, ties, *make(search));
  } catch (const SuccessorGenerator::OutOfRange&) {
    search.budget.set_stored(0);
    number_states(search);
  }
}

/// A cheapest path.
struct Dijkstra {
  static constexpr About about{.name = "dijkstra",
                               .summary = "cheapest first",
                               .exact = true,
                               .uses_dominance = true,
                               .role = Role::uniform_cost,
                               .counts = true};

  static void search(Search& search) { one_or_all_cheapest(search, Ties::any); }
};

/// A cheapest path, given an estimate that is never too high; it need not be consistent.
struct AStar {
  static constexpr About about{.name = "astar",
                               .summary = "cheapest first, guided by a heuristic",
                               .exact = true,
                               .needs = Needs::heuristic,
                               .uses_dominance = true,
                               .role = Role::best_first,
                               .counts = true};
  /// In the order of `Ties`.
  static constexpr std::array rules{"any", "low-h", "high-h", "fifo", "lifo"};
  std::string ties = rules[0];

  void parameters(Parameters& list) {
    list.add("ties", ties, "which of the states with the least total comes first", {rules.begin(), rules.end()});
  }
  static void search(Search& search) {
    AStar given;
    if (!search.arguments.empty()) take_arguments(given, search);
    one_or_all_cheapest(search, static_cast<Ties>(std::ranges::find(rules, given.ties) - rules.begin()));
  }
};

/// A path that costs at most `weight` times the least, found sooner than by A*; with a guess the promise is void. The
/// bound that it proves is the least total among the open states, which is often much closer than the weight.
struct WeightedAStar {
  static constexpr About about{.name = "weighted-astar",
                               .summary = "a path within a factor of the cheapest",
                               .needs = Needs::heuristic,
                               .uses_dominance = true};
  double weight = 2;

  void parameters(Parameters& list) { list.add("weight", weight, "how many times the estimate counts", 1, 1e6); }
  void operator()(auto& run) const { best_first(run, {.weight = weight}); }
};

/// Some path, with no proof of its cost. The heuristic may be a guess.
struct Greedy {
  static constexpr About about{.name = "greedy",
                               .summary = "some path, by what looks nearest to a goal",
                               .needs = Needs::heuristic,
                               .role = Role::greedy};

  void operator()(auto& run) const { best_first(run, {.is_greedy = true}); }
};

}  // namespace

extern constinit const Strategy dijkstra_strategy = erased_strategy<Dijkstra>();
extern constinit const Strategy astar_strategy = erased_strategy<AStar>();
extern constinit const Strategy weighted_astar_strategy = erased_strategy<WeightedAStar>();
extern constinit const Strategy greedy_strategy = erased_strategy<Greedy>();

}  // namespace wend::detail
