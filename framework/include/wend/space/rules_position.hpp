#pragma once

#include <cmath>
#include <memory>
#include <utility>

#include "wend/encoding/encodings.hpp"
#include "wend/rules/rules.hpp"
#include "wend/rules/signatures.hpp"
#include "wend/space/instance.hpp"
#include "wend/space/losses.hpp"
#include "wend/space/needless_moves.hpp"

namespace wend::detail {

/// One state of a puzzle, as a `Position`.
template <class P>
class RulesPosition final : public Position {
  using S = StateOf<P>;

 public:
  RulesPosition(const P& problem, S state) : problem_(problem), state_(std::move(state)) {}

  const S& state() const { return state_; }
  const void* address() const override { return &state_; }

  bool is_goal() const override {
    if constexpr (PathProblem<P>)
      return detail::is_goal(problem_, state_);
    else
      return false;
  }

  bool maximizing() const override {
    if constexpr (Game<P>)
      return problem_.maximizing(state_);
    else
      return Maximizes<P>;
  }

  Amount worth() const override {
    if constexpr (HasObjective<P>)
      return worth_at_goal(problem_, state_);
    else
      return static_cast<SumOf<P>>(outcome_of(problem_, state_));
  }

  std::optional<Amount> formula() const override {
    if constexpr (HasFormula<P>) {
      const auto cost = problem_.formula(state_);
      if (!is_dead_end<CostOf<P>>(cost)) return as_estimate<P>(cost);
    }
    return std::nullopt;
  }

  std::optional<Bounds> bounds() const override {
    if constexpr (HasBounds<P>)
      return problem_.bounds(state_);
    else
      return std::nullopt;
  }

  std::optional<std::int64_t> evaluation() const override {
    if constexpr (HasEvaluate<P>)
      return widen(problem_.evaluate(state_));
    else
      return std::nullopt;
  }

  std::optional<PictureCell> picture_cell() const override {
    if constexpr (HasPictureCell<P>)
      return problem_.picture_cell(state_);
    else
      return std::nullopt;
  }

  [[gnu::cold]] std::optional<Amount> least_loss(const HeuristicChoice& heuristic, Form form) const override {
    S asked = state_;
    if (form != Form::given) reduce(problem_, asked, form == Form::canonical);
    const SumOf<P> loss = detail::least_loss(problem_, asked, heuristic);
    return loss != dead_end<SumOf<P>> ? std::optional<Amount>(loss) : std::nullopt;
  }

  [[gnu::cold]] std::string print() const override { return print_state(problem_, state_); }

  [[gnu::cold]] std::string identity(bool symmetric) const override {
    S stored = state_;
    reduce(problem_, stored, symmetric);
    return identity_of(stored);
  }

  [[gnu::cold]] std::string exact_identity() const override { return identity_of(state_); }

 private:
  [[gnu::cold]] void make_steps(View view, Selection wanted, FunctionRef<void(MadeStep&)> visit) const override {
    std::uint32_t next_choice = 0;
    long double promise = NAN;
    const auto note_promise = [&](auto... bound) {
      ((promise = maximizing() ? std::fmin(promise, bound) : std::fmax(promise, bound)), ...);
      return !wanted.choice || next_choice <= *wanted.choice || emits<P, Emitted::chance>;
    };
    const auto make = [&](const auto& label, SumOf<P> weight, const auto& build) {
      const std::uint32_t choice = next_choice++;
      if (wanted.choice && choice != *wanted.choice) return;
      MadeStep made{name_move(problem_, state_, as_move<P>(label)), weight, {}, choice, ways_of(build), {}, promise};
      if constexpr (IsLinked<decltype(build)>) made.link = build.link;
      if (wanted.name != nullptr && *wanted.name != made.word) return;
      S child{};
      auto* const next = build(child) ? new RulesPosition(problem_, std::move(child)) : nullptr;
      made.next = Owned<const Position>(next);
      if constexpr (HasPriority<P> || SkipsMoves<P>) {
        if (wanted.has_hints) made.hints = hints_for(as_move<P>(label), next);
      }
      visit(made);
    };
    for_each_child(problem_, state_, view, make, note_promise);
  }

  Hints hints_for(const MoveOf<P>& move, [[maybe_unused]] RulesPosition* next) const {
    Hints hints{.priority = priority_of(problem_, state_, move)};
    if constexpr (SkipsMoves<P>) {
      hints.is_needless = last_move_ && is_needless(problem_, move, *last_move_);
      next->last_move_ = move;
    }
    return hints;
  }

  [[gnu::cold]] bool respell([[maybe_unused]] std::string& word) const override {
    if constexpr (HasParseMove<P>) {
      const auto parsed = problem_.parse_move(state_, std::string_view(word));
      if (!parsed) return false;
      word = name_move(problem_, state_, *parsed);
    }
    return true;
  }

  const P& problem_;
  S state_;
  [[no_unique_address]] std::conditional_t<SkipsMoves<P>, std::optional<MoveOf<P>>, NoNames> last_move_{};
};

}  // namespace wend::detail
