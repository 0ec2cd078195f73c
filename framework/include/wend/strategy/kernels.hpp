#pragma once

#include "wend/strategy/alphabeta/alphabeta.hpp"
#include "wend/strategy/backtrack/backtrack.hpp"
#include "wend/strategy/best_first/successor_generator.hpp"
#include "wend/strategy/bfs/rank_space.hpp"
#include "wend/strategy/dp/rank_sweep.hpp"
#include "wend/strategy/expectimax/chance_sweep.hpp"
#include "wend/strategy/idastar/idastar.hpp"
#include "wend/strategy/minimax/sweep.hpp"
#include "wend/walk/depth_first/rules_stepper.hpp"

namespace wend::detail {

/// The loops that are compiled with a puzzle's rules.
// clang-format off
using AllKernels = Parts<
    AlphaBetaKernel,
    BacktrackKernel,
    ChanceSweepKernel,
    FlatFoldKernel,
    GeneratorKernel,
    HashedFoldKernel,
    IdaStarKernel,
    RankSpaceKernel,
    RankSweepKernel,
    StepperKernel,
    SweepKernel>;
// clang-format on

/// Explores in order of cost, where a breadth-first search goes by the number of moves. It is not listed.
extern const Strategy explore_by_cost;

}  // namespace wend::detail
