#include <fmt/format.h>

#include <algorithm>

#include "commands.hpp"
#include "compare/experiment.hpp"
#include "compare/summary.hpp"
#include "machine.hpp"
#include "output/console.hpp"
#include "report/report.hpp"
#include "wend/search/strategy.hpp"

namespace wend::cli {
namespace {

/// Prints the comparison of one instance after another, and then their summary.
class Comparer {
 public:
  explicit Comparer(const Invocation& invocation) : invocation_(invocation), experiment_(invocation) {
    if (invocation.report) report_.emplace(invocation);
  }

  Answer answer(const Task& task) {
    const Comparison comparison = experiment_.compare(task);
    if (comparison.runs.empty()) return {};
    Answer answer{.out = formatted(task, comparison)};
    if (!comparison.disagreement.empty()) {
      answer.exit = Exit::failed;
      if (invocation_.format != Format::text) answer.complaint = disagreement_text(comparison);
    } else if (comparison.runs[0].failed()) {
      answer.exit = Exit::bad_input;
      answer.complaint = fmt::format("{}: every run failed; {}", task.plugin->name, comparison.runs[0].error);
    }
    omissions_ = comparison.omissions;
    about_ = task.plugin->about;
    summary_.add(comparison);
    if (report_) report_->add(comparison, &task);
    return answer;
  }

  void conclude() {
    if (is_first()) return;
    summary_.finish();
    if (invocation_.format == Format::text) {
      if (summary_.instances().size() > 1) print('\n' + means_text(summary_));
      if (!can_isolate())
        print("\nThe puzzle left a thread running, so the runs shared one process, and what each left behind.\n");
      print(encodings_text(summary_) + '\n' + summary_.verdict() + '\n');
    }
    flush();
    if (invocation_.results)
      complain(fmt::format("{}: {} added, {} done before", *invocation_.results, counted(experiment_.added, "run"),
                           grouped(experiment_.reused)));
    if (!report_) return;
    report_->add(summary_, about_, machine_facts());
    report_->write();
  }

 private:
  bool is_first() const { return summary_.instances().empty(); }

  /// A script's author would not see that something they named is missing.
  void complain_of_named(const std::vector<Omission>& omissions) const {
    const Options& options = invocation_.options;
    std::vector<std::string> named = detail::names_in(options.encoding);
    for (const std::string& text : detail::names_in(options.strategy)) {
      named.push_back(text);
      if (text != detail::every_strategy) named.push_back(detail::name_strategy(text, options).label());
    }
    for (const Omission& omission : omissions)
      for (const std::string& spaced : detail::names_in(" " + omission.names))
        if (const std::string name = spaced.substr(1); std::ranges::count(named, name) != 0)
          complain(fmt::format("{} does not apply: {}", name, omission.reason));
  }

  std::string formatted(const Task& task, const Comparison& comparison) const {
    const Format format = invocation_.format;
    if (format == Format::text) return as_text(task, comparison);
    if (comparison.omissions != omissions_) complain_of_named(comparison.omissions);
    if (format == Format::json) return as_json(comparison);
    if (format == Format::csv) return (is_first() ? csv_heading() : "") + as_csv(comparison);
    return comparison.disagreement.empty() ? comparison.runs[comparison.best].judge + '\n' : "invalid\n";
  }

  std::string as_text(const Task& task, const Comparison& comparison) const {
    std::string text = is_first() ? "" : "\n";
    if (!comparison.disagreement.empty()) text += "DISAGREEMENT: " + disagreement_text(comparison) + "\n\n";
    const std::string title = comparison.subject.title();
    text += task.index == 0 && invocation_.inputs.size() < 2 ? task.plugin->name : task.place.text();
    text += (title.empty() ? "" : ": " + title) + "\n\n" + table_of(comparison, all_rows_).text();
    const std::vector<std::string> remarks = remarks_on(comparison);
    for (const std::string& remark : remarks) text += (&remark == remarks.data() ? "\n" : "") + remark + '\n';
    return comparison.omissions == omissions_ ? text : text + omissions_text(comparison.omissions);
  }

  const Invocation& invocation_;
  // Whoever names encodings wants to see them.
  bool all_rows_ = invocation_.all_rows || !invocation_.options.encoding.empty();
  Experiment experiment_;
  Summary summary_{all_rows_};
  std::optional<Report> report_;
  std::string about_;
  std::vector<Omission> omissions_;  // The last instance's, which need not be said again.
};

Exit compare(const Invocation& invocation) {
  note_own_threads();
  Comparer comparer(invocation);
  const Exit exit =
      for_each_instance(invocation, Order::one_by_one, [&](const Task& task) { return comparer.answer(task); });
  comparer.conclude();
  return exit;
}

}  // namespace

Command compare_command(Invocation& to) {
  return Command(to, "compare", compare, "Every strategy and encoding that applies, side by side",
                 "  wend compare sliding-tiles '8 6 7 2 5 4 3 0 1' --report tiles.html\n"
                 "  wend compare sliding-tiles boards/*.txt --strategy astar,idastar --cpu-timeout 1m --results "
                 "runs.jsonl\n"
                 "Limits hold for each run. By default a run has 2 to 10 seconds and 1G.")
      .instances()
      .format({Format::text, Format::json, Format::judge, Format::csv})
      .strategy_list("LIST", "These, with commas between, or all; by default the exact ones")
      .text("--encoding", "LIST", "Only these", to.options.encoding)
      .text("--heuristic", "LIST", "Only these", to.options.heuristic)
      .limits()
      .cpu_timeout()
      .distinct()
      .flag("--explore", "Compare exploring in place of solving", to.explores)
      .flag("--count", "Compare counting in place of solving", to.counts)
      .value("--results", "FILE", "Add each run to this file, and skip those that it has",
             [&to](const std::string& file) { to.results = file; })
      .summary();
}

}  // namespace wend::cli
