#include "wend/strategy/dp/rank_table.hpp"

#include <algorithm>

namespace wend::detail {

template <class Sum>
RankTable<Sum>::RankTable(Fold<Sum>& shared, RankOrder& chosen, std::uint64_t all_ranks)
    : fold(shared), order(chosen), ranks(all_ranks), cells(shared.search, shared.is_counting) {}

template <class Sum>
void RankTable<Sum>::seed(std::span<const Word> roots) {
  cells.totals.assign(cells.totals, 0, 0);
  base_ = roots.front();
  hold_up_to(roots.back() + 1);
  for (const Word root : roots) cells.offer(root - base_, 0, fold.one_path, 0, 1);
}

template <class Sum>
void RankTable<Sum>::restore(Word place, const Totals<Sum>& saved) {
  cells.totals.assign(saved, 0, saved.size());
  base_ = place;
}

template <class Sum>
void RankTable<Sum>::hold_up_to(Word place) {
  const std::size_t had = cells.totals.size(), size = std::min(place, ranks) - base_;
  if (size <= had) return;
  // A quarter stays free for whatever else the search holds.
  const std::size_t more = size - std::min(size, cells.totals.capacity());
  if (more > fold.search.budget.memory_left() / 4 * 3 / cells.bytes_a_cell()) throw TooSparse();
  cells.resize(size);
  if (fold.takes_every_path) cells.counts.zero_from(had);
}

template <class Sum>
Word RankTable<Sum>::span() const {
  // Sliding copies what is within reach, so it is rare where the window is small enough to stay in the cache.
  constexpr std::size_t cached_bytes = 8 << 20;
  if (ranks - base_ <= 2 * reach_) return ranks;
  return std::max(least_span_, std::clamp<Word>(cached_bytes / cells.bytes_a_cell(), reach_ / 2, 4 * reach_));
}

template <class Sum>
void RankTable<Sum>::sweep(Word limit, Loop loop, FunctionRef<void(Word)> before_slide) {
  // Hashing a state costs about as much as passing this many empty cells. A space is often thinnest near its start.
  constexpr std::uint64_t cells_a_state = 64, grace = 1 << 25;
  // New cells are cleared so many at a time, and are then still in the cache when they are used.
  constexpr Word stretch = 4096;
  const Word first = base_;
  Word horizon = base_ + cells.totals.size();  // Nothing has been reached from here on.
  for (Word place = first; place < std::min(limit, horizon);) {
    if (place - base_ >= span()) {
      before_slide(place);
      const std::size_t kept = cells.totals.size() - (place - base_);
      if (cells.is_counting) cells.counts.keep(place - base_, kept);
      cells.totals.assign(cells.totals, place - base_, kept);
      base_ = place;
    }
    stretch_end_ = std::min(limit, place + stretch);
    hold_up_to(stretch_end_ + reach_);
    const std::uint64_t before = stored;
    while (place < stretch_end_) place = loop(place, stretch_end_);
    if (stored != before) horizon = std::max(horizon, place + reach_);
    if (!is_replay && place - first > grace + cells_a_state * stored) throw TooSparse();
    if (stored == before) fold.search.budget.check_time();
  }
}

template <class Sum>
void RankTable<Sum>::stop_at(Word place, Sum goal_loss) {
  const std::size_t cell = place - base_;
  const Sum total = cells.total(cell);
  if (!is_replay && fold.finish(total, goal_loss, cells, cell, 1)) end_ = {place, total, std::nullopt};
  // So that it is not taken for the parent of another state.
  if (!fold.search.traits().passes_goals) cells.totals.set_mark(cell, Totals<Sum>::unknown);
}

template <class Sum>
void RankTable<Sum>::stop_after(Word place, Word goal_rank, Sum loss, Sum goal_loss, Word ways) {
  const Sum here = cells.total(place - base_);
  Sum total = here;
  if (!is_replay && fold.extend(total, loss) && fold.finish(total, goal_loss, cells, place - base_, ways))
    end_ = {place, here, goal_rank};
}

template <class Sum>
void RankTable<Sum>::hand_on(Word place, Word child_rank, Sum loss, Word ways) {
  Sum total = cells.total(place - base_);
  if constexpr (std::is_integral_v<Sum>) {
    // The tuned loop needs some room to spare.
    using Narrow = typename Totals<Sum>::NarrowView;
    const Word mark = cells.totals.mark(place - base_);
    Word extended = 0;
    const bool has_room = Narrow::is_moderate(mark) &&
                          (fold.takes_every_path || Narrow::extend(mark, loss, Narrow::least_loss, extended));
    if (cells.totals.is_narrow() && !has_room) cells.totals.widen();
  }
  if (!fold.extend(total, loss)) return;
  const Word to = order.place_of(child_rank);
  if (to < place) throw RankOrder::GoesBack{order.rank_at(place), child_rank};
  if (to == place) return fold.pass_over_loop(loss);
  if (to - place > reach_) {
    reach_ = to - place + (to - place) / 16;
    hold_up_to(stretch_end_ + reach_);
  }
  cells.offer(to - base_, total, cells, place - base_, ways);
}

template class RankTable<std::int64_t>;
template class RankTable<double>;

}  // namespace wend::detail
