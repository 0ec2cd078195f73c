#pragma once

#include "wend/strategy/alphabeta/alphabeta.hpp"
#include "wend/strategy/backtrack/backtrack.hpp"
#include "wend/strategy/best_first/rules_sieve.hpp"
#include "wend/strategy/fold/rank_sweep.hpp"
#include "wend/strategy/idastar/idastar.hpp"
#include "wend/strategy/minimax/sweep.hpp"
#include "wend/strategy/rank_space.hpp"

namespace wend::detail {

/// The loops that are compiled with a puzzle's rules.
// clang-format off
using AllKernels = Parts<
    AlphaBetaKernel,
    BacktrackKernel,
    FlatFoldKernel,
    HashedFoldKernel,
    IdaStarKernel,
    RankSpacePart,
    RankSweepKernel,
    SieveKernel,
    SweepKernel>;
// clang-format on

}  // namespace wend::detail
