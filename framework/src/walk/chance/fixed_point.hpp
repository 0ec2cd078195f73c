#pragma once

// Proven bounds on the values of a process in which no end component costs nothing.
//
// Such a process has one fixed point. So values that no move could raise are an upper bound, and values that none could
// lower are a lower bound, however they were found. They are found as the fixed point of a process whose every move
// errs a little to the side that is wanted: by more than rounding can, and not at all where every term is 0.
//
// Two methods take turns, with twice the work each time. Value iteration is quick where play soon ends. Policy
// iteration is as quick for a slow walk, but not where the states are tangled.

#include <algorithm>
#include <cfenv>
#include <optional>

#include "elimination.hpp"
#include "expectation.hpp"

namespace wend::detail {

/// Thrown where one player can go round a cycle that improves the total.
struct Unbounded {};

/// The end components of a process. Only one player may have any.
enum class Cycles : std::uint8_t { none, costly, of_any_sign };

template <class Real>
class FixedPoint {
  using Id = Process::Id;

 public:
  FixedPoint(const Process& process, Cycles cycles) : process_(process), cycles_(cycles), policy_(process.budget) {}

  /// Makes `values` upper bounds for a `side` of 1, and lower ones for -1. Those of the exits are given, and the rest
  /// are a guess. False if `Real` has too few digits for a proof, or a cycle costs nothing in all.
  bool bound(int side, Buffer<Real>& values) {
    constexpr std::uint64_t first_sweeps = std::is_same_v<Real, double> ? 64 : 2, steps_an_outcome = 16;
    side_ = side;
    // Values that no move could raise may belong to a policy that never ends.
    const bool may_iterate = cycles_ != Cycles::of_any_sign || side < 0;
    const bool prefers_policies = elimination_ && elimination_->is_complete();
    for (std::uint64_t turn = 1;; turn *= 2) {
      for (std::uint64_t sweep = 0; sweep < turn * first_sweeps && (turn > 1 || !prefers_policies); ++sweep) {
        if constexpr (std::is_same_v<Real, double>) is_near_ = is_near_ || !approach(values);
        if (!is_near_ || iterate_values(values)) continue;
        if (may_iterate) return true;
        break;
      }
      is_near_ = true;
      if (policy_.empty()) choose_policy(values);
      std::optional<bool> is_bound;
      const auto improve = [&] {
        is_bound = iterate_policies(values, turn * steps_an_outcome * process_.targets.size());
      };
      if (has_room_ && !process_.budget->within_memory(improve)) {
        elimination_.reset();
        has_room_ = false;
        if (!may_iterate) process_.budget->stop(Limit::memory);
      }
      if (is_bound) return *is_bound;
    }
  }

  /// The best move at each state by these values.
  const Buffer<Id>& choose_policy(const Buffer<Real>& values) {
    policy_.resize(process_.size());
    for (Id state = 0; state < process_.size(); ++state) policy_[state] = best_move(state, values, 0);
    mend_policy();
    elimination_.reset();
    return policy_;
  }

 private:
  // In errors of a move: how far it is taken to err, and how far from that a value may be left.
  static constexpr int lean = 5, slack = 2;

  [[gnu::noinline]] Expectation<Real> of(Id state, Id move, const Buffer<Real>& values) const {
    return expect(process_, state, move, values.data());
  }
  Real leaning(Expectation<Real> move, int errors) const { return move.value + side_ * errors * move.error; }
  int sign_of_mover(Id state) const { return process_.maximizing[state] ? 1 : -1; }

  /// One Gauss-Seidel sweep that reckons with no errors, which is quicker. False if little changed.
  bool approach(Buffer<Real>& values) const {
    bool has_changed = false;
    Poller poller(process_.budget);
    for (Id state = 0; state < process_.size(); ++state) {
      poller.poll_if_due();
      const Real sign = sign_of_mover(state);
      Real most = -std::numeric_limits<double>::infinity();
      for (const Id move : process_.moves(state))
        most = std::max(most, sign * expect(process_, state, move, values.data()).value);
      has_changed |= magnitude(sign * most - values[state]) > 1024 * rounding_of<Real> * magnitude(most);
      values[state] = sign * most;
    }
    return has_changed;
  }

  /// One sweep with the moves leaning. False if it changed nothing, and then the values are bounds.
  bool iterate_values(Buffer<Real>& values) const {
    bool has_changed = false;
    Poller poller(process_.budget);
    for (Id state = 0; state < process_.size(); ++state) {
      poller.poll_if_due();
      const Real sign = sign_of_mover(state), worst = -std::numeric_limits<double>::infinity();
      Real inner = worst, middle = worst, outer = worst;
      for (const Id move : process_.moves(state)) {
        const Expectation<Real> worth = expect(process_, state, move, values.data());
        inner = std::max(inner, sign * leaning(worth, 1));
        middle = std::max(middle, sign * leaning(worth, lean));
        outer = std::max(outer, sign * leaning(worth, 2 * lean - 1));
      }
      const Real held = side_ * values[state];
      if (held >= side_ * sign * inner && held <= side_ * sign * outer) continue;
      values[state] = sign * middle;
      has_changed = true;
    }
    return has_changed;
  }

  Id best_move(Id state, const Buffer<Real>& values, int errors) const {
    Id best = Process::none;
    Real most = 0;
    for (const Id move : process_.moves(state)) {
      const Real gain = sign_of_mover(state) * leaning(of(state, move, values), errors);
      if (best != Process::none && !(gain > most)) continue;
      best = move;
      most = gain;
    }
    return best;
  }

  /// Makes the policy sure to reach an exit. True if it was not.
  bool mend_policy() {
    if (cycles_ == Cycles::none) return false;
    if (!backward_) backward_.emplace(process_);
    Buffer<bool> usable(process_.budget, process_.move_count());
    for (const Id move : policy_) usable[move] = true;
    Buffer<Id> awaited(process_.budget, process_.size()), ending(process_.budget);
    std::ranges::fill(awaited, 1);
    backward_->attract(usable, awaited, {}, [&](Id state, Id /*move*/, Id /*outcome*/) { ending.push_back(state); });
    if (ending.size() == process_.size()) return false;
    std::ranges::fill(usable, true);
    backward_->attract(usable, awaited, ending, [&](Id state, Id move, Id /*outcome*/) { policy_[state] = move; });
    return true;
  }

  /// None if the steps ran out, and then `values` are as they were.
  std::optional<bool> iterate_policies(Buffer<Real>& values, std::uint64_t steps) {
    Buffer<Real> own(process_.budget);
    own.append(values.data(), values.size());
    for (;; elimination_.reset()) {
      std::feclearexcept(FE_UNDERFLOW);
      if (!elimination_ || !elimination_->is_complete()) {
        steps -= std::min<std::uint64_t>(steps, process_.targets.size());
        elimination_.emplace(process_, policy_, steps);
        if (!elimination_->is_complete()) return std::nullopt;
        has_underflowed_ = std::fetestexcept(FE_UNDERFLOW) != 0;
      }
      const bool is_settled = evaluate(own);
      // The minimiser finds a best reply before the maximiser changes anything, as Hoffman and Karp have it.
      const int errors = is_settled ? lean : 0;
      if (!improve(-1, own, errors) && !improve(1, own, errors)) {
        const bool is_bound = tighten(own, is_settled) || is_settled;
        values = std::move(own);
        return is_bound;
      }
      const bool was_endless = mend_policy();
      if (was_endless && side_ > 0 && is_settled) throw Unbounded();
      if (!was_endless && ++improvements_ < 1000 + 4 * std::uint64_t{process_.move_count()}) continue;
      elimination_.reset();
      return false;
    }
  }

  /// What the policy expects, if `amount(state, worth of its move)` is added at each state.
  Buffer<long double> totals_of(const Buffer<Real>& values, auto amount) const {
    Buffer<long double> totals(process_.budget, process_.size());
    for (Id state = 0; state < process_.size(); ++state)
      totals[state] = static_cast<long double>(amount(state, of(state, policy_[state], values)));
    elimination_->solve(totals);
    return totals;
  }

  /// The policy's own values, worked out afresh so that a 0 is exact.
  void solve_policy(Buffer<Real>& values) const {
    std::fill_n(values.begin(), process_.size(), 0);
    std::ranges::copy(totals_of(values, [](Id /*state*/, Expectation<Real> move) { return move.value; }),
                      values.begin());
  }

  /// Gives the values of the policy with its moves leaning. False if those do not settle, and then it gives its own.
  bool evaluate(Buffer<Real>& values) const {
    constexpr int most_refinements = 8;
    solve_policy(values);
    for (int round = 0; round < most_refinements; ++round) {
      bool is_settled = true;
      const auto corrections = totals_of(values, [&](Id state, Expectation<Real> move) {
        const Real residual = leaning(move, lean) - values[state];
        is_settled &= magnitude(residual) <= slack * move.error;
        return residual;
      });
      if (is_settled) return true;
      for (Id state = 0; state < process_.size(); ++state) values[state] += static_cast<Real>(corrections[state]);
    }
    solve_policy(values);
    return false;
  }

  /// Changes the moves of the player with this sign, where another is clearly better.
  bool improve(int sign, const Buffer<Real>& values, int errors) {
    bool has_changed = false;
    for (Id state = 0; state < process_.size(); ++state) {
      if (sign_of_mover(state) != sign) continue;
      Real most = 0;
      const Id held = policy_[state];
      for (const Id move : process_.moves(state)) {
        const Expectation<Real> worth = of(state, move, values);
        const Real gain = sign * (leaning(worth, errors) - values[state]);
        if (move == held || !(gain > slack * worth.error && gain > most)) continue;
        most = gain;
        policy_[state] = move;
        has_changed = true;
      }
    }
    return has_changed;
  }

  /// A second proof, which does not suffer from the length of play: the policy's values are known to within the error
  /// of elimination, and no other move comes that close. If it holds, `values` take it on where they `are_bounds` that
  /// are looser, or else everywhere.
  bool tighten(Buffer<Real>& values, bool are_bounds) const {
    std::feclearexcept(FE_UNDERFLOW);
    Buffer<Real> bounds(process_.budget, process_.size());
    bounds.append(values.data() + process_.size(), process_.exits.size());
    const auto share = static_cast<Real>(elimination_->relative_error() + rounding_of<Real>);
    const auto errors = totals_of(
        bounds, [&](Id /*state*/, Expectation<Real> move) { return 2 * (move.error + share * magnitude(move.value)); });
    solve_policy(bounds);
    if (has_underflowed_ || std::fetestexcept(FE_UNDERFLOW) != 0) return false;
    for (Id state = 0; state < process_.size(); ++state) bounds[state] += side_ * static_cast<Real>(errors[state]);
    for (Id state = 0; state < process_.size(); ++state) {
      const Real other_end = side_ * bounds[state] - 2 * static_cast<Real>(errors[state]);
      if (!(magnitude(other_end) < std::numeric_limits<double>::max())) return false;
      for (const Id move : process_.moves(state)) {
        const bool is_rival = move != policy_[state] && sign_of_mover(state) == side_;
        if (is_rival && !(side_ * leaning(of(state, move, bounds), 1) <= other_end)) return false;
      }
    }
    for (Id state = 0; state < process_.size(); ++state)
      if (!are_bounds || side_ * bounds[state] < side_ * values[state]) values[state] = bounds[state];
    return true;
  }

  const Process& process_;
  Cycles cycles_;
  int side_ = 1;
  Buffer<Id> policy_;
  std::optional<Elimination> elimination_;  ///< Of `policy_`.
  std::optional<Backward> backward_;
  std::uint64_t improvements_ = 0;
  bool is_near_ = !std::is_same_v<Real, double>, has_room_ = true, has_underflowed_ = false;
};

}  // namespace wend::detail
