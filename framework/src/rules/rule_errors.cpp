// What is said when a puzzle's rules contradict themselves.

#include <algorithm>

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

void throw_empty_split() { throw Error("a move splits into no part; let it lead to a goal instead"); }

void OutcomeList::add(std::string move, double probability, bool begins_move) {
  if (begins_move) moves_.push_back({std::move(move), 0, probability});
  moves_.back().sum += probability;
  moves_.back().least = std::min(moves_.back().least, probability);
}

void OutcomeList::refuse(const std::string& state) const {
  for (const Move& move : moves_) {
    const std::string where = " of the move '" + move.name + "' at " + in_brief(state);
    if (move.least < -tolerance) throw Error("an outcome" + where + " has the probability " + to_text(move.least));
    if (!adds_up(move.sum))
      throw Error("the outcomes" + where + " add up to " + to_text(move.sum) +
                  "; those of one move are emitted one after another, and their probabilities must add up to 1");
  }
  throw Error("the outcomes at " + in_brief(state) + " vary from call to call; run `wend check`");
}

}  // namespace wend::detail
