#pragma once

// How many arrangements there are. Each count is 0 if it passes 63 bits.

#include <array>
#include <cstdint>
#include <span>

#include "wend/encoding/keys.hpp"

namespace wend::detail {

/// At `[k][n]`, the ways to choose k among n.
using Binomials = std::array<std::array<Word, 65>, 65>;
const Binomials& binomials();

Word count_strings(Word base, std::size_t length);
/// Of `k` different pieces on `n` places.
Word count_placements(std::size_t k, std::size_t n);
/// Of a multiset that has each value `v` `counts[v]` times.
Word count_orders(std::span<const std::uint32_t> counts);

/// The place of `values` among the `orders` of a multiset, in lexicographic order; or `orders` if it is none of them.
Word rank_order(std::span<const std::uint32_t> counts, Word orders, std::span<const std::uint32_t> values);
void unrank_order(std::span<const std::uint32_t> counts, Word orders, Word rank, std::span<std::uint32_t> values);

}  // namespace wend::detail
