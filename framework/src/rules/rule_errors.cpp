// What is said when a puzzle's rules contradict themselves.

#include "wend/rules/describe.hpp"
#include "wend/rules/emit.hpp"

namespace wend::detail {

void throw_bad_cost(double cost) {
  if (!std::isfinite(cost)) throw Error("a move costs " + shortest_decimal(cost) + "; a cost must be a finite number");
  throw NegativeCost(cost, "a move costs " + shortest_decimal(cost) + "; a cost may not be negative unless `Cost` is " +
                               "signed and the puzzle says `static constexpr bool acyclic = true`");
}

void throw_move_at_goal() {
  throw Error("a game ignores `is_goal`, and this one has a move where that is true; emit no move once it is over");
}

void throw_endless_objective(double worth) {
  throw Error("a goal's objective is " + shortest_decimal(worth) + "; it must be a finite number");
}

void throw_negative_times(std::int64_t ways) {
  throw Error("a move stands for " + std::to_string(ways) + " moves; wend::times takes no negative number");
}

}  // namespace wend::detail
