#include <fmt/format.h>

#include "commands.hpp"
#include "output/console.hpp"
#include "output/result.hpp"
#include "wend/solve/solve.hpp"

namespace wend::cli {
namespace {

using detail::Outcome;

/// Prints each solution as it comes.
struct SolutionPrinter final : ProgressListener {
  explicit SolutionPrinter(const Task& given) : task(given) {}

  bool solution(const detail::Line& line, const detail::Amount& /*value*/) override {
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
  }

  const Task& task;
  Format format = task.invocation.format;
  bool lists_boards = format == Format::judge && task.instance.traits().has(Hook::board), first = true;
};

Answer solve_all(const Task& task) {
  SolutionPrinter printer(task);
  detail::Request request = request_for(task, Job::list);
  request.listener = &printer;
  // The judge's line for a path is only its cost.
  if (printer.format == Format::judge && !printer.lists_boards) {
    if (task.instance.traits().has(Hook::objective))
      return result_answer(task, Job::solve, run(task.instance, request_for(task, Job::solve)));
    request.options.max_solutions = 1;
  }
  const Outcome outcome = run(task.instance, request);
  Answer answer = result_answer(task, Job::list, outcome);
  // A list that was cut short is left open, so that it cannot be taken for a whole one.
  if (printer.lists_boards && outcome.status == Status::limit)
    answer.out = printer.first ? "limit\n" : " limit\n";
  else if (printer.lists_boards)
    answer.out = printer.first ? "[]\n" : "]\n";
  return answer;
}

std::string each_move_json(const Task& task, const std::vector<detail::MoveValue>& moves) {
  return json::array(moves, [&](const detail::MoveValue& move) {
    return json::Object()
        .text("move", move.word)
        .raw("value", move.entry.value ? amount_text(task.instance, *move.entry.value) : "null")
        .flag("optimal", move.optimal)
        .raw("distance", move.entry.distance ? std::to_string(*move.entry.distance) : "null")
        .str();
  });
}

std::string each_move_text(const Task& task, const std::vector<detail::MoveValue>& moves) {
  std::string lines = "each move:\n";
  for (const auto& [word, entry, optimal] : moves) {
    const char* const no_value = optimal ? "no solution" : "unknown";
    lines += fmt::format("  {}: {}", word, entry.value ? amount_text(task.instance, *entry.value) : no_value);
    if (entry.value && !optimal) lines += " (not proven)";
    if (entry.distance) lines += fmt::format(", in {} {}", *entry.distance, *entry.distance == 1 ? "move" : "moves");
    lines += '\n';
  }
  return lines;
}

Answer solve_one(const Task& task, const std::optional<detail::WholeTable>& table) {
  detail::Request request = request_for(task, Job::solve);
  ImprovementListener listener(task);
  request.listener = &listener;
  if (task.invocation.each_move) request.extra = detail::Extra::each_move;
  const Outcome outcome = solve_position(task.instance, request, table);
  if (!task.invocation.each_move) return result_answer(task, Job::solve, outcome);
  const std::vector<detail::MoveValue>& moves = outcome.each_move;
  const bool is_json = task.invocation.format == Format::json;
  return result_answer(task, Job::solve, outcome, is_json ? each_move_json(task, moves) : each_move_text(task, moves));
}

Exit solve(const Invocation& invocation) {
  const std::optional<detail::WholeTable> table = open_given_table(invocation);
  if (invocation.all || invocation.options.max_solutions)
    return for_each_instance(invocation, Order::one_by_one, [](const Task& task) { return solve_all(task); });
  return for_each_instance(invocation, Order::side_by_side, [&](const Task& task) { return solve_one(task, table); });
}

}  // namespace

std::optional<detail::WholeTable> open_given_table(const Invocation& invocation) {
  if (invocation.table.empty()) return std::nullopt;
  const Options& options = invocation.options;
  if (!options.strategy.empty() || !options.encoding.empty() || !options.heuristic.empty() || options.max_depth ||
      !options.disk.empty() || options.max_solutions || invocation.all)
    throw Error(
        "--table answers with no search, so it takes no --strategy, --encoding, --heuristic, --max-depth, --disk, "
        "--all "
        "or --max-solutions");
  return detail::WholeTable::open(invocation.table);
}

Outcome solve_position(const detail::Instance& instance, const detail::Request& request,
                       const std::optional<detail::WholeTable>& table) {
  if (table) return solve_by_table(instance, request, *table, table->spec_for(instance, request));
  return request.extra == detail::Extra::each_move ? run_each_move(instance, request) : run(instance, request);
}

Command solve_command(Invocation& to) {
  return Command(to, "solve", solve, "An optimal solution, or a game's value and best play",
                 "  wend solve sliding-tiles '[[4,1,2],[5,0,3]]' --show\n  wend solve n-queens 6 --all")
      .search()
      .max_depth()
      .max_solutions()
      .text("--table", "FILE", "Answer from what `wend table` saved, with no search", to.table)
      .flag("--any", "Find some solution soon, which need not be the best", to.options.any_solution)
      .flag("--all", "Stream every solution, or every optimal path", to.all)
      .flag("--show", "Draw each step", to.show)
      .flag("--each-move", "Give the value of every legal move, in a game or with chance", to.each_move);
}

}  // namespace wend::cli
