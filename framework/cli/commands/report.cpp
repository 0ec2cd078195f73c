#include "report/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "commands.hpp"
#include "compare/stored_runs.hpp"
#include "output/console.hpp"
#include "output/latex.hpp"
#include "report/plots.hpp"

namespace wend::cli {
namespace {

using Names = std::vector<std::string>;

/// Narrows the rows as `compare` does.
class RowFilter {
 public:
  explicit RowFilter(const Invocation& invocation)
      : strategies_(detail::names_in(invocation.strategies)),
        encodings_(detail::names_in(invocation.encodings)),
        heuristics_(detail::names_in(invocation.heuristics)) {}

  /// The other runs have had their say in the best known costs, and in any disagreement.
  void narrow(Comparison& comparison) {
    std::erase_if(comparison.runs, [&](const Run& run) { return !keeps(run.row.choice); });
    for (Run& run : comparison.runs) rank(run.row, comparison.runs[0].row);
  }

  /// Throws an `Error` for a name that no run had.
  void require_known_names() const {
    for (const Names* const list : {&strategies_, &encodings_, &heuristics_})
      for (const std::string& name : *list)
        if (!seen_.contains(name))
          throw Error(
              fmt::format("no run is of '{}'; {}", name,
                          did_you_mean(name, {seen_.begin(), seen_.end()}, "with --all-rows alone, all are shown")));
  }

 private:
  bool keeps(const Choice& choice) {
    seen_.insert({choice.strategy, choice.typed, choice.encoding, choice.heuristic});
    const auto has = [](const Names& names, const std::string& name) { return std::ranges::count(names, name) != 0; };
    const bool is_named = has(strategies_, choice.strategy) || has(strategies_, choice.typed);
    const auto allows = [&](const Names& names, const std::string& part) {
      return names.empty() || (part.empty() ? is_named : has(names, part));
    };
    return (strategies_.empty() || is_named) && allows(encodings_, choice.encoding) &&
           allows(heuristics_, choice.heuristic);
  }

  Names strategies_, encodings_, heuristics_;
  std::set<std::string> seen_;
};

const Measure& measure_named(const std::string& name) {
  const auto* const found =
      std::ranges::find_if(measures, [&](const Measure& one) { return name.empty() || name == one.name; });
  if (found == measures.end()) throw Error("--measure takes time, expanded or generated");
  return *found;
}

void require_sound_options(const Invocation& invocation) {
  const std::string& plot = invocation.plot;
  if (!plot.empty() && plot != "cactus" && plot != "scatter") throw Error("--plot takes cactus or scatter");
  if (!plot.empty() && invocation.format == Format::text)
    throw Error("--plot needs --format latex or csv; --report FILE draws every plot on a page");
  if (plot.empty() && !invocation.measure.empty()) throw Error("--measure needs --plot");
  if (plot != "scatter" && !(invocation.across + invocation.up).empty())
    throw Error("--across and --up need --plot scatter");
  measure_named(invocation.measure);
}

/// By its name or its label; or the best row of a strategy, or of that and a heuristic; or with no name the best but
/// `other`.
const Choice& row_named(const Summary& summary, std::string name, const Choice& other) {
  const auto without_spaces = [](std::string text) {
    std::erase(text, ' ');
    return text;
  };
  name = without_spaces(name);
  Names known;
  for (const Row& row : summary.rows()) {
    known.push_back(without_spaces(summary.name_of(row.choice)));
    if (name == known.back() || name == without_spaces(row.choice.label())) return row.choice;
  }
  for (const Row& row : summary.shown()) {
    const Choice& choice = row.choice;
    const bool is_named = name == choice.strategy || name == choice.strategy + ',' + choice.heuristic;
    if (name.empty() ? !(choice == other) : is_named) return choice;
  }
  if (name.empty()) throw Error("a scatter plot needs two rows");
  throw Error(fmt::format("there is no row '{}'; try one of these: {}", name, fmt::join(known, " ")));
}

Chart plot_of(const Summary& summary, const Invocation& invocation) {
  const Measure& measure = measure_named(invocation.measure);
  if (summary.rows()[0].answered == 0) throw Error("no run finished, so there is nothing to plot");
  if (invocation.plot == "cactus") return cactus_plot(summary, measure);
  const Choice across =
      row_named(summary, invocation.across, invocation.up.empty() ? Choice{} : row_named(summary, invocation.up, {}));
  return scatter_plot(summary, across, row_named(summary, invocation.up, across), measure);
}

std::string plot_csv(const Chart& chart, const Invocation& invocation) {
  const bool is_scatter = chart.mark == Chart::Mark::pairs;
  std::string text = is_scatter ? csv_line({"instance", chart.across.name, chart.up.name})
                                : csv_line({"row", measure_named(invocation.measure).name, "solved"});
  const auto cell = [](double figure) { return std::isinf(figure) ? "inf" : real_or_empty(figure); };
  for (const Chart::Series& series : chart.series)
    for (const Chart::Point& point : series.points)
      text += csv_line({is_scatter ? point.label : series.name, cell(point.x), cell(point.y)});
  return text;
}

std::string formatted(const Summary& summary, const Invocation& invocation, bool names_rules) {
  const Setting& setting = summary.setting();
  const std::string heading = (names_rules ? setting.rules : setting.puzzle) + ", with " + setting.flags();
  if (invocation.format == Format::text)
    return fmt::format("{}\n\n{}{}\n{}\n", heading, means_text(summary), encodings_text(summary), summary.verdict());
  if (invocation.format == Format::csv) return plot_csv(plot_of(summary, invocation), invocation);
  return latex::comment(heading) + (invocation.plot.empty() ? as_latex(summary) : plot_of(summary, invocation).latex());
}

std::string formatted(const std::vector<Summary>& summaries, const Invocation& invocation) {
  if (invocation.format == Format::csv && invocation.plot.empty()) return as_csv(summaries);
  std::vector<std::string> parts;
  for (const Summary& summary : summaries) parts.push_back(formatted(summary, invocation, summaries.size() > 1));
  return fmt::format("{}", fmt::join(parts, "\n"));
}

/// Those of the setting that was asked for, or else of all.
std::vector<StoredRuns> chosen_runs(const Invocation& invocation) {
  std::vector<StoredRuns> all = load_runs(invocation.inputs);
  std::string list;
  for (std::size_t i = 0; i < all.size(); ++i)
    list += fmt::format("\n  {}: {}, with {}", i + 1, all[i].setting.rules, all[i].setting.flags());
  if (invocation.setting > all.size()) throw Error("--setting takes one of these numbers:" + list);
  if (invocation.setting != 0) {
    std::swap(all.front(), all[invocation.setting - 1]);
    all.resize(1);
  }
  if (all.size() > 1 && !invocation.plot.empty())
    throw Error("a plot is of one setting; choose it with --setting:" + list);
  if (all.size() > 1)
    complain(fmt::format("the runs are of {} settings, and each has its own summary; --setting chooses one:{}",
                         all.size(), list));
  return all;
}

std::vector<Summary> summaries_of(const Invocation& invocation, std::optional<Report>& page) {
  std::vector<Summary> summaries;
  RowFilter filter(invocation);
  for (StoredRuns& stored : chosen_runs(invocation)) {
    Summary summary(invocation.all_rows || !invocation.encodings.empty());
    for (Comparison& comparison : stored.comparisons) {
      filter.narrow(comparison);
      if (comparison.runs.empty()) continue;
      if (!comparison.disagreement.empty()) complain(disagreement_text(comparison));
      summary.add(comparison);
      if (page) page->add(comparison, nullptr);
    }
    if (summary.instances().empty()) continue;
    for (const std::string& remark : stored.remarks) {
      summary.add_remark(remark);
      // These have no room for it.
      if (invocation.format == Format::csv || !invocation.plot.empty()) complain(remark);
    }
    summary.finish();
    if (page) page->add(summary, "", {{"Processor", fmt::format("{}", fmt::join(summary.processors(), "; "))}});
    summaries.push_back(std::move(summary));
  }
  filter.require_known_names();
  if (summaries.empty()) throw Error("there is no run to report on");
  return summaries;
}

Exit report(const Invocation& invocation) {
  require_sound_options(invocation);
  std::optional<Report> page;
  if (invocation.report) page.emplace(invocation);
  const std::vector<Summary> summaries = summaries_of(invocation, page);
  print(formatted(summaries, invocation));
  flush();
  if (page) page->write();
  const bool do_all_agree = std::ranges::all_of(summaries, [](const Summary& one) { return one.disputed().empty(); });
  return do_all_agree ? Exit::answered : Exit::failed;
}

}  // namespace

Command report_command(Invocation& to) {
  return Command(to, "report", report, "The summary and plots of runs that `compare --results` kept",
                 "  wend report runs.jsonl --report runs.html\n"
                 "  wend report runs.jsonl --format latex > table.tex\n"
                 "  wend report runs.jsonl --format latex --plot scatter --across astar --up idastar > scatter.tex")
      .inputs("FILE", "One or more files of results, or - for standard input")
      .required()
      .format({Format::text, Format::csv, Format::latex})
      .text("--strategy", "LIST", "Only these, with commas between", to.strategies)
      .text("--encoding", "LIST", "Only these", to.encodings)
      .text("--heuristic", "LIST", "Only these", to.heuristics)
      .value("--setting", "N", "Only the runs under this one of several rules or limits",
             [&to](const std::string& n) { to.setting = parse_count(n, "--setting", 1); })
      .text("--plot", "NAME", "cactus or scatter, in place of the tables", to.plot)
      .text("--measure", "NAME", "What is plotted: time, expanded or generated", to.measure)
      .text("--across", "ROW", "The scatter's first row; by default the best", to.across)
      .text("--up", "ROW", "Its second; by default the next", to.up)
      .summary();
}

}  // namespace wend::cli
