#pragma once

// A whole search by rank: the sweep, and then the best path.
//
// No parent is kept, so the path is traced back by looking for each among the earlier states. Nor are all those kept.
// The window is saved whenever it slides, and what the path then needs is worked out again from the last such
// checkpoint. That takes about twice the time, and memory like the square root of the whole table's.

#include <memory>
#include <vector>

#include "walk/fold/steps.hpp"
#include "wend/strategy/dp/rank_table.hpp"

namespace wend::detail {

template <class Sum>
class RankSearch final : public RankTable<Sum> {
 public:
  RankSearch(Fold<Sum>& shared, RankOrder& chosen, std::uint64_t all_ranks, KeyRun roots, bool wants_line);

  /// Folds into `fold.answer`. If moves are wanted and it finds a better path, that becomes the outcome's line.
  void run(typename RankTable<Sum>::Loop loop) override;

 private:
  using Table = RankTable<Sum>;
  using Table::base, Table::cells, Table::fold, Table::order, Table::reach;

  struct Checkpoint {
    Word place;
    std::unique_ptr<Totals<Sum>> totals;
  };
  struct State {
    Word place;
    Sum total;
  };

  void save(Word place);
  void drop_checkpoint(Word now);
  void replay_up_to(Word limit, typename Table::Loop loop);
  KeyPath trace(typename Table::Loop loop);

  bool is_reached(Word place) const { return cells.totals.mark(place - base()) != Totals<Sum>::unknown; }
  /// Calls `visit(parent, child_rank, loss)` for each move from the places in `batch_`, which it empties.
  void expand_batch(auto visit);
  std::optional<State> parent_in_batch(const State& child);
  std::optional<State> scan_for_parent(const State& child, Word low, Word high);
  std::optional<State> guess_parent(const State& child, Word low, Word high);

  Budget& budget_;
  bool wants_line_;
  std::uint64_t allowance_;  ///< In bytes, for the window and again for the checkpoints.
  Buffer<Word> roots_, batch_, batch_ranks_;
  std::vector<Checkpoint> checkpoints_;
  std::unique_ptr<Space> space_;
  Children children_;
};

extern template class RankSearch<std::int64_t>;
extern template class RankSearch<double>;

}  // namespace wend::detail
