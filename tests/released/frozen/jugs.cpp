// A path puzzle: measure an amount of water with two unmarked jugs.
//
//   wend solve jugs.cpp '3 5 4'

#include <wend/plugin.hpp>

struct Jugs {
  int small, large, wanted;

  struct State {
    int a, b;
  };

  State start() const { return {0, 0}; }
  bool is_goal(State s) const { return s.a == wanted || s.b == wanted; }

  void successors(State s, auto emit) const {
    const int right = std::min(s.a, large - s.b), left = std::min(s.b, small - s.a);
    emit("fill-a", {small, s.b});
    emit("fill-b", {s.a, large});
    emit("empty-a", {0, s.b});
    emit("empty-b", {s.a, 0});
    emit("a-to-b", {s.a - right, s.b + right});
    emit("b-to-a", {s.a + left, s.b - left});
  }

  // Optional. This one line yields the packed and the ranked encoding.
  auto fields() const { return wend::fields(wend::field(&State::a, 0, small), wend::field(&State::b, 0, large)); }

  static Jugs read(wend::Reader& in) {
    return {in.number("small", 1, 9999), in.number("large", 1, 9999), in.number("wanted", 0, 9999)};
  }
};

WEND_PLUGIN(Jugs, "jugs", "Measure an amount of water with two jugs");
