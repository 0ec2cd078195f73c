// Moves that act by field: sort a stack of pancakes by flipping its top, so that every burnt side ends face down.
// The input is the number of pancakes. They start in order, with every burnt side up.
//
//   wend solve burnt_pancakes.cpp 7

#include <numeric>
#include <wend/plugin.hpp>

struct BurntPancakes {
  int count;

  struct State {
    std::array<std::uint8_t, 8> size;      // of the pancake in each place, top first
    std::array<std::uint8_t, 8> burnt_up;  // 1 if the pancake in that place shows its burnt side
    bool operator==(const State&) const = default;
  };
  static constexpr bool reversible = true;

  State in_order(bool burnt_up) const {
    State s{};
    std::iota(s.size.begin(), s.size.begin() + count, 0);
    std::fill_n(s.burnt_up.begin(), count, burnt_up);
    return s;
  }
  State start() const { return in_order(true); }
  std::array<State, 1> goals() const { return {in_order(false)}; }
  bool is_goal(const State& s) const { return s == in_order(false); }

  void successors(const State& s, auto emit) const {
    for (int top = 1; top <= count; ++top) {
      State next = s;
      for (int i = 0; i < top; ++i) {
        next.size[i] = s.size[top - 1 - i];
        next.burnt_up[i] = 1 - s.burnt_up[top - 1 - i];
      }
      emit(top, next);
    }
  }

  auto fields() const {
    return wend::fields(wend::permutation(&State::size, count), wend::array(&State::burnt_up, count, 0, 1));
  }
  // The new sizes depend only on the old sizes, and the new sides only on the old sides.
  bool fieldwise() const { return true; }

  static BurntPancakes read(wend::Reader& in) { return {in.number("pancakes", 1, 8)}; }
};

WEND_PLUGIN(BurntPancakes, "burnt-pancakes", "Sort a stack of pancakes with their burnt sides down");
