#pragma once

#include <memory>

#include "wend/walk/fold/top_down.hpp"

namespace wend::detail {

/// As `HashedFoldKernel`, for the search's tracer.
template <class Sum>
void traced_fold(Fold<Sum>& fold, Memo<Sum>& memo, KeyRun roots);

/// Values the roots and all that follows from them, from the top down. States are hashed until they are a fair share
/// of the ranks, and then it begins again over a flat table, so that a short search clears nothing large.
template <class Sum>
std::unique_ptr<Memo<Sum>> fill_memo(Fold<Sum>& fold, const KeyFormat& format, KeyRun roots) {
  constexpr std::uint64_t ranks_a_hashed_state = 512, always_flat = 1 << 14;
  Budget& budget = fold.search.budget;
  auto memo = std::make_unique<Memo<Sum>>(fold);
  if (roots.count == 0) return memo;
  // Cells may yet double in width.
  const bool is_traced = fold.search.tracer != nullptr;
  const bool fits =
      !is_traced && format.ranks != 0 && format.ranks <= budget.memory_left() / 2 / memo->cells.bytes_a_cell();
  const auto fill_hashed = [&](std::uint64_t most_states) {
    memo = std::make_unique<Memo<Sum>>(fold);
    memo->ids.emplace(KeyFormat{.words = format.words}, budget);
    memo->most_hashed = most_states;
    try {
      TopDownLoop<Sum>* const loop =
          is_traced ? &traced_fold<Sum> : &fold.search.template kernel<HashedFoldKernel, TopDownLoop<Sum>>();
      loop(fold, *memo, roots);
    } catch (const typename Memo<Sum>::Outgrown&) {
      return false;
    }
    return true;
  };
  const auto fill_flat = [&] {
    memo = std::make_unique<Memo<Sum>>(fold);
    // Most of the time may go to the first touch of each page, so cells begin as narrow as they can be.
    if (!fold.is_counting) memo->cells.totals = Totals<Sum>(budget, 2);
    memo->cells.totals.resize_exactly(format.ranks);
    memo->cells.resize(format.ranks);
    fold.search.template kernel<FlatFoldKernel, TopDownLoop<Sum>>()(fold, *memo, roots);
  };
  if (fits && format.ranks > always_flat && fill_hashed(format.ranks / ranks_a_hashed_state)) return memo;
  // Counts may widen until the flat table no longer fits.
  if (!fits || !budget.within_memory(fill_flat)) fill_hashed(~std::uint64_t{0});
  return memo;
}

}  // namespace wend::detail
