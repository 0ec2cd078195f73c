#include "steps.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "../figures.hpp"
#include "html.hpp"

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

std::string steps_html(const Task& task, const Comparison& comparison) {
  const auto has_line = [](const Run& one) { return one.trial.outcome.line.has_value(); };
  auto run = comparison.runs.begin() + static_cast<std::ptrdiff_t>(comparison.best);
  if (!has_line(*run)) run = std::ranges::find_if(comparison.runs, has_line);
  if (run == comparison.runs.end()) return {};
  const Ending ending =
      isolate({10, comparison.allowance.bytes}, [&] { return draw(task.instance, *run->trial.outcome.line); });
  if (ending.fate != Fate::returned)
    return "<p class=bad>Drawing the solution failed: " + html::escaped(ending.text) + "</p>";
  return fmt::format("<p><small>Found by {}; value {}</small></p>{}", html::escaped(run->row.choice.label()),
                     html::escaped(run->answer), ending.text);
}

}  // namespace wend::cli
