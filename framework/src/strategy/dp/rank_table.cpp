#include <bit>

#include "wend/strategy/dp/rank_sweep.hpp"

namespace wend::detail {

template <class Sum>
RankTable<Sum>::RankTable(Fold<Sum>& shared, const RankOrder& chosen, std::uint64_t all_ranks, KeyRun roots,
                          bool keeps_all)
    : fold(shared),
      order(chosen),
      ranks(all_ranks),
      cells(shared.search, shared.is_counting),
      roots_(&shared.search.budget),
      keeps_all_(keeps_all) {
  for (std::size_t i = 0; i < roots.count; ++i) roots_.push_back(order.place_of(roots.words[i]));
  std::sort(roots_.begin(), roots_.end());
  reach_to(roots_[0], roots_.back());
  for (const Word root : roots_) cells.offer(cell_at(root), 0, fold.one_path, 0, 1);
}

template <class Sum>
bool RankTable<Sum>::make_way(Word from, Word to, Sum loss) {
  if (to < from) throw GoesBack{order.rank_at(from), order.rank_at(to), {field_sizes.begin(), field_sizes.end()}};
  if (to == from) {
    fold.pass_over_loop(loss);
    return false;
  }
  reach_to(from, to);
  return true;
}

template <class Sum>
void RankTable<Sum>::reach_to(Word from, Word to) {
  const Word old_reach = reach_, old_mask = mask_;
  reach_ = low_bits(static_cast<unsigned>(std::bit_width(std::max<Word>(to - from, 255))));
  const bool is_whole = keeps_all_ || reach_ >= ranks;
  const std::size_t had = cells.totals.size(), size = is_whole ? ranks : reach_ + 1;
  mask_ = is_whole ? ~Word{0} : reach_;
  if (size == had) return;
  // A quarter stays free for whatever else the search holds.
  if (size - had > fold.search.budget.memory_left() / 4 * 3 / cells.bytes_a_cell()) throw TooSparse();
  cells.totals.resize_exactly(size);
  cells.resize(size);
  for (Word place = from; had != 0 && place <= from + old_reach && place < ranks; ++place) {
    const std::size_t old_cell = place & old_mask;
    const Word mark = cells.totals.mark(old_cell);
    if (mark == Totals<Sum>::unknown || old_cell == cell_at(place)) continue;
    cells.totals.set_mark(old_cell, Totals<Sum>::unknown);
    cells.totals.set_mark(cell_at(place), mark);
    if (cells.is_counting) cells.counts.copy(cell_at(place), old_cell);
  }
}

template <class Sum>
Word RankTable<Sum>::skip_gap(Word place) {
  // Hashing a state costs about as much as passing this many empty cells. A space is often thinnest near its start.
  constexpr std::uint64_t cells_a_state = 64, grace = 1 << 25, stride = 1 << 16;
  const Word end = std::min(place + reach_, ranks);
  while (place < end) {
    const Word first = place, last = std::min(place + stride, end);
    while (place < last && !is_reached(place)) ++place;
    skipped_ += place - first;
    if (skipped_ > grace + cells_a_state * stored) throw TooSparse();
    if (place < last) return place;
    fold.search.budget.check_time();
  }
  return ranks;
}

template class RankTable<std::int64_t>;
template class RankTable<double>;

}  // namespace wend::detail
