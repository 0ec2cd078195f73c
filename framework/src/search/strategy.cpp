#include "wend/search/strategy.hpp"

#include <algorithm>

namespace wend::detail {
namespace {

const char* compound_obstacle(const About& about, const Facts& puzzle) {
  if (puzzle.traits.splits && !about.adds_parts) return "a move splits into several parts, and it follows one";
  if (!puzzle.traits.has_chance) return about.needs == Needs::chance ? "no move has a `wend::chance`" : nullptr;
  if (puzzle.job != Job::solve)
    return "with moves of chance there is an expected value, not solutions to count or list";
  return about.needs == Needs::chance ? nullptr : "a move has outcomes of chance, and it would choose among them";
}

const char* kind_obstacle(Needs needs, const Traits& puzzle) {
  if (needs == Needs::chance) return nullptr;
  const bool is_game = puzzle.kind == Kind::game;
  if (needs == Needs::game) return is_game ? nullptr : "this is no game; a game has `maximizing`";
  if (is_game) return "this is a game, which has no path to a goal";
  if (needs == Needs::tree && puzzle.kind != Kind::tree)
    return "a state may be reached twice; if none is, and moves have no costs, add `tree = true`";
  if (needs == Needs::tree || needs == Needs::total) return nullptr;
  if (puzzle.has(Hook::objective)) return "it would ignore the objective";
  if (puzzle.maximizes) return "it finds the least total, not the greatest";
  return puzzle.passes_goals ? "it would stop at the start, which is a goal" : nullptr;
}

const char* counting_obstacle(const About& about, const Traits& puzzle) {
  if (puzzle.kind == Kind::game) return "a game has a value, not solutions to count or list";
  if (!about.counts) return "it finds one solution, not all";
  return puzzle.kind == Kind::tree && about.needs != Needs::tree ? "it would cover only the best solutions" : nullptr;
}

const char* heuristic_obstacle(const About& about, const Traits& puzzle) {
  if (about.needs != Needs::heuristic || !puzzle.heuristics.empty()) return nullptr;
  if (puzzle.guesses.empty()) return "there is no heuristic; add `heuristic(state)` or `smaller_puzzles`";
  return about.exact ? "it is exact, and this puzzle's heuristics are all guesses, which may overestimate" : nullptr;
}

const char* backward_obstacle(const About& about, const Traits& puzzle) {
  if (!about.searches_backward || (puzzle.backward && puzzle.kind == Kind::path)) return nullptr;
  return "it cannot search backward; add `goals()`, and `reversible` or `predecessors`";
}

}  // namespace

RepeatedPosition::RepeatedPosition(const std::string& strategy)
    : Unsuited("a position of this game repeats, which " + strategy + " cannot value; use --strategy retrograde") {}

RankUse ranks_for_numbering(std::uint64_t memory) {
  return {.most_ranks = std::min<std::uint64_t>(memory / 16, 1 << 26)};
}

const char* Strategy::obstacle(const Facts& facts) const {
  if (facts.job == Job::explore) return about.explores ? nullptr : "only bfs explores";
  const char* reason = compound_obstacle(about, facts);
  if (reason == nullptr) reason = kind_obstacle(about.needs, facts.traits);
  if (reason == nullptr && facts.job != Job::solve) reason = counting_obstacle(about, facts.traits);
  if (reason == nullptr) reason = heuristic_obstacle(about, facts.traits);
  if (reason == nullptr) reason = backward_obstacle(about, facts.traits);
  if (reason == nullptr && own_obstacle != nullptr) reason = own_obstacle(facts);
  return reason;
}

RankUse Strategy::rank_use(const Facts& facts, std::uint64_t memory) const {
  if (own_rank_use != nullptr) return own_rank_use(facts, memory);
  return about.encodings == Suits::tables ? ranks_for_numbering(memory) : RankUse();
}

}  // namespace wend::detail
