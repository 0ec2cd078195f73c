// Beam search: a layer at a time, keeping of each only the `width` states with the best total plus estimate.
//
// Serves any puzzle for one player. `beam` makes one pass, and its heuristic may be a guess; running out of states is
// a limit, unless none was dropped. `anytime-beam` makes wider and wider passes, each looking only for better
// solutions, until one drops nothing that could matter. The bound is the best estimate among the states dropped.

#include <algorithm>

#include "wend/engine/strategy_value.hpp"

namespace wend::detail {
namespace {

constexpr std::size_t unlimited = ~std::size_t{0};

/// True if no solution is better than the best that is known.
bool beam_pass(auto& run, std::size_t width, std::size_t most_moves) {
  for (auto layer = run.layer(width);; layer.advance(width)) {
    if (const auto bound = layer.bound()) run.prove_bound(*bound);
    if (layer.empty() || layer.depth() == most_moves) return layer.is_exhausted();
  }
}

struct Beam {
  static constexpr About about{.name = "beam",
                               .summary = "some path, keeping the most promising states of each depth",
                               .needs = Needs::total,
                               .encodings = Suits::hashing,
                               .uses_dominance = true};
  std::size_t width = 1000;

  void parameters(Parameters& list) { list.add("width", width, "states kept at each depth", 1); }

  void operator()(auto& run) const {
    const bool is_complete = beam_pass(run, width, unlimited);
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
                               .uses_dominance = true};
  std::size_t width = 1, growth = 4;

  void parameters(Parameters& list) {
    list.add("width", width, "states kept at each depth in the first pass", 1);
    list.add("growth", growth, "how many times wider each pass is than the last", 2, 1024);
  }

  void operator()(auto& run) const {
    // A narrow beam can wander for ever in a large space, so the depth is let out with the width.
    std::size_t most_moves = 1024;
    for (std::size_t now = width; !beam_pass(run, now, most_moves); now = grown(now, growth))
      most_moves = grown(most_moves, 4);
    run.prove_optimal();
  }

  static std::size_t grown(std::size_t number, std::size_t factor) {
    return std::min(number, unlimited / factor) * factor;
  }
};

Claim anytime_beam_claim(const Instance& instance, const Request& request) {
  const Traits& traits = instance.traits();
  const bool has_estimates = traits.has_bound || !traits.heuristics.empty();
  const Claim rival{.priority = 1, .cost = 40, .wants_trials = true, .races_by_bound = false};
  if (traits.kind == Kind::tree) return traits.objective ? rival : Claim();
  const bool is_layered = traits.acyclic || traits.passes_goals;
  // With both, a pass that has a good solution to beat keeps very little.
  if (traits.dominance && has_estimates && is_layered) return {.priority = 86, .cost = 2, .races_by_bound = false};
  if (is_layered && (has_estimates || traits.dominance) && (traits.weighted || traits.passes_goals)) return rival;
  if (request.options.timeout && (has_estimates || traits.weighted || traits.passes_goals)) return rival;
  // It alone takes negative costs where states repeat.
  return {.priority = traits.signed_estimates ? 1 : 0};
}

}  // namespace

extern constinit const Strategy beam_strategy = erased_strategy<Beam>();

extern constinit const Strategy anytime_beam_strategy = [] {
  Strategy strategy = erased_strategy<AnytimeBeam>();
  strategy.claim = anytime_beam_claim;
  return strategy;
}();

}  // namespace wend::detail
