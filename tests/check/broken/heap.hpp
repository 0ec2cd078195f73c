#pragma once

#include <wend/problem.hpp>

#include "fault.hpp"

namespace wend::test {

/// Two players take one or two stones from a heap of six, and score what they take plus what was last taken.
struct Heap : Faulty {
  static constexpr int stones = 6;
  struct State {
    int taken;
    bool is_second;
    int last;
  };
  using Move = int;
  static constexpr bool acyclic = true;

  State start() const { return {0, false, 0}; }
  bool maximizing(State s) const { return !s.is_second; }

  void moves(State s, auto emit) const {
    if (is("cycle") && s.taken == 3) emit(0);
    if (s.taken + 1 <= stones) emit(1);
    if (s.taken + 2 <= stones && !(is("variants") && s.taken == 2 && s.last == 0)) emit(2);
  }
  void branches(State s, auto emit) const {
    moves(s, [&](Move count) {
      if (!(is("lost-branch") && s.taken == 4 && count == 2)) emit(count);
    });
  }
  State apply(State s, Move count) const { return {s.taken + count, !s.is_second, count}; }
  int reward(State s, Move count) const { return (s.is_second ? -1 : 1) * (count + s.last); }
  Bounds bounds(State s) const { return {is("bounds") && s.taken == 3 ? 50 : -100, 100}; }

  int stage(State s) const { return is("stage") && s.taken == 3 ? 2 : s.taken; }
  int stages() const { return is("stages") ? stones : stones + 1; }
  void stage_states(int taken, auto emit) const {
    emit(State{taken, true, 0});
    if (!(is("stage-states") && taken == 3)) emit(State{taken, false, 0});
  }
  int variants() const { return 3; }
  State variant(State s, int last) const { return {s.taken, s.is_second, last}; }

  auto fields() const {
    return wend::fields(field(&State::taken, 0, stones), field(&State::is_second, false, true),
                        field(&State::last, 0, 2));
  }
};

}  // namespace wend::test
