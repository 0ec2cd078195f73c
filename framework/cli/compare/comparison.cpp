// What the runs of one instance say of each other: which is fastest, which solution is best, and whether any
// contradicts a proof.

#include "comparison.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wend::cli {
namespace {

/// It holds every whole cost exactly.
long double number_in(const Run& run) { return std::strtold(run.value.c_str(), nullptr); }

bool has_solution(const Run& run, const Subject& subject) { return subject.aim != Aim::value && !run.value.empty(); }

bool have_one_value(const Run& a, const Run& b, const Subject& subject) {
  if (!subject.is_real) return a.value == b.value;
  return detail::equal_amounts(static_cast<double>(number_in(a)), static_cast<double>(number_in(b)));
}

bool beats(const Run& a, const Run& b, const Subject& subject) {
  if (subject.aim == Aim::any || have_one_value(a, b, subject)) return false;
  return (number_in(a) < number_in(b)) == (subject.aim == Aim::least);
}

std::optional<double> ratio_of(const Run& run, const Run& best, const Subject& subject) {
  if (have_one_value(run, best, subject)) return 1;
  if (number_in(best) <= 0 || number_in(run) < 0) return std::nullopt;
  return static_cast<double>(number_in(run) / number_in(best));
}

bool agree(const Run& a, const Run& b, const Subject& subject) {
  if (a.value.empty() || b.value.empty() || subject.aim == Aim::any) return a.value.empty() == b.value.empty();
  return have_one_value(a, b, subject) && a.layers == b.layers;
}

/// The different answers, and who gave each.
class AnswerGroups {
 public:
  explicit AnswerGroups(const Subject& subject) : subject_(subject) {}

  /// The run must outlive this.
  void add(const Run& run, const std::string& who) {
    for (std::size_t i = 0; i < runs_.size(); ++i) {
      if (!agree(run, *runs_[i], subject_)) continue;
      lines[i] += "; " + who;
      return;
    }
    runs_.push_back(&run);
    const std::string layers = run.layers.empty() ? "" : " in " + counted(run.layers.size(), "layer");
    lines.push_back(run.row.result.text + layers + ": " + who);
  }

  bool is_beaten_by(const Run& run) const {
    const auto is_beaten = [&](const Run* proven) { return proven->value.empty() || beats(run, *proven, subject_); };
    return has_solution(run, subject_) && std::ranges::any_of(runs_, is_beaten);
  }

  std::vector<std::string> lines;

 private:
  const Subject& subject_;
  std::vector<const Run*> runs_;
};

/// A strategy that gives one answer under every encoding and heuristic is named once.
void add_exact_runs(const std::vector<Run>& runs, const Subject& subject, AnswerGroups& groups) {
  for (const Run& run : runs) {
    if (!run.row.is_proof()) continue;
    const auto is_kin = [&](const Run& other) {
      return other.row.is_proof() && other.row.choice.strategy == run.row.choice.strategy;
    };
    const bool is_united =
        std::ranges::all_of(runs, [&](const Run& other) { return !is_kin(other) || agree(run, other, subject); });
    if (is_united && &*std::ranges::find_if(runs, is_kin) != &run) continue;
    groups.add(run, is_united ? run.row.choice.strategy : run.row.choice.label());
  }
}

/// Gives each run that has a solution its cost divided by the best one's, and notes which run is best.
void rate_solutions(Comparison& comparison) {
  std::vector<Run>& runs = comparison.runs;
  const Subject& subject = comparison.subject;
  const Run* cheapest = nullptr;
  for (const Run& run : runs)
    if (has_solution(run, subject) && (cheapest == nullptr || beats(run, *cheapest, subject))) cheapest = &run;
  const auto proof = std::ranges::find_if(runs, [](const Run& run) { return run.row.is_proof(); });
  if (proof != runs.end())
    comparison.best = static_cast<std::size_t>(proof - runs.begin());
  else if (cheapest != nullptr)
    comparison.best = static_cast<std::size_t>(cheapest - runs.data());
  if (cheapest == nullptr || subject.aim == Aim::any) return;
  for (Run& run : runs) {
    if (run.value.empty()) continue;
    if (const auto ratio = ratio_of(run, *cheapest, subject)) {
      run.row.rated = 1;
      run.row.cost_ratios = *ratio;
    }
  }
}

std::vector<std::string> find_false_bound(const Comparison& comparison) {
  for (const Run& prover : comparison.runs) {
    const Run bound{.row = {}, .value = prover.bound};
    for (const Run& finder : comparison.runs) {
      if (prover.bound.empty() || !has_solution(finder, comparison.subject) ||
          !beats(finder, bound, comparison.subject))
        continue;
      return {fmt::format("nothing better than {}: {}", prover.bound, prover.row.choice.label()),
              finder.value + ": " + finder.row.choice.label()};
    }
  }
  return {};
}

std::vector<std::string> find_disagreement(const Comparison& comparison) {
  AnswerGroups groups(comparison.subject);
  const Run proven{.row = {.choice = {}, .result = {"no solution"}},
                   .value = comparison.setting.job == "count" ? "0" : ""};
  if (!comparison.subject.proof.empty()) groups.add(proven, "the puzzle's own proof");
  add_exact_runs(comparison.runs, comparison.subject, groups);
  // An inexact strategy may yet prove one answer best.
  for (const Run& run : comparison.runs)
    if (!run.row.is_proof() && run.is_optimal()) groups.add(run, run.row.choice.label());
  std::vector<const Run*> contradicting;
  for (const Run& run : comparison.runs)
    if (!run.row.is_proof() && !run.is_optimal() && groups.is_beaten_by(run)) contradicting.push_back(&run);
  for (const Run* const run : contradicting) groups.add(*run, run->row.choice.label());
  return groups.lines.size() > 1 ? groups.lines : find_false_bound(comparison);
}

}  // namespace

void Comparison::settle() {
  std::ranges::stable_sort(
      runs, [](const Run& a, const Run& b) { return a.failed() != b.failed() ? b.failed() : outranks(a.row, b.row); });
  for (Run& run : runs) rank(run.row, runs[0].row);
  rate_solutions(*this);
  disagreement = find_disagreement(*this);
}

Rows Comparison::rows() const {
  Rows all;
  for (const Run& run : runs) all.push_back(run.row);
  return all;
}

}  // namespace wend::cli
