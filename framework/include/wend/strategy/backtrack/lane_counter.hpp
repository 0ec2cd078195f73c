#pragma once

#include <array>
#include <cstdint>

#include "wend/runtime/buffer.hpp"
#include "wend/strategy/backtrack/lane_word.hpp"

namespace wend::detail {

/// Counts the goals below a state by stepping whole registers of states, with no branch that depends on them.
/// Each depth keeps a pile of states with their untried moves; a step tries one move of each state near the top.
template <class P, std::size_t Words>
class LaneCounter {
 public:
  LaneCounter(const P& problem, Budget& budget) : problem_(problem), levels_(&budget) {}

  /// `root` must not be a goal.
  std::uint64_t count_below(const std::array<std::uint32_t, Words>& root, CountingPoller& counter) {
    levels_.reserve(2);
    for (std::size_t w = 0; w < Words; ++w) levels_[0].word[w][0] = root[w];
    levels_[0].word[Words][0] = problem_.move_mask(root);
    levels_[0].size = levels_[0].word[Words][0] != 0 ? 1 : 0;
    std::uint64_t found = 0;
    for (std::size_t depth = 0;;) {
      if (levels_[depth].size == 0) {
        if (depth-- == 0) return found;
        continue;
      }
      levels_.reserve(depth + 2);
      Level &here = levels_[depth], &below = levels_[depth + 1];
      const std::size_t stepped = std::min(here.size, batch), waiting = below.size;
      found += step(here, below);
      counter.count(below.size - waiting, stepped);
      if (below.size >= batch || here.size == 0) ++depth;
    }
  }

 private:
  static constexpr std::size_t batch = 512;
  using State = std::array<LaneWord, Words>;

  /// One array for each word of the state, and a last one for the moves not yet tried.
  struct Level {
    std::uint32_t word[Words + 1][2 * batch + 48];
    std::size_t size;
  };

  /// Appends the states that still have moves.
  static std::size_t keep(Level& level, std::size_t at, const State& state, LaneWord untried) {
    const LaneMask alive = hn::Ne(untried.raw, hn::Zero(LaneTag()));
    const LanePacker pack(alive);
    for (std::size_t w = 0; w < Words; ++w) hn::StoreU(pack(state[w]), LaneTag(), level.word[w] + at);
    hn::StoreU(pack(untried), LaneTag(), level.word[Words] + at);
    return at + hn::CountTrue(LaneTag(), alive);
  }

  [[gnu::flatten, gnu::noinline]] std::uint64_t step(Level& here, Level& below) const {
    constexpr LaneTag tag;
    // A copy lets the compiler keep the rules' constants in registers.
    const std::conditional_t<std::is_trivially_copyable_v<P> && sizeof(P) <= 64, P, const P&> rules = problem_;
    const std::size_t end = here.size, begin = end > batch ? end - batch : 0;
    std::size_t parents = begin, children = below.size;
    std::uint64_t found = 0;
    hn::StoreU(hn::Zero(tag), tag, here.word[Words] + end);
    for (std::size_t i = begin; i < end; i += hn::Lanes(tag)) {
      State state;
      for (std::size_t w = 0; w < Words; ++w) state[w] = hn::LoadU(tag, here.word[w] + i);
      const LaneWord untried = hn::LoadU(tag, here.word[Words] + i);
      const LaneWord move = untried & (LaneWord(hn::Zero(tag)) - untried);
      const LaneMask real = hn::Ne(untried.raw, hn::Zero(tag));
      const State child = rules.apply(state, move);
      const LaneMask goal = rules.is_goal(child);
      found += hn::CountTrue(tag, hn::And(real, goal));
      parents = keep(here, parents, state, untried ^ move);
      children = keep(below, children, child,
                      hn::IfThenElseZero(hn::AndNot(goal, real), LaneWord(rules.move_mask(child)).raw));
    }
    here.size = parents;
    below.size = children;
    return found;
  }

  const P& problem_;
  Buffer<Level> levels_;
};

}  // namespace wend::detail
