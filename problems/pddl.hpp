#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include <wend/problem.hpp>

#include "pddl/compiled_task.hpp"

namespace wend::problems {

/// A classical planning task whose states fit so many words. A move is a ground action.
template <std::size_t Words>
class Planning {
 public:
  struct State {
    std::array<pddl::Word, Words> words;
  };
  using Move = pddl::Id;
  using Cost = std::uint64_t;

  static bool fits(const pddl::CompiledTask& task) { return task.layout.stored_words <= Words; }

  /// Throws wend::Error unless the task fits.
  explicit Planning(std::shared_ptr<const pddl::CompiledTask> task) : task_(std::move(task)) {
    if (!fits(*task_))
      throw Error("a state of this task takes " + std::to_string(64 * task_->layout.stored_words) +
                  " bits, and at most " + std::to_string(64 * Words) + " are allowed");
  }

  const pddl::CompiledTask& task() const { return *task_; }

  State start() const {
    return state_with([&](pddl::Id fact) { return task_->facts[fact].is_initial; });
  }

  bool is_goal(const State& s) const {
    if (!all_hold(task_->stored_goal, s.words.data())) return false;
    return task_->derived_goal.empty() || all_hold(task_->derived_goal, complete(s).data());
  }

  void moves(const State& s, auto emit) const {
    const std::vector<pddl::Word> all = task_->derivation.is_needed() ? complete(s) : std::vector<pddl::Word>();
    task_->generator.for_each_offer(all.empty() ? s.words.data() : all.data(), emit);
  }

  void apply(State& s, Move move) const {
    if (task_->transitions.reads_derived(move)) [[unlikely]]
      return task_->transitions.apply(move, complete(s).data(), s.words.data());
    const State before = s;
    task_->transitions.apply(move, before.words.data(), s.words.data());
  }

  Cost cost(const State& s, Move move) const {
    const pddl::Cost fixed = task_->transitions.fixed_cost(move);
    return static_cast<Cost>(fixed >= 0 ? fixed : task_->transitions.cost(move, complete(s).data()));
  }
  bool equal_costs() const { return task_->transitions.has_equal_costs; }
  int decimals() const { return task_->lifted.decimals; }

  std::optional<std::string> unsolvable() const {
    if (task_->has_relaxed_plan) return std::nullopt;
    return "the goal cannot be reached even if no action deletes anything";
  }

  Cost lmcut(const State& s) const { return as_estimate(task_->estimates.lmcut(s.words.data())); }
  Cost hmax(const State& s) const { return as_estimate(task_->estimates.hmax(s.words.data())); }
  Cost ff(const State& s) const {
    const std::optional<pddl::Cost> actions = task_->estimates.ff(s.words.data());
    return actions ? in_whole_costs(*actions) : dead_end<Cost>;
  }
  Cost goal_count(const State& s) const {
    const std::vector<pddl::Word> all = task_->derived_goal.empty() ? std::vector<pddl::Word>() : complete(s);
    const pddl::Word* const words = all.empty() ? s.words.data() : all.data();
    const auto is_unmet = [&](const pddl::Bits& goal) { return !goal.holds(words); };
    return in_whole_costs(std::ranges::count_if(task_->goal_literals, is_unmet));
  }

  static auto heuristics() {
    return std::array{Heuristic{"lmcut", &Planning::lmcut}, Heuristic{"hmax", &Planning::hmax},
                      Heuristic{"ff", &Planning::ff, as_guess},
                      Heuristic{"goal-count", &Planning::goal_count, as_guess}};
  }

  double heuristic_effort(std::string_view name) const {
    // Generating a state takes about as long as 25 steps of an exploration, and four landmarks as a whole one.
    constexpr double landmarks_an_exploration = 4;
    const double steps_a_state =
        25 + (task_->derived_goal.empty() ? 0 : static_cast<double>(task_->derivation.steps()));
    if (name == "goal-count") return 0;
    const double exploration = static_cast<double>(task_->estimates.steps()) / steps_a_state;
    if (name != "lmcut") return exploration;
    const auto landmarks = static_cast<double>(task_->estimates.landmarks_at(start().words.data()));
    return exploration * (1.5 + landmarks / landmarks_an_exploration);
  }

  /// The actions of the relaxed plan are preferred.
  int priority(const State& s, Move move) const {
    return task_->estimates.is_in_relaxed_plan(s.words.data(), move) ? 1 : 0;
  }

  auto fields() const {
    std::vector<BitField> all;
    for (const pddl::StateVariable& variable : task_->layout.variables)
      all.push_back({std::size_t{64} * variable.word + variable.shift, variable.facts.size()});
    return wend::fields(bit_fields(&State::words, std::move(all)));
  }

  /// A bit for each fact, which shows what the groups save.
  struct FactBits {
    static constexpr auto name = "facts";
    static constexpr bool only_by_name = true, lossless = true;
    const Planning* puzzle;

    std::string encode(const State& s) const {
      std::string bits((puzzle->task().facts.size() + 7) / 8, '\0');
      puzzle->for_each_fact(s, [&](pddl::Id fact) { bits[fact / 8] = char(bits[fact / 8] | 1 << fact % 8); });
      return bits;
    }
    State decode(const std::string& bits) const {
      return puzzle->state_with([&](pddl::Id fact) { return (bits[fact / 8] >> fact % 8 & 1) != 0; });
    }
  };
  auto own_encodings() const { return std::tuple(FactBits{this}); }

  /// Visits the facts that are true, apart from derived ones.
  void for_each_fact(const State& s, const auto& visit) const {
    for (const pddl::StateVariable& variable : task_->layout.variables)
      if (const pddl::Id fact = variable.facts[variable.value_in(s.words.data())]; fact != pddl::none) visit(fact);
  }

 private:
  static Cost as_estimate(std::optional<pddl::Cost> cost) { return cost ? static_cast<Cost>(*cost) : dead_end<Cost>; }

  Cost in_whole_costs(pddl::Cost count) const {
    for (int place = 0; place < decimals(); ++place) count *= 10;
    return static_cast<Cost>(count);
  }

  [[gnu::noinline]] std::vector<pddl::Word> complete(const State& s) const {
    return task_->derivation.complete(s.words.data());
  }

  State state_with(const auto& is_true) const {
    State s{};
    for (pddl::Id fact = 0; fact < task_->facts.size(); ++fact)
      if (is_true(fact)) task_->layout.test_of(pddl::literal_of(fact)).set(s.words.data());
    return s;
  }

  std::shared_ptr<const pddl::CompiledTask> task_;
};

}  // namespace wend::problems
