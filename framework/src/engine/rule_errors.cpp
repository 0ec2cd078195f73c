// What is said when a puzzle's rules contradict themselves.

#include "wend/engine/registry.hpp"
#include "wend/rules/describe.hpp"
#include "wend/rules/emit.hpp"

namespace wend::detail {

RepeatedPosition::RepeatedPosition(const std::string& strategy)
    : Unsuited("a position of this game repeats, which " + strategy + " cannot value; use --strategy retrograde") {}

NegativeCost::NegativeCost(double met, const std::string& strategy)
    : Unsuited("a move costs " + shortest_decimal(met) + "; a cost may not be negative " +
               (strategy.empty() ? "unless `Cost` is signed and the puzzle says `static constexpr bool acyclic = true`"
                                 : "under " + strategy + ", so use dp or anytime-beam")),
      cost(met) {}

void throw_bad_cost(double cost) {
  if (!std::isfinite(cost)) throw Error("a move costs " + shortest_decimal(cost) + "; a cost must be a finite number");
  throw NegativeCost(cost);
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

void throw_lost_path() {
  throw LostPath(
      "the path that was found does not replay: the moves vary from call to call, or an encoding or a claim is wrong; "
      "run `wend check`");
}

void throw_bad_place(int piece, int place, int places) {
  throw Error("piece " + std::to_string(piece) + " is on place " + std::to_string(place) +
              ", but patterns() has places 0 to " + std::to_string(places - 1));
}

}  // namespace wend::detail
