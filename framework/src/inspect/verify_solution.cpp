// `verify_solution` says of a list of moves what replaying them does.

#include "audit.hpp"
#include "wend/inspect/verdict.hpp"

namespace wend::detail {

void check_verify_solution(Audit& audit) {
  if (!verifies_itself(audit.instance)) return;
  // Of the goals and of the other states. Each is reached from the start again.
  constexpr std::size_t most_of_each = 64;
  std::size_t asked[2] = {};
  audit.for_each_state([&](Audit::Id id) {
    if (asked[audit.at(id).is_goal() ? 1 : 0]++ >= most_of_each) return;
    const std::vector<std::string> moves = audit.instance.transcribe(audit.routes.line_to(id), false).moves;
    std::string text;
    for (const std::string& move : moves) text += move + ' ';
    const Verdict truth = replay(audit.instance, moves), said = ask_puzzle(audit.instance, text);
    if (said.value && truth.value ? equal_amounts(*said.value, *truth.value) : !said.value && !truth.value) return;
    const auto total = [&](const Verdict& verdict) { return to_text(*verdict.value, audit.instance.decimals()); };
    audit.fail("verify_solution", id,
               (said.value ? "it gives " + total(said) + " for these moves" : "it says '" + said.failure + "'") +
                   ", but by the rules they " + (truth.value ? "total " + total(truth) : "are no solution"));
  });
}

}  // namespace wend::detail
