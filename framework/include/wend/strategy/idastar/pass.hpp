#pragma once

// The parts of IDA* that know no puzzle.

#include <atomic>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "wend/runtime/workers.hpp"
#include "wend/search/search.hpp"

namespace wend::detail {

/// One worker's part of one pass.
struct Pass {
  Amount bound;
  Share& share;
  const std::atomic<bool>& solved;  ///< By another worker.
  std::uint64_t memory;             ///< What one worker may count on. The same for all, so that their batches are.
  std::uint64_t generated_before;   ///< In the earlier passes.

  std::optional<Line> line{};
  Amount cost{};
  std::optional<Amount> next_bound{};   ///< The least total that passed `bound`.
  std::vector<std::uint64_t> widths{};  ///< How many nodes were expanded at each of the first depths.
  std::uint64_t generated = 0;
};

struct IdaStarKernel;

/// Raises the bound until a pass finds a goal or there is shown to be none.
void deepen(Search& search, FunctionRef<void(Pass&)> walk);

/// The least cost at which each of some states was met in this pass.
class Revisits {
 public:
  explicit Revisits(Budget& budget);
  ~Revisits();
  Revisits(const Revisits&) = delete;
  Revisits& operator=(const Revisits&) = delete;

  /// Records the state, and is false if it was met before at no greater cost. Costs compare as their bits do.
  bool admit(std::string_view identity, Word cost);
  /// About how much memory it holds.
  std::uint64_t bytes() const { return bytes_; }
  void forget();

 private:
  struct Table;

  Budget& budget_;
  std::unique_ptr<Table> table_;
  std::uint64_t bytes_ = 0;
};

}  // namespace wend::detail
