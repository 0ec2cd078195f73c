#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "wend/search/request.hpp"
#include "wend/search/search.hpp"
#include "wend/store/key_table.hpp"

namespace wend::detail {

/// Every state that can be reached from the roots of a space, numbered from the roots, and the moves into each.
/// In a space that goes backward from the goals, the moves are still the puzzle's own.
class MoveGraph {
 public:
  using Id = KeyTable::Id;

  /// Expands on all the search's threads. The numbers do not depend on how many those are.
  MoveGraph(Search& search, const SpaceSpec& spec);

  Id size() const { return keys.size(); }
  /// The moves into a state are numbered from `first_into(id)` up to `first_into(id + 1)`.
  std::uint32_t first_into(Id id) const { return firsts_[id]; }
  Id source(std::uint32_t move) const { return ends_[move]; }
  /// The bits of a move's cost or reward.
  Word weight(std::uint32_t move) const { return weights_.empty() ? usual_weight_ : weights_[move]; }
  bool has_weights() const { return !weights_.empty(); }
  [[gnu::always_inline]] void prefetch_moves_into(Id id) const { __builtin_prefetch(ends_.data() + firsts_[id]); }
  /// Frees the moves.
  void keep_only_states();

  KeyFormat format;
  KeyTable keys;
  Buffer<Id> goals;  ///< Of a path puzzle.
  struct Turn {
    std::uint32_t moves;
    bool maximizing;
  };
  Buffer<Turn> turns;  ///< Of a game, for each state.
  struct End {
    std::int64_t outcome;
    Id id;
  };
  Buffer<End> game_ends;

 private:
  struct Batch;

  void add_roots(Batch& batch, bool are_goals);
  void expand(Batch& batch, Id first, Id last) const;
  void absorb(const Batch& batch);
  void mark_goal(Id id);
  void reverse();

  Budget& budget_;
  Kind kind_;
  Word usual_weight_;
  Buffer<bool> is_goal_;
  Buffer<std::uint32_t> firsts_;
  Buffer<Id> ends_;
  Buffer<Word> weights_;  // Empty while all are the usual.
};

struct GameValue {
  static constexpr std::uint32_t endless = ~std::uint32_t{0};

  std::int64_t value;
  std::uint32_t distance;

  TableEntry entry() const { return distance == endless ? TableEntry{std::int64_t{0}} : TableEntry{value, distance}; }
};

/// Retrograde analysis: the value of each position of a game, and its distance to the end. Endless play is worth 0.
/// Among equal moves a winner takes the soonest end and a loser the latest, so best play makes progress. Rewards are
/// allowed only where play can no longer circle.
Buffer<GameValue> value_game(const MoveGraph& graph, Budget& budget);

}  // namespace wend::detail
