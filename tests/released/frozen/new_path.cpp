// wend solve new_path.cpp 5 --show    a shortest solution, step by step
// wend list new_path.cpp              the hooks that wend found, and what they allow
// wend check new_path.cpp 5           look for mistakes

#include <wend/plugin.hpp>

// Get from 1 to the target, by adding one or doubling. Replace these rules with your own.
struct NewPath {
  int target;

  // Numbers, strings, containers and plain structs will all do. Write no hash and no ==.
  struct State {
    int number;
  };

  State start() const { return {1}; }
  bool is_goal(const State& s) const { return s.number == target; }

  // Call emit(the move's name, the next state) for each move.
  void successors(const State& s, auto emit) const {
    if (s.number + 1 <= target) emit("add", {s.number + 1});
    if (s.number * 2 <= target) emit("double", {s.number * 2});
  }

  static NewPath read(wend::Reader& in) { return {in.number("target", 1, 1'000'000)}; }
};

WEND_PLUGIN(NewPath, "new_path", "Reach a number by adding one or doubling");
