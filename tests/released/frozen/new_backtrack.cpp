// wend solve new_backtrack.cpp 5 --all    every solution
// wend count new_backtrack.cpp 5          how many there are
// wend check new_backtrack.cpp 5          look for mistakes

#include <wend/plugin.hpp>

// Order 1 to n so that no number is in its own place. Replace these rules with your own.
struct NewBacktrack {
  int n;

  // Numbers, strings, containers and plain structs will all do.
  using State = std::vector<int>;
  using Move = int;

  // No state is reached twice, so the search stores nothing.
  static constexpr bool tree = true;

  State start() const { return {}; }
  bool is_goal(const State& s) const { return std::ssize(s) == n; }

  // Call emit(move) for each choice that is open.
  void moves(const State& s, auto emit) const {
    for (int number = 1; number <= n; ++number)
      if (number != std::ssize(s) + 1 && std::ranges::count(s, number) == 0) emit(number);
  }
  void apply(State& s, Move number) const { s.push_back(number); }
  void undo(State& s, Move) const { s.pop_back(); }

  static NewBacktrack read(wend::Reader& in) { return {in.number("n", 1, 100)}; }
};

WEND_PLUGIN(NewBacktrack, "new_backtrack", "Order numbers so that none is in its own place");
