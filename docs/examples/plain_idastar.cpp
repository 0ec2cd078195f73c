// Textbook IDA*, on a walk that makes moves and takes them back.
//
//   wend solve sliding-tiles '8 6 7 2 5 4 3 0 1' --strategy plain_idastar.cpp --heuristic manhattan

#include <wend/strategy.hpp>

struct PlainIdaStar {
  static constexpr wend::About about{.name = "plain-idastar", .exact = true, .encodings = wend::Suits::any};

  // True at a goal within the bound. Otherwise `next` is lowered to the least total that passed the bound.
  template <class Cost>
  static bool search(auto& walk, Cost bound, Cost& next) {
    if (walk.is_goal()) return true;
    const Cost so_far = walk.cost();
    for (const wend::Move move : walk.moves()) {
      const Cost total = walk.cost(move) + walk.estimate(move);
      if (total > bound) {
        next = std::min(next, total);
        continue;
      }
      walk.make(move);
      // The bound would never end a cycle that costs nothing.
      const bool is_cycle = walk.cost() == so_far && walk.repeats();
      if (!is_cycle && search(walk, bound, next)) return true;
      walk.undo();
    }
    return false;
  }

  template <wend::Informed Run>
  void operator()(Run& run) const {
    using Cost = typename Run::Cost;
    auto walk = run.walk();
    for (Cost bound = 0, next = 0; bound != wend::dead_end<Cost>; bound = next) {
      run.prove_bound(bound);
      ++run.counter("passes");
      next = wend::dead_end<Cost>;
      if (!search(walk, bound, next)) continue;
      run.offer(walk.path());
      break;
    }
    run.prove_optimal();
  }
};

WEND_STRATEGY(PlainIdaStar);
