#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "commands.hpp"
#include "compare/comparison.hpp"
#include "output/console.hpp"
#include "output/result.hpp"
#include "report/report.hpp"
#include "wend/search/strategy.hpp"

namespace wend::cli {
namespace {

/// Compares on one instance after another, and keeps the totals.
class Comparer {
 public:
  explicit Comparer(const Invocation& invocation)
      : invocation_(invocation),
        job_(invocation.explores ? Job::explore
             : invocation.counts ? Job::count
                                 : Job::solve) {
    if (invocation.explores && invocation.counts) throw Error("give --explore or --count, not both");
    if (invocation.report) report_.emplace(invocation);
  }

  Answer answer(const Task& task) {
    const Comparison comparison = compare_choices(task, job_);
    if (comparison.runs.empty()) return {};
    Answer answer{.out = formatted(task, comparison)};
    if (!comparison.disagreement.empty()) {
      disputed_.push_back(std::to_string(comparison.index + 1));
      answer.exit = Exit::failed;
      if (invocation_.format != Format::text) answer.complaint = disagreement_text(comparison);
    } else if (comparison.runs[0].failed()) {
      answer.exit = Exit::bad_input;
      answer.complaint = fmt::format("{}: every run failed; {}", task.plugin->name, comparison.runs[0].measured.cause);
    }
    ++instances_;
    omissions_ = comparison.omissions;
    for (const MeasuredRun& run : comparison.runs) add_to_totals(totals_, run.row);
    if (report_) report_->add(task, comparison);
    return answer;
  }

  void conclude() {
    if (instances_ == 0) return;
    std::sort(totals_.begin(), totals_.end(), outranks);
    for (Row& total : totals_) rank(total, totals_[0]);
    if (report_) report_->write(totals_, verdict());
    if (invocation_.format != Format::text) return;
    if (instances_ > 1) print(fmt::format("\nTotals over {} instances\n\n{}", instances_, table_of(totals_).text()));
    print('\n' + verdict() + '\n');
  }

 private:
  std::string verdict() const {
    if (disputed_.empty()) return detail::interrupted() ? "Interrupted, so some runs may be missing." : advice(totals_);
    return fmt::format("Exact strategies disagree on instance{} {}, so no flags are advised.",
                       disputed_.size() > 1 ? "s" : "", fmt::join(disputed_, ", "));
  }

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
    if (format == Format::json) return as_json(task, job_, comparison);
    if (format == Format::csv) return (instances_ == 0 ? csv_heading() : "") + as_csv(task, job_, comparison);
    if (!comparison.disagreement.empty() || comparison.runs[0].failed()) return "invalid\n";
    return result_answer(task, job_, comparison.runs[comparison.best].measured.outcome).out;
  }

  std::string as_text(const Task& task, const Comparison& comparison) const {
    std::string text = instances_ == 0 ? "" : "\n";
    if (!comparison.disagreement.empty()) text += "DISAGREEMENT: " + disagreement_text(comparison) + "\n\n";
    text += task.index == 0 ? task.plugin->name : fmt::format("instance {}", task.index + 1);
    text += (comparison.title().empty() ? "" : ": " + comparison.title()) + "\n\n" + table_of(comparison).text();
    const std::vector<std::string> remarks = remarks_on(comparison);
    for (const std::string& remark : remarks) text += (&remark == remarks.data() ? "\n" : "") + remark + '\n';
    return comparison.omissions == omissions_ ? text : text + omissions_text(comparison.omissions);
  }

  const Invocation& invocation_;
  Job job_;
  std::optional<Report> report_;
  std::size_t instances_ = 0;
  std::vector<Row> totals_;
  std::vector<Omission> omissions_;    // The last instance's, which need not be said again.
  std::vector<std::string> disputed_;  // The numbers of the instances.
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
                 "  wend compare sliding-tiles boards.txt --strategy astar,idastar --timeout 1s --format csv\n"
                 "Limits hold for each run. By default a run has 2 to 10 seconds and 1G.")
      .instances()
      .format(true)
      .strategy_list("LIST", "These, with commas between, or all; by default the exact ones")
      .text("--encoding", "LIST", "Only these", to.options.encoding)
      .text("--heuristic", "LIST", "Only these", to.options.heuristic)
      .limits()
      .distinct()
      .flag("--explore", "Compare exploring in place of solving", to.explores)
      .flag("--count", "Compare counting in place of solving", to.counts)
      .value("--report", "FILE", "Also write a page of HTML", [&to](const std::string& file) { to.report = file; });
}

}  // namespace wend::cli
