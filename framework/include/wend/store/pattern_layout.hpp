#pragma once

#include <cstdint>
#include <vector>

#include "wend/rules/hook_types.hpp"

namespace wend::detail {

/// How the places of a pattern's pieces index its table: they are the digits of a number, the first piece lowest.
struct PatternLayout {
  /// The most tables that IDA* updates move by move.
  static constexpr std::size_t max_summed = 8;
  /// The most pieces in one group and the context together.
  static constexpr std::size_t most_kept = 64;
  struct Digit {
    std::uint32_t table = 0, stride = 0;  ///< The stride is 0 for a piece that no table remembers.
  };

  /// Throws an `Error` if the patterns contradict themselves.
  PatternLayout(Patterns given, bool is_additive);

  Digit digit(int piece) const {
    return static_cast<std::size_t>(piece) < digits.size() ? digits[static_cast<std::size_t>(piece)] : Digit{};
  }
  bool mirrored() const { return !patterns.mirror_places.empty(); }

  Patterns patterns;
  bool additive;
  std::vector<Digit> digits;         ///< By piece; meaningful only when additive.
  std::vector<std::uint64_t> sizes;  ///< How many entries each table has.
  std::uint64_t contexts = 1;        ///< How many placements the context pieces have.
};

}  // namespace wend::detail
