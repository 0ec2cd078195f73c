#include <fmt/format.h>

#include "commands.hpp"
#include "figures.hpp"
#include "result.hpp"

namespace wend::cli {
namespace {

/// A line that says what a count is of.
std::string what_was_counted(const Task& task, const detail::Outcome& outcome) {
  const detail::Traits& traits = task.instance.traits();
  if (outcome.status != Status::solved) return "";
  std::string what;
  if (traits.kind == detail::Kind::tree) {
    what = "every solution";
  } else if (task.options.every_path || !outcome.value) {
    what = "every path to a goal";
  } else {
    const char* const measure = traits.maximizes                      ? "the greatest total"
                                : traits.weighted || traits.objective ? "the least total"
                                                                      : "the fewest moves";
    what = fmt::format("the paths with {}, {}; --every-path counts all", measure,
                       detail::to_text(*outcome.value, task.instance.decimals()));
  }
  if (task.options.modulus) return fmt::format("counted modulo {}: {}\n", *task.options.modulus, what);
  return traits.kind == detail::Kind::tree ? "" : fmt::format("counted: {}\n", what);
}

}  // namespace

Exit count(const Invocation& invocation) {
  return for_each_instance(invocation, Order::side_by_side, [](const Task& task) {
    const detail::Outcome outcome = run(task.instance, request_for(task, detail::Job::count));
    const bool is_text = task.invocation.format == Format::text;
    return result_answer(task, detail::Job::count, outcome, is_text ? what_was_counted(task, outcome) : "");
  });
}

Command count_command(Invocation& to) {
  return Command(to, "count", count, "The number of solutions, or of optimal paths",
                 "  wend count n-queens 12\n  wend count n-queens 8 --distinct\n"
                 "  wend count digraph roads.txt --every-path --modulus 1000000007")
      .tried_briefly()
      .search()
      .disk()
      .distinct()
      .max_solutions()
      .flag("--every-path", "Count all paths to a goal, not only the best", to.options.every_path)
      .value("--modulus", "M", "Give the count modulo M",
             [&to](const std::string& m) { to.options.modulus = parse_count(m, "--modulus", 1); });
}

}  // namespace wend::cli
