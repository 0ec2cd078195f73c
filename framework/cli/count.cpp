#include "commands.hpp"
#include "result.hpp"

namespace wend::cli {

Exit count(const Invocation& invocation) {
  return for_each_instance(invocation, Order::side_by_side, [](const Task& task) {
    return result_answer(task, detail::Job::count, run(task.instance, request_for(task, detail::Job::count)));
  });
}

Command count_command(Invocation& to) {
  return Command(to, "count", count, "The number of solutions, or of optimal paths",
                 "  wend count n-queens 12\n  wend count n-queens 8 --distinct")
      .search()
      .disk()
      .distinct()
      .max_solutions();
}

}  // namespace wend::cli
