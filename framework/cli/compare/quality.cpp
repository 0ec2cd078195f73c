#include "quality.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "../result.hpp"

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
class Camps {
 public:
  Camps(Job job, const Traits& traits) : job_(job), traits_(traits) {}

  void enlist(const Outcome& outcome, const std::string& answer, const std::string& who) {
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
void enlist_exact_runs(const std::vector<Run>& runs, Job job, const Traits& traits, Camps& camps) {
  for (const Run& run : runs) {
    if (!run.row.is_proof()) continue;
    const Outcome& outcome = run.trial.outcome;
    const auto is_kin = [&](const Run& other) {
      return other.row.is_proof() && other.row.choice.strategy == run.row.choice.strategy;
    };
    const bool is_united = std::ranges::all_of(
        runs, [&](const Run& other) { return !is_kin(other) || agree(outcome, other.trial.outcome, job, traits); });
    if (is_united && &*std::ranges::find_if(runs, is_kin) != &run) continue;
    camps.enlist(outcome,
                 job == Job::explore ? fmt::format("{} in {} layers", run.answer, outcome.layers.size()) : run.answer,
                 is_united ? run.row.choice.strategy : run.row.choice.label());
  }
}

}  // namespace

void rate_solutions(Comparison& comparison, Job job, const Traits& traits) {
  std::vector<Run>& runs = comparison.runs;
  const Run* cheapest = nullptr;
  for (const Run& run : runs) {
    const Outcome& outcome = run.trial.outcome;
    if (!has_solution(outcome, job, traits)) continue;
    if (cheapest == nullptr || beats(*outcome.value, *cheapest->trial.outcome.value, traits)) cheapest = &run;
  }
  const auto proof = std::ranges::find_if(runs, [](const Run& run) { return run.row.is_proof(); });
  if (proof != runs.end())
    comparison.best = static_cast<std::size_t>(proof - runs.begin());
  else if (cheapest != nullptr)
    comparison.best = static_cast<std::size_t>(cheapest - runs.data());
  if (cheapest == nullptr || any_will_do(traits)) return;
  for (Run& run : runs) {
    const Outcome& outcome = run.trial.outcome;
    if (!outcome.value) continue;
    if (const auto ratio = ratio_of(*outcome.value, *cheapest->trial.outcome.value)) {
      run.row.rated = 1;
      run.row.cost_ratios = *ratio;
    }
  }
}

std::vector<std::string> find_disagreement(const Comparison& comparison, Job job, const Traits& traits) {
  Camps camps(job, traits);
  if (!comparison.proof.empty()) {
    Outcome proven;
    proven.count = "0";
    camps.enlist(proven, "no solution", "the puzzle's own proof");
  }
  enlist_exact_runs(comparison.runs, job, traits, camps);
  if (camps.lines.empty()) {
    // An inexact strategy may yet prove one answer best.
    const auto proof = std::ranges::find_if(comparison.runs, [](const Run& run) { return run.trial.outcome.optimal; });
    if (proof != comparison.runs.end()) camps.enlist(proof->trial.outcome, proof->answer, proof->row.choice.label());
  }
  std::vector<const Run*> rebels;
  for (const Run& run : comparison.runs)
    if (!run.row.is_proof() && camps.is_beaten_by(run.trial.outcome)) rebels.push_back(&run);
  for (const Run* const run : rebels) camps.enlist(run->trial.outcome, run->answer, run->row.choice.label());
  return camps.lines.size() > 1 ? camps.lines : std::vector<std::string>();
}

}  // namespace wend::cli
