#pragma once

#include <algorithm>
#include <memory>
#include <optional>

#include "wend/search/run_trace.hpp"
#include "wend/store/key_table.hpp"
#include "wend/walk/depth_first/stepper.hpp"

namespace wend {

/// One of the moves that a walk has listed.
struct Move {
  const char* step = nullptr;  ///< Wend's own.

  bool operator==(const Move&) const = default;
};

/// The moves from one state of a walk. They can be made until the walk takes back the move to that state.
struct Moves {
  struct Iterator {
    const char* step;
    std::size_t stride;

    Move operator*() const { return {step}; }
    void operator++() { step += stride; }
    bool operator==(const Iterator& other) const { return step == other.step; }
  };

  Iterator begin() const { return {first, stride}; }
  Iterator end() const { return {last, stride}; }
  std::size_t size() const { return static_cast<std::size_t>(last - first) / stride; }
  bool empty() const { return first == last; }
  Move operator[](std::size_t i) const { return {first + i * stride}; }

  // The members are wend's own.
  const char *first = nullptr, *last = nullptr;
  std::size_t stride = 1;
};

/// Whether a walk leaves out the moves that `undoes` and `moves_commute` show to be needless.
enum class Pruning : std::uint8_t { needless_moves, none };

namespace detail {

/// A path that grows and shrinks at its end, with real states and no keys. It begins before the starts, with a move of
/// cost 0 to each.
template <class Sum, class Rules>
class Walk {
  using Usual = typename Rules::template UsualStepper<Sum>;

 public:
  Walk(Recorder& recorder, typename Rules::SpaceType& space, Pruning pruning)
      : recorder_(recorder),
        space_(space),
        stepper_(Rules::template make_stepper<Sum>(recorder)),
        usual_(recorder.search().tracer == nullptr ? dynamic_cast<Usual*>(stepper_.get()) : nullptr),
        origin_(&stepper_->origin),
        at_(origin_),
        highest_at_goal_(stepper_->highest_at_goal),
        stride_(stepper_->stride),
        entered_(&recorder.budget()),
        trace_(recorder.search().tracer) {
    stepper_->prunes = pruning == Pruning::needless_moves;
  }

  /// In the order of the rules, and none to a dead end.
  [[gnu::always_inline]] Moves moves() {
    const Step<Sum>* const at = at_;
    const StepLevel<Sum>& level = *at->level->below;
    recorder_.guarded([&]() __attribute__((always_inline)) {
      if (at != origin_ && usual_ != nullptr) [[likely]]
        usual_->list_children(at);
      else
        list_moves(at);
    });
    return {level.first, level.end, stride_};
  }

  void make(Move move) {
    const StepLevel<Sum>& level = *at_->level->below;
    if (level.owner != at_ || move.step < level.first || move.step >= level.end) [[unlikely]]
      recorder_.misused("makes a move that is not among the moves() of the state where its walk is");
    at_ = step_of(move);
  }
  void undo() {
    const Step<Sum>* const before = at_->level->owner;
    if (before == nullptr) [[unlikely]]
      recorder_.misused("takes back a move before it has made one");
    at_ = before;
  }

  /// Of the path, and from its end; now, or once a move is made. Their sum does not overflow.
  Sum cost() const { return at_->cost; }
  Sum estimate() const { return at_->estimate; }
  Sum cost(Move move) const { return step_of(move)->cost; }
  Sum estimate(Move move) const { return step_of(move)->estimate; }

  bool is_goal() {
    if (estimate() > highest_at_goal_ || at_ == origin_) return false;
    return recorder_.guarded([&] { return space_.is_goal_at(stepper_->state_at(at_)); });
  }

  /// Whether the path has been at its last state before.
  bool repeats() {
    return at_ != origin_ && recorder_.guarded([&] { return !enter_path(); });
  }

  HeldState<Sum> state() {
    const bool goal = is_goal();
    const KeyView key = recorder_.guarded([&] { return space_.key_at(address()); });
    return {key, goal, goal ? 0 : estimate(), recorder_.budget()};
  }

  /// In a library call, the state in the puzzle's own type. It is valid until the next call.
  const auto& own_state()
    requires Rules::knows_puzzle
  {
    return *static_cast<const typename Rules::OwnState*>(recorder_.guarded([&] { return address(); }));
  }

  Path path() {
    Path path{{Keys(&recorder_.budget())}};
    recorder_.guarded([&] {
      for (const Step<Sum>* const step : steps_after(origin_)) path.states.keys.add(key_at(step));
    });
    return path;
  }

 private:
  static const Step<Sum>* step_of(Move move) { return reinterpret_cast<const Step<Sum>*>(move.step); }

  [[gnu::noinline]] void list_moves(const Step<Sum>* at) {
    at == origin_ ? stepper_->list_starts() : stepper_->list_children(at);
    if (trace_) [[unlikely]]
      trace_moves(at);
  }

  [[gnu::noinline, gnu::cold]] void trace_moves(const Step<Sum>* at) {
    trace_.expand(at == origin_ ? nullptr : at);
    for (const Move move : Moves{at->level->below->first, at->level->below->end, stride_})
      trace_.add(move.step, key_at(step_of(move)), cost(move), estimate(move));
    trace_.finish();
  }

  const void* address() {
    if (at_ == origin_) recorder_.misused("asks for the state of a walk that has not yet moved to a start");
    return stepper_->state_at(at_);
  }

  KeyView key_at(const Step<Sum>* step) { return space_.key_at(stepper_->state_at(step)); }

  /// Those of the path, in order.
  ChargedVector<const Step<Sum>*> steps_after(const Step<Sum>* earlier) const {
    ChargedVector<const Step<Sum>*> later(&recorder_.budget());
    for (const Step<Sum>* step = at_; step != earlier; step = step->level->owner) later.push_back(step);
    std::reverse(later.begin(), later.end());
    return later;
  }

  /// Brings the table of the path's states up to date, which a walk that never asks is spared. False if the last state
  /// was there already.
  bool enter_path() {
    if (!on_path_) on_path_.emplace(KeyFormat{space_.format.words}, recorder_.budget());
    const Step<Sum>* known = at_;
    while (known != origin_ && known->level->entered != known) known = known->level->owner;
    for (; !entered_.empty() && entered_.back() != known->level; entered_.pop_back()) {
      entered_.back()->entered = nullptr;
      on_path_->pop_back();
    }
    if (known == at_->level->owner) return enter(at_);
    bool is_new = true;
    for (const Step<Sum>* const step : steps_after(known)) is_new = enter(step);
    return is_new;
  }

  bool enter(const Step<Sum>* step) {
    if (!on_path_->insert(key_at(step)).is_new) return false;
    step->level->entered = step;
    entered_.push_back(step->level);
    return true;
  }

  Recorder& recorder_;
  typename Rules::SpaceType& space_;
  std::unique_ptr<Stepper<Sum>> stepper_;
  Usual* usual_;  // The same, if it is of the type whose calls inline and the walk is not traced.
  const Step<Sum>*origin_, *at_;
  Sum highest_at_goal_;
  std::size_t stride_;
  std::optional<KeyTable> on_path_;
  Buffer<StepLevel<Sum>*> entered_;  // The level of each state in that table.
  WalkTrace trace_;
};

}  // namespace detail
}  // namespace wend
