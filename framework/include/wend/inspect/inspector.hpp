#pragma once

// What `check` asks of a puzzle and no search does: each hook's answer, apart from the others.

#include <memory>
#include <optional>
#include <span>

#include "wend/space/instance.hpp"

namespace wend::detail {

struct InspectorPart;

/// What a puzzle says of one state. A member keeps its default where there is no such hook.
struct StateClaims {
  int stage = 0;
  Bounds bounds{};
  Amount bound{};
};

/// What a puzzle says of one move, likewise.
struct MoveClaims {
  std::uint32_t choice = 0;
  /// The heuristic before and after this move alone, as it is given, and the change that is claimed.
  long double estimate_before = 0, estimate_after = 0, heuristic_change = 0;
  Shift shift{};
  bool undo_restores = true;
  std::span<const std::uint32_t> undone_by{};  ///< The choices at the child for which `undoes` holds.
};

/// It borrows its instance, and takes only that instance's positions. A function does nothing where there is no such
/// hook. What a visitor is shown lasts only for that call.
class Inspector {
 public:
  using Visitor = FunctionRef<void(const Position&)>;
  /// The part that makes one, and its name.
  using Maker = Owned<const Inspector>(const Instance&);

  Inspector() = default;
  Inspector(const Inspector&) = delete;
  Inspector& operator=(const Inspector&) = delete;
  virtual ~Inspector() = default;

  /// Whether the state, or a part of it, has an `encode` of its own, on which its identity then rests.
  virtual bool state_encodes_itself() const = 0;

  /// The form that is stored.
  virtual std::shared_ptr<const Position> reduced(const Position& at, bool symmetric) const = 0;
  /// None at a dead end.
  virtual std::optional<Amount> estimate(const Position& at, const HeuristicChoice& heuristic) const = 0;
  virtual int place(const Position& at, int piece) const = 0;
  virtual StateClaims claims(const Position& at) const = 0;
  virtual void for_each_move_claim(const Position& at, View view, FunctionRef<void(const MoveClaims&)> visit) const = 0;
  /// Of this move from here, as if it were the first.
  virtual int first_move_weight(const Position& at, std::uint32_t choice) const = 0;
  virtual void for_each_predecessor(const Position& at,
                                    FunctionRef<void(const Position&, const Amount& cost)> visit) const = 0;
  virtual void for_each_variant(const Position& at, Visitor visit) const = 0;

  virtual void for_each_goal(Visitor visit) const = 0;
  virtual int stages() const = 0;
  virtual void for_each_stage_state(int stage, Visitor visit) const = 0;
  /// Encodes the states as they stand into `keys`, and shows `decoded` what each key then decodes to.
  virtual void recode(Encoding encoding, std::span<const Position* const> positions, Keys& keys,
                      Visitor decoded) const = 0;
};

}  // namespace wend::detail
