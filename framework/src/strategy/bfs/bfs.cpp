// Breadth-first search: a path with the fewest moves, or the number of states at each depth.
//
// Needs moves of equal cost. Stores every state it reaches, once, and no pointer to a parent: the path is found
// afterwards by expanding a little of each layer again.

#include "walk/breadth_first.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <numeric>

#include "search/trace/graph_trace.hpp"
#include "search/trial.hpp"
#include "space/fieldwise/field_moves.hpp"
#include "space/fieldwise/tabulated_space.hpp"
#include "store/cluster/cluster_store.hpp"
#include "store/disk/disk_store.hpp"
#include "strategy/best_first/frontier.hpp"
#include "table/cost_layers.hpp"
#include "walk/fingerprint.hpp"
#include "wend/run/strategy_value.hpp"
#include "wend/runtime/workers.hpp"
#include "wend/strategy/bfs/rank_space.hpp"
#include "wend/walk/cluster.hpp"

namespace wend::detail {
namespace {

Line trace_back(Search& search, const SpaceMaker& spaces, LayerStore& store, const GoalFound& goal, Rounds* rounds) {
  SpaceSpec spec = search.spec;
  spec.goals = spec.observed = false;
  const auto space = spaces(spec);
  const auto agree = [&](Key own) { return rounds != nullptr ? rounds->first(own) : own; };
  const std::vector<Key> keys = keys_back_to_root(*space, store, goal.key, goal.depth, search.budget, agree);
  KeyPath path;
  std::for_each(keys.rbegin(), keys.rend(), [&](const Key& key) { path.keys.add(key); });
  return space->realize(path);
}

/// The quicker space for a puzzle whose states are a few numbers, if it serves this search.
std::unique_ptr<Space> rank_space(const Search& search) {
  const bool pays = search.tracer == nullptr && search.spec.encoding == Encoding::ranked &&
                    search.instance.encoding_facts().field_ranks > tiny_space;
  auto* const make = pays ? search.instance.part<RankSpaceKernel, RankSpaceKernel::Maker>() : nullptr;
  return make != nullptr ? make(search) : Owned<Space>();
}

/// On disk, also puts the layers that earlier processes finished in the outcome.
std::unique_ptr<LayerStore> open_store(Search& search, StoreSpec spec, Rounds* rounds) {
  std::string folder = search.options().disk;
  if (folder.empty()) return make_memory_store(spec, search.budget);
  Fingerprint fingerprint = fingerprint_of(search);
  if (rounds != nullptr) {
    folder += "/rank-" + std::to_string(rounds->rank());
    for (Word* const hash : {&fingerprint.whole, &fingerprint.of_version_1})
      *hash = hash_key(Key{*hash, rounds->rank(), rounds->size()});
  }
  spec.keep_layers |= fingerprint.replays();
  auto store = make_disk_store(folder, fingerprint, spec, search.budget);
  if (fingerprint.replays()) return store;
  if (rounds != nullptr) {
    // A job may have ended when only some ranks had finished a layer.
    rounds->exchange(Rounds::Stage::working, store->layers().size());
    store->take_back_to(std::ranges::min(rounds->notes(), {}, &Rounds::Note::value).value);
  }
  search.outcome.layers = rounds != nullptr ? rounds->sums(store->layers()) : store->layers();
  // The last is counted again when it is expanded.
  if (!search.outcome.layers.empty()) search.outcome.layers.pop_back();
  return store;
}

/// Gives every rank the goal of the first that met one.
std::optional<GoalFound> agree_on(const std::optional<GoalFound>& own, ClusterStore& store, Rounds& rounds) {
  Key message;
  if (own) {
    store.announce_goal();
    message = own->key;
    message.insert(message.end(), {own->depth, own->weight});
  }
  message = rounds.first(message);
  if (message.empty()) return std::nullopt;
  return GoalFound{Key(message.begin(), message.end() - 2), message[message.size() - 2], message.back()};
}

void conclude_exploring(Outcome& outcome) {
  outcome.count = std::to_string(std::accumulate(outcome.layers.begin(), outcome.layers.end(), std::uint64_t{0}));
  outcome.status = Status::solved;
  outcome.optimal = true;
}

void conclude(Search& search, const SpaceMaker& spaces, const std::optional<GoalFound>& goal, LayerStore& store,
              Rounds* rounds) {
  Outcome& outcome = search.outcome;
  if (search.request.job == Job::explore) {
    conclude_exploring(outcome);
  } else if (goal) {
    if (search.options().moves) outcome.line = trace_back(search, spaces, store, *goal, rounds);
    outcome.finish(cost_of_moves(goal->depth, goal->weight, search.traits()));
  } else {
    outcome.status = Status::unsolvable;
  }
}

/// With `has_plain_rules` the spaces are those of the instance itself, so that a quicker one may stand in for them.
void bfs_in(Search& search, const SpaceMaker& spaces, std::unique_ptr<Space> first, bool has_plain_rules = false) {
  Outcome& outcome = search.outcome;
  const Traits& traits = search.traits();
  const bool on_disk = !search.options().disk.empty();
  if (on_disk && first->format.words == 0) {
    throw NotApplicable("--disk needs keys of one size, and those of the " + outcome.encoding + " encoding vary; " +
                        (traits.has(Hook::fields) ? "try --encoding packed"
                                                  : "use bytes with a state of fixed size, or add `fields()`"));
  }
  if (on_disk) search.threads = std::min(search.threads, most_disk_workers(first->format, search.budget));
  // A checkpoint must serve a later command that does want the moves.
  const StoreSpec spec{
      .format = first->format,
      .workers = search.threads,
      .keep_layers = search.request.job != Job::explore && (search.options().moves || on_disk),
      .reversible = traits.has(Hook::reversible) && (search.spec.view == View::legal || !traits.prunes)};
  const auto make_space = [&] {
    if (auto quick = has_plain_rules ? rank_space(search) : nullptr) return quick;
    return first ? std::move(first) : spaces(search.spec);
  };
  if (search.request.cluster == nullptr) {
    const auto store = open_store(search, spec, nullptr);
    GraphTrace trace(search.tracer, spec.format);
    const auto watch = [&](KeyRun parents, const Children& children) { trace.add(parents, children); };
    return conclude(search, spaces, expand_layers(search, make_space, *store, outcome.layers, watch), *store, nullptr);
  }
  search.request.cluster->together(search, [&](Rounds& rounds) {
    ClusterStore store(rounds, spec, search.budget,
                       [&](const StoreSpec& own) { return open_store(search, own, &rounds); });
    conclude(search, spaces, agree_on(expand_layers(search, make_space, store, outcome.layers), store, rounds), store,
             &rounds);
  });
}

/// The store that builds tables finds a wide layer from the ranks that are still unseen, which halves the work. Here
/// all ranks share one entry. False if it does not apply.
bool explores_as_a_table(Search& search, const DenseSpaces& dense) {
  if (search.request.job != Job::explore || !dense.permutes || !search.traits().has(Hook::reversible)) return false;
  const std::uint64_t ranks = dense.make(search.spec)->format.ranks;
  const TableSource source{.name = {},
                           .space = [&](Budget& /*budget*/) { return dense.make(search.spec); },
                           .ranks = ranks,
                           .hidden = ranks,
                           .unit_costs = true,
                           .pulls = true};
  if (bytes_to_build(source) > std::min<std::uint64_t>(search.budget.memory_left() / 2, 1 << 30)) return false;
  spread_from_goals(search, source, search.outcome.layers);
  conclude_exploring(search.outcome);
  return true;
}

/// Tables of moves number the states in their own way, which must then stay within this search.
bool may_tabulate(const Search& search) {
  const Options& options = search.options();
  return options.disk.empty() && search.request.cluster == nullptr && search.request.extra == Extra::none &&
         (options.encoding.empty() || search.spec.encoding == Encoding::ranked);
}

void bfs(Search& search) {
  const SpaceMaker plain = [&](const SpaceSpec& spec) { return search.instance.space(spec); };
  std::unique_ptr<Space> first = plain(search.spec);
  const std::shared_ptr<FieldWalk> walk = may_tabulate(search) ? first->field_walk() : nullptr;
  if (!walk) return bfs_in(search, plain, std::move(first), true);
  // A short search does not wait for tables.
  const auto without_tables = [&](Search& trial) { bfs_in(trial, plain, plain(trial.spec)); };
  if (finishes_within(search, price_of_tabulating(walk->sizes), without_tables)) return;
  const DenseSpaces dense = spaces_of_dense_ranks(*walk, search.spec.goals, search.budget);
  search.outcome.layers.clear();
  if (!dense.make) return bfs_in(search, plain, std::move(first));
  search.outcome.encoding = "ranked";
  if (!explores_as_a_table(search, dense)) bfs_in(search, dense.make, dense.make(search.spec));
}

struct BreadthFirst {
  static constexpr About about{.name = "bfs",
                               .summary = "breadth first: the fewest moves",
                               .exact = true,
                               .role = Role::breadth_first,
                               .counts = true,
                               .explores = true,
                               .serves_disk = true};

  static const char* obstacle(const Facts& puzzle) {
    return puzzle.equal_costs ? nullptr : "moves differ in cost, so the fewest need not be the cheapest; use dijkstra";
  }
  static RankUse rank_use(const Facts& puzzle, std::uint64_t memory) {
    if (wants_all_paths(puzzle.job)) return ranks_for_numbering(memory);
    return {.most_ranks = std::min<std::uint64_t>(memory, 1ULL << 60) * 3, .in_batches = true};
  }
  static void search(Search& search) { wants_all_paths(search.request.job) ? optimal_paths(search) : bfs(search); }
};

}  // namespace

extern constinit const Strategy bfs_strategy = erased_strategy<BreadthFirst>();

}  // namespace wend::detail
