#include <fmt/format.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>
#include <fstream>

#include "html.hpp"
#include "output/result.hpp"
#include "output/text.hpp"
#include "report.hpp"
#include "wend/plugin/interface.hpp"
#include "wend/runtime/workers.hpp"

namespace wend::cli {
namespace {

/// The place of one row for each strategy, among those that qualify. A mark for every encoding could not be labelled.
std::vector<std::size_t> each_at_its_best(const std::vector<Row>& rows,
                                          detail::FunctionRef<bool(std::size_t)> qualifies) {
  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (!qualifies(i)) continue;
    const auto kin =
        std::ranges::find(chosen, rows[i].choice.strategy, [&](std::size_t j) { return rows[j].choice.strategy; });
    if (kin == chosen.end())
      chosen.push_back(i);
    else if (solves_better(rows[i], rows[*kin]))
      *kin = i;
  }
  return chosen;
}

Chart::Series trace_of(const detail::Instance& instance, const MeasuredRun& run,
                       std::optional<detail::Amount> Milestone::* figure, const char* name) {
  Chart::Series series{.name = run.row.choice.label()};
  for (const Milestone& milestone : run.measured.milestones) {
    const std::optional<detail::Amount>& amount = milestone.*figure;
    if (!amount || !std::isfinite(as_real(*amount))) continue;
    const std::string text = amount_text(instance, *amount);
    series.points.push_back({milestone.seconds, std::strtod(text.c_str(), nullptr),
                             fmt::format("{} {} after {}", name, text, in_time(milestone.seconds))});
  }
  return series;
}

/// A long solution on a large board is cut short, to keep the page small.
std::string draw(const detail::Instance& instance, detail::Line line) {
  constexpr std::size_t most_bytes = 1 << 20, most_steps = 1000;
  const std::size_t moves = instance.transcribe(line, false).moves.size();
  const std::size_t picture_bytes = instance.starts(detail::View::legal)[line.start]->print().size() + 1;
  // A board is drawn from the whole of its solution.
  if (!instance.traits().has(Hook::board) && !instance.traits().has(Hook::answer))
    line.choices.resize(std::min({line.choices.size(), most_steps, most_bytes / picture_bytes}));
  const detail::Transcript transcript = instance.transcribe(line, true);

  std::string text = fmt::format(
      "<div class=steps><nav><button>Back</button><input type=range aria-label=Step value=0 min=0 max={}>"
      "<button>Next</button></nav>\n",
      transcript.moves.size());
  for (std::size_t i = 0; i < transcript.pictures.size(); ++i) {
    const std::string caption =
        i == 0 ? "At the start"
               : fmt::format("Move {} of {}: <code>{}</code>", i, moves, html::escaped(transcript.moves[i - 1]));
    // A parser drops a line break that follows <pre>, so the picture's own first one is kept by adding another.
    text += fmt::format("<figure><figcaption>{}</figcaption><pre>\n{}</pre></figure>\n", caption,
                        html::escaped(transcript.pictures[i]));
  }
  text += "</div><p><code>";
  for (const std::string& move : transcript.moves) text += html::escaped(move) + ' ';
  text += "</code></p>";
  if (transcript.moves.size() == moves) return text;
  return text + fmt::format(
                    "<p><small>These are the first {} of {} moves; <code>wend solve</code> gives them all.</small></p>",
                    grouped(transcript.moves.size()), grouped(moves));
}

#ifdef __clang__
constexpr const char* compiler = __VERSION__;
#else
constexpr const char* compiler = "g++ " __VERSION__;
#endif

std::string processor(const utsname& system) {
  std::ifstream facts("/proc/cpuinfo");
  for (std::string line; std::getline(facts, line);)
    if (const std::size_t colon = line.find(": "); line.starts_with("model name") && colon != std::string::npos)
      return line.substr(colon + 2);
  return system.machine;
}

std::string today() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%F %H:%M UTC", gmtime_r(&now, &parts))};
}

}  // namespace

std::string quality_against_time(const std::vector<Row>& rows) {
  if (!differ_in_quality(rows)) return {};
  Chart chart{
      Chart::Mark::labelled_dots, {"search time", Chart::Unit::seconds}, {"cost ÷ best known", Chart::Unit::real}};
  for (const std::size_t best : each_at_its_best(rows, [&](std::size_t i) { return rows[i].rated != 0; })) {
    const Row& row = rows[best];
    const std::string label =
        fmt::format("{}: {:.4g} in {}", row.choice.label(), *row.cost_ratio(), in_time(row.seconds));
    const bool is_proven = row.choice.exact && row.answered == row.attempted;
    chart.series.push_back({row.choice.strategy, {{row.seconds, *row.cost_ratio(), label, !is_proven}}});
  }
  const std::string drawn = chart.html();
  if (drawn.empty()) return {};
  return html::section("Quality against time",
                       drawn + html::note("Each strategy at its best. A hollow dot is inexact, or did not finish."));
}

std::string progress_against_time(const detail::Instance& instance, const Comparison& comparison) {
  Chart chart{Chart::Mark::traces, {"search time", Chart::Unit::seconds}, {"value", Chart::Unit::real}};
  const std::vector<MeasuredRun>& runs = comparison.runs;
  const auto improves = [&](std::size_t i) {
    return runs[i].row.choice.improves && !runs[i].measured.milestones.empty();
  };
  for (const std::size_t best : each_at_its_best(comparison.rows(), improves)) {
    chart.series.push_back(trace_of(instance, runs[best], &Milestone::value, "best solution"));
    Chart::Series bound = trace_of(instance, runs[best], &Milestone::bound, "bound");
    bound.is_companion = true;
    chart.series.push_back(std::move(bound));
  }
  const std::string drawn = chart.html();
  if (drawn.empty()) return {};
  return html::section(
      "Best solution and bound against time",
      drawn + html::note("A dashed line is a proven bound. Where the two meet, the solution is optimal."));
}

std::string steps_html(const Task& task, const Comparison& comparison) {
  const auto has_line = [](const MeasuredRun& one) { return one.measured.outcome.line.has_value(); };
  auto run = comparison.runs.begin() + static_cast<std::ptrdiff_t>(comparison.best);
  if (!has_line(*run)) run = std::ranges::find_if(comparison.runs, has_line);
  if (run == comparison.runs.end()) return {};
  const Ending ending =
      isolate({10, comparison.allowance.bytes}, [&] { return draw(task.instance, *run->measured.outcome.line); });
  if (ending.fate != Fate::returned)
    return "<p class=bad>Drawing the solution failed: " + html::escaped(ending.text) + "</p>";
  return fmt::format("<p><small>Found by {}; value {}</small></p>{}", html::escaped(run->row.choice.label()),
                     html::escaped(run->answer), ending.text);
}

std::vector<std::pair<std::string, std::string>> origin_of(const Invocation& invocation) {
  utsname system{};
  uname(&system);
  const auto memory = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::uint64_t>(getpagesize());
  const unsigned cores = detail::core_count(), threads = invocation.options.threads;
  return {
      {"Command", invocation.as_typed()},
      {"Machine", fmt::format("{}, {} core{}, {}", processor(system), cores, cores == 1 ? "" : "s", in_bytes(memory))},
      {"Threads", std::to_string(threads != 0 ? threads : cores)},
      {"System", fmt::format("{} {}", +system.sysname, +system.release)},
      {"Compiler", compiler},
      {"Version", fmt::format("wend {}", detail::version)},
      {"Date", today()}};
}

}  // namespace wend::cli
