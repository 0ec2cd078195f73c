#include "standard.hpp"

#include <algorithm>
#include <cmath>

#include "wend/inspect/verdict.hpp"

namespace wend::detail {

Standard::Standard(Audit& audit) : audit_(audit), truth_(audit.value_at_start(audit.values)) {
  if (audit.traits.kind == Kind::tree && audit.traits.has(Hook::objective)) truth_ = best_objective();
}

Standard::Standard(Audit& audit, Audit::Id from)
    : audit_(audit), from_(from), moved_(audit.instance.from(audit.at(from))), truth_(audit.values[from]) {}

Range Standard::best_objective() const {
  Worth best = infinite;
  for (Audit::Id id = 0; id < audit_.graph.size(); ++id) {
    audit_.look();
    if (audit_.graph[id].is_goal) best = std::min(best, loss_of(worth_of(audit_.at(id).worth())));
  }
  return {audit_.graph.is_whole() ? best : -infinite, best};
}

std::string Standard::text_of_truth(Worth loss) const {
  const Range values = audit_.traits.maximizes ? Range{-truth_.high, -truth_.low} : truth_;
  return witness_ + " gives " + audit_.text(values, loss_of(loss));
}

void Standard::fail(std::string_view kind, const std::optional<Line>& line, const std::string& message) {
  if (moved_)
    audit_.fail(kind, from_, "begun here, " + message);
  else
    audit_.fail(kind, line.value_or(Line{.view = View::legal}), message);
}

bool Standard::replays(const std::string& name, const Outcome& outcome) {
  audit_.look();
  if (audit_.traits.has_chance) return begins_well(name, outcome);
  if (!outcome.line && !outcome.note.empty()) return true;
  const Line line = outcome.line.value_or(Line{.view = View::legal});
  const Verdict verdict = replay(instance(), instance().transcribe(line, false).moves);
  const Worth said = worth_of(*outcome.value);
  if (verdict.value && !audit_.differ(worth_of(*verdict.value), said)) return true;
  // Moves that share a name replay as the best of them, which an unproven solution need not have taken.
  if (verdict.value && !outcome.optimal && loss_of(worth_of(*verdict.value)) < loss_of(said)) return true;
  fail("replay", line,
       name + " gives " + audit_.text(said) + " with these moves, but " +
           (verdict.value ? "they replay to " + audit_.text(worth_of(*verdict.value)) : verdict.failure));
  return false;
}

bool Standard::begins_well(const std::string& name, const Outcome& outcome) {
  if (!outcome.line || outcome.line->choices.empty()) return true;
  const Audit::Id start = moved_ ? from_ : audit_.graph.starts()[outcome.line->start].id;
  Range worth;
  audit_.graph.for_each_move(start, [&](std::span<const Audit::Edge> move) {
    if (move[0].choice == outcome.line->choices[0]) worth = value_of_move(move, audit_.traits, audit_.values);
  });
  // A move that makes progress is preferred to one that is better by less than this.
  const Worth said = loss_of(worth_of(*outcome.value)), slack = 16 * tolerance * (1 + std::fabs(said));
  if (said >= worth.low - slack && said <= worth.high + slack) return true;
  fail("strategies", outcome.line,
       name + " gives " + audit_.text(loss_of(said)) + " with this move, which is not worth that");
  return false;
}

bool Standard::agrees(const std::string& name, const Outcome& outcome, bool is_final) {
  const Worth loss = outcome.value ? loss_of(worth_of(*outcome.value)) : infinite;
  // Of a plain tree any solution will do.
  const bool is_any = is_plain_tree_ && outcome.value;
  const bool is_wrong = is_any     ? truth_.low == infinite
                        : is_final ? audit_.outside(loss, truth_)
                                   : audit_.below(loss, truth_.low);
  if (is_wrong) {
    fail("strategies", outcome.line, name + " gives " + audit_.text(loss_of(loss)) + ", but " + text_of_truth(loss));
    return false;
  }
  if (!is_final || truth_.low == truth_.high) return true;
  truth_ = {loss, loss};
  witness_ = name;
  return true;
}

bool Standard::has_true_bound(const std::string& name, const Outcome& outcome) {
  const Worth loss = loss_of(worth_of(*outcome.bound));
  if (is_plain_tree_ || !audit_.below(truth_.high, loss)) return true;
  fail("strategies", outcome.line,
       name + " says that no solution is better than " + audit_.text(loss_of(loss)) + ", but " + text_of_truth(loss));
  return false;
}

bool Standard::holds(const std::string& name, bool is_exact, const Outcome& outcome) {
  const bool has_ended = outcome.status != Status::limit || outcome.limit == Limit::strategy;
  const bool is_proven = outcome.optimal || outcome.status == Status::unsolvable;
  // Not every expected value can be proven.
  if (audit_.traits.has_chance && !is_proven) {
    if (has_ended) audit_.report.unfinished.push_back("strategies: " + name + " could not prove its value");
    return !outcome.bound || has_true_bound(name, outcome);
  }
  const bool is_final = is_proven || (is_exact && outcome.status == Status::solved);
  // In a game, a value that is not proven is a guess, and its moves may be only the first.
  const bool is_game = audit_.traits.kind == Kind::game;
  if (is_final || (outcome.value && outcome.line && !is_game)) {
    if (outcome.value && (is_proven || !is_game) && !replays(name, outcome)) return false;
    if (!agrees(name, outcome, is_final)) return false;
  }
  if (outcome.bound && !is_game && !has_true_bound(name, outcome)) return false;
  if (!is_exact || !has_ended || is_proven) return true;
  fail("strategies", outcome.line, name + " is said to be exact, but it ends without proving its answer");
  return false;
}

}  // namespace wend::detail
