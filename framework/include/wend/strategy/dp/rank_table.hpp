#pragma once

#include <optional>

#include "wend/walk/fold/fold.hpp"
#include "wend/walk/fold/rank_order.hpp"

namespace wend::detail {

/// All of a sweep by rank that knows no puzzle. States are known by their places in the order.
///
/// It holds a window of the cells, which slides on as the sweep does, and reaches as far ahead as the longest move.
template <class Sum>
class RankTable {
 public:
  /// Thrown when the table would not fit, or is mostly empty.
  struct TooSparse {};
  /// Where the best path ends: its last state in the table with the total there, and the rank of any goal beyond.
  struct End {
    Word place;
    Sum total;
    std::optional<Word> goal;
  };
  /// Hands on the totals of the reached places from the first up to the second. Returns where it has stopped, which may
  /// be early.
  using Loop = FunctionRef<Word(Word, Word)>;

  RankTable(Fold<Sum>& shared, RankOrder& chosen, std::uint64_t all_ranks);
  RankTable(const RankTable&) = delete;
  RankTable& operator=(const RankTable&) = delete;
  virtual ~RankTable() = default;

  /// Searches, by way of `loop`.
  virtual void run(Loop loop) = 0;

  // For the loop. The last two may move the cells, and change their width and the reach.

  Word base() const { return base_; }    ///< The place of the first cell.
  Word reach() const { return reach_; }  ///< A move that goes no further lands in the window.
  /// Ends here the paths to a goal.
  void stop_at(Word place, Sum goal_loss);
  /// Ends at a goal the paths that make this move.
  void stop_after(Word place, Word goal_rank, Sum loss, Sum goal_loss, Word ways);
  /// Any move at all.
  void hand_on(Word place, Word child_rank, Sum loss, Word ways);

  Fold<Sum>& fold;
  RankOrder& order;
  const std::uint64_t ranks;
  Cells<Sum> cells;
  std::uint64_t stored = 0;
  bool is_replay = false;  ///< These states have been counted and shown, and the answer is known.

 protected:
  /// Begins again with only these places reached, which must rise.
  void seed(std::span<const Word> roots);
  /// Begins again with these cells, from this place.
  void restore(Word place, const Totals<Sum>& saved);
  /// From the window's first place up to `limit`. The window slides when `span()` places have been passed, and
  /// `before_slide(place)` is told the first that it keeps.
  void sweep(Word limit, Loop loop, FunctionRef<void(Word)> before_slide);
  Word span() const;

  std::optional<End> end_;  ///< None unless this sweep has found the best path.
  Word least_span_ = 4096;

 private:
  void hold_up_to(Word place);

  Word base_ = 0, reach_ = 255;
  Word stretch_end_ = 0;  ///< The loop has been asked for the places before this.
};

extern template class RankTable<std::int64_t>;
extern template class RankTable<double>;

}  // namespace wend::detail
