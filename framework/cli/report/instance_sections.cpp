// The sections that need the puzzle itself.

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "chart.hpp"
#include "html.hpp"
#include "report.hpp"

namespace wend::cli {
namespace {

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

}  // namespace

std::string states_by_depth(const Task& task, const Comparison& comparison) {
  constexpr std::size_t most_bars = 120;
  std::vector<std::uint64_t> layers;
  for (const Run& run : comparison.runs)
    if (run.finished_layers.size() > layers.size()) layers = run.finished_layers;
  if (layers.empty() && !detail::interrupted()) {
    const Setting& setting = comparison.setting;
    layers = measure_search(task.instance, {.job = Job::explore, .options = {.max_memory = setting.max_memory}},
                            {std::min(1.0, setting.timeout.value_or(1)), setting.max_memory})
                 .outcome.layers;
  }
  if (layers.empty()) return {};
  Chart chart{Chart::Mark::bars, {"moves from the start", Chart::Unit::count}, {"states", Chart::Unit::count}, {{""}}};
  const std::size_t stride = (layers.size() + most_bars - 1) / most_bars;
  for (std::size_t depth = 0; depth < layers.size(); depth += stride)
    chart.series[0].points.push_back({static_cast<double>(depth), static_cast<double>(layers[depth]),
                                      fmt::format("depth {}: {}", depth, grouped(layers[depth]))});
  const std::uint64_t states = std::accumulate(layers.begin(), layers.end(), std::uint64_t{0});
  return html::section(
      "States by depth",
      chart.html() + html::note(fmt::format("{} states to depth {}, as far as breadth-first search went{}.",
                                            grouped(states), layers.size() - 1,
                                            stride > 1 ? fmt::format("; one depth in {} is drawn", stride) : "")));
}

std::string solution_steps(const Task& task, const Comparison& comparison) {
  constexpr auto heading = "The solution, step by step";
  const auto has_line = [](const Run& one) { return one.line.has_value(); };
  auto run = comparison.runs.begin() + static_cast<std::ptrdiff_t>(comparison.best);
  if (!has_line(*run)) run = std::ranges::find_if(comparison.runs, has_line);
  if (run == comparison.runs.end()) return {};
  const Ending ending = isolate({10, comparison.setting.max_memory}, [&] { return draw(task.instance, *run->line); });
  if (ending.fate != Fate::returned)
    return html::section(heading, "<p class=bad>Drawing the solution failed: " + html::escaped(ending.text) + "</p>");
  return html::section(
      heading,
      html::note(fmt::format("Found by {}; value {}", run->row.choice.label(), run->row.result.text)) + ending.text);
}

}  // namespace wend::cli
