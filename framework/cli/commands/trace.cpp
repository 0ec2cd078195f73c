#include <fmt/format.h>

#include "commands.hpp"
#include "output/result.hpp"
#include "output/text.hpp"
#include "trace/steps.hpp"
#include "trace/trace_page.hpp"
#include "wend/solve/lineup.hpp"
#include "wend/solve/plan.hpp"

namespace wend::cli {
namespace {

constexpr std::uint64_t usual_steps = 20'000;

/// Prints one strategy's steps, and adds them to the page if there is one.
class StepPrinter final : public ProgressListener {
 public:
  StepPrinter(const Task& task, std::string label, TracePage* page, std::size_t runs)
      : task_(task), label_(std::move(label)), page_(page), runs_(runs) {}

  bool step(const detail::TraceStep& step) override {
    is_at_most_steps = steps == task_.invocation.max_steps.value_or(usual_steps);
    if (is_at_most_steps || (page_ != nullptr && !page_->has_room(runs_))) return false;
    ++steps;
    expanded_ += step.kind == EventKind::expand ? 1 : 0;
    pruned_ += step.kind == EventKind::prune ? 1 : 0;
    if (page_ != nullptr) page_->add(task_.instance, step);
    if (task_.invocation.format == Format::json) {
      json::Object object = json_about(task_);
      object.whole("instance", task_.index + 1).text("strategy", label_).whole("step", steps);
      add_step(object, task_.instance, step);
      print(object.line());
    } else if (page_ == nullptr) {
      print(step_line(task_.instance, step, steps));
    }
    return true;
  }

  std::string counts() const {
    return fmt::format("{}, {} expanded, {} pruned", counted(steps, "step"), grouped(expanded_), grouped(pruned_));
  }

  std::uint64_t steps = 0;
  bool is_at_most_steps = false;

 private:
  const Task& task_;
  std::string label_;
  TracePage* page_;
  std::size_t runs_;
  std::uint64_t expanded_ = 0, pruned_ = 0;
};

std::string ending_of(const Task& task, const detail::Outcome& outcome) {
  if (outcome.status == Status::unsolvable) return "no solution" + (outcome.note.empty() ? "" : ": " + outcome.note);
  if (!outcome.value) return "no solution so far";
  return fmt::format("value {}, {}", value_text(task.instance, Job::solve, outcome),
                     outcome.optimal ? "optimal" : "not proven");
}

/// Empty if the whole search is shown.
std::string why_cut(const StepPrinter& printer, const detail::Outcome& outcome) {
  if (outcome.status != Status::limit || outcome.limit == Limit::depth) return "";
  const std::string after = " after " + counted(printer.steps, "step");
  if (outcome.limit != Limit::observer) return stop_text(outcome.limit) + after;
  return "the search is cut" + after +
         (printer.is_at_most_steps ? "; --max-steps N shows more" : ", since its states fill the page");
}

/// All are tested before the first runs.
std::vector<detail::Request> requests_to_trace(const Task& task) {
  std::vector<std::string> names = detail::names_in(task.options.strategy);
  if (names.empty()) names.emplace_back();
  std::vector<detail::Request> requests;
  for (const std::string& strategy : names) {
    detail::Request request = request_for(task, Job::solve);
    request.options.strategy = strategy;
    requests.push_back(detail::plan_trace(task.instance, std::move(request)));
  }
  return requests;
}

Answer trace_instance(const Task& task, TracePage* page) {
  std::vector<detail::Request> requests = requests_to_trace(task);
  const bool is_text = task.invocation.format == Format::text;
  const bool lists_steps = is_text && page == nullptr;
  Answer answer;
  if (is_text) print((task.index == 0 ? "" : "\n") + heading_text(task));
  for (detail::Request& request : requests) {
    const std::string label = detail::name_strategy(request.options).label();
    StepPrinter printer(task, label, page, requests.size());
    request.listener = &printer;
    if (lists_steps && &request != requests.data()) print("\n");
    const detail::Outcome outcome = run(task.instance, request);
    const std::string title = label + (outcome.heuristic.empty() ? "" : " with " + outcome.heuristic);
    const std::string ending = ending_of(task, outcome), cut = why_cut(printer, outcome);
    if (is_text) print(fmt::format("{}: {}; {}\n", title, ending, printer.counts()));
    if (page != nullptr) page->finish_run(title, ending, cut);
    flush();
    if (!cut.empty() || (!is_text && outcome.status == Status::unsolvable))
      complain(label + ": " + (cut.empty() ? ending : cut));
    const bool is_as_asked = cut.empty() || (printer.is_at_most_steps && task.invocation.max_steps);
    if (!is_as_asked) answer.exit = Exit::limit;
  }
  if (page != nullptr) page->write(task);
  return answer;
}

Exit trace(const Invocation& invocation) {
  std::optional<TracePage> page;
  if (invocation.report) page.emplace(invocation);
  bool has_said = false;
  return for_each_instance(invocation, Order::one_by_one, [&](const Task& task) -> Answer {
    if (!page || task.index == 0) return trace_instance(task, page ? &*page : nullptr);
    return {.out = "",
            .complaint = std::exchange(has_said, true) ? "" : "a page shows one instance, so only the first is traced"};
  });
}

}  // namespace

Command trace_command(Invocation& to) {
  Command command(to, "trace", trace, "Watch a search a step at a time, or several side by side",
                  "  wend trace sliding-tiles '[[4,1,2],[5,0,3]]' --strategy astar\n"
                  "  wend trace all-keys maze.txt --strategy bfs,dfs --report maze.html");
  return command.on_drafts()
      .instances()
      .format({Format::text, Format::json})
      .strategy_list("NAME,...",
                     "Names, plugins or .cpp files, with any parameters. By default the textbook's for the puzzle")
      .text("--heuristic", "NAME", "One that `wend list PUZZLE` shows", to.options.heuristic)
      .value("--max-steps", "N", "Cut each search after so many; by default 20,000",
             [&to](const std::string& n) { to.max_steps = parse_count(n, "--max-steps", 1); })
      .report("Write a page of HTML that steps through the searches")
      .limits()
      .max_depth();
}

}  // namespace wend::cli
