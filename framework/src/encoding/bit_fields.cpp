#include "wend/encoding/bit_fields.hpp"

#include <algorithm>
#include <bit>
#include <ranges>

namespace wend::detail {

BitLayout::BitLayout(const std::vector<BitField>& fields) {
  constexpr std::size_t most_bits = std::size_t{1} << 32;
  for (const BitField& field : fields) {
    const auto width = static_cast<unsigned>(std::bit_width(field.size - 1));
    const auto shift = static_cast<unsigned>(field.offset % 64);
    is_sound_ &= width < 64 && shift + width <= 64 && field.offset < most_bits;
    if (!is_sound_ || width == 0) continue;
    const Digit& digit = digits_.emplace_back(Digit{field.offset / 64, shift, low_bits(width), Radix(field.size)});
    gaps_.resize(std::max(gaps_.size(), digit.word + 1), ~Word{0});
    is_sound_ &= (~gaps_[digit.word] & digit.mask << shift) == 0;
    gaps_[digit.word] &= ~(digit.mask << shift);
    bits_ = std::max(bits_, field.offset + width);
    size_ = rank_product(size_, field.size);
  }
}

void BitLayout::validate(const FieldName& name, std::size_t capacity) const {
  if (!is_sound_) name.fail("must have numbers with a size from 1 to 2^63, each in one word, that do not overlap");
  if (gaps_.size() > capacity)
    name.fail("uses " + std::to_string(gaps_.size()) + " words, but its array holds " + std::to_string(capacity));
}

void BitLayout::fail_gap(const FieldName& name) { name.fail("has a bit set that belongs to none of its numbers"); }

Word BitLayout::value_of(const FieldName& name, const Digit& digit, const Word* words) {
  const Word value = words[digit.word] >> digit.shift & digit.mask;
  if (value >= digit.radix.base()) name.fail_range(value, {0, digit.radix.base() - 1});
  return value;
}

Word BitLayout::rank(const FieldName& name, const Word* words) const {
  for (std::size_t word = 0; word < gaps_.size(); ++word)
    if ((words[word] & gaps_[word]) != 0) fail_gap(name);
  Word rank = 0;
  for (const Digit& digit : digits_) rank = rank * digit.radix.base() + value_of(name, digit, words);
  return rank;
}

void BitLayout::unrank(Word rank, Word* words) const {
  std::fill_n(words, gaps_.size(), 0);
  for (const Digit& digit : std::views::reverse(digits_)) words[digit.word] |= digit.radix.pop(rank) << digit.shift;
}

void BitLayout::list_features(const FieldName& name, const Word* words, Features& features) const {
  for (const Digit& digit : digits_) features.add(value_of(name, digit, words), digit.radix.base());
}

}  // namespace wend::detail
