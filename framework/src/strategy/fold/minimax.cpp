// Minimax: a game's value and best play, with each position worked out once. It sweeps a game that has stages, and
// folds any other from the top down.
//
// Stops with `RepeatedPosition` at a cycle, whose value would depend on the way that it was entered.

#include "game_walk.hpp"
#include "memo.hpp"
#include "wend/strategy/minimax/sweep.hpp"

namespace wend::detail {
namespace {

void minimax_from_the_top(Search& search) {
  Fold<std::int64_t> fold(search, search.spec);
  const auto space = search.instance.space(search.spec);
  Children roots;
  space->roots(roots);
  const auto memo = fill_memo(fold, space->format, roots.keys.run());
  play_by_values(search, [&](KeyView key) { return memo->total(key); });
}

/// Sweeps with wider and wider cells until the values fit.
void minimax_by_stages(Search& search) {
  for (const std::size_t width : ValueTable::widths) {
    ValueTable table(search.instance.encoding_facts().ranks_of(search.spec.encoding), width, search.budget);
    try {
      fold_part<SweepLoop>(search, SweepKernel::name)(search, table);
    } catch (const ValueTable::TooNarrow&) {
      continue;
    }
    play_by_values(search, [&](KeyView key) { return table.at(key[0]); });
    const std::size_t moves = search.outcome.line ? search.outcome.line->choices.size() : 0;
    search.budget.record(moves + 1, moves);
    return;
  }
  throw_overflow();
}

void memoized_minimax(Search& search) {
  const Traits& traits = search.traits();
  // Only `fields` puts a state's variants side by side.
  const bool has_families =
      search.spec.encoding == Encoding::ranked || std::ranges::count(traits.hooks, "variants") == 0;
  if (traits.staged && has_families && search.instance.encoding_facts().ranks_of(search.spec.encoding) != 0) {
    try {
      return minimax_by_stages(search);
    } catch (const ValueTable::Unwritten&) {
      // The stages may list other forms of their states than those that are stored.
      if (!traits.normalizes && !traits.symmetric) throw;
    }
  }
  minimax_from_the_top(search);
}

Claim minimax_claim(const Instance& instance, const Request& request) {
  const Traits& traits = instance.traits();
  const Options& options = request.options;
  const std::uint64_t ranks = instance.encoding_facts().ranks;
  const bool wants_ranks = options.encoding.empty() || options.encoding == "ranked";
  const bool has_table = wants_ranks && ranks > tiny_space;
  if (has_table && traits.staged && ranks < memory_for(options) / 2) return {.priority = 70, .cost = 0.05};
  if (!has_table || ranks >= memory_for(options) / 8) return {.priority = 20, .cost = 3};
  // Alpha-beta gains most where a game is simply won or lost, and little where rewards add up along the way.
  const bool adds_rewards = std::ranges::count(traits.hooks, "outcome") == 0 && !traits.bounded;
  if (adds_rewards) return {.priority = 65, .cost = 0.2};
  return {.priority = 20, .cost = 1, .most_states = ranks};
}

}  // namespace

void throw_bad_variants() {
  throw Error("variant(state, i) must set the last of fields() to its i-th value, and change nothing else");
}

extern constinit const Strategy minimax_strategy{
    .about = {.name = "minimax", .summary = "every position once", .exact = true},
    .obstacle = needs_game,
    .search = memoized_minimax,
    .claim = minimax_claim,
    .rank_use =
        [](const Instance& instance, const Request& request) {
          const std::uint64_t memory = memory_for(request.options);
          if (!instance.traits().staged) return RankUse{.most_ranks = memory / 8};
          return RankUse{.most_ranks = memory / 2, .in_batches = true};
        },
};

extern constinit const Strategy minimax_plain_strategy{
    .about = {.name = "minimax-plain", .summary = "every line of play, remembering nothing", .exact = true},
    .obstacle = needs_game,
    .search = play_every_line,
    .uses_encoding = false,
};

}  // namespace wend::detail
