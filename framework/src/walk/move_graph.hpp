#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "search/trace/graph_trace.hpp"
#include "store/packed_array.hpp"
#include "wend/search/request.hpp"
#include "wend/search/search.hpp"
#include "wend/store/key_table.hpp"

namespace wend::detail {

/// Every state that can be reached from the roots of a space, numbered from the roots, and the moves into each.
/// In a space that goes backward from the goals, the moves are still the puzzle's own.
class MoveGraph {
 public:
  using Id = KeyTable::Id;
  /// A large game whose ranks are dense may be numbered by those, in a third of the memory. Its moves are then listed
  /// twice, to count those into each state and to put them there, and there are no `keys`.
  enum class Numbering : std::uint8_t { from_roots, by_rank_if_large };

  /// Expands on all the search's threads. The numbers do not depend on how many those are.
  MoveGraph(Search& search, const SpaceSpec& spec, Numbering numbering = Numbering::from_roots);
  ~MoveGraph();
  MoveGraph(const MoveGraph&) = delete;
  MoveGraph& operator=(const MoveGraph&) = delete;

  Id size() const { return keys ? keys->size() : static_cast<Id>(format.ranks); }
  /// Of a state that was reached.
  Id id_of(KeyView key) const { return keys ? keys->find(key) : static_cast<Id>(key[0]); }
  /// The moves into a state are numbered from `first_into(id)` up to `first_into(id + 1)`.
  std::uint32_t first_into(Id id) const { return firsts_into_[id]; }
  Id source(std::uint32_t move) const { return sources_[move]; }
  /// The bits of a move's cost or reward.
  Word weight(std::uint32_t move) const { return weights_.empty() ? usual_weight_ : weights_[move]; }
  bool has_weights() const { return !weights_.empty(); }
  [[gnu::always_inline]] void prefetch_first_into(Id id) const { firsts_into_.prefetch(id); }
  [[gnu::always_inline]] void prefetch_moves_into(Id id) const { sources_.prefetch(first_into(id)); }
  /// Frees the moves.
  void keep_only_states();

  KeyFormat format;
  std::optional<KeyTable> keys;
  Buffer<Id> goals;  ///< Of a path puzzle.
  /// Of a game, for each state: twice its number of moves, and one more if the maximiser makes them.
  Buffer<std::uint32_t> turns;
  struct End {
    std::int64_t outcome;
    Id id;
  };
  Buffer<End> game_ends;
  GraphTrace trace;  ///< It needs the numbering from the roots.

 private:
  struct Batch;

  /// The states that have been listed for expanding.
  Id listed() const { return keys ? keys->size() : static_cast<Id>(listed_ranks_.size()); }
  void add_roots(Batch& batch, bool are_goals);
  /// Expands the listed states from `done` on, and returns where it stopped, which is early if `absorb` is false.
  Id expand_listed(Id done, const SpaceSpec& spec, FunctionRef<bool(const Batch&)> absorb);
  void expand(Batch& batch, Id first, Id last, bool is_counted);
  void add_moves(const Batch& batch);
  void mark_goal(Id id);
  void reverse();

  void number_by_rank(Id done, const SpaceSpec& spec);
  void count_moves_into(const Batch& batch);
  void place_moves(const Batch& batch);

  Search& search_;
  Budget& budget_;
  Kind kind_;
  Word usual_weight_;
  std::vector<Batch> batches_;  // One for each worker.
  Buffer<bool> is_goal_;
  // The moves from each state, as they are found.
  Buffer<std::uint32_t> firsts_;
  Buffer<Id> ends_;
  PackedArray firsts_into_, sources_;
  Buffer<Word> weights_;  // Empty while all are the usual.
  Buffer<Word> listed_ranks_;
  std::uint64_t move_count_ = 0;
  bool has_unusual_weight_ = false;
};

struct GameValue {
  static constexpr std::uint32_t endless = ~std::uint32_t{0};

  std::int64_t value;
  std::uint32_t distance;

  bool operator==(const GameValue&) const = default;
  TableEntry entry() const { return distance == endless ? TableEntry{std::int64_t{0}} : TableEntry{value, distance}; }
};

/// A value for each position. Many share one, so a position holds only its number.
struct GameValues {
  static constexpr std::uint32_t is_settled = 1U << 31;

  GameValue operator[](MoveGraph::Id id) const {
    return codes[id] >= is_settled ? rows[codes[id] - is_settled] : GameValue{0, GameValue::endless};
  }

  Buffer<std::uint32_t> codes;
  Buffer<GameValue> rows;
};

/// Retrograde analysis: the value of each position of a game, and its distance to the end. Endless play is worth 0.
/// Among equal moves a winner takes the soonest end and a loser the latest, so best play makes progress. Rewards are
/// allowed only where play can no longer circle. It uses up the graph's `turns`.
///
/// If one position is `wanted`, it may stop once that and its best play are known. The rest then seem drawn.
GameValues value_game(MoveGraph& graph, Budget& budget, MoveGraph::Id wanted = KeyTable::none);

}  // namespace wend::detail
