// Beam search: a layer at a time, keeping of each only the `width` states with the best total plus estimate.
//
// Serves any puzzle for one player. `beam` makes one pass, and its heuristic may be a guess; running out of states is
// a limit, unless none was dropped. `anytime-beam` makes wider and wider passes, each looking only for better
// solutions, until one drops nothing that could matter. The bound is the best estimate among the states dropped.

#include "beam.hpp"

#include <algorithm>

namespace wend::detail {
namespace {

struct Beam {
  static constexpr About about{.name = "beam",
                               .summary = "some path, keeping the most promising states of each depth",
                               .needs = Needs::total,
                               .encodings = Suits::hashing,
                               .uses_dominance = true};
  std::size_t width = 1000;

  void parameters(Parameters& list) { list.add("width", width, "states kept at each depth", 1); }

  void operator()(auto& run) const {
    const bool is_complete = beam_pass(run, width, [](std::size_t /*depth*/) { return false; });
    if (is_complete && run.best()) return run.prove_optimal();
    if (is_complete) return run.prove_unsolvable();
    if (!run.best()) run.give_up(Limit::width);
  }
};

struct AnytimeBeam {
  static constexpr About about{.name = "anytime-beam",
                               .summary = "a good solution at once, then wider beams until the best is proven",
                               .exact = true,
                               .improves = true,
                               .needs = Needs::total,
                               .encodings = Suits::hashing,
                               .uses_dominance = true,
                               .role = Role::beam};
  std::size_t width = 1, growth = 4;

  void parameters(Parameters& list) {
    list.add("width", width, "states kept at each depth in the first pass", 1);
    list.add("growth", growth, "how many times wider each pass is than the last", 2, 1024);
  }

  void operator()(auto& run) const {
    // A narrow beam can wander for ever in a large space, so the depth is let out with the width.
    std::size_t most_moves = 1024;
    const auto is_enough = [&](std::size_t depth) { return depth == most_moves; };
    for (std::size_t now = width; !beam_pass(run, now, is_enough); now = grown(now, growth))
      most_moves = grown(most_moves, 4);
    run.prove_optimal();
  }

  static std::size_t grown(std::size_t number, std::size_t factor) {
    return std::min(number, no_limit / factor) * factor;
  }
};

}  // namespace

extern constinit const Strategy beam_strategy = erased_strategy<Beam>();
extern constinit const Strategy anytime_beam_strategy = erased_strategy<AnytimeBeam>();

}  // namespace wend::detail
