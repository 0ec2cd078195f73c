#include "commands.hpp"
#include "result.hpp"

namespace wend::cli {

Exit count(const Invocation& invocation) {
  return for_each_instance(invocation, Order::side_by_side, [](const Task& task) {
    return result_answer(task, detail::Job::count, run(task.instance, request_for(task, detail::Job::count)));
  });
}

}  // namespace wend::cli
