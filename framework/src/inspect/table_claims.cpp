// The claims behind a heuristic that is made of tables: each map follows the moves, no sum counts a cost twice, and
// each symmetry keeps the distance.

#include <algorithm>
#include <vector>

#include "audit.hpp"
#include "wend/store/heuristic_tables.hpp"

namespace wend::detail {
namespace {

/// One estimate of a heuristic, or one term of that, on its own.
class LoneEstimate {
 public:
  LoneEstimate(const Audit& audit, const HeuristicTables& all, const TableEstimate& one)
      : audit_(audit), tables_{all.tables, {one}, nullptr} {}

  Worth at(Audit::Id id) const {
    const auto found = audit_.inspector->estimate(audit_.at(id), {.kind = HeuristicChoice::pdb, .tables = &tables_});
    return found ? worth_of(*found) : infinite;
  }

  bool falls_over(const Audit::Edge& edge) const {
    const Worth most = edge.weight + at(edge.to);
    return most != infinite && audit_.below(most, at(edge.from));
  }

  /// As far as the time allows.
  bool falls_anywhere() const {
    for (const Audit::Edge& edge : audit_.graph.edges()) {
      if (Audit::Clock::now() > audit_.deadline) break;
      if (falls_over(edge)) return true;
    }
    return false;
  }

 private:
  const Audit& audit_;
  HeuristicTables tables_;
};

/// Why an estimate `is_wrong`, given that it is.
std::string cause_of_estimate(const Audit& audit, const HeuristicTables& tables, const TableEstimate& estimate,
                              FunctionRef<bool(const LoneEstimate&)> is_wrong) {
  if (estimate.by_symmetry) return "; a symmetry leads to a state that is farther from a goal";
  for (const TableLookUp& term : estimate.terms) {
    const LoneEstimate lone(audit, tables, {.terms = {term}});
    if (is_wrong(lone) || (estimate.consistent && lone.falls_anywhere()))
      return "; table " + std::to_string(term.table + 1) +
             " is not of a smaller puzzle: under its map a goal is no goal, or a move is missing or costs more";
  }
  return "; the tables are summed, but together they charge more for a move than it costs";
}

}  // namespace

std::string blame_tables(const Audit& audit, const HeuristicTables& tables, Audit::Id id) {
  const auto is_too_high = [&](const LoneEstimate& lone) { return audit.below(audit.values[id].high, lone.at(id)); };
  for (const bool by_symmetry : {false, true}) {
    for (const TableEstimate& estimate : tables.estimates)
      if (estimate.by_symmetry == by_symmetry && is_too_high(LoneEstimate(audit, tables, estimate)))
        return cause_of_estimate(audit, tables, estimate, is_too_high);
  }
  return "";
}

void check_table_moves(Audit& audit, const HeuristicTables& tables) {
  const std::size_t before = audit.report.failures();
  for (const TableEstimate& estimate : tables.estimates) {
    if (!estimate.consistent || audit.report.failures() != before) continue;
    const LoneEstimate whole(audit, tables, estimate);
    audit.for_each_edge([&](const Audit::Edge& edge) {
      const auto falls = [&](const LoneEstimate& lone) { return lone.falls_over(edge); };
      if (!falls(whole)) return;
      const Worth from = whole.at(edge.from);
      audit.fail("smaller_puzzles", edge,
                 "an estimate of 'pdb' falls from " + (from == infinite ? "a dead end" : audit.text(from)) + " to " +
                     audit.text(whole.at(edge.to)) + " over the last move, which costs " + audit.text(edge.weight) +
                     cause_of_estimate(audit, tables, estimate, falls));
    });
  }
}

}  // namespace wend::detail
