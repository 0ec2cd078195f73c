#include <fmt/core.h>

#include "commands.hpp"
#include "console.hpp"
#include "result.hpp"

namespace wend::cli {
namespace {

using detail::Job;
using detail::Outcome;

Answer solve_all(const Task& task) {
  const Format format = task.invocation.format;
  const bool lists_boards = format == Format::judge && task.instance.traits().board;
  bool first = true;
  detail::Request request = request_for(task, Job::list);
  // The judge's line for a path is only its cost.
  if (format == Format::judge && !lists_boards) {
    if (task.instance.traits().objective)
      return result_answer(task, Job::solve, run(task.instance, request_for(task, Job::solve)));
    request.options.max_solutions = 1;
  }
  request.on_solution = [&](const detail::Line& line, const detail::Amount& /*value*/) {
    const detail::Transcript transcript = task.instance.transcribe(line, task.invocation.show);
    if (lists_boards) {
      print((first ? "[" : ",") + json::array(transcript.board, json::quoted));
    } else if (format == Format::json) {
      json::Object solution;
      add_solution(solution, transcript);
      print(json::Object().raw("solution", solution.str()).line());
    } else if (format == Format::text) {
      print(solution_text(transcript) + (transcript.board.empty() ? "" : "\n"));
    }
    if (std::exchange(first, false)) flush();
    return true;
  };
  const Outcome outcome = run(task.instance, request);
  Answer answer = result_answer(task, Job::list, outcome);
  // A list that was cut short is left open, so that it cannot be taken for a whole one.
  if (lists_boards && outcome.status == Status::limit)
    answer.out = first ? "limit\n" : " limit\n";
  else if (lists_boards)
    answer.out = first ? "[]\n" : "]\n";
  return answer;
}

/// The value of each legal move, as JSON or as lines of text. A limit that one of them reaches is put in `whole`.
std::string value_each_move(const Task& task, Outcome& whole) {
  if (task.instance.traits().kind != detail::Kind::game) throw NotApplicable("--each-move is for games");
  std::vector<std::string> objects;
  std::string lines;
  for (const detail::Position::Step& step : task.instance.starts(detail::View::legal)[0]->steps(detail::View::legal)) {
    detail::Request request = request_for(task, Job::solve);
    request.options.moves = false;
    if (auto& depth = request.options.max_depth) depth = std::max(*depth, 2U) - 1;
    const Outcome rest = run(*task.instance.from(*step.next), request);
    if (rest.status == Status::limit && whole.status != Status::limit)
      whole.status = rest.status, whole.limit = rest.limit;
    const std::string value =
        rest.value
            ? std::to_string(detail::add(std::get<std::int64_t>(*rest.value), std::get<std::int64_t>(step.weight)))
            : "";
    objects.push_back(json::Object()
                          .text("move", step.word)
                          .raw("value", value.empty() ? "null" : value)
                          .flag("optimal", rest.optimal)
                          .str());
    lines += fmt::format("  {}: {}{}\n", step.word, value.empty() ? "unknown" : value,
                         rest.optimal || value.empty() ? "" : " (not proven)");
  }
  return task.invocation.format == Format::json ? json::array(objects, std::identity()) : "each move:\n" + lines;
}

Answer solve_one(const Task& task) {
  detail::Request request = request_for(task, Job::solve);
  announce_improvements(task, request);
  Outcome outcome = run(task.instance, request);
  const std::string each_move = task.invocation.each_move ? value_each_move(task, outcome) : "";
  return result_answer(task, Job::solve, outcome, each_move);
}

}  // namespace

Exit solve(const Invocation& invocation) {
  if (invocation.all || invocation.options.max_solutions)
    return for_each_instance(invocation, Order::one_by_one, [](const Task& task) { return solve_all(task); });
  return for_each_instance(invocation, Order::side_by_side, [](const Task& task) { return solve_one(task); });
}

Command solve_command(Invocation& to) {
  return Command(to, "solve", solve, "An optimal solution, or a game's value and best play",
                 "  wend solve sliding-tiles '[[4,1,2],[5,0,3]]' --show\n  wend solve n-queens 6 --all")
      .search()
      .disk()
      .distinct()
      .max_depth()
      .max_solutions()
      .flag("--all", "Stream every solution, or every optimal path", to.all)
      .flag("--show", "Draw each step", to.show)
      .flag("--each-move", "Give the value of every legal move of a game", to.each_move);
}

}  // namespace wend::cli
