// Dynamic programming: the rising subsequence with the greatest sum. The input is a list of numbers.
//
//   wend solve rising.cpp '1 101 2 3 100 4 5'

#include <wend/plugin.hpp>

struct Rising {
  std::vector<int> numbers;

  struct State {
    int last;  // the place of the number last taken, or -1
  };
  using Cost = int;
  static constexpr bool maximize = true, stop_anywhere = true;

  State start() const { return {-1}; }

  void successors(State s, auto emit) const {
    for (int next = s.last + 1; next < std::ssize(numbers); ++next)
      if (s.last < 0 || numbers[next] > numbers[s.last]) emit(numbers[next], {next}, numbers[next]);
  }

  auto fields() const { return wend::fields(wend::field(&State::last, -1, std::ssize(numbers) - 1)); }
};

WEND_PLUGIN(Rising, "rising", "The rising subsequence with the greatest sum");
