// Moves that split: cut a stick at every mark. A cut costs the length of the piece that it is made in.
//
//   wend solve sticks.cpp '0 1 3 4 5 7'

#include <wend/plugin.hpp>

struct Sticks {
  std::vector<int> marks;  // Rising, with both ends of the stick.

  struct State {
    int left, right;  // The piece between these two marks.
  };
  using Cost = int;

  int last() const { return static_cast<int>(marks.size()) - 1; }
  State start() const { return {0, last()}; }
  bool is_goal(State s) const { return s.right == s.left + 1; }
  void successors(State s, auto emit) const {
    for (int cut = s.left + 1; cut < s.right; ++cut)
      emit(marks[cut], wend::split(State{s.left, cut}, State{cut, s.right}), marks[s.right] - marks[s.left]);
  }
  auto fields() const {
    return wend::fields(wend::field(&State::left, 0, last()), wend::field(&State::right, 0, last()));
  }

  static Sticks read(wend::Reader& in) {
    const std::vector<int> marks = in.numbers("marks", 0, 1'000'000);
    if (marks.size() < 2) in.fail(in.place(), "give both ends of the stick");
    if (std::ranges::adjacent_find(marks, std::greater_equal()) != marks.end())
      in.fail(in.place(), "the marks must rise");
    return {marks};
  }
};

WEND_PLUGIN(Sticks, "sticks", "The cheapest order in which to cut a stick");
