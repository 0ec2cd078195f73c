#pragma once

// The steppers that are compiled with a puzzle's rules.

#include <algorithm>
#include <type_traits>
#include <utility>

#include "wend/space/needless_moves.hpp"
#include "wend/space/rules_instance.hpp"
#include "wend/walk/depth_first/guides.hpp"
#include "wend/walk/depth_first/stack_memory.hpp"
#include "wend/walk/depth_first/stepper.hpp"

namespace wend::detail {

/// A stepper whose steps are `Entry`s, and whose levels each have a `Held` too.
template <class Sum, class Entry, class Held>
class LevelStepper : public Stepper<Sum> {
 protected:
  struct Node : StepLevel<Sum> {
    explicit Node(Budget& budget) : entries(budget) {}

    ChargedSlots<Entry, 4> entries;
    Held held{};
  };

  explicit LevelStepper(Recorder& recorder)
      : Stepper<Sum>(recorder, sizeof(Entry)), heap_(recorder.budget()), charge_(recorder.budget()) {
    add_level(this->top);
  }
  ~LevelStepper() override {
    for (StepLevel<Sum>* level = this->top.below; level != nullptr;)
      delete static_cast<Node*>(std::exchange(level, level->below));
  }

  static Node& node_below(const Step<Sum>* step) { return *static_cast<Node*>(step->level->below); }

  /// Makes the first `count` entries the moves from the end of `owner`.
  void finish(Node& node, const Step<Sum>* owner, std::size_t count) {
    if (node.below == nullptr) [[unlikely]]
      add_level(node);
    node.below->owner = nullptr;
    node.owner = owner;
    node.entered = nullptr;
    node.first = reinterpret_cast<const char*>(static_cast<const Step<Sum>*>(node.entries.data()));
    node.end = node.first + count * sizeof(Entry);
  }

  HeapCharge heap_;

 private:
  [[gnu::noinline]] void add_level(StepLevel<Sum>& last) {
    charge_.add(sizeof(Node));
    last.below = new Node(this->recorder_.budget());
    // A start has no move before it.
    last.below->prunes = &last != &this->top && this->prunes;
  }

  Charge charge_;
};

template <class P>
struct FreshStep : Step<SumOf<P>> {
  StateOf<P> state;
  [[no_unique_address]] std::conditional_t<SkipsMoves<P>, MoveOf<P>, NoMoves> move;
};

/// Makes each child, and asks any heuristic about it.
template <class P, class O>
class FreshStepper final : public LevelStepper<SumOf<P>, FreshStep<P>, NoMoves> {
  using Sum = SumOf<P>;
  using Node = typename FreshStepper::Node;

 public:
  explicit FreshStepper(Recorder& recorder)
      : LevelStepper<Sum, FreshStep<P>, NoMoves>(recorder),
        instance_(RulesInstance<P, O>::of(recorder.search().instance)) {}

  void list_starts() override {
    Node& node = this->node_below(&this->origin);
    node.entries.reserve(instance_.start_states().size());
    std::size_t count = 0;
    for (const StateOf<P>& start : instance_.start_states()) {
      FreshStep<P>& made = node.entries[count];
      this->heap_.overwrite(made.state, [&] { made.state = start; });
      if (settle<View::searched>(instance_.problem(), made.state) && weigh(made, node, 0)) ++count;
    }
    this->finish(node, &this->origin, count);
  }

  void list_children(const Step<Sum>* step) override {
    const P& problem = instance_.problem();
    const auto& parent = *static_cast<const FreshStep<P>*>(step);
    Node& node = this->node_below(step);
    observe(instance_.observer(), parent.state);
    this->recorder_.count(1, 0);
    std::size_t count = 0;
    const auto list = [&]([[maybe_unused]] const auto& label, Sum weight, const auto& build) {
      if constexpr (SkipsMoves<P>) {
        if (step->level->prunes && is_needless(problem, label, parent.move)) return;
      }
      this->recorder_.count(0, 1);
      node.entries.reserve(count + 1);
      FreshStep<P>& made = node.entries[count];
      if constexpr (SkipsMoves<P>) made.move = label;
      bool is_alive = true;
      this->heap_.overwrite(made.state, [&] { is_alive = build(made.state); });
      if (is_alive && weigh(made, node, add_capped(step->cost, weight))) ++count;
    };
    for_each_child<View::searched>(problem, parent.state, list);
    this->finish(node, step, count);
  }

  const void* state_at(const Step<Sum>* step) override { return &static_cast<const FreshStep<P>*>(step)->state; }

 private:
  /// False at a dead end, or if the cost has overflowed.
  bool weigh(FreshStep<P>& made, Node& node, Sum cost) {
    const Search& search = this->recorder_.search();
    if (cost == dead_end<Sum>) [[unlikely]] {
      search.note_overflow();
      return false;
    }
    made.cost = cost;
    made.estimate = this->recorder_.usable(estimate(instance_.problem(), made.state, search.spec.heuristic), cost);
    made.level = &node;
    return made.estimate != dead_end<Sum>;
  }

  const RulesInstance<P, O>& instance_;
};

template <class P, class Guide>
struct GuidedStep : Step<std::int64_t> {
  MoveOf<P> move;
  typename Guide::Step change;
};
template <class P, class Guide>
struct GuidedState {
  StateOf<P> state;
  typename Guide::Memo memo;
};

/// Follows the estimate move by move, and makes a move only once its state is needed. Every move costs 1.
template <class P, class O, class Guide>
class GuidedStepper final : public LevelStepper<std::int64_t, GuidedStep<P, Guide>, GuidedState<P, Guide>> {
  using Sum = std::int64_t;
  using Entry = GuidedStep<P, Guide>;
  using Node = typename GuidedStepper::Node;

 public:
  GuidedStepper(Recorder& recorder, const Guide& guide)
      : LevelStepper<Sum, Entry, GuidedState<P, Guide>>(recorder),
        instance_(RulesInstance<P, O>::of(recorder.search().instance)),
        problem_(instance_.problem()),
        guide_(guide),
        with_own_(recorder.search().spec.heuristic.with_own) {
    if (!with_own_) this->highest_at_goal = guide.highest_at_goal();
  }

  void list_starts() override {
    Node& node = this->node_below(&this->origin);
    node.entries.reserve(instance_.start_states().size());
    starts_.clear();
    for (const StateOf<P>& start : instance_.start_states()) {
      const Sum estimated = usable(estimate(problem_, start, this->recorder_.search().spec.heuristic), 0);
      if (estimated == dead_end<Sum>) continue;
      node.entries[starts_.size()] = {{0, estimated, &node}, {}, {}};
      starts_.push_back(&start);
    }
    this->finish(node, &this->origin, starts_.size());
  }

  /// It branches on each move, where a batch would not. With no other states to work on meanwhile, a branch that is
  /// mostly guessed right is quicker than waiting for the number of moves.
  [[gnu::flatten]] void list_children(const Step<Sum>* step) override {
    const Entry& parent = *static_cast<const Entry*>(step);
    Node& node = made(parent);
    const StateOf<P>& state = node.held.state;
    observe(instance_.observer(), state);
    std::size_t count = 0;
    for_each_move<View::searched>(problem_, state, [&](const MoveOf<P>& move) {
      if constexpr (SkipsMoves<P>) {
        if (is_needless(problem_, move, parent.move) && parent.level->prunes) return;
      }
      node.entries.reserve(count + 1);
      Entry& entry = node.entries[count];
      entry.move = move;
      entry.change = guide_.begin(node.held.memo, state, move);
      Sum estimated = Guide::reads_tables ? own_estimate(state, move) : guide_.finish(entry.change);
      // One that is negative or a dead end has one of these bits.
      if (estimated >> 30 != 0) [[unlikely]] {
        estimated = usable(Guide::widen(estimated), parent.cost + 1);
        if (estimated == dead_end<Sum>) return;
      }
      entry.estimate = estimated;
      entry.level = &node;
      entry.cost = parent.cost + 1;
      ++count;
    });
    // The tables are read last, so that the waits for memory overlap.
    for (std::size_t i = 0; Guide::reads_tables && i < count; ++i)
      node.entries[i].estimate = std::max(node.entries[i].estimate, guide_.finish(node.entries[i].change));
    this->finish(node, step, count);
    this->recorder_.count(1, count);
  }

  const void* state_at(const Step<Sum>* step) override {
    Node& node = this->node_below(step);
    if (node.owner != step) made(*static_cast<const Entry*>(step)).owner = nullptr;
    return &node.held.state;
  }

 private:
  /// The level below the step, with the state that it leads to.
  Node& made(const Entry& step) {
    const Node& above = *static_cast<const Node*>(step.level);
    Node& node = this->node_below(&step);
    if (step.cost == 0) [[unlikely]]
      return plant(node, *starts_[static_cast<std::size_t>(&step - above.entries.data())]);
    this->heap_.overwrite(node.held.state,
                          [&] { apply_into(problem_, above.held.state, MoveOf<P>(step.move), node.held.state); });
    guide_.commit(above.held.memo, step.change, node.held.memo);
    return node;
  }

  [[gnu::noinline]] Node& plant(Node& node, const StateOf<P>& start) {
    this->heap_.overwrite(node.held.state, [&] { node.held.state = start; });
    node.held.memo = guide_.root(start);
    return node;
  }

  [[gnu::noinline]] Sum usable(Sum estimated, Sum cost) const {
    return this->recorder_.usable(std::max<Sum>(estimated, 0), cost);
  }

  /// Of the puzzle's own heuristic after the move, if that counts beside the tables.
  Sum own_estimate(const StateOf<P>& state, const MoveOf<P>& move) {
    if (!with_own_) return 0;
    apply_into(problem_, state, move, child_);
    return estimate(problem_, child_, {.with_own = true});
  }

  const RulesInstance<P, O>& instance_;
  const P& problem_;
  const Guide guide_;
  bool with_own_;
  LeanVector<const StateOf<P>*> starts_;  // Those that are listed.
  StateOf<P> child_{};
};

struct StepperKernel {
  template <class P>
  static constexpr bool suits = PathProblem<P> && !PassesGoals<P>;

  /// The one that serves the puzzle's own heuristic.
  template <class P, class O>
  static auto usual() {
    if constexpr (FollowsChanges<P>)
      return std::type_identity<GuidedStepper<P, O, ChangeGuide<P>>>();
    else
      return std::type_identity<FreshStepper<P, O>>();
  }

  /// The caller owns it.
  template <class P, class O>
  static Stepper<SumOf<P>>* run(Recorder& recorder) {
    [[maybe_unused]] const P& problem = RulesInstance<P, O>::of(recorder.search().instance).problem();
    [[maybe_unused]] const HeuristicChoice& heuristic = recorder.search().spec.heuristic;
    if constexpr (FollowsChanges<P>) {
      if (heuristic.kind == HeuristicChoice::own)
        return new GuidedStepper<P, O, ChangeGuide<P>>(recorder, ChangeGuide<P>(problem));
    }
    if constexpr (FollowsShifts<P>) {
      if (heuristic.kind == HeuristicChoice::pdb && PatternGuide<P>::fits(*heuristic.tables))
        return new GuidedStepper<P, O, PatternGuide<P>>(recorder, PatternGuide<P>(problem, *heuristic.tables));
    }
    return new FreshStepper<P, O>(recorder);
  }
};

}  // namespace wend::detail
