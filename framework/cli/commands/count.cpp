// wend count and wend explore.

#include <fmt/format.h>

#include <atomic>

#include "commands.hpp"
#include "output/result.hpp"
#include "output/text.hpp"

namespace wend::cli {
namespace {

bool counted_only_the_best(const Task& task, const detail::Outcome& outcome) {
  const bool is_tree = task.instance.traits().kind == detail::Kind::tree;
  return outcome.status == Status::solved && !is_tree && !task.options.every_path && outcome.value;
}

std::string best_paths_text(const Task& task, const detail::Outcome& outcome) {
  const detail::Traits& traits = task.instance.traits();
  const char* const measure = traits.maximizes                                 ? "the greatest total"
                              : traits.weighted || traits.has(Hook::objective) ? "the least total"
                                                                               : "the fewest moves";
  return fmt::format("the paths with {}, {}; --every-path counts all", measure,
                     detail::to_text(outcome.value.value_or(detail::Amount()), task.instance.decimals()));
}

/// A line that says what a count is of.
std::string what_was_counted(const Task& task, const detail::Outcome& outcome) {
  if (outcome.status != Status::solved) return "";
  const bool is_tree = task.instance.traits().kind == detail::Kind::tree;
  const std::string what = counted_only_the_best(task, outcome) ? best_paths_text(task, outcome)
                           : is_tree                            ? "every solution"
                                                                : "every path to a goal";
  if (task.options.modulus) return fmt::format("counted modulo {}: {}\n", *task.options.modulus, what);
  return is_tree ? "" : fmt::format("counted: {}\n", what);
}

/// False only if counting every path gives the same. That is tried where it costs next to nothing.
bool may_have_other_paths(const Task& task, const detail::Outcome& best) {
  constexpr std::uint64_t few_instances = 16, few_states = 20'000;
  if (task.index >= few_instances || best.stats.generated > few_states || task.options.modulus) return true;
  Options options{.max_memory = task.options.max_memory, .max_states = few_states, .every_path = true};
  if (const auto limit = task.options.time_limit())
    options.timeout = *limit - std::chrono::duration<double>(best.stats.seconds);
  try {
    const detail::Outcome all = run(task.instance, {.job = Job::count, .options = options});
    return all.status != Status::solved || all.count != best.count;
  } catch (const std::exception&) {
    return true;
  }
}

Exit count(const Invocation& invocation) {
  std::atomic<bool> has_remarked = false;
  return for_each_instance(invocation, Order::side_by_side, [&](const Task& task) {
    const detail::Outcome outcome = run(task.instance, request_for(task, Job::count));
    if (invocation.format == Format::text)
      return result_answer(task, Job::count, outcome, what_was_counted(task, outcome));
    Answer answer = result_answer(task, Job::count, outcome);
    if (!has_remarked && counted_only_the_best(task, outcome) && may_have_other_paths(task, outcome) &&
        !has_remarked.exchange(true))
      answer.complaint = "counted only " + best_paths_text(task, outcome);
    return answer;
  });
}

Exit explore(const Invocation& invocation) {
  return for_each_instance(invocation, Order::side_by_side, [](const Task& task) {
    return result_answer(task, Job::explore, run(task.instance, request_for(task, Job::explore)));
  });
}

}  // namespace

Command count_command(Invocation& to) {
  return Command(to, "count", count, "The number of solutions, or of optimal paths",
                 "  wend count n-queens 12\n  wend count n-queens 8 --distinct\n"
                 "  wend count digraph roads.txt --every-path --modulus 1000000007")
      .search()
      .max_solutions()
      .flag("--every-path", "Count all paths to a goal, not only the best", to.options.every_path)
      .value("--modulus", "M", "Give the count modulo M",
             [&to](const std::string& m) { to.options.modulus = parse_count(m, "--modulus", 1); });
}

Command explore_command(Invocation& to) {
  return Command(to, "explore", explore, "How many states lie at each depth",
                 "  wend explore sliding-tiles '1 2 3 4 5 6 7 8 0'")
      .search();
}

}  // namespace wend::cli
