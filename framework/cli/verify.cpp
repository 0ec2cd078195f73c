#include <fmt/format.h>

#include "commands.hpp"
#include "result.hpp"
#include "wend/inspect/verdict.hpp"

namespace wend::cli {

Exit verify(const Invocation& invocation) {
  const std::vector<std::string> moves = words_in(invocation.moves);
  return for_each_instance(invocation, Order::one_by_one, [&](const Task& task) -> Answer {
    const detail::Verdict verdict = detail::replay(task.instance, task.plugin->split_into_moves(moves));
    const std::string value = verdict.value ? amount_text(task.instance, *verdict.value) : "";
    const Exit exit = verdict.value ? Exit::answered : Exit::failed;
    if (invocation.format == Format::judge) return {verdict.value ? value + '\n' : "invalid\n", exit, verdict.failure};
    if (invocation.format == Format::text)
      return {walk_text(task) + (verdict.value ? fmt::format("verified: value {}\n", value) : "not verified\n"), exit,
              verdict.failure};
    json::Object object = json_about(task);
    object.text("status", verdict.value ? "solved" : "invalid").flag("verified", verdict.value.has_value());
    object.raw("value", verdict.value ? value : "null");
    if (!verdict.value) object.text("error", verdict.failure);
    return {object.line(), exit, verdict.failure};
  });
}

Command verify_command(Invocation& to) {
  return Command(to, "verify", verify, "Replay moves, which must be legal and reach the end",
                 "  wend verify n-queens 4 --moves '2 4 1 3'")
      .tried_at_length()
      .search()
      .text("--moves", "WORDS", "The moves, with spaces between", to.moves)
      .required();
}

}  // namespace wend::cli
