#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "wend/encoding/facts.hpp"
#include "wend/rules/hook_types.hpp"
#include "wend/rules/sums.hpp"
#include "wend/runtime/error.hpp"
#include "wend/store/layer_store.hpp"

namespace wend::detail {

class LineMemo;
class Position;

/// A sequence of moves in a form that knows no puzzle: at each state, which of its moves in the order emitted.
/// Where moves split it is a tree: a move comes before its parts, and those in order, with `next_part` between them.
struct Line {
  static constexpr std::uint32_t next_part = ~std::uint32_t{0};

  std::size_t start = 0;
  std::vector<std::uint32_t> choices{};
  View view = View::searched;
  /// Shared by the lines of one listing: where replaying one leaves what saves work on the next. See `WideSteps`.
  std::shared_ptr<LineMemo> memo{};
  bool is_policy = false;  ///< It is the first move of a policy, and stands for all that move's outcomes.

  // These are compiled once, where the vector's own would be with every puzzle.
  void add(std::uint32_t choice);
  void assign(const std::uint32_t* first, std::size_t count);
};

/// States that should be a path are none.
class LostPath : public Error {
 public:
  using Error::Error;
};
[[noreturn]] void throw_lost_path();

/// A sequence of stored states.
struct KeyPath {
  Keys keys;
};

struct Features;
struct HeuristicTables;

class FieldWalk;

/// One of an instance's heuristics.
struct HeuristicChoice {
  enum Kind : std::uint8_t { none, own, listed, pdb } kind = none;
  std::size_t index = 0;                    ///< Which of the listed ones.
  const HeuristicTables* tables = nullptr;  ///< Set once they are built.
  bool with_own = false;                    ///< The greater of the tables and the puzzle's first heuristic.
  bool is_guess = false;                    ///< It may overestimate.
  bool keeps_sign = false;                  ///< A strategy is shown a negative estimate as it is, and not as 0.
  std::uint64_t room = 0;                   ///< The bytes for its tables, if its name says.
};

struct SpaceSpec {
  Encoding encoding = Encoding::bytes;
  View view = View::searched;
  bool symmetric = true;  ///< Keys are of canonical forms.
  bool backward = false;  ///< From the goals, against the moves.
  bool goals = true;      ///< Fill `Children::goals`.
  bool observed = true;
  HeuristicChoice heuristic{};
  bool any_sign = false;                  ///< A negative cost is no error.
  bool dominance = false;                 ///< Keys end with the levels of the resources, if the puzzle has any.
  Budget* budget = nullptr;               ///< Charged for large batches, and heeded between calls of hooks.
  std::size_t most_parents = batch_size;  ///< That `expand_some` takes.
};

/// A puzzle as the storing strategies see it: keys in, their children's keys out. The puzzle's type is erased once
/// a batch, so those strategies are compiled once, and a loaded plugin runs the same code as a library call.
/// Each thread makes its own.
class Space {
 public:
  KeyFormat format;
  std::size_t key_bits = 0;  ///< 0 when keys vary in size.

  Space();
  Space(const Space&) = delete;
  Space& operator=(const Space&) = delete;
  virtual ~Space();

  /// The starts, or going backward the goals, as the children of nothing.
  virtual void roots(Children& children) = 0;
  /// For a few parents. Many go through `expand_some`.
  virtual void expand(KeyRun parents, Children& children) = 0;
  /// Expands as many of the first parents as make a batch of modest size, at least one. Returns those, and takes them
  /// off `rest`.
  virtual KeyRun expand_some(KeyRun& rest, Children& children);

  /// The `priority` of each move, with no child made.
  void list_moves(KeyView parent, Buffer<int>& priorities);
  /// The child of one move, by its number in a `Line`; none at a dead end.
  void make_move(KeyView parent, std::uint32_t choice, Children& child);

  /// The bits of the estimate of one child of the last call. Going backward, it is of the cost from a start.
  virtual Word estimate(std::size_t /*child*/) { return 0; }

  /// For one child of the last call: the bits of what stopping at this goal adds, and of its `least_loss`.
  virtual Word goal_worth(std::size_t /*child*/) { return 0; }
  virtual Word least_loss(std::size_t /*child*/) { return 0; }

  /// In a game, who moves at one parent of the last call, and what it is worth if nobody can.
  virtual bool maximizing(std::size_t /*parent*/) { return true; }
  virtual std::int64_t outcome(std::size_t /*parent*/) { return 0; }

  /// The real moves, from a real start, that pass through these stored states.
  virtual Line realize(const KeyPath& path);
  /// The key under which a real state is stored. It is valid until the next call.
  KeyView key_of(const Position& position);
  /// The state as it is stored. It becomes the parent of the last call.
  std::shared_ptr<const Position> position_of(KeyView key);

  // These take a state in the puzzle's own type, by its address.
  virtual KeyView key_at(const void* /*state*/) { return {}; }
  virtual bool is_goal_at(const void* /*state*/) { return false; }
  virtual Word estimate_at(const void* /*state*/, const HeuristicChoice& /*heuristic*/) { return 0; }
  /// The bits of `heuristic_between`, or of 0.
  virtual Word estimate_between(const void* /*from*/, const void* /*to*/) { return 0; }
  virtual void list_features(const void* /*state*/, Features& /*features*/) {}

  /// From the roots. Null unless the puzzle is `fieldwise`, and this space could be replaced by tables of its moves.
  virtual std::shared_ptr<FieldWalk> field_walk() const;

  /// Makes these the parents of the last call.
  virtual void decode(KeyRun /*keys*/) {}
  /// The address of one of those.
  virtual const void* decoded(std::size_t /*parent*/) const { return nullptr; }
  /// For timing an encoding.
  virtual void encode_decoded(Keys& /*keys*/) {}

 private:
  /// Does one of `list_moves` and `make_move` for the first parent of the last call; the other's result is null.
  virtual void visit_moves(Buffer<int>* /*priorities*/, std::uint32_t /*choice*/, Children* /*child*/) {}
  /// Of the first parent of the last call. The caller owns it.
  virtual const Position* make_position() const { return nullptr; }
};

}  // namespace wend::detail
