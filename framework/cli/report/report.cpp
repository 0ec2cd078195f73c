#include "report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "compare/comparison.hpp"
#include "html.hpp"
#include "invocation.hpp"
#include "output/text.hpp"

namespace wend::cli {
namespace {

using html::escaped;
using html::note;
using html::section;
using Unit = Chart::Unit;

constexpr std::size_t most_detailed = 10;

constexpr std::string_view title_ending = ": wend compare";

bool is_report(std::string_view head) {
  return head.starts_with("<!doctype html>\n") && head.find(std::string(title_ending) + "</title>") != head.npos;
}

constexpr detail::OutputKind report_output{
    .replaceable = "a report of wend's", .is_own = is_report, .may_stream = true};

std::string pair(const std::string& sections) {
  return sections.empty() ? "" : "<div class=pair>" + sections + "</div>\n";
}

std::string time_against_memory(const std::vector<Row>& rows) {
  Chart chart{Chart::Mark::dots, {"search time", Unit::seconds}, {"peak memory", Unit::bytes}};
  bool any_unfinished = false;
  for (const Row& row : rows) {
    auto series = std::find_if(chart.series.begin(), chart.series.end(),
                               [&](const Chart::Series& one) { return one.name == row.choice.strategy; });
    if (series == chart.series.end()) series = chart.series.insert(series, {row.choice.strategy});
    const bool unfinished = row.answered < row.attempted;
    any_unfinished = any_unfinished || unfinished;
    series->points.push_back(
        {row.seconds, static_cast<double>(row.resident_bytes),
         fmt::format("{}: {}, {}", row.choice.label(), in_time(row.seconds), in_bytes(row.resident_bytes)),
         unfinished});
  }
  return section("Time against memory", chart.html() + (any_unfinished ? note("A hollow dot did not finish.") : ""));
}

/// The layers of the breadth-first run that got furthest, or else of a short exploration.
std::string states_by_depth(const Task& task, const Comparison& comparison) {
  constexpr std::size_t most_bars = 120;
  std::vector<std::uint64_t> layers;
  for (const MeasuredRun& run : comparison.runs)
    if (run.measured.outcome.layers.size() > layers.size()) layers = run.measured.outcome.layers;
  if (layers.empty() && !detail::interrupted()) {
    const Options options{.max_memory = comparison.allowance.bytes};
    layers = measure_search(task.instance, {.job = Job::explore, .options = options},
                            {std::min(1.0, comparison.allowance.seconds), comparison.allowance.bytes})
                 .outcome.layers;
  }
  if (layers.empty()) return {};
  Chart chart{Chart::Mark::bars, {"moves from the start", Unit::count}, {"states", Unit::count}, {{""}}};
  const std::size_t stride = (layers.size() + most_bars - 1) / most_bars;
  for (std::size_t depth = 0; depth < layers.size(); depth += stride)
    chart.series[0].points.push_back({static_cast<double>(depth), static_cast<double>(layers[depth]),
                                      fmt::format("depth {}: {}", depth, grouped(layers[depth]))});
  const std::uint64_t states = std::accumulate(layers.begin(), layers.end(), std::uint64_t{0});
  return section("States by depth",
                 chart.html() + note(fmt::format("{} states to depth {}, as far as breadth-first search went{}.",
                                                 grouped(states), layers.size() - 1,
                                                 stride > 1 ? fmt::format("; one depth in {} is drawn", stride) : "")));
}

std::string definitions(const auto& pairs) {
  std::string text;
  for (const auto& [name, value] : pairs)
    text += fmt::format("<dt>{}</dt><dd>{}</dd>\n", escaped(name), escaped(value));
  return text.empty() ? "" : "<dl>" + text + "</dl>";
}

std::string details_of(const Task& task, const Comparison& comparison) {
  std::string disagreement, remarks;
  for (const std::string& line : comparison.disagreement) disagreement += "<p class=bad>" + escaped(line) + "</p>\n";
  for (const std::string& remark : remarks_on(comparison)) remarks += note(remark);
  return section("Exact strategies disagree", disagreement) +
         section(fmt::format("{} runs, fastest first", comparison.runs.size()),
                 html::table(table_of(comparison)) + remarks) +
         pair(quality_against_time(comparison.rows()) + progress_against_time(task.instance, comparison)) +
         pair(time_against_memory(comparison.rows()) + states_by_depth(task, comparison)) +
         pair(section("The solution, step by step", steps_html(task, comparison)) +
              section("What does not apply", definitions(comparison.omissions)));
}

}  // namespace

Report::Report(const Invocation& invocation) : invocation_(invocation) {
  require_output(invocation, *invocation.report, report_output);
}

void Report::add(const Task& task, const Comparison& comparison) {
  puzzle_ = task.plugin->name;
  about_ = task.plugin->about;
  ++instances_;
  for (const MeasuredRun& run : comparison.runs) {
    auto times =
        std::find_if(times_.begin(), times_.end(), [&](const Times& one) { return one.choice == run.row.choice; });
    if (times == times_.end()) times = times_.insert(times, {run.row.choice, {}});
    if (run.row.answered != 0) times->seconds.push_back(run.row.seconds);
  }
  const bool disagrees = !comparison.disagreement.empty();
  has_disagreement_ = has_disagreement_ || disagrees;
  if (details_.size() < (disagrees ? 2 * most_detailed : most_detailed))
    details_.emplace_back(
        fmt::format("Instance {}{}: {}", task.index + 1, disagrees ? " (disputed)" : "", comparison.title()),
        details_of(task, comparison));
}

/// A line for each strategy at its best, since one for every choice could not be read.
std::string Report::solved_within(const std::vector<Row>& totals) const {
  constexpr std::size_t most_lines = 8;
  Chart chart{Chart::Mark::stairs, {"search time for one instance", Unit::seconds}, {"instances solved", Unit::count}};
  std::vector<std::string> shown;
  for (const Row& total : totals) {
    const bool is_repeat = std::count(shown.begin(), shown.end(), total.choice.strategy) != 0;
    if ((is_repeat && totals.size() > most_lines) || shown.size() == most_lines) continue;
    shown.push_back(total.choice.strategy);
    std::vector<double> seconds = std::find_if(times_.begin(), times_.end(), [&](const Times& one) {
                                    return one.choice == total.choice;
                                  })->seconds;
    std::sort(seconds.begin(), seconds.end());
    Chart::Series series{total.choice.label()};
    for (const double time : seconds) series.points.push_back({time, static_cast<double>(series.points.size() + 1)});
    chart.series.push_back(std::move(series));
  }
  return section("Solved within a given time", chart.html());
}

void Report::write(const std::vector<Row>& totals, const std::string& verdict) const {
  const std::string& title = details_[0].first;
  const std::string subject =
      instances_ > 1 ? fmt::format("{} instances", instances_) : title.substr(title.find(": ") + 2);
  std::string body = fmt::format(
      "<header><h1>{}</h1><p>{}</p><p><code>{}</code></p></header>\n<p class=\"verdict{}\">{}</p>\n", escaped(puzzle_),
      escaped(about_), escaped(subject), has_disagreement_ ? " bad" : "", escaped(verdict));
  if (instances_ == 1) {
    body += details_[0].second;
  } else {
    body += section("Totals", html::table(table_of(totals))) +
            pair(quality_against_time(totals) + time_against_memory(totals) + solved_within(totals));
    for (const auto& detail : details_)
      body += fmt::format("<details{}><summary>{}</summary>\n{}</details>\n", &detail == details_.data() ? " open" : "",
                          escaped(detail.first), detail.second);
    if (details_.size() < instances_)
      body += note(fmt::format("{} of the {} instances are shown one by one; --format csv gives every run.",
                               details_.size(), instances_));
  }
  body += section("How this was made", definitions(origin_of(invocation_)));

  const std::string page = html::page(puzzle_ + std::string(title_ending), body);
  detail::write_output(*invocation_.report, report_output, [&](detail::AppendBytes append) { append(page); });
}

}  // namespace wend::cli
