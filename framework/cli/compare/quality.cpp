// What the runs of one instance say of each other: which solution is best, and whether any contradicts a proof.

#include <fmt/format.h>

#include <algorithm>

#include "comparison.hpp"
#include "output/result.hpp"

namespace wend::cli {
namespace {

using detail::Outcome;
using detail::Traits;

/// In a tree with nothing to optimise, any solution is as good as another.
bool any_will_do(const Traits& traits) { return traits.kind == detail::Kind::tree && !traits.has(Hook::objective); }

/// A game's unproven value is a guess, and may lie on either side of the truth.
bool has_solution(const Outcome& outcome, Job job, const Traits& traits) {
  return job == Job::solve && outcome.value && traits.kind != detail::Kind::game;
}

bool beats(const detail::Amount& a, const detail::Amount& b, const Traits& traits) {
  if (any_will_do(traits) || detail::equal_amounts(a, b)) return false;
  const bool is_less = a.index() == b.index() ? a < b : as_real(a) < as_real(b);
  return is_less != traits.maximizes;
}

std::optional<double> ratio_of(const detail::Amount& value, const detail::Amount& best) {
  if (detail::equal_amounts(value, best)) return 1;
  if (as_real(best) <= 0 || as_real(value) < 0) return std::nullopt;
  return as_real(value) / as_real(best);
}

bool agree(const Outcome& a, const Outcome& b, Job job, const Traits& traits) {
  if (job != Job::solve) return a.count == b.count && (job != Job::explore || a.layers == b.layers);
  if (!a.value || !b.value || any_will_do(traits)) return a.value.has_value() == b.value.has_value();
  return detail::equal_amounts(*a.value, *b.value);
}

/// The different answers, and who gave each.
class AnswerGroups {
 public:
  AnswerGroups(Job job, const Traits& traits) : job_(job), traits_(traits) {}

  void add(const Outcome& outcome, const std::string& answer, const std::string& who) {
    for (std::size_t i = 0; i < outcomes_.size(); ++i) {
      if (!agree(outcome, outcomes_[i], job_, traits_)) continue;
      lines[i] += "; " + who;
      return;
    }
    outcomes_.push_back(outcome);
    lines.push_back(answer + ": " + who);
  }

  bool is_beaten_by(const Outcome& outcome) const {
    const auto is_beaten = [&](const Outcome& proven) {
      return !proven.value || beats(*outcome.value, *proven.value, traits_);
    };
    return has_solution(outcome, job_, traits_) && std::ranges::any_of(outcomes_, is_beaten);
  }

  std::vector<std::string> lines;

 private:
  Job job_;
  const Traits& traits_;
  std::vector<Outcome> outcomes_;
};

/// A strategy that gives one answer under every encoding and heuristic is named once.
void add_exact_runs(const std::vector<MeasuredRun>& runs, Job job, const Traits& traits, AnswerGroups& groups) {
  for (const MeasuredRun& run : runs) {
    if (!run.row.is_proof()) continue;
    const Outcome& outcome = run.measured.outcome;
    const auto is_kin = [&](const MeasuredRun& other) {
      return other.row.is_proof() && other.row.choice.strategy == run.row.choice.strategy;
    };
    const bool is_united = std::ranges::all_of(runs, [&](const MeasuredRun& other) {
      return !is_kin(other) || agree(outcome, other.measured.outcome, job, traits);
    });
    if (is_united && &*std::ranges::find_if(runs, is_kin) != &run) continue;
    groups.add(outcome,
               job == Job::explore ? fmt::format("{} in {} layers", run.answer, outcome.layers.size()) : run.answer,
               is_united ? run.row.choice.strategy : run.row.choice.label());
  }
}

}  // namespace

void rate_solutions(Comparison& comparison, Job job, const Traits& traits) {
  std::vector<MeasuredRun>& runs = comparison.runs;
  const MeasuredRun* cheapest = nullptr;
  for (const MeasuredRun& run : runs) {
    const Outcome& outcome = run.measured.outcome;
    if (!has_solution(outcome, job, traits)) continue;
    if (cheapest == nullptr || beats(*outcome.value, *cheapest->measured.outcome.value, traits)) cheapest = &run;
  }
  const auto proof = std::ranges::find_if(runs, [](const MeasuredRun& run) { return run.row.is_proof(); });
  if (proof != runs.end())
    comparison.best = static_cast<std::size_t>(proof - runs.begin());
  else if (cheapest != nullptr)
    comparison.best = static_cast<std::size_t>(cheapest - runs.data());
  if (cheapest == nullptr || any_will_do(traits)) return;
  for (MeasuredRun& run : runs) {
    const Outcome& outcome = run.measured.outcome;
    if (!outcome.value) continue;
    if (const auto ratio = ratio_of(*outcome.value, *cheapest->measured.outcome.value)) {
      run.row.rated = 1;
      run.row.cost_ratios = *ratio;
    }
  }
}

std::vector<std::string> find_disagreement(const Comparison& comparison, Job job, const Traits& traits) {
  AnswerGroups groups(job, traits);
  if (!comparison.proof.empty()) {
    Outcome proven;
    proven.count = "0";
    groups.add(proven, "no solution", "the puzzle's own proof");
  }
  add_exact_runs(comparison.runs, job, traits, groups);
  if (groups.lines.empty()) {
    // An inexact strategy may yet prove one answer best.
    const auto proof =
        std::ranges::find_if(comparison.runs, [](const MeasuredRun& run) { return run.measured.outcome.optimal; });
    if (proof != comparison.runs.end()) groups.add(proof->measured.outcome, proof->answer, proof->row.choice.label());
  }
  std::vector<const MeasuredRun*> contradicting;
  for (const MeasuredRun& run : comparison.runs)
    if (!run.row.is_proof() && groups.is_beaten_by(run.measured.outcome)) contradicting.push_back(&run);
  for (const MeasuredRun* const run : contradicting)
    groups.add(run->measured.outcome, run->answer, run->row.choice.label());
  return groups.lines.size() > 1 ? groups.lines : std::vector<std::string>();
}

}  // namespace wend::cli
