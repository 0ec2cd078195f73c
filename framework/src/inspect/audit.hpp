#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "oracle.hpp"
#include "wend/inspect/inspector.hpp"
#include "wend/inspect/report.hpp"
#include "wend/search/search.hpp"
#include "wend/solve/solve.hpp"
#include "wend/table/loaded_tables.hpp"

namespace wend::detail {

/// Unwinds a check whose time is up.
struct OutOfTime {};

std::unique_ptr<const Inspector> inspector_of(const Instance& instance);

/// What every check is given: the explored states with their true values, a share of the time, and the report.
class Audit {
 public:
  using Clock = std::chrono::steady_clock;
  using Id = StateGraph::Id;
  using Edge = StateGraph::Edge;

  Audit(const Instance& checked, const Options& given, const StateGraph& explored, CheckReport& findings);

  const Instance& instance;
  const std::unique_ptr<const Inspector> inspector;
  const Traits& traits;
  const Options& options;
  const StateGraph& graph;
  const Routes routes;
  CheckReport& report;

  std::string_view topic;  ///< The check that is running, and when it must stop.
  Clock::time_point deadline;
  Provenance provenance;
  /// Only dp can solve it. The values are then losses: negated where the greatest total is wanted.
  const bool is_signed = has_signed_totals(graph, traits);
  /// A cost to a goal, or a game's value, for each state.
  std::vector<Range> values;
  bool has_tables = false;  ///< The pattern databases have been built.

  const Position& at(Id id) const { return *graph[id].position; }
  /// The value of the whole instance.
  Range value_at_start(const std::vector<Range>& of_states) const;
  /// Whether two states have one normal form.
  bool same_position(Id a, Id b) const;

  /// What a second graph may take, given `share` of the time that is left.
  Allowance allowance(double share) const;
  /// Throws `OutOfTime` if it is, from any thread. A loop that calls hooks does this between them.
  void look() const;
  /// Holds one child at a time, and looks at the time between them.
  void for_each_step(const Position& from, View view, FunctionRef<void(Position::Step)> visit) const;
  /// As `Node::signature`.
  Word signature_at(Id id) const;

  /// Whether the time is up. If so the report says that this check is unfinished.
  bool must_stop();
  /// Shows `visit` each state, the nearest first, until it adds a failure or the time is up. If a hook throws, that is
  /// a failure at the state.
  void for_each_state(FunctionRef<void(Id)> visit);
  /// The same for each move, alone or with what is claimed of it.
  void for_each_edge(FunctionRef<void(const Edge&)> visit);
  void for_each_claim(FunctionRef<void(const Edge&, const MoveClaims&)> visit);
  /// Null if that move leads to a dead end, or the state is not expanded.
  const Edge* edge_for(Id from, std::uint32_t choice) const;

  void fail(std::string_view kind, const Line& line, std::string message);
  void fail(std::string_view kind, Id id, std::string message) { fail(kind, routes.line_to(id), std::move(message)); }
  void fail(std::string_view kind, const Edge& last, std::string message) {
    fail(kind, routes.line_through(last), std::move(message));
  }
  void note(std::string_view kind, const Line& line, std::string message);

  /// Less by more than rounding could explain.
  bool below(Worth a, Worth b) const;
  bool differ(Worth a, Worth b) const { return below(a, b) || below(b, a); }
  bool outside(Worth value, Range range) const { return below(value, range.low) || below(range.high, value); }

  std::string text(Worth worth) const;
  /// "3", "at most 3" or "at least 3": whichever shows that `claimed` is outside the range.
  std::string text(Range range, Worth claimed) const;
  /// "no move", or "the moves 'a b c'".
  std::string text(const Line& line) const;

  /// A request that stops within `share` of the time that is left, and after a bounded number of states.
  Request request(Job job, double share) const;

 private:
  bool is_out_of_time() const;

  std::shared_ptr<LoadedTables> loaded_tables_ = std::make_shared<LoadedTables>();
  std::size_t failures_ = 0;
  std::string_view stopped_;
};

/// Those of `Options::strategy`, which may be a list. Throws `NotApplicable` if one does not apply.
std::vector<std::string> strategies_named(const Instance& instance, const Options& options);

/// Fails the `claim` with the moves round a cycle, if there is one that matters. True if so.
bool report_cycle(Audit& audit, const char* claim, const std::string& said);

/// Which claim makes the tables overestimate at this state, as the end of a message.
std::string blame_tables(const Audit& audit, const HeuristicTables& tables, Audit::Id id);
/// No move lowers an estimate by more than it costs. This needs no true distance, so it serves in a space of any size.
void check_table_moves(Audit& audit, const HeuristicTables& tables);

#define WEND_DETAIL_CHECK(topic, function, applies) void function(Audit& audit);
#include "checks.def"
#undef WEND_DETAIL_CHECK

// These run before and after those.
void check_repeatability(Audit& audit);
void check_counts(Audit& audit);
void check_path_counts(Audit& audit);
void check_strategies(Audit& audit);

}  // namespace wend::detail
