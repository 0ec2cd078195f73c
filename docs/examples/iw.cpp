// Iterated width (Lipovetzky and Geffner, 2012): breadth-first searches that keep only the states that show something
// new. The first keeps a state if one of its features has a new value, the second if a pair of them has, and so on.
//
//   wend solve sliding-tiles '1 2 3 0 4 6 7 5 8' --strategy iw.cpp:width=2

#include <wend/strategy.hpp>

struct IteratedWidth {
  static constexpr wend::About about{.name = "iw", .encodings = wend::Suits::hashing};
  static constexpr std::size_t most_width = 4;
  // Each feature by its place and its value.
  using Tuple = std::array<std::pair<std::size_t, std::uint64_t>, most_width>;

  std::size_t width = 2;
  void parameters(wend::Parameters& list) { list.add("width", width, "the greatest that is tried", 1, most_width); }

  static const char* obstacle(const wend::Facts& puzzle) {
    return puzzle.has(wend::Hook::fields) ? nullptr : "a state has no features; add `fields()`";
  }

  // Adds each tuple of up to `size` more features, from `first` on. True if one is new.
  static bool add_tuples(std::span<const wend::Feature> features, std::size_t first, std::size_t size, Tuple tuple,
                         auto& seen) {
    if (size == 0) return seen.insert(tuple).second;
    bool is_novel = false;
    for (std::size_t i = first; i < features.size(); ++i) {
      tuple[size - 1] = {i, features[i].value};
      is_novel |= add_tuples(features, i, size - 1, tuple, seen);
    }
    return is_novel;
  }

  template <wend::PathProblem Run>
  void operator()(Run& run) const {
    std::uint64_t& pruned = run.counter("pruned");
    for (std::size_t size = 1; size <= width; ++size) {
      auto reached = run.reached();
      auto seen = run.template set<Tuple>();
      auto queue = run.template vector<wend::Node>();
      const auto consider = [&](wend::Node node, bool is_new) {
        if (!is_new) return;
        if (add_tuples(run.features(reached.state(node)), 0, size, {}, seen) || reached.is_goal(node))
          return queue.push_back(node);
        reached.forget(node);
        ++pruned;
      };
      for (const wend::Node start : reached.starts()) consider(start, true);
      for (std::size_t next = 0; next < queue.size(); ++next) {
        const wend::Node node = queue[next];
        if (reached.is_goal(node)) return run.offer(reached.path_to(node));
        reached.expand(node, consider);
      }
    }
  }
};

WEND_STRATEGY(IteratedWidth);
