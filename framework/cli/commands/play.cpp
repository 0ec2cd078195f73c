#include "commands.hpp"
#include "match.hpp"
#include "output/console.hpp"

namespace wend::cli {
namespace {

Exit play(const Invocation& invocation) {
  const detail::Plugin plugin = load_plugin(invocation.puzzle);
  // The moves come from standard input, so the position cannot.
  Invocation chosen = invocation;
  if (plugin->takes_input && invocation.reads_standard_input()) {
    if (*plugin->example == '\0' || invocation.inputs.size() > 1)
      throw Error("play needs the position as an argument or a file");
    complain("no position was given, so this is the puzzle's example");
    chosen.inputs = {plugin->example};
  }
  const std::optional<detail::WholeTable> table = open_given_table(invocation);
  return for_each_instance(chosen, Order::one_by_one, [&](const Task& task) {
    if (invocation.format == Format::text && invocation.inputs.size() > 1) print(task.place.text() + '\n');
    return Answer{"", play_match(task, table)};
  });
}

}  // namespace

Command play_command(Invocation& to) {
  Command command(to, "play", play, "Play a game against the solver, or a puzzle with undo and hints",
                  "  wend play kill-pawns '0 2 [[1,1],[2,2],[3,3]]'\n  wend play sliding-tiles '[[4,1,2],[5,0,3]]'");
  command.action.rolls_dice = true;
  return command.instances()
      .choices()
      .limits()
      .cpu_timeout()
      .max_depth()
      .text("--table", "FILE", "Play from what `wend table` saved, with no search", to.table)
      .flag("--second", "Let the solver move first; with one player, make every move", to.second);
}

}  // namespace wend::cli
