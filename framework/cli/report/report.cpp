#include "report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>

#include "html.hpp"
#include "page_files.hpp"

namespace wend::cli {
namespace {

using html::escaped;
using html::section;
using html::side_by_side;

constexpr std::size_t most_detailed = 10;

constexpr std::string_view title_ending = ": wend compare";

bool is_report(std::string_view head) { return html::has_title_ending(head, title_ending); }

constexpr detail::OutputKind report_output{
    .replaceable = "a report of wend's", .is_own = is_report, .may_stream = true};

std::string definitions(const auto& pairs) {
  std::string text;
  for (const auto& [name, value] : pairs)
    text += fmt::format("<dt>{}</dt><dd>{}</dd>\n", escaped(name), escaped(value));
  return text.empty() ? "" : "<dl>" + text + "</dl>";
}

std::string notes(const std::vector<std::string>& remarks) {
  std::string text;
  for (const std::string& remark : remarks) text += html::note(remark);
  return text;
}

std::string means_html(const Summary& summary) {
  const EncodingsTable encodings = encodings_table(summary);
  return section("Summary", html::table(means_table(summary)) + notes(summary.remarks())) +
         side_by_side(section("Solved, by folder", html::table(folders_table(summary))) +
                      section(encodings.heading, html::table(encodings.table))) +
         side_by_side(cactus_section(summary) + quality_against_time(summary, summary.rows()) +
                      time_against_memory(summary, summary.rows())) +
         scatter_section(summary);
}

}  // namespace

Report::Report(const Invocation& invocation) : invocation_(invocation) {
  std::error_code ignored;
  if (invocation.results && std::filesystem::equivalent(*invocation.results, *invocation.report, ignored))
    throw Error("--report and --results need a file each");
  require_output(invocation, *invocation.report, report_output);
}

void Report::add(const Comparison& comparison, const Task* task) {
  if (details_.size() >= (comparison.disagreement.empty() ? most_detailed : 2 * most_detailed)) return;
  details_.push_back({comparison, task != nullptr ? states_by_depth(*task, comparison) : "",
                      task != nullptr ? solution_steps(*task, comparison) : ""});
}

std::string Report::html_of(const Detail& detail, const Summary& summary) {
  const Comparison& comparison = detail.comparison;
  const Rows rows = comparison.rows();
  std::string disagreement;
  for (const std::string& line : comparison.disagreement) disagreement += "<p class=bad>" + escaped(line) + "</p>\n";
  const std::string general = summary.instances().size() == 1 ? notes(summary.remarks()) : "";
  return section("Exact strategies disagree", disagreement) +
         section(counted(rows.size(), "run") + ", fastest first",
                 html::table(table_of(comparison, true)) + general + notes(remarks_on(comparison))) +
         side_by_side(quality_against_time(summary, rows) + progress_against_time(summary, comparison)) +
         side_by_side(time_against_memory(summary, rows) + detail.depths) +
         side_by_side(detail.steps + section("What does not apply", definitions(comparison.omissions)));
}

std::string Report::instances_html(const Summary& summary) const {
  std::string text;
  for (const Detail& detail : details_) {
    const Subject& subject = detail.comparison.subject;
    text += fmt::format("<details><summary>{}{}: {}</summary>\n{}</details>\n", escaped(subject.place.text()),
                        detail.comparison.disagreement.empty() ? "" : " (disputed)", escaped(subject.title()),
                        html_of(detail, summary));
  }
  if (details_.size() == summary.instances().size()) return text;
  return text + html::note(fmt::format("{} of the {} instances are shown one by one.", details_.size(),
                                       summary.instances().size()));
}

void Report::add(const Summary& summary, const std::string& about, const Facts& facts) {
  const Setting& setting = summary.setting();
  const bool is_single = summary.instances().size() == 1;
  if (title_.empty()) title_ = setting.puzzle;
  body_ += fmt::format(
      "<header><h1>{}</h1><p>{}</p><p><code>{}</code></p></header>\n<p class=\"verdict{}\">{}</p>\n",
      escaped(setting.puzzle), escaped(about),
      escaped(is_single ? summary.instances()[0].subject.title() : counted(summary.instances().size(), "instance")),
      summary.disputed().empty() ? "" : " bad", escaped(summary.verdict()));
  body_ += is_single ? html_of(details_[0], summary) : means_html(summary) + instances_html(summary);
  Facts all{{"Command", invocation_.as_typed()},
            {"Setting", setting.flags()},
            {"Rules", setting.rules},
            {"Version", fmt::format("wend {}", fmt::join(summary.versions(), ", "))}};
  all.insert(all.end(), facts.begin(), facts.end());
  body_ += section("How this was made", definitions(all));
  details_.clear();
}

void Report::write() const {
  const std::string page = html::page(title_ + std::string(title_ending), body_, "", html::report_script);
  detail::write_output(*invocation_.report, report_output, [&](detail::AppendBytes append) { append(page); });
}

}  // namespace wend::cli
