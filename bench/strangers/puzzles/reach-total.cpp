// Two players take turns to add a number from 1 to n, each number once. Whoever brings the sum to the target wins.
#include <wend/plugin.hpp>

struct ReachTotal {
  int n, target;

  struct State { unsigned used; int sum; };
  static constexpr bool acyclic = true;

  State start() const { return {0, 0}; }
  bool maximizing(State s) const { return std::popcount(s.used) % 2 == 0; }
  int outcome(State s) const { return s.sum < target ? 0 : maximizing(s) ? -1 : 1; }
  void successors(State s, auto emit) const {
    if (s.sum >= target) return;
    for (int number = n; number >= 1; --number)
      if (!(s.used >> (number - 1) & 1)) emit(number, {s.used | 1u << (number - 1), s.sum + number});
  }
  auto fields() const {
    return wend::fields(wend::field(&State::used, 0u, (1u << n) - 1), wend::field(&State::sum, 0, target + n));
  }
};

WEND_PLUGIN(ReachTotal, "reach-total", "Reach a total with numbers that are used once");
