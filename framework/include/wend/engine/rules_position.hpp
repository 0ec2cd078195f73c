#pragma once

#include <memory>
#include <utility>

#include "wend/encoding/encodings.hpp"
#include "wend/engine/instance.hpp"
#include "wend/rules/rules.hpp"

namespace wend::detail {

/// One state of a puzzle, as a `Position`.
template <class P>
class RulesPosition final : public Position {
  using S = StateOf<P>;

 public:
  RulesPosition(const P& problem, S state) : problem_(problem), state_(std::move(state)) {}

  const S& state() const { return state_; }

  [[gnu::cold]] void for_each_step(View view, FunctionRef<void(Step)> visit) const override {
    show_steps(view, [](const MoveOf<P>&) { return true; }, visit);
  }

  [[gnu::cold]] std::vector<Step> steps_named(std::string_view word) const override {
    std::string name(word);
    if constexpr (HasParseMove<P>) {
      const auto parsed = problem_.parse_move(state_, word);
      if (!parsed) return {};
      name = name_move(problem_, state_, *parsed);
    }
    std::vector<Step> named;
    show_steps(
        View::legal, [&](const MoveOf<P>& move) { return name_move(problem_, state_, move) == name; },
        [&](Step made) { named.push_back(std::move(made)); });
    return named;
  }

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
      if (!is_dead_end<CostOf<P>>(cost)) return widen_estimate<SumOf<P>, CostOf<P>>(cost);
    }
    return std::nullopt;
  }

  [[gnu::cold]] std::string print() const override { return print_state(problem_, state_); }

  [[gnu::cold]] std::string identity(bool symmetric) const override {
    S stored = state_;
    reduce(problem_, stored, symmetric);
    return identity_of(stored);
  }

  [[gnu::cold]] std::string exact_identity() const override { return identity_of(state_); }

 private:
  [[gnu::cold]] void show_steps(View view, FunctionRef<bool(const MoveOf<P>&)> wanted,
                                FunctionRef<void(Step)> visit) const {
    std::uint32_t next_choice = 0;
    for_each_child(problem_, state_, view, [&](const auto& label, SumOf<P> weight, const auto& build) {
      const std::uint32_t choice = next_choice++;
      const MoveOf<P> move = as_move<P>(label);
      if (!wanted(move)) return;
      S child{};
      const bool alive = build(child);
      constexpr bool is_doubtful = requires { build.is_doubtful; };
      show_step({"", weight, nullptr, choice, ways_of(build), is_doubtful}, move, alive ? &child : nullptr, visit);
    });
  }

  [[gnu::noinline, gnu::cold]] void show_step(Step made, const MoveOf<P>& move, S* child,
                                              FunctionRef<void(Step)> visit) const {
    made.word = name_move(problem_, state_, move);
    if (child != nullptr) made.next = std::make_shared<RulesPosition>(problem_, std::move(*child));
    visit(std::move(made));
  }

  const P& problem_;
  S state_;
};

}  // namespace wend::detail
