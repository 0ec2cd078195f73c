// The part of alpha-beta that knows no game.

#include <numeric>

#include "strategy/trace/traced_kernels.hpp"
#include "wend/run/strategy_value.hpp"
#include "wend/strategy/alphabeta/alphabeta.hpp"

namespace wend::detail {

std::int64_t narrow(Bounds bounds, FunctionRef<std::int64_t(std::int64_t)> test) {
  auto [low, high] = bounds;
  if (low > high) throw_bad_bounds();
  low = std::max(low, no_bounds.low);
  const auto gap = [&] { return static_cast<Word>(high) - static_cast<Word>(low); };
  for (Word reach = 0; low < high;) {
    std::int64_t below = std::midpoint(low, high);
    if ((low == no_bounds.low) != (high == no_bounds.high)) {
      // With one end open, the value is most likely near the other.
      const auto step = static_cast<std::int64_t>(std::min(reach, (gap() - 1) / 2));
      below = low == no_bounds.low ? high - 1 - step : low + step;
      reach = 2 * reach + 1;
    } else if (low != no_bounds.low) {
      // A test far from 0 is settled sooner than one near it.
      if (below <= 0 && low / 2 < below)
        below = low / 2;
      else if (below >= 0 && high / 2 > below)
        below = high / 2;
    }
    const std::int64_t result = test(below + 1);
    (result > below ? low : high) = result;
  }
  return low;
}

void sort_ranks(std::int64_t* ranks, std::size_t count) { std::sort(ranks, ranks + count); }

void throw_bad_bounds() {
  throw Error("no move achieves the value that was found: bounds() or branches() is wrong; run `wend check`");
}

namespace {

struct AlphaBetaStrategy {
  static constexpr About about{.name = "alphabeta",
                               .summary = "only the positions that can matter",
                               .exact = true,
                               .needs = Needs::game,
                               .encodings = Suits::hashing,
                               .role = Role::alpha_beta,
                               .limits_depth = true};

  static void search(Search& search) {
    search.tracer != nullptr ? traced_alphabeta(search) : search.kernel<AlphaBetaKernel>()(search);
  }
};

}  // namespace

extern constinit const Strategy alphabeta_strategy = erased_strategy<AlphaBetaStrategy>();

}  // namespace wend::detail
