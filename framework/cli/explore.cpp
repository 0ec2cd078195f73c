#include "commands.hpp"
#include "result.hpp"

namespace wend::cli {

Exit explore(const Invocation& invocation) {
  return for_each_instance(invocation, Order::side_by_side, [](const Task& task) {
    return result_answer(task, Job::explore, run(task.instance, request_for(task, Job::explore)));
  });
}

Command explore_command(Invocation& to) {
  return Command(to, "explore", explore, "How many states lie at each depth",
                 "  wend explore sliding-tiles '1 2 3 4 5 6 7 8 0'")
      .tried_briefly()
      .search()
      .disk()
      .distinct();
}

}  // namespace wend::cli
