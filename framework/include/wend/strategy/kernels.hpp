#pragma once

#include "wend/strategy/alphabeta/alphabeta.hpp"
#include "wend/strategy/backtrack/backtrack.hpp"
#include "wend/strategy/idastar/idastar.hpp"
#include "wend/strategy/minimax/sweep.hpp"

namespace wend::detail {

/// Compiles those of the `Wanted` kernels that the puzzle allows.
template <Kernel... Wanted, class P, class O>
void add_kernels(RulesInstance<P, O>& instance) {
  if constexpr (TreeProblem<P> && ((Wanted == Kernel::backtrack) || ...))
    instance.set_kernel(Kernel::backtrack, backtrack_kernel<P, O>);
  if constexpr (Informed<P> && ((Wanted == Kernel::idastar) || ...))
    instance.set_kernel(Kernel::idastar, idastar_kernel<P, O>);
  if constexpr (Game<P> && ((Wanted == Kernel::alphabeta) || ...))
    instance.set_kernel(Kernel::alphabeta, alphabeta_kernel<P, O>);
  if constexpr (Staged<P> && ((Wanted == Kernel::sweep) || ...)) instance.set_kernel(Kernel::sweep, sweep_kernel<P, O>);
}

template <class P, class O>
void add_all_kernels(RulesInstance<P, O>& instance) {
  add_kernels<Kernel::backtrack, Kernel::idastar, Kernel::alphabeta, Kernel::sweep>(instance);
}

}  // namespace wend::detail
