#include "comparison.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "output/console.hpp"
#include "output/result.hpp"
#include "wend/runtime/workers.hpp"
#include "wend/solve/plan.hpp"

namespace wend::cli {
namespace {

using detail::Outcome;

/// Without limits from the user, the runs share about a minute.
Allowance allowance_for(const Options& options, std::size_t runs) {
  return {options.timeout ? options.timeout->count() : static_cast<double>(std::clamp<std::size_t>(60 / runs, 2, 10)),
          bytes_allowed(options)};
}

class Benchmark {
 public:
  Benchmark(const Task& task, Job job, const Allowance& allowance) : task_(task), job_(job), allowance_(allowance) {}

  /// Fills the cache of pattern databases, so that no one run pays for it, and notes how long that took.
  void prepare(const std::vector<Choice>& choices) {
    constexpr double patience = 60;
    const auto user = std::find_if(choices.begin(), choices.end(), [&](const Choice& c) { return uses_tables(c); });
    if (user == choices.end()) return;
    if (task_.index == 0) show_activity("preparing pattern databases");
    detail::Request request = request_for(*user);
    request.options.max_states = 0;
    const Allowance longer{task_.options.timeout ? allowance_.seconds : patience, allowance_.bytes};
    const Stats stats = measure_search(task_.instance, request, longer).outcome.stats;
    table_seconds_ = stats.setup_seconds;
    table_cpu_seconds_ = stats.cpu_seconds;
  }

  /// Times each once, and then in turns until their times are steady, so that a slow spell falls on all alike.
  std::vector<MeasuredRun> measure(const std::vector<Choice>& choices) {
    std::vector<Series> all;
    for (std::size_t i = 0; i < choices.size() && !detail::interrupted(); ++i) {
      show_activity(fmt::format("run {} of {}: {}", i + 1, choices.size(), choices[i].label()));
      repeat(all.emplace_back(choices[i]));
    }
    // Over many instances the totals even out the noise.
    constexpr std::size_t most_repeats = 9, repeated_instances = 10;
    for (std::size_t round = 1; round < most_repeats && task_.index < repeated_instances; ++round)
      for (Series& series : all)
        if (series.wants_repeat(clock_) && !detail::interrupted()) repeat(series);
    std::vector<MeasuredRun> runs;
    for (Series& series : all) runs.push_back(summarize(series));
    return runs;
  }

  /// What runs when nothing is named. The default may change strategy and heuristic as it goes, so it is run, unless
  /// no row that finished could be it.
  Choice default_choice(const std::vector<MeasuredRun>& runs) const {
    detail::Request request = request_for({});
    request.trusts_proof = true;
    const detail::Plan plan = detail::plan(task_.instance, request);
    Choice planned{plan.strategy->about.name, plan.strategy->about.uses_encoding() ? plan.encoding.name : "",
                   plan.heuristic.name};
    const auto claimants = detail::possible_strategies(task_.instance, request);
    const auto could_be_it = [&](const MeasuredRun& run) {
      const auto is_its_strategy = [&](const auto& one) { return run.row.choice.strategy == one->about.name; };
      return run.row.answered != 0 && std::ranges::any_of(claimants, is_its_strategy);
    };
    const bool may_change = claimants.size() > 1 || uses_tables(planned);
    if (!may_change || std::ranges::none_of(runs, could_be_it) || detail::interrupted()) return planned;
    const Outcome ran = measure_search(task_.instance, request, allowance_).outcome;
    return ran.strategy.empty() ? planned : Choice{ran.strategy, ran.encoding, ran.heuristic};
  }

 private:
  struct Series {
    explicit Series(Choice of) : choice(std::move(of)) {}

    bool wants_repeat(double Timing::* clock) const {
      if (measured.outcome.status == Status::limit) return false;
      if (times.size() < 3) return spent < 1;
      const std::vector<double> seconds = readings(times, clock);
      return spent < 0.25 && (times.size() < 5 || *spread_of(seconds) > 0.03 * median(seconds));
    }

    Choice choice;
    Measurement measured;
    std::vector<Timing> times;
    double spent = 0;
  };

  bool uses_tables(const Choice& choice) const { return detail::uses_tables(task_.instance.traits(), choice); }

  detail::Request request_for(const Choice& choice) const {
    detail::Request request = request_to_time(choice, job_, task_.options);
    request.options.max_memory = allowance_.bytes;
    request.provenance = task_.loaded.provenance;
    request.loaded_tables = task_.invocation.loaded_tables;
    return request;
  }

  void repeat(Series& series) const {
    Measurement measured = measure_search(task_.instance, request_for(series.choice), allowance_);
    series.spent += measured.process_seconds;
    const bool is_first = series.times.empty();
    if (is_first || measured.outcome.status != Status::limit) series.times.push_back(measured.timing);
    if (is_first || measured.fate == Fate::crashed || measured.fate == Fate::threw)
      series.measured = std::move(measured);
  }

  MeasuredRun summarize(Series& series) const {
    Stats& stats = series.measured.outcome.stats;
    if (uses_tables(series.choice)) stats.setup_seconds = std::max(stats.setup_seconds, table_seconds_);
    const Timing timing = median(series.times);
    stats.seconds = timing.wall + stats.setup_seconds;
    stats.cpu_seconds = timing.cpu + (uses_tables(series.choice) ? table_cpu_seconds_ : 0);
    MeasuredRun run{.row = {.choice = series.choice,
                            .answered = series.measured.outcome.status != Status::limit ? 1U : 0U,
                            .seconds = timing.*clock_,
                            .wall_seconds = timing.wall,
                            .cpu_seconds = timing.cpu,
                            .spread = spread_of(readings(series.times, clock_)),
                            .setup_seconds = stats.setup_seconds,
                            .expanded = stats.expanded,
                            .stored = stats.stored,
                            .table_bytes = stats.peak_bytes,
                            .resident_bytes = series.measured.resident_bytes},
                    .measured = std::move(series.measured),
                    .answer = {},
                    .repeats = series.times.size()};
    run.answer = answer_of(run);
    return run;
  }

  std::string answer_of(const MeasuredRun& run) const {
    const Outcome& outcome = run.measured.outcome;
    if (run.failed()) return run.status();
    const std::string value = value_text(task_.instance, job_, outcome);
    if (outcome.status != Status::limit) return value.empty() ? "no solution" : value;
    if (outcome.limit == Limit::strategy) return value.empty() ? "gave up" : value;
    const std::string stop =
        outcome.limit == Limit::interrupt ? "interrupted" : fmt::format("{} limit", name(outcome.limit));
    return value.empty() ? stop : fmt::format("{} at {}", value, stop);
  }

  const Task& task_;
  Job job_;
  Allowance allowance_;
  double Timing::* clock_ = ranks_by_cpu(task_.options) ? &Timing::cpu : &Timing::wall;
  double table_seconds_ = 0, table_cpu_seconds_ = 0;
};

}  // namespace

const char* MeasuredRun::status() const {
  return measured.fate == Fate::crashed ? "crashed"
         : measured.fate == Fate::threw ? "error"
                                        : name(measured.outcome.status);
}

std::vector<Row> Comparison::rows() const {
  std::vector<Row> all;
  for (const MeasuredRun& run : runs) all.push_back(run.row);
  return all;
}

std::string Comparison::title() const {
  return after.empty() ? instance : instance + (instance.empty() ? "after " : ", after ") + after;
}

bool ranks_by_cpu(const Options& options) { return detail::thread_count(options) == 1; }

Comparison compare_choices(const Task& task, Job job) {
  const detail::Lineup lineup = line_up(task.instance, job, task.options);
  Comparison comparison;
  comparison.index = task.index;
  comparison.instance = task.loaded.text;
  if (task.loaded.after) comparison.after = fmt::format("{}", fmt::join(*task.loaded.after, " "));
  comparison.omissions = lineup.omissions;
  comparison.allowance = allowance_for(task.options, lineup.choices.size());
  if (job != Job::explore) comparison.proof = task.instance.unsolvable().value_or("");

  Benchmark benchmark(task, job, comparison.allowance);
  benchmark.prepare(lineup.choices);
  std::vector<MeasuredRun>& runs = comparison.runs = benchmark.measure(lineup.choices);
  const Choice usual = benchmark.default_choice(runs);
  for (MeasuredRun& run : runs) run.row.defaults = run.row.choice == usual ? 1 : 0;
  for (const MeasuredRun& run : runs)
    if (run.measured.fate == Fate::refused) omit(comparison.omissions, run.row.choice.strategy, run.measured.cause);
  if (std::erase_if(runs, [](const MeasuredRun& run) { return run.measured.fate == Fate::refused; }) != 0 &&
      runs.empty())
    throw NotApplicable(comparison.omissions.back().reason);

  std::sort(runs.begin(), runs.end(), [](const MeasuredRun& a, const MeasuredRun& b) {
    return a.failed() != b.failed() ? b.failed() : outranks(a.row, b.row);
  });
  for (MeasuredRun& run : runs) rank(run.row, runs[0].row);
  rate_solutions(comparison, job, task.instance.traits());
  comparison.disagreement = find_disagreement(comparison, job, task.instance.traits());
  return comparison;
}

}  // namespace wend::cli
