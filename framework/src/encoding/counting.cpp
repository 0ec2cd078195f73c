#include "wend/encoding/counting.hpp"

#include <boost/container/small_vector.hpp>

#include "wend/encoding/radix.hpp"

namespace wend::detail {
namespace {

using Counts = boost::container::small_vector<std::uint32_t, 32>;

/// `number * part / whole`, though the product may pass 64 bits.
Word share_of(Word number, Word part, Word whole) {
  Word product = 0;
  if (!__builtin_mul_overflow(number, part, &product)) return product / whole;
  return static_cast<Word>(DoubleWord{number} * part / whole);
}

}  // namespace

const Binomials& binomials() {
  static constexpr Binomials table = [] {
    Binomials choose{};
    choose[0].fill(1);
    for (std::size_t k = 1; k < choose.size(); ++k)
      for (std::size_t n = 1; n < choose.size(); ++n) choose[k][n] = choose[k][n - 1] + choose[k - 1][n - 1];
    return choose;
  }();
  return table;
}

Word count_strings(Word base, std::size_t length) {
  Word product = 1;
  for (std::size_t i = 0; i < length && base != 1 && product != 0; ++i) product = rank_product(product, base);
  return product;
}

Word count_placements(std::size_t k, std::size_t n) {
  Word product = 1;
  for (std::size_t i = 0; i < k && product != 0; ++i) product = rank_product(product, n - i);
  return product;
}

Word count_orders(std::span<const std::uint32_t> counts) {
  DoubleWord orders = 1;
  Word placed = 0;
  for (const std::uint32_t count : counts) {
    for (Word alike = 1; alike <= count; ++alike) {
      orders = orders * ++placed / alike;
      if (orders >> 63 != 0) return 0;
    }
  }
  return static_cast<Word>(orders);
}

Word rank_order(std::span<const std::uint32_t> counts, Word orders, std::span<const std::uint32_t> values) {
  Counts left(counts.begin(), counts.end());
  Word rank = 0, ways = orders, places = values.size();
  for (const std::uint32_t value : values) {
    if (left[value] == 0) return orders;
    Word smaller = 0;
    for (std::uint32_t other = 0; other < value; ++other) smaller += left[other];
    rank += share_of(ways, smaller, places);
    ways = share_of(ways, left[value]--, places--);
  }
  return rank;
}

void unrank_order(std::span<const std::uint32_t> counts, Word orders, Word rank, std::span<std::uint32_t> values) {
  Counts left(counts.begin(), counts.end());
  Word ways = orders, places = values.size();
  for (std::uint32_t& value : values) {
    // Each item that is left begins an equal share of the ways.
    const Word item = share_of(rank, places, ways);
    Word smaller = 0;
    for (value = 0; smaller + left[value] <= item; ++value) smaller += left[value];
    rank -= share_of(ways, smaller, places);
    ways = share_of(ways, left[value]--, places--);
  }
}

}  // namespace wend::detail
