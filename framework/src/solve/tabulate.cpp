// Chooses how a whole space is valued, and answers from the result.

#include <algorithm>

#include "attempt.hpp"
#include "search/trial.hpp"
#include "table/table_progress.hpp"
#include "table/whole/packing.hpp"
#include "table/whole/path_costs.hpp"
#include "walk/best_trees.hpp"
#include "walk/chance/chance_graph.hpp"
#include "walk/move_graph.hpp"
#include "wend/runtime/workers.hpp"
#include "wend/solve/solve.hpp"
#include "wend/table/whole_table.hpp"

namespace wend::detail {
namespace {

/// Gathers the best total from each state. The search takes on the spec that their keys have.
struct TotalsListener final : Listener {
  explicit TotalsListener(Search& whole) : search(whole), rows(&whole.budget) {}

  void state(const SpaceSpec& spec, KeyView key, const std::optional<Amount>& total) override {
    if (!states) search.spec = spec;
    if (keys().insert(key).is_new) rows.push_back(row_of({total}));
  }
  KeyTable& keys() {
    return states ? *states : states.emplace(search.instance.space(search.spec)->format, search.budget);
  }

  Search& search;
  std::optional<KeyTable> states;
  Buffer<std::array<Word, 2>> rows;
};

class Tabulation {
 public:
  explicit Tabulation(Search& search) : search_(search), traits_(search.traits()) {}

  TableImage make() {
    if (traits_.has_chance) return of_expectations();
    if (traits_.kind == Kind::game) return of_game();
    if (traits_.maximizes || traits_.passes_goals || traits_.splits) return of_totals();
    try {
      return of_paths();
    } catch (const NegativeCost&) {
      return of_totals();
    }
  }

 private:
  TableHeader header(TableHeader::Kind kind, bool every_start = false) const {
    const SpaceSpec& spec = search_.spec;
    const KeyFormat format = search_.instance.space(spec)->format;
    const auto flag = [](bool holds, TableHeader::Flag which) { return holds ? Word{which} : 0; };
    return {.identity = {.encoding = table_digest(search_.outcome.encoding)},
            .kind = kind,
            .flags = flag(traits_.has_real_values(), TableHeader::real) | flag(every_start, TableHeader::every_start) |
                     flag(spec.symmetric, TableHeader::symmetric) |
                     flag(spec.view == View::searched, TableHeader::searched),
            .ranks = format.ranks,
            .key_words = format.words};
  }

  TableImage of_game() {
    MoveGraph graph(search_, search_.spec);
    const GameValues values = value_game(graph, search_.budget);
    graph.keep_only_states();
    return pack_table(
        header(TableHeader::game), *graph.keys, [&](KeyTable::Id id) { return values[id].entry(); }, search_.budget);
  }

  TableImage of_expectations() {
    ChanceGraph graph(search_);
    graph.grow(no_limit);
    graph.value(ChanceGraph::Wanted::every_state);
    const auto entry_of = [&](KeyTable::Id id) { return graph.value_of(id).entry(); };
    return pack_table(header(TableHeader::expected), graph.keys, entry_of, search_.budget);
  }

  TableImage of_totals() {
    Budget& budget = search_.budget;
    const Strategy* const totalling = find_strategy("dp");
    if (const char* const obstacle = totalling->obstacle(facts_of(search_.instance, Job::solve)))
      throw NotApplicable(std::string("a table of best totals does not apply: ") + obstacle);
    TotalsListener totals(search_);
    Request request = search_.request;
    request.options.encoding = search_.outcome.encoding;
    request.options.moves = false;
    request.extra = Extra::totals;
    request.listener = &totals;
    Outcome ignored;
    Search folding = prepare_search(*totalling, search_.instance, request, budget, ignored);
    folding.spec.symmetric = search_.spec.symmetric;
    folding.spec.heuristic = {};
    totalling->search(folding);
    const KeyTable& keys = totals.keys();
    const auto entry_of = [&](KeyTable::Id id) { return entry_of_row(totals.rows[id], traits_.real); };
    return pack_table(header(TableHeader::total), keys, entry_of, budget);
  }

  TableImage of_paths() {
    const bool every_start = traits_.backward && search_.instance.shared_rules();
    const std::uint64_t ranks = search_.instance.space(search_.spec)->format.ranks;
    const bool fits = ranks != 0 && ranks < search_.budget.memory_left();
    if (fits && !traits_.weighted && (every_start || is_one_component())) {
      // Few of the ranks may be states.
      std::optional<TableImage> sparse;
      const auto as_graph = [&](Search& trial) { sparse = Tabulation(trial).by_graph(every_start); };
      if (ranks >> 26 != 0 && finishes_within(search_, ranks >> 10, as_graph)) return *sparse;
      std::optional<TableImage> dense;
      search_.budget.within_memory([&] {
        CostTable costs = cost_ranks(search_);
        if (every_start || covers_starts(costs))
          dense = pack_table(header(TableHeader::path, every_start), std::move(costs), search_.budget);
      });
      if (dense) return std::move(*dense);
    }
    return by_graph(every_start);
  }

  /// Whether the states that reach a goal all reach each other.
  bool is_one_component() const {
    if (!traits_.backward || !traits_.has(Hook::reversible)) return false;
    SpaceSpec spec = search_.spec;
    spec.backward = true;
    Children goals;
    search_.instance.space(spec)->roots(goals);
    return goals.keys.count == 1;
  }

  bool covers_starts(const CostTable& costs) const {
    Children starts;
    search_.instance.space(search_.spec)->roots(starts);
    return std::ranges::all_of(starts.keys.words, [&](Word rank) { return costs.code(rank) != 0; });
  }

  TableImage by_graph(bool every_start) {
    SpaceSpec spec = search_.spec;
    spec.backward = every_start;
    spec.goals = !every_start;
    MoveGraph graph(search_, spec);
    const CostTable costs = cost_paths(search_, graph);
    graph.keep_only_states();
    const auto entry_of = [&](KeyTable::Id id) -> TableEntry {
      if (costs.code(id) == 0) return {};
      return {traits_.real ? Amount(costs.cost(id)) : Amount(static_cast<std::int64_t>(costs.cost(id)))};
    };
    return pack_table(header(TableHeader::path, every_start), *graph.keys, entry_of, search_.budget);
  }

  Search& search_;
  const Traits& traits_;
};

/// Runs `work` under the request's limits, one of which is an outcome.
Outcome as_table_search(const Instance& instance, const Request& request, SpaceSpec spec,
                        FunctionRef<void(Search&)> work) {
  return run_within(request, [&](Budget& budget, Outcome& outcome) {
    outcome.strategy = "table";
    for (const NamedEncoding& offered : encodings(instance))
      if (offered.encoding == spec.encoding) outcome.encoding = offered.name;
    spec.budget = &budget;
    Search search{instance, request, budget, outcome, spec, thread_count(request.options)};
    work(search);
  });
}

}  // namespace

std::optional<WholeTable> tabulate(const Instance& instance, const Request& request, Outcome& outcome,
                                   const std::string& path) {
  instance.refuse_slips();
  if (request.options.distinct && !instance.traits().has(Hook::canonical))
    throw NotApplicable("--distinct needs `canonical`");
  const auto most_compact = [facts = instance.encoding_facts()] {
    return facts.ranks != 0 ? facts.dense : facts.has_fields ? Encoding::packed : Encoding::bytes;
  };
  const SpaceSpec spec{.encoding = choose_encoding(instance, request.options.encoding, most_compact).encoding,
                       .view = View::legal,
                       .symmetric = request.options.distinct};
  std::optional<WholeTable> finished;
  outcome = as_table_search(instance, request, spec, [&](Search& search) {
    const TableProgress progress(search, "the table");
    const WholeTable table(std::make_shared<const TableImage>(Tabulation(search).make()));
    search.budget.rethrow_limit();
    if (!path.empty()) table.save(path, instance, request, search.budget);
    search.outcome.count = std::to_string(table.valued_states());
    search.outcome.status = Status::solved;
    search.outcome.optimal = true;
    finished = table;
  });
  return finished;
}

Outcome solve_by_table(const Instance& instance, const Request& request, const WholeTable& table,
                       const SpaceSpec& spec) {
  return as_table_search(instance, request, spec, [&](Search& search) {
    const auto find = [&](KeyView key) { return table.find(key); };
    if (instance.traits().has_chance)
      answer_with_policy(search, find);
    else if (instance.traits().splits)
      BestTrees(search, search.spec, find).answer();
    else
      BestPlay(search, search.spec, find).answer();
  });
}

}  // namespace wend::detail
