#pragma once

#include <cstdint>
#include <vector>

#include "wend/encoding/radix.hpp"
#include "wend/runtime/function_ref.hpp"
#include "wend/runtime/lean_vector.hpp"

namespace wend::detail {

/// An order of ranks in which, so far as is known, every move goes forward. A rank's digits are its fields, and the
/// order says which field counts most and whether each rises or falls. It begins as the order of the ranks themselves.
class RankOrder {
 public:
  /// Thrown by a sweep at a move, between these ranks, that goes back.
  struct GoesBack {
    Word from, to;
  };

  /// Calls `sweep` until it meets no move that goes back, changing the order after each. False if no order will do.
  bool learn_by(FunctionRef<void()> sweep);

  Word place_of(Word rank) const { return is_plain_ ? rank : to_place_(rank); }
  Word rank_at(Word place) const { return is_plain_ ? place : to_rank_(place); }

  /// How many values each field has, the most significant first. The sweep fills it in.
  Buffer<std::uint64_t> field_sizes;

 private:
  /// Takes a number's digits off, the lowest first, and gives each a new weight, which wraps round if it falls.
  struct DigitMap {
    struct Digit {
      Radix radix;
      Word weight;
    };
    LeanVector<Digit> digits;
    Word offset = 0;

    Word operator()(Word number) const {
      Word mapped = offset;
      for (const Digit& digit : digits) mapped += digit.radix.pop(number) * digit.weight;
      return mapped;
    }
  };
  /// One field of a lexicographic order.
  struct SortKey {
    std::size_t field;
    bool falls;
  };
  /// For each field, the sign of its change.
  using Change = std::vector<int>;

  /// Changes the order so that this move goes forward, as well as those learned before. False if no order does that.
  bool learn(Word from_rank, Word to_rank);
  void adopt(const std::vector<SortKey>& keys);

  std::vector<Change> changes_;
  DigitMap to_place_, to_rank_;
  bool is_plain_ = true;
};

}  // namespace wend::detail
