#pragma once

#include <cmath>
#include <memory>
#include <utility>
#include <vector>

#include "wend/space/rules_position.hpp"
#include "wend/space/rules_space.hpp"
#include "wend/space/smaller_puzzles.hpp"
#include "wend/space/traits_of.hpp"

namespace wend::detail {

/// A puzzle and an observer, as an `Instance`. It borrows both.
template <class P, class O = Silent>
class RulesInstance final : public Instance {
  using S = StateOf<P>;

 public:
  RulesInstance(const P& problem, O& observer)
      : problem_(&problem), observer_(&observer), starts_(starts_of(problem)) {}

  /// The instance that a part was added to.
  static const RulesInstance& of(const Instance& instance) { return static_cast<const RulesInstance&>(instance); }

  const P& problem() const { return *problem_; }
  O& observer() const { return *observer_; }
  const LeanVector<S>& start_states() const { return starts_; }

  const Traits& traits() const override { return traits_of<P, O>(); }
  EncodingFacts encoding_facts() const override { return detail::encoding_facts(*problem_); }

  bool equal_costs() const override {
    if constexpr (HasEqualCosts<P>)
      return problem_->equal_costs();
    else
      return !HasCost<P>;
  }

  int decimals() const override {
    if constexpr (HasDecimals<P>)
      return static_cast<int>(problem_->decimals());
    else
      return 0;
  }

  std::optional<std::string> unsolvable() const override {
    if constexpr (HasUnsolvable<P>) {
      if (!moved_) return problem_->unsolvable();
    }
    return std::nullopt;
  }

  double heuristic_effort([[maybe_unused]] std::string_view name) const override {
    if constexpr (HasHeuristicEffort<P>)
      return std::fmax(static_cast<double>(problem_->heuristic_effort(name)), 0);
    else
      return 0;
  }

  Amount verify_solution([[maybe_unused]] std::string_view text) const override {
    if constexpr (HasVerifySolution<P>)
      return static_cast<SumOf<P>>(problem_->verify_solution(text));
    else
      return {};
  }

  std::optional<std::string> shared_rules() const override {
    if constexpr (HasSharedRules<P>)
      return problem_->shared_rules();
    else
      return std::nullopt;
  }

  bool follows_moves() const override { return !earlier_moves_.empty(); }

 private:
  Owned<Space> make_space(const SpaceSpec& spec) const override {
    return Owned<Space>(new RulesSpace<P, O>(*problem_, starts_, *observer_, spec));
  }

  [[gnu::cold]] void plan_tables(TablePlan& plan, std::uint64_t room) const override {
    detail::plan_tables(plan, *problem_, room);
  }

  std::size_t start_count() const override { return starts_.size(); }

  [[gnu::cold]] Owned<const Position> make_start(std::size_t index, View view) const override {
    S state = starts_[index];
    if (view != View::legal && !settle<View::searched>(*problem_, state)) return {};
    return Owned<const Position>(new RulesPosition<P>(*problem_, std::move(state)));
  }

  [[gnu::cold]] Owned<Instance> make_from(const Position& position) const override {
    Owned<RulesInstance> moved = copy_without_starts();
    moved->starts_.push_back(static_cast<const RulesPosition<P>&>(position).state());
    moved->moved_ = true;
    return Owned<Instance>(moved.release());
  }

  [[gnu::cold]] Owned<Instance> make_after(std::span<const Line> lines) const override {
    Owned<RulesInstance> later = copy_without_starts();
    for (std::size_t i = 0; i < lines.size(); ++i) {
      [[maybe_unused]] MovesSoFar<P>& moves = later->earlier_moves_.push_back(moves_before(lines[i].start));
      const auto note = [&](const S& /*from*/, [[maybe_unused]] const MoveOf<P>& move, const auto&... /*to*/) {
        if constexpr (HasBoard<P>) moves.push_back(move);
      };
      later->starts_.push_back(follow(*problem_, starts_[lines[i].start], lines[i], note));
    }
    return Owned<Instance>(later.release());
  }

  [[gnu::cold]] void write_transcript(const Line& line, bool pictures, Transcript& transcript) const override {
    detail::transcribe(*problem_, starts_[line.start], moves_before(line.start), line, pictures, transcript);
  }

  Owned<RulesInstance> copy_without_starts() const {
    Owned<RulesInstance> copy(new RulesInstance(*this));
    copy->starts_.clear();
    copy->earlier_moves_.clear();
    return copy;
  }

  MovesSoFar<P> moves_before(std::size_t start) const {
    return follows_moves() ? earlier_moves_[start] : MovesSoFar<P>();
  }

  const P* problem_;
  O* observer_;
  LeanVector<S> starts_;
  LeanVector<MovesSoFar<P>> earlier_moves_;  // For each start, if `after` made them.
  bool moved_ = false;
};

template <class P>
class TracedInstance;

/// What a loop that is compiled with the rules takes its puzzle, starts and observer from.
template <class P, class O>
using InstanceOf = std::conditional_t<Traced<P>, TracedInstance<P>, RulesInstance<P, O>>;

/// A list of parts. Each is a type with a flag `suits<P>` and a static function `run<P, O>`.
template <class... Each>
struct Parts {};

/// Compiles those of the parts that suit the puzzle.
template <class... Each, class P, class O>
void add_parts(Parts<Each...> /*wanted*/, [[maybe_unused]] RulesInstance<P, O>& instance) {
  [[maybe_unused]] const auto add = [&]<class One>() {
    if constexpr (One::template suits<P>) instance.template add_part<One>(&One::template run<P, O>);
  };
  (add.template operator()<Each>(), ...);
}

}  // namespace wend::detail
