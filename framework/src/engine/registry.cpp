#include "wend/engine/registry.hpp"

#include <algorithm>

namespace wend::detail {

std::uint64_t memory_for(const Options& options) {
  return options.max_memory ? *options.max_memory : default_memory_limit();
}

RankUse ranks_for_numbering(const Instance& /*instance*/, const Request& request) {
  return {.most_ranks = std::min<std::uint64_t>(memory_for(request.options) / 16, 1 << 26)};
}

std::string needs_path(const Abilities& puzzle, Job job) {
  if (job == Job::explore) return "only bfs explores";
  const Traits& traits = puzzle.traits;
  if (traits.kind == Kind::game) return "this is a game, which has no path to a goal";
  if (traits.objective) return "it would ignore the objective";
  if (traits.maximizes) return "it finds the least total, not the greatest";
  if (traits.passes_goals) return "it would stop at the start, which is a goal";
  if (traits.kind == Kind::tree && job != Job::solve) return "it would cover only the shortest solutions";
  return {};
}

std::string needs_one_path(const Abilities& puzzle, Job job) {
  if (std::string reason = needs_path(puzzle, job); !reason.empty()) return reason;
  return job == Job::solve ? "" : "it finds one path, not all";
}

std::string needs_total(const Abilities& puzzle, Job job) {
  if (!puzzle.traits.passes_goals || job == Job::explore) return needs_one_path(puzzle, job);
  return job == Job::solve ? "" : "it finds one path, not all";
}

std::string needs_game(const Abilities& puzzle, Job job) {
  if (puzzle.traits.kind != Kind::game) return "this is no game; a game has `maximizing`";
  if (job == Job::explore) return "only bfs explores";
  return job == Job::solve ? "" : "a game has a value, not solutions to count or list";
}

std::string or_else(std::string first, bool holds, const char* otherwise) {
  return !first.empty() || holds ? std::move(first) : otherwise;
}

std::string needs_heuristic(const Abilities& puzzle, Job job) {
  return or_else(needs_one_path(puzzle, job), !puzzle.traits.heuristics.empty(), lack_of_heuristic(puzzle.traits));
}

std::string needs_heuristic_or_guess(const Abilities& puzzle, Job job) {
  return puzzle.traits.guesses.empty() ? needs_heuristic(puzzle, job) : needs_one_path(puzzle, job);
}

const char* lack_of_heuristic(const Traits& traits) {
  return traits.guesses.empty() ? "there is no heuristic; add `heuristic(state)` or `patterns()`"
                                : "it is exact, and this puzzle's heuristics are all guesses, which may overestimate";
}

void run_kernel(Search& search, std::string_view name) {
  auto* const kernel = search.instance.part<void(Search&)>(name);
  if (kernel == nullptr) throw Unsuited(search.outcome.strategy + " was not compiled into this call; use wend::solve");
  kernel(search);
}

}  // namespace wend::detail
