#pragma once

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <stdexcept>
#include <thread>
#include <wend/problem.hpp>

#include "fault.hpp"

namespace wend::test {

/// Step along a line from 0 to `far` or `-far`, at a cost of 2 a step. Its mistakes lie at `flaw`.
struct Walk : Faulty {
  int end, far, flaw;

  struct State {
    int at;
    bool faces_left;
  };
  using Move = int;
  using Cost = int;
  static constexpr bool reversible = true;

  State start() const { return {0, false}; }
  bool is_goal(State s) const { return std::abs(s.at) == far; }
  std::string move_name(State /*s*/, Move step) const { return step > 0 ? "R" : "L"; }
  std::string print(State s) const { return is("odd-text") ? "a\"]\\N&lt;\n\x01\xff" : std::to_string(s.at); }
  PictureCell picture_cell(State s) const { return {0, is("off-picture") && s.at == flaw ? 1 : 0}; }

  int verify_solution(std::string_view text) const {
    const auto rights = static_cast<int>(std::ranges::count(text, 'R')),
               lefts = static_cast<int>(std::ranges::count(text, 'L'));
    if (std::abs(rights - lefts) != (is("lenient") ? flaw : far)) throw Error("it ends elsewhere");
    return 2 * (rights + lefts);
  }

  void moves(State s, auto emit) const {
    static std::atomic<int> calls;
    if (is("throws") && s.at == flaw) throw std::runtime_error("a loose plank");
    if (s.at < end) emit(1);
    if (is("varies") && s.at == flaw && ++calls % 2 == 0) return;
    if (s.at > -end && !(is("one-way") && s.at == flaw)) emit(-1);
  }
  void branches(State s, auto emit) const {
    if (is("illegal-branch") && s.at == flaw) emit(2);
    if (!(is("lost-branch") && std::abs(s.at) == flaw)) moves(s, emit);
  }
  State apply(State s, Move step) const {
    if (!is("races")) return {s.at + step, step < 0};
    static std::atomic<int> scratch;
    scratch = s.at;
    std::this_thread::sleep_for(std::chrono::microseconds(20));
    return {scratch + step, step < 0};
  }
  Cost cost(State s, Move step) const { return is("toll") && s.at == flaw && step < 0 ? 5 : 2; }
  bool equal_costs() const { return true; }
  bool undoes(Move later, Move earlier) const { return later == -earlier || (is("undoes") && later == 1); }

  State normalize(State s) const { return {is("normalize") && s.at == flaw ? flaw + 1 : s.at, false}; }
  State canonical(State s) const { return {is("canonical") && s.at == flaw ? flaw + 1 : std::abs(s.at), false}; }

  std::vector<State> goals() const {
    if (is("missing-goal")) return {{-far, false}};
    return {{far, false}, {is("false-goal") ? flaw : -far, false}};
  }
  void predecessors(State s, auto emit) const {
    if (is("false-predecessor") && s.at == flaw) emit(start(), 2);
    if (s.at > -end && !(is("missing-predecessor") && s.at == flaw)) emit(State{s.at - 1, false}, 2);
    if (s.at < end) emit(State{s.at + 1, true}, 2);
  }
  std::optional<std::string> unsolvable() const {
    return is("unsolvable") ? std::optional<std::string>("it is too far") : std::nullopt;
  }

  Cost distance(State s) const { return 2 * std::abs(far - std::abs(s.at)); }
  Cost formula(State s) const { return distance(s) - (is("formula") && s.at == flaw ? 1 : 0); }
  Cost heuristic(State s) const {
    if (s.at != flaw) return distance(s);
    return is("overestimate")   ? distance(s) + 1
           : is("dead-end")     ? dead_end<Cost>
           : is("inconsistent") ? 0
                                : distance(s);
  }
  Cost heuristic_change(State s, Move step) const {
    return heuristic({s.at + step, false}) - heuristic(s) + (is("drift") && s.at == flaw ? 1 : 0);
  }
  Cost heuristic_between(State from, State to) const {
    return 2 * std::abs(to.at - from.at) + (is("between") && to.at == flaw ? 1 : 0);
  }
  Cost second(State s) const { return is("second-overestimate") && s.at == flaw ? distance(s) + 1 : 0; }
  static auto heuristics() { return std::array{Heuristic{"second", &Walk::second}}; }

  auto fields() const {
    return wend::fields(field(&State::at, -end, is("range") ? flaw - 1 : end).named("at"),
                        field(&State::faces_left, false, true));
  }
  std::uint64_t encode(State s) const {
    return static_cast<std::uint64_t>((is("shared-key") && s.at == flaw ? 0 : s.at) + end);
  }
  State decode(std::uint64_t key) const {
    const int at = static_cast<int>(key) - end;
    return {is("decode") && at == flaw ? -at : at, false};
  }
};

}  // namespace wend::test
