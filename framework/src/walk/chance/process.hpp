#pragma once

// A Markov decision process, or a stochastic game, as an explicit graph; and what its shape alone can tell.

#include <cmath>
#include <cstdint>
#include <ranges>
#include <span>

#include "wend/runtime/buffer.hpp"
#include "wend/runtime/function_ref.hpp"

namespace wend::detail {

/// What a move is expected to cost.
class MeanCost {
 public:
  void add(double probability, long double cost) {
    weight_ += probability;
    sum_ += probability * cost;
    size_ += probability * std::fabs(cost);
  }

  /// A fair bet costs exactly nothing, though its probabilities have been rounded.
  double mean() const { return std::fabs(sum_) <= 1e-14L * size_ ? 0 : static_cast<double>(sum_ / weight_); }

 private:
  long double weight_ = 0, sum_ = 0, size_ = 0;
};

/// Each state has moves, and each move a cost and outcomes. One player's costs are losses, so that player minimises.
///
/// A target from `size()` on is an exit, whose value is given. The first exit is the end of all play, and is worth 0:
/// stopping at a goal is a move to there. A move's probabilities count in proportion, whatever their sum.
class Process {
 public:
  using Id = std::uint32_t;
  static constexpr Id none = ~Id{0};

  explicit Process(Budget& given);

  Id size() const { return static_cast<Id>(maximizing.size()); }
  Id move_count() const { return static_cast<Id>(costs.size()); }
  /// Of states and exits.
  std::size_t value_count() const { return size() + exits.size(); }
  auto moves(Id state) const { return std::views::iota(first_moves[state], first_moves[state + 1]); }
  std::span<const Id> targets_of(Id move) const {
    return {targets.data() + first_outcomes[move], targets.data() + first_outcomes[move + 1]};
  }
  /// The first outcome of any of this state's moves.
  std::size_t first_outcome_of(Id state) const { return first_outcomes[first_moves[state]]; }

  // A move is added after its outcomes, and a state after its moves.

  void add_outcome(Id target, double probability) {
    targets.push_back(target);
    probabilities.push_back(probability);
  }
  void add_move(double cost);
  void add_state(bool is_maximizing);

  /// How to make a process from some of this one.
  struct Part {
    std::span<const Id> members;       ///< In the order of their numbers.
    std::span<const Id> numbers;       ///< For each state here, `none` or its state there. Members may share one.
    std::span<const bool> kept{};      ///< For each move here, unless all are.
    std::span<const bool> may_stay{};  ///< For each state here, if any: it gains a move to the end, at no cost.
    double discount = 0;               ///< The chance that a move leads to the end instead.
  };
  /// A state that is no member becomes an exit.
  Process part(const Part& wanted) const;

  Budget* budget;
  Buffer<bool> maximizing;
  Buffer<Id> first_moves, first_outcomes, targets;
  Buffer<double> costs, probabilities;
  Buffer<Id> exits;  ///< What each was in the process that this is a part of.
};

/// Goes against the moves of a process.
class Backward {
 public:
  using Id = Process::Id;

  explicit Backward(const Process& process);

  /// Settles a state once `awaited[state]` of its `usable` moves have an outcome that is settled, the nearest first.
  /// The exits are settled from the start, and so are the `given` states. Calls `settle(state, move, outcome)` with the
  /// last of those moves.
  void attract(std::span<const bool> usable, std::span<Id> awaited, std::span<const Id> given,
               FunctionRef<void(Id, Id, Id)> settle) const;

  /// Takes out of `kept` every move that may lead to a state with no move kept, and so on.
  void prune(std::span<bool> kept) const;

 private:
  std::span<const Id> moves_into(Id target) const {
    return {moves_.data() + firsts_[target], moves_.data() + firsts_[target + 1]};
  }

  const Process& process_;
  Buffer<Id> firsts_, moves_, owners_;
};

/// A flag for each of so many things.
Buffer<bool> flags(Budget& budget, std::size_t count, bool value);

/// For one player, the moves of the policies that are sure to reach an exit.
Buffer<bool> sure_moves(const Process& process);

/// Narrows `kept` to the moves of maximal end components: the sets of states in which those moves can keep play for
/// ever. Gives for each state one of its component, the same for all, or itself if it is in none.
Buffer<Process::Id> end_components(const Process& process, std::span<bool> kept);

}  // namespace wend::detail
