// Minimax: a game's value and best play, with each position worked out once. It sweeps a game that has stages, and
// folds any other from the top down.
//
// Stops with `RepeatedPosition` at a cycle, whose value would depend on the way that it was entered.

#include "game_walk.hpp"
#include "walk/fold/memo.hpp"
#include "wend/run/strategy_value.hpp"
#include "wend/strategy/minimax/sweep.hpp"

namespace wend::detail {
namespace {

struct UnlistedState : Error {
  using Error::Error;
};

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
  const std::uint64_t ranks = search.instance.encoding_facts().ranks_of(search.spec.encoding);
  if (ranks >> 60 != 0) throw LimitReached{Limit::memory};
  for (const std::size_t width : {2, 4, 8}) {
    Totals<std::int64_t> table(search.budget, width);
    table.resize_exactly(ranks);
    table.use_small_pages();
    try {
      search.kernel<SweepKernel, SweepLoop>()(search, table);
    } catch (const Totals<std::int64_t>::TooNarrow&) {
      continue;
    }
    play_by_values(search, [&](KeyView key) {
      const Word mark = table.mark(key[0]);
      if (!table.is_total(mark)) throw_unlisted_state();
      return table.total_of(mark);
    });
    const std::size_t moves = search.outcome.line ? search.outcome.line->choices.size() : 0;
    search.budget.record(moves + 1, moves);
    return;
  }
  throw_overflow();
}

void memoized_minimax(Search& search) {
  const Traits& traits = search.traits();
  // Only `fields` puts a state's variants side by side.
  const bool has_families = search.spec.encoding == Encoding::ranked || !traits.has(Hook::variants);
  if (traits.staged && has_families && search.tracer == nullptr &&
      search.instance.encoding_facts().ranks_of(search.spec.encoding) != 0) {
    try {
      return minimax_by_stages(search);
    } catch (const UnlistedState&) {
      // The stages may list other forms of their states than those that are stored.
      if (!traits.has(Hook::normalize) && !traits.has(Hook::canonical)) throw;
    }
  }
  minimax_from_the_top(search);
}

}  // namespace

void throw_unlisted_state() {
  throw UnlistedState(
      "a move leads to a state that no later stage lists: either it does not raise the stage, or stage_states misses a "
      "state");
}

void throw_bad_variants() {
  throw Error("variant(state, i) must set the last of fields() to its i-th value, and change nothing else");
}

namespace {

struct Minimax {
  static constexpr About about{
      .name = "minimax", .summary = "every position once", .exact = true, .needs = Needs::game, .role = Role::minimax};

  static RankUse rank_use(const Facts& game, std::uint64_t memory) {
    return game.traits.staged ? RankUse{.most_ranks = memory / 2, .in_batches = true}
                              : RankUse{.most_ranks = memory / 8};
  }
  static void search(Search& search) { memoized_minimax(search); }
};

struct PlainMinimax {
  static constexpr About about{.name = "minimax-plain",
                               .summary = "every line of play, remembering nothing",
                               .exact = true,
                               .needs = Needs::game,
                               .encodings = Suits::any};

  static void search(Search& search) { play_every_line(search); }
};

}  // namespace

extern constinit const Strategy minimax_strategy = erased_strategy<Minimax>();
extern constinit const Strategy minimax_plain_strategy = erased_strategy<PlainMinimax>();

}  // namespace wend::detail
