// Splits keys by their highest differing bits until a part fits in cache, then sorts the part from its lowest digit.

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <vector>

#include "key_order.hpp"

namespace wend::detail {
namespace {

constexpr std::size_t few_keys = 24, cached_keys = 1 << 15;
constexpr unsigned widest_digit = 11, most_digits = 4;
using Counts = std::array<std::uint32_t, 1 << widest_digit>;

/// Sorts words that differ only in the lowest `Digits * width` bits, and returns which of the two arrays holds them.
template <unsigned Digits>
Word* sort_low_digits(Word* from, Word* to, std::size_t count, unsigned width) {
  const Word mask = (Word{1} << width) - 1;
  std::array<Counts, Digits> places;
  for (Counts& digit : places) std::fill_n(digit.begin(), mask + 1, 0);
  for (std::size_t i = 0; i < count; ++i)
    for (unsigned digit = 0; digit < Digits; ++digit) ++places[digit][from[i] >> digit * width & mask];
  for (unsigned digit = 0; digit < Digits; ++digit, std::swap(from, to)) {
    std::uint32_t* const place = places[digit].data();
    std::exclusive_scan(place, place + mask + 1, place, 0U);
    for (std::size_t i = 0; i < count; ++i) to[place[from[i] >> digit * width & mask]++] = from[i];
  }
  return from;
}

template <class Order>
class Sorter {
 public:
  Sorter(Word* keys, Order order) : order_(order), begin_(keys), end_(keys), held_(order.words()) {}

  std::size_t sort(Word* scratch, std::size_t count) {
    parts_.push_back({begin_, scratch, count, order_.words() - 1});
    while (!parts_.empty()) {
      const Part part = parts_.back();
      parts_.pop_back();
      sort_part(part);
    }
    return static_cast<std::size_t>(end_ - begin_) / order_.words();
  }

 private:
  /// Keys that agree above `word`, and the room that they have in the other array.
  struct Part {
    Word *keys, *room;
    std::size_t count, word;
  };

  void sort_part(Part part) {
    if (part.count <= few_keys) {
      sort_by_insertion(part);
      return keep_distinct(part.keys, part.count);
    }
    unsigned bits = differing_bits(part);
    for (; bits == 0 && part.word != 0; bits = differing_bits(part)) --part.word;
    if (bits == 0) return keep_distinct(part.keys, 1);
    const unsigned width = std::min(widest_digit, static_cast<unsigned>(std::bit_width(part.count)));
    const unsigned digits = (bits + width - 1) / width;
    if (order_.words() != 1 || part.count > cached_keys || digits > most_digits)
      return split(part, bits, std::min(bits, width == widest_digit ? width : width - 2));
    constexpr std::array sorts{sort_low_digits<1>, sort_low_digits<2>, sort_low_digits<3>, sort_low_digits<4>};
    keep_distinct(sorts[digits - 1](part.keys, part.room, part.count, (bits + digits - 1) / digits), part.count);
  }

  unsigned differing_bits(const Part& part) const {
    const Word* const words = part.keys + part.word;
    Word differences = 0;
    for (std::size_t i = 0; i < part.count; ++i) differences |= words[i * order_.words()] ^ words[0];
    return static_cast<unsigned>(std::bit_width(differences));
  }

  /// By the highest `width` of the lowest `bits`.
  void split(const Part part, unsigned bits, unsigned width) {
    const Order order = order_;
    const std::size_t words = order.words(), mask = (std::size_t{1} << width) - 1;
    const auto digit = [&](std::size_t i) { return part.keys[i * words + part.word] >> (bits - width) & mask; };
    Counts places;
    std::fill_n(places.begin(), mask + 1, 0);
    for (std::size_t i = 0; i < part.count; ++i) ++places[digit(i)];
    // The lowest part goes on top of the stack, so parts are finished in order.
    for (std::size_t value = mask + 1, at = part.count; value-- > 0;) {
      const std::size_t count = places[value];
      places[value] = static_cast<std::uint32_t>(at -= count);
      if (count != 0) parts_.push_back({part.room + at * words, part.keys + at * words, count, part.word});
    }
    for (std::size_t i = 0; i < part.count; ++i)
      order.copy(part.keys + i * words, part.room + places[digit(i)]++ * words);
  }

  void sort_by_insertion(const Part& part) {
    const std::size_t words = order_.words();
    for (std::size_t i = 1; i < part.count; ++i) {
      Word* at = part.keys + i * words;
      order_.copy(at, held_.data());
      for (; at != part.keys && order_.less(held_.data(), at - words); at -= words) order_.copy(at - words, at);
      order_.copy(held_.data(), at);
    }
  }

  /// The result never overtakes the parts that are still to be sorted.
  void keep_distinct(const Word* sorted, std::size_t count) {
    const Order order = order_;
    const std::size_t words = order.words();
    Word* out = end_;
    for (; count > 1; --count, sorted += words) {
      const bool is_last = order.less(sorted, sorted + words);
      order.copy(sorted, out);
      out += is_last ? words : 0;
    }
    order.copy(sorted, out);
    end_ = out + words;
  }

  Order order_;
  Word *begin_, *end_;
  Key held_;
  std::vector<Part> parts_;
};

}  // namespace

std::size_t sort_distinct(Word* keys, Word* scratch, std::size_t count, std::size_t words) {
  if (count == 0) return 0;
  return with_order(words, [&](auto order) { return Sorter(keys, order).sort(scratch, count); });
}

}  // namespace wend::detail
