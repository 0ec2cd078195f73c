// Grounding, heuristics and wend's interpreter, against a plain interpreter on seeded random tasks.

#include "problems/pddl.hpp"

#include <doctest/doctest.h>

#include <cstdlib>
#include <queue>
#include <wend/check.hpp>
#include <wend/search.hpp>
#include <wend/text/instance_input.hpp>

#include "plugins/pddl/plan_text.hpp"
#include "plugins/pddl/text.hpp"
#include "random_pddl.hpp"

namespace {

namespace pddl = wend::plugins::pddl;
using Planning = wend::problems::Planning<1>;
using Plan = std::vector<std::string>;
using wend::test::RandomTask;

Planning read(const std::string& text) {
  std::shared_ptr<const pddl::CompiledTask> task;
  wend::detail::InstanceInput::from_text(text).next([&](wend::Reader& in) { task = pddl::Text(in).read(); });
  return Planning(task);
}

struct Truth {
  bool is_known = true;
  std::optional<std::int64_t> cost{};
};

Truth uniform_cost_search(const RandomTask& task) {
  constexpr std::size_t most_states = 400;
  using Entry = std::pair<int, RandomTask::Atoms>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  std::set<RandomTask::Atoms> closed;
  for (open.emplace(0, task.start()); !open.empty();) {
    const auto [cost, state] = open.top();
    open.pop();
    if (!closed.insert(state).second) continue;
    if (task.is_goal(state)) return {true, cost};
    if (closed.size() > most_states) return {false};
    for (const auto& successor : task.successors(state)) open.emplace(cost + successor.cost, successor.next);
  }
  return {};
}

/// None if it is no plan.
std::optional<std::int64_t> true_cost(const RandomTask& task, const Plan& plan) {
  RandomTask::Atoms state = task.start();
  std::int64_t cost = 0;
  for (const std::string& action : plan) {
    const auto all = task.successors(state);
    const auto taken = std::ranges::find(all, action, &RandomTask::Successor::action);
    if (taken == all.end()) return std::nullopt;
    state = taken->next;
    cost += taken->cost;
  }
  return task.is_goal(state) ? std::optional(cost) : std::nullopt;
}

std::optional<std::int64_t> interpreted_cost(const Planning& puzzle, const Plan& plan) {
  std::string text;
  for (const std::string& action : plan) text += action + '\n';
  try {
    return pddl::Interpreter(puzzle.task().lifted).run(pddl::steps_in(text));
  } catch (const wend::Error&) {
    return std::nullopt;
  }
}

Plan plan_of(const Planning& puzzle, const std::vector<Planning::Move>& moves) {
  const pddl::CompiledTask& task = puzzle.task();
  Plan plan;
  for (const Planning::Move move : moves)
    plan.push_back(task.lifted.text(task.lifted.actions[task.actions[move][0]].name, task.actions[move]));
  return plan;
}

/// The plan must be one, and wend's interpreter must agree about it and about each that lacks one of its steps.
void hold_plan(const RandomTask& task, const Planning& puzzle, const Plan& plan, std::int64_t cost) {
  CHECK(true_cost(task, plan) == cost);
  CHECK(interpreted_cost(puzzle, plan) == cost);
  for (std::size_t left_out = 0; left_out < std::min<std::size_t>(plan.size(), 3); ++left_out) {
    Plan shorter = plan;
    shorter.erase(shorter.begin() + static_cast<std::ptrdiff_t>(left_out));
    CHECK(interpreted_cost(puzzle, shorter) == true_cost(task, shorter));
  }
}

void hold_searches(const RandomTask& task, const Planning& puzzle, std::optional<std::int64_t> least) {
  for (const wend::Options& options : std::vector<wend::Options>{{},
                                                                 {"dijkstra", "packed"},
                                                                 {"astar", "ranked", "lmcut"},
                                                                 {"astar", "facts", "hmax"},
                                                                 {"greedy"},
                                                                 {"bfws"},
                                                                 {.any_solution = true}}) {
    CAPTURE(options.strategy);
    CAPTURE(options.heuristic);
    const auto result = wend::solve(puzzle, options);
    REQUIRE(result.status == (least ? wend::Status::solved : wend::Status::unsolvable));
    if (!least) continue;
    const bool is_exact = !options.any_solution && options.strategy != "greedy" && options.strategy != "bfws";
    if (is_exact || result.optimal) CHECK(result.value == least);
    hold_plan(task, puzzle, plan_of(puzzle, result.moves), *result.value);
  }
}

}  // namespace

TEST_CASE("random tasks with every feature agree with a plain interpreter") {
  const char* const asked = std::getenv("WEND_PDDL_TASKS");
  const unsigned tasks = asked != nullptr ? static_cast<unsigned>(std::stoi(asked)) : 400;
  unsigned with_plan = 0, without_plan = 0, with_groups = 0, with_axioms = 0;
  for (unsigned seed = 0; seed < tasks; ++seed) {
    const RandomTask task(seed);
    INFO("seed ", seed, "\n", task.text());
    const Truth truth = uniform_cost_search(task);
    if (!truth.is_known) continue;
    const Planning puzzle = read(task.text());
    hold_searches(task, puzzle, truth.cost);
    if (seed % 8 == 0) {
      const wend::CheckReport report = wend::check(puzzle, {.max_states = 300});
      CHECK_MESSAGE(report.passed(), report.text());
    }
    const auto is_group = [](const pddl::StateVariable& variable) { return variable.facts.size() > 2; };
    with_plan += truth.cost > 0 ? 1 : 0;
    without_plan += truth.cost ? 0 : 1;
    with_groups += std::ranges::any_of(puzzle.task().layout.variables, is_group) ? 1 : 0;
    with_axioms += puzzle.task().derivation.is_needed() && truth.cost ? 1 : 0;
  }
  MESSAGE(with_plan, " with a plan, ", without_plan, " without, ", with_groups, " with groups, ", with_axioms,
          " with axioms");
  CHECK(std::min({with_plan, with_groups, with_axioms}) > tasks / 5);
  CHECK(without_plan > tasks / 50);
}

TEST_CASE("the heuristics have the values that their definitions give") {
  // Each action gives two of the three goals. The landmarks cost 4, 1 and 1.
  const Planning puzzle = read(R"((define (domain d) (:predicates (x) (y) (z) (ready))
      (:action xy :precondition (ready) :effect (and (x) (y) (increase (total-cost) 3)))
      (:action xz :precondition (ready) :effect (and (x) (z) (increase (total-cost) 4)))
      (:action yz :precondition (ready) :effect (and (y) (z) (increase (total-cost) 5)))
      (:action prepare :effect (and (ready) (increase (total-cost) 1))))
      (define (problem p) (:domain d) (:goal (and (x) (y) (z))) (:metric minimize (total-cost))))");
  CHECK(puzzle.hmax(puzzle.start()) == 5);
  CHECK(puzzle.lmcut(puzzle.start()) == 6);
  CHECK(puzzle.goal_count(puzzle.start()) == 3);
  CHECK(puzzle.ff(puzzle.start()) == 3);
  CHECK(wend::solve(puzzle).value == 8);
}
