#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "wend/engine/rules_position.hpp"
#include "wend/engine/rules_space.hpp"
#include "wend/engine/search.hpp"
#include "wend/engine/smaller_puzzles.hpp"
#include "wend/rules/signatures.hpp"

namespace wend::detail {

template <class P>
[[gnu::cold]] std::vector<NamedHeuristic> listed_heuristics([[maybe_unused]] bool guesses) {
  std::vector<NamedHeuristic> named;
  if constexpr (HasHeuristics<P>) {
    std::size_t index = 0;
    for (const auto& listed : P::heuristics()) {
      const HeuristicChoice choice{.kind = HeuristicChoice::listed, .index = index++, .is_guess = guesses};
      if (listed.is_guess == guesses) named.push_back({listed.name, choice});
    }
  }
  return named;
}

template <class P>
[[gnu::cold]] std::vector<NamedHeuristic> heuristics_of() {
  std::vector<NamedHeuristic> named;
  if constexpr (requires { P::heuristic_name; })
    named.push_back({std::string(P::heuristic_name), {HeuristicChoice::own}});
  else if constexpr (HasHeuristic<P>)
    named.push_back({"own", {HeuristicChoice::own}});
  for (NamedHeuristic& listed : listed_heuristics<P>(false)) named.push_back(std::move(listed));
  if constexpr (Tabled<P>) {
    const std::string own = named.empty() || TablesBeatHeuristic<P> ? "" : named[0].name;
    named.insert(named.begin(), {"pdb", {HeuristicChoice::patterns}});
    if (!own.empty())
      named.insert(named.begin(), {"pdb+" + own, {.kind = HeuristicChoice::patterns, .with_own = true}});
  }
  if (!named.empty()) named.push_back({"none", {}});
  return named;
}

template <class P, class O = Silent>
[[gnu::cold]] const Traits& traits_of() {
  static const Traits traits{
      .kind = Game<P>          ? Kind::game
              : TreeProblem<P> ? Kind::tree
                               : Kind::path,
      .weighted = !Game<P> && HasCost<P>,
      .real = std::is_floating_point_v<SumOf<P>>,
      .reversible = IsReversible<P>,
      .backward = HasGoals<P> && (HasPredecessors<P> || IsReversible<P>),
      .symmetric = HasCanonical<P>,
      .prunes = HasBranches<P> || HasPropagate<P>,
      .undoes = HasUndoes<P>,
      .in_lanes = HasMoveMask<P>,
      .proves_unsolvable = HasUnsolvable<P>,
      .formula = HasFormula<P>,
      .distinct = HasCanonical<P> || HasCanonicalSolution<P>,
      .objective = HasObjective<P>,
      .board = HasBoard<P>,
      .answers = HasAnswer<P>,
      .acyclic = IsAcyclic<P> || HasStage<P>,
      .staged = Staged<P>,
      .bounded = HasBounds<P>,
      .evaluates = HasEvaluate<P>,
      .additive = HasShift<P>,
      .observed = !std::is_same_v<O, Silent>,
      .has_fields = HasFields<P>,
      .maximizes = WantsMost<P>,
      .passes_goals = PassesGoals<P>,
      .has_bound = HasBound<P>,
      .normalizes = HasNormalize<P>,
      .dominance = HasDominance<P>,
      .own_encodings = own_encoding_names<P>(),
      .heuristics = heuristics_of<P>(),
      .guesses = listed_heuristics<P>(true),
      .hooks = hooks_found<P>(),
  };
  return traits;
}

/// A puzzle and an observer, as an `Instance`. It borrows both, unless `owner` keeps them alive.
template <class P, class O = Silent>
class RulesInstance final : public Instance {
  using S = StateOf<P>;

 public:
  RulesInstance(const P& problem, O& observer, std::shared_ptr<const void> owner = nullptr)
      : problem_(&problem), observer_(&observer), owner_(std::move(owner)), starts_(starts_of(problem)) {}

  /// The instance that a kernel was set on.
  static const RulesInstance& of(const Search& search) { return static_cast<const RulesInstance&>(search.instance); }

  const P& problem() const { return *problem_; }
  O& observer() const { return *observer_; }
  const std::vector<S>& start_states() const { return starts_; }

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

  std::optional<std::string> shared_rules() const override {
    if constexpr (HasSharedRules<P>)
      return problem_->shared_rules();
    else
      return std::nullopt;
  }

  std::unique_ptr<Space> space(const SpaceSpec& spec) const override {
    return std::make_unique<RulesSpace<P, O>>(*problem_, starts_, *observer_, spec);
  }

  [[gnu::cold]] TablePlan table_plan(std::uint64_t room) const override { return plan_tables(*problem_, room); }

  [[gnu::cold]] std::vector<std::shared_ptr<const Position>> starts(View view) const override {
    std::vector<std::shared_ptr<const Position>> positions;
    for (S state : starts_) {
      const bool alive = view == View::legal || settle<View::searched>(*problem_, state);
      positions.push_back(alive ? std::make_shared<RulesPosition<P>>(*problem_, std::move(state)) : nullptr);
    }
    return positions;
  }

  [[gnu::cold]] std::unique_ptr<Instance> from(const Position& position) const override {
    auto moved = std::make_unique<RulesInstance>(*this);
    moved->starts_.assign(1, static_cast<const RulesPosition<P>&>(position).state());
    moved->moved_ = true;
    moved->earlier_moves_.clear();
    return moved;
  }

  [[gnu::cold]] std::unique_ptr<Instance> after(std::span<const Line> lines) const override {
    auto later = std::make_unique<RulesInstance>(*this);
    later->starts_.clear();
    later->earlier_moves_.clear();
    for (const Line& line : lines) {
      std::vector<MoveOf<P>>& moves = later->earlier_moves_.emplace_back(moves_before(line.start));
      const auto note = [&](const S& /*from*/, const MoveOf<P>& move, const S& /*to*/) { moves.push_back(move); };
      later->starts_.push_back(follow(*problem_, static_cast<const S&>(starts_[line.start]), line, note));
    }
    return later;
  }

  bool follows_moves() const override { return !earlier_moves_.empty(); }

  [[gnu::cold]] Transcript transcribe(const Line& line, bool pictures) const override {
    return detail::transcribe(*problem_, static_cast<const S&>(starts_[line.start]), line, pictures,
                              moves_before(line.start));
  }

 private:
  std::vector<MoveOf<P>> moves_before(std::size_t start) const {
    return follows_moves() ? earlier_moves_[start] : std::vector<MoveOf<P>>();
  }

  const P* problem_;
  O* observer_;
  std::shared_ptr<const void> owner_;
  std::vector<S> starts_;
  std::vector<std::vector<MoveOf<P>>> earlier_moves_;  // For each start, if `after` made them.
  bool moved_ = false;
};

/// A list of parts. Each is a type with a `name`, a flag `suits<P>`, and a static function `run<P, O>`.
template <class... Each>
struct Parts {};

/// Compiles those of the parts that suit the puzzle.
template <class... Each, class P, class O>
void add_parts(Parts<Each...> /*wanted*/, [[maybe_unused]] RulesInstance<P, O>& instance) {
  [[maybe_unused]] const auto add = [&]<class One>() {
    if constexpr (One::template suits<P>) instance.add_part(One::name, &One::template run<P, O>);
  };
  (add.template operator()<Each>(), ...);
}

}  // namespace wend::detail
