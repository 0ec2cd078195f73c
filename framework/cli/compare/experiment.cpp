#include "experiment.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "compile/digest.hpp"
#include "output/console.hpp"
#include "wend/runtime/workers.hpp"
#include "wend/solve/plan.hpp"

namespace wend::cli {
namespace {

/// What runs when nothing is named.
struct Default {
  Choice choice{};
  std::optional<std::vector<HeuristicTable>> tables{};  ///< Those that it ended with, if it was run.

  bool is(const Run& run) const {
    Choice unsized = run.row.choice;
    if (tables) unsized.heuristic = unsized.heuristic.substr(0, unsized.heuristic.rfind(":memory="));
    return unsized == choice && tables.value_or(run.tables) == run.tables;
  }
};

/// Times the choices on one instance.
class Benchmark {
 public:
  Benchmark(const Task& task, Job job, const Setting& setting)
      : task_(task),
        job_(job),
        allowance_{setting.timeout.value_or(INFINITY), setting.max_memory, setting.cpu_timeout.value_or(INFINITY)},
        clock_(setting.clock()) {}

  /// Times each once, and then in turns until their times are steady, so that a slow spell falls on all alike.
  /// After Ctrl-C, those that were not begun are dropped.
  void measure(std::vector<Series>& all) {
    for (Series& series : all)
      if (!detail::interrupted()) repeat(series);
    std::erase_if(all, [](const Series& series) { return series.times.empty(); });
    // Over many instances the means even out the noise.
    constexpr std::size_t most_repeats = 9, repeated_instances = 10;
    for (std::size_t round = 1; round < most_repeats && task_.index < repeated_instances; ++round)
      for (Series& series : all)
        if (wants_repeat(series) && !detail::interrupted()) repeat(series);
    for (Series& series : all) restate_times(series);
  }

  /// The default may change strategy and heuristic as it goes, so it is run if `may_run`, unless no row that finished
  /// could be it.
  Default find_default(const std::vector<Run>& runs, bool may_run) const {
    detail::Request request = request_for({});
    request.trusts_proof = true;
    const detail::Plan plan = detail::plan(task_.instance, request);
    Choice planned{plan.strategy->about.name, plan.strategy->about.uses_encoding() ? plan.encoding.name : "",
                   plan.heuristic.name};
    const auto claimants = detail::possible_strategies(task_.instance, request);
    const auto could_be_it = [&](const Run& run) {
      const auto is_its_strategy = [&](const auto& one) { return run.row.choice.strategy == one->about.name; };
      return run.row.answered != 0 && std::ranges::any_of(claimants, is_its_strategy);
    };
    const bool may_change = claimants.size() > 1 || uses_tables(task_.instance.traits(), planned);
    if (!may_change || std::ranges::none_of(runs, could_be_it) || detail::interrupted()) return {planned};
    if (!may_run) return {};
    const detail::Outcome ran = measure_search(task_.instance, request, allowance_).outcome;
    return ran.strategy.empty() ? Default{planned} : Default{{ran.strategy, ran.encoding, ran.heuristic}, ran.tables};
  }

 private:
  detail::Request request_for(const Choice& choice) const {
    return request_to_measure(task_, choice, job_, allowance_.bytes);
  }

  bool wants_repeat(const Series& series) const {
    if (series.measured.outcome.status == Status::limit) return false;
    if (series.times.size() < 3) return series.spent < 1;
    const std::vector<double> seconds = readings(series.times, clock_);
    return series.spent < 0.25 && (seconds.size() < 5 || *spread_of(seconds) > 0.03 * median(seconds));
  }

  void repeat(Series& series) {
    show_activity(fmt::format("{}: {}", task_.place.text(), series.choice.label()));
    Measurement measured = measure_search(task_.instance, request_for(series.choice), allowance_, clock_);
    series.spent += measured.process_seconds;
    Timing& longest = loading_[series.choice.heuristic];
    if (measured.loading.wall > longest.wall) longest = measured.loading;
    const bool is_first = series.times.empty();
    if (is_first || measured.outcome.status != Status::limit) series.times.push_back(measured.timing);
    if (is_first || measured.failed()) series.measured = std::move(measured);
  }

  /// Gives the outcome the median times, and the set-up of whichever run had to build its tables.
  void restate_times(Series& series) {
    Stats& stats = series.measured.outcome.stats;
    const Timing loading = loading_[series.choice.heuristic];
    const Timing timing = median(series.times);
    stats.setup_seconds += loading.wall;
    stats.seconds = timing.wall + stats.setup_seconds;
    stats.cpu_seconds = timing.cpu + loading.cpu;
  }

  const Task& task_;
  Job job_;
  Allowance allowance_;
  double Timing::* clock_;
  std::map<std::string, Timing> loading_;  // Of each heuristic's tables.
};

std::filesystem::path folder_name(const Place& place) {
  std::error_code ignored;
  return std::filesystem::absolute(place.file, ignored).lexically_normal().parent_path().filename();
}

Aim aim_of(const detail::Traits& traits, Job job) {
  if (job != Job::solve || traits.kind == detail::Kind::game) return Aim::value;
  if (traits.kind == detail::Kind::tree && !traits.has(Hook::objective)) return Aim::any;
  return traits.maximizes ? Aim::most : Aim::least;
}

}  // namespace

Experiment::Experiment(const Invocation& invocation)
    : invocation_(invocation),
      job_(invocation.explores ? Job::explore
           : invocation.counts ? Job::count
                               : Job::solve) {
  if (invocation.explores && invocation.counts) throw Error("give --explore or --count, not both");
  if (!invocation.results) return;
  require_unread(invocation, *invocation.results);
  results_.emplace(*invocation.results);
}

Setting Experiment::setting_for(const Task& task, std::size_t runs) const {
  const Options& options = invocation_.options;
  Setting setting{.puzzle = task.plugin->name,
                  .rules = task.puzzle.rules,
                  .options = invocation_.puzzle_options,
                  .job = job_ == Job::explore ? "explore"
                         : job_ == Job::count ? "count"
                                              : "solve",
                  .distinct = options.distinct,
                  .max_memory = bytes_allowed(options),
                  .max_states = options.max_states,
                  .threads = detail::thread_count(options)};
  if (options.timeout) setting.timeout = options.timeout->count();
  if (options.cpu_timeout) setting.cpu_timeout = options.cpu_timeout->count();
  // The runs share about a minute. But the limits of those that are kept may depend on nothing that could change.
  if (!options.time_limit()) setting.timeout = results_ ? 10 : std::clamp<std::size_t>(60 / runs, 2, 10);
  if (results_) setting.max_memory = options.max_memory.value_or(usual_bytes_allowed);
  // As it reads back, since text that is not UTF-8 changes on the way.
  return Setting::from(json::Value::parse(setting.json()).value());
}

Subject Experiment::subject_of(const Task& task) {
  const detail::Provenance& made = task.loaded.provenance;
  const detail::Traits& traits = task.instance.traits();
  Subject subject{.place = task.place,
                  .digest = digest_of(fmt::format("{} {} {} {}", made.options, made.files, made.text, made.after)),
                  .input = task.loaded.text,
                  .aim = aim_of(traits, job_),
                  .is_real = traits.real && job_ == Job::solve};
  const std::size_t repeats = ++repeats_[{task.place.file, subject.digest}];
  if (repeats > 1) subject.digest += fmt::format("-{}", repeats);
  if (task.loaded.after) subject.after = fmt::format("{}", fmt::join(*task.loaded.after, " "));
  if (job_ != Job::explore) subject.proof = task.instance.unsolvable().value_or("");
  return subject;
}

const std::string& Experiment::version_of(const Choice& choice) {
  const auto [entry, is_new] = versions_.try_emplace(choice.typed);
  if (is_new) entry->second = strategy_version(choice.typed, invocation_.options);
  return entry->second;
}

Comparison Experiment::compare(const Task& task) {
  const detail::Lineup lineup = line_up(task.instance, job_, task.options);
  Comparison comparison{setting_for(task, lineup.choices.size()), subject_of(task), {}, lineup.omissions};
  std::vector<Run>& runs = comparison.runs;
  if (results_ && !std::exchange(has_begun_, true))
    for (const std::string& sentence : results_->others_than(comparison.setting)) complain(sentence);
  ResultsFile::Earlier earlier =
      results_ ? results_->take(comparison.setting, comparison.subject) : ResultsFile::Earlier{};
  if (results_ && task.place.number == 1 && folder_name(earlier.place) != folder_name(task.place))
    complain(fmt::format("{} has the runs of {} as those of {}, and `report` counts them in that folder",
                         *invocation_.results, task.place.file, earlier.place.file));

  // Runs that are kept take no turns, so that none waits for another before it is safe.
  std::vector<std::vector<Series>> groups;
  for (const Choice& choice : lineup.choices) {
    const auto done = std::ranges::find_if(earlier.runs, [&](const Run& run) {
      return run.row.choice == choice && run.strategy_version == version_of(choice);
    });
    if (done != earlier.runs.end()) {
      runs.push_back(*done);
      runs.back().row.choice = choice;
      ++reused;
      continue;
    }
    if (results_ || groups.empty()) groups.emplace_back();
    groups.back().push_back({choice, version_of(choice)});
  }

  Benchmark benchmark(task, job_, comparison.setting);
  for (std::vector<Series>& group : groups) {
    benchmark.measure(group);
    for (const Series& series : group) {
      if (series.measured.fate == Fate::refused) {
        omit(comparison.omissions, series.choice.strategy, series.measured.cause);
        continue;
      }
      runs.push_back(run_of(task, job_, comparison.setting, comparison.subject, series));
      if (!results_ || (detail::interrupted() && runs.back().row.answered == 0)) continue;
      results_->add(runs.back(), earlier.place);
      ++added;
    }
  }
  if (runs.empty() && !detail::interrupted()) throw NotApplicable(comparison.omissions.back().reason);
  if (runs.empty()) return comparison;
  const Default usual = benchmark.find_default(runs, !results_);
  for (Run& run : runs) run.row.defaults = usual.is(run) ? 1 : 0;
  comparison.settle();
  return comparison;
}

}  // namespace wend::cli
