#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "wend/search/search.hpp"

namespace wend::detail {

struct SieveKernel;

/// What a best-first search knows of one rank:   dearest - cost | is a goal | is open
/// So cheaper is greater, and untouched memory is dearer than any way.
struct CostCell {
  static constexpr std::uint32_t open = 1, goal = 2;
  static constexpr std::int64_t dearest = (1 << 30) - 1;

  static std::uint32_t of(Word cost) { return static_cast<std::uint32_t>(dearest - cost) << 2; }
  static std::int64_t cost_in(std::uint32_t cell) { return dearest - (cell >> 2); }
};

/// Lists moves as ranks and totals, and fetches the cell of each while the rules run. Where a move is little more than
/// an addition, that costs far less than the keys of a `Space`.
class Sieve {
 public:
  using Maker = Owned<Sieve>(const Search&);

  /// Thrown when a cost is negative, or too large for a cell.
  struct OutOfRange {};

  struct Offer {
    std::uint32_t rank, parent, cost;
  };
  struct Sifted {
    std::span<const Offer> offers;
    std::size_t expanded;
  };

  Sieve() = default;
  Sieve(const Sieve&) = delete;
  Sieve& operator=(const Sieve&) = delete;
  virtual ~Sieve() = default;

  /// Each is its own parent.
  virtual std::span<const Offer> starts() = 0;
  /// Expands the first of the ranks, and as many more as make a batch.
  virtual Sifted sift(std::span<const std::uint32_t> ranks, const std::uint32_t* cells) = 0;

  /// Of one offer of the last call. The estimate is the bits of a whole number.
  virtual bool is_goal(std::size_t offer) = 0;
  virtual Word estimate(std::size_t offer) = 0;
};

}  // namespace wend::detail
