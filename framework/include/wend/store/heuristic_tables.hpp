#pragma once

// A heuristic that is made of tables: the greatest of some estimates, each a sum of look-ups.

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "wend/store/cost_table.hpp"
#include "wend/store/pattern_layout.hpp"

namespace wend::detail {

/// Some of the states in an array of anything that holds them.
struct StateBatch {
  const void* first;
  std::size_t stride;  ///< The bytes from one state to the next.
  const std::uint32_t* chosen;
  std::size_t count;

  template <class S>
  const S& at(std::size_t i) const {
    return *reinterpret_cast<const S*>(static_cast<const char*>(first) + chosen[i] * stride);
  }
};

struct TableLookUp {
  /// The most states that `find` is given at once.
  static constexpr std::size_t batch = 128;

  std::size_t table = 0;
  std::function<void(const StateBatch&, Word* entries)> find;  ///< Called from any thread.
  std::vector<Word> field_sizes{};  ///< Of the smaller puzzle, if that is `fieldwise`. Those of 1 are left out.
};

struct TableEstimate {
  std::vector<TableLookUp> terms;
  bool by_symmetry = false;
  bool consistent = true;  ///< Whether, if its claims are true, no move lowers it by more than the move's cost.
};

struct HeuristicTables {
  std::vector<std::shared_ptr<const CostTable>> tables;
  std::vector<TableEstimate> estimates;
  /// Set if the estimates are those of these patterns and no others. Each entry is then a byte: its cost plus 1.
  std::shared_ptr<const PatternLayout> layout;
  std::vector<std::string> names{};  ///< Of each table.

  /// Infinity at a dead end.
  double estimate(const void* state) const;
  double look_up(const TableLookUp& term, const void* state) const;

  /// Raises `raised[i]` to the estimate of state `i`, for each `i` in `live`. One that passes `enough` is looked up no
  /// further, and leaves `live`. Returns how many stay, in their order. The waits for memory overlap.
  std::size_t sift(const void* states, std::size_t stride, std::uint32_t* live, std::size_t count, double enough,
                   double* raised) const;
};

}  // namespace wend::detail
