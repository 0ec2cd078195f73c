#include "problems/pddl.hpp"

#include <set>
#include <variant>

#include <wend/plugin.hpp>

#include "plan_text.hpp"
#include "text.hpp"

namespace {

namespace pddl = wend::plugins::pddl;

template <std::size_t Words>
struct Planning : wend::problems::Planning<Words> {
  using Rules = wend::problems::Planning<Words>;
  using Rules::Rules;
  using Rules::task;
  using typename Rules::Move;
  using typename Rules::State;

  std::string move_name(const State& /*s*/, Move move) const { return pddl::as_one_word(step_of(move)); }

  std::string print(const State& s) const {
    std::set<std::string> atoms;
    this->for_each_fact(s, [&](pddl::Id fact) { atoms.insert(task().lifted.text(task().facts[fact].atom)); });
    std::string text;
    for (const std::string& atom : atoms) text += (text.empty() ? "" : "\n") + atom;
    return text.empty() ? "()" : text;
  }

  std::vector<std::string> board(const State& /*s*/, const std::vector<Move>& moves) const {
    std::vector<std::string> plan;
    for (const Move move : moves) plan.push_back(step_of(move).text());
    return plan;
  }

  pddl::Cost verify_solution(std::string_view text) const {
    return pddl::Interpreter(task().lifted).run(pddl::steps_in(text));
  }

 private:
  pddl::Step step_of(Move move) const {
    const pddl::Tuple& action = task().actions[move];
    pddl::Step step{task().lifted.actions[action[0]].name};
    for (std::size_t i = 1; i < action.size(); ++i) step.objects.push_back(task().lifted.objects[action[i]]);
    return step;
  }
};

struct Pddl {
  using Small = Planning<4>;
  using Medium = Planning<32>;
  using Large = Planning<512>;

  static constexpr auto input_help =
      "A domain and its problems in PDDL, in one file or in several. A problem alone finds its domain beside it.\n"
      "A move is an action, written as (pick a left) or pick(a,left).";
  static constexpr auto example =
      "(define (domain lamps) (:predicates (lit ?l) (next ?l ?m))\n"
      "  (:action pass :parameters (?l ?m) :precondition (and (lit ?l) (next ?l ?m))\n"
      "    :effect (and (not (lit ?l)) (lit ?m))))\n"
      "(define (problem row) (:domain lamps) (:objects a b c)\n"
      "  (:init (lit a) (next a b) (next b a) (next b c)) (:goal (lit c)))";

  static std::vector<std::string> split_into_moves(const std::vector<std::string>& words) {
    std::string text;
    for (const std::string& word : words) text += word + ' ';
    std::vector<std::string> moves;
    for (const pddl::Step& step : pddl::steps_in(text)) moves.push_back(pddl::as_one_word(step));
    return moves;
  }

  static std::variant<Small, Medium, Large> read(wend::Reader& in) {
    std::shared_ptr<const pddl::CompiledTask> task = pddl::Text(in).read();
    if (Small::fits(*task)) return Small(std::move(task));
    if (Medium::fits(*task)) return Medium(std::move(task));
    return Large(std::move(task));
  }
};

}  // namespace

WEND_PLUGIN(Pddl, "pddl", "Find the cheapest plan for a planning task in PDDL");
