#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "wend/encoding/field.hpp"

namespace wend {

/// A number below `size`, in as few bits as hold it, from the bit `offset` of an array of words.
struct BitField {
  std::size_t offset;
  std::uint64_t size;
};

namespace detail {

/// Numbers that lie in some words, none across two of them. They are the digits of the rank, the first highest.
class BitLayout {
 public:
  explicit BitLayout(const std::vector<BitField>& fields);

  /// Throws if they overlap, or do not lie within one word of so many.
  void validate(const FieldName& name, std::size_t capacity) const;

  std::uint64_t size() const { return size_; }
  std::size_t bits() const { return bits_; }
  /// For each word up to the last that is used, the bits that no number has.
  std::span<const Word> gaps() const { return gaps_; }

  /// These throw if a number is too large, or a gap is not 0.
  Word rank(const FieldName& name, const Word* words) const;
  void list_features(const FieldName& name, const Word* words, Features& features) const;
  void unrank(Word rank, Word* words) const;

  [[noreturn]] static void fail_gap(const FieldName& name);

 private:
  struct Digit {
    std::size_t word;
    unsigned shift;
    Word mask;
    Radix radix;
  };

  static Word value_of(const FieldName& name, const Digit& digit, const Word* words);

  std::vector<Digit> digits_;
  std::vector<Word> gaps_;
  std::uint64_t size_ = 1;
  std::size_t bits_ = 0;
  bool is_sound_ = true;
};

/// The state is packed already, so its key is a copy of the words that are used.
template <class Slice>
class BitFields : public FieldBase<BitFields<Slice>> {
 public:
  BitFields(Slice slice, BitLayout layout)
      : FieldBase<BitFields>(layout.size()), slice_(slice), layout_(std::move(layout)) {}

  void validate() const { layout_.validate(this->name, Slice::capacity - std::min(slice_.first, Slice::capacity)); }
  std::size_t bits() const { return layout_.bits(); }

  template <class S>
  void cover(const S& state, Coverage& coverage) const {
    coverage.hold(this->name, slice_.of(state), layout_.gaps().size_bytes());
  }
  template <class S>
  Word rank(const S& state) const {
    return layout_.rank(this->name, slice_.of(state));
  }
  template <class S>
  void unrank(Word rank, S& state) const {
    layout_.unrank(rank, slice_.of(state));
  }
  template <class S>
  void list_features(const S& state, Features& features) const {
    layout_.list_features(this->name, slice_.of(state), features);
  }

  template <class S>
  void pack(const S* __restrict states, std::size_t count, Word* __restrict keys, Slot slot) const {
    for (std::size_t word = 0; word < layout_.gaps().size(); ++word) {
      const unsigned width = width_of(word);
      Word seen = 0;
      for (std::size_t i = 0; i < count; ++i) {
        const Word bits = slice_.of(states[i])[word];
        seen |= bits;
        put_bits(keys + i * slot.words, slot.offset + 64 * word, width, bits & low_bits(width));
      }
      if ((seen & layout_.gaps()[word]) != 0) BitLayout::fail_gap(this->name);
    }
  }

  template <class S>
  void unpack(const Word* __restrict keys, std::size_t count, S* __restrict states, Slot slot) const {
    for (std::size_t word = 0; word < layout_.gaps().size(); ++word) {
      const unsigned width = width_of(word);
      for (std::size_t i = 0; i < count; ++i)
        slice_.of(states[i])[word] = get_bits(keys + i * slot.words, slot.offset + 64 * word, width);
    }
  }

 private:
  unsigned width_of(std::size_t word) const {
    return static_cast<unsigned>(std::min<std::size_t>(64, bits() - 64 * word));
  }

  Slice slice_;
  BitLayout layout_;
};

}  // namespace detail
}  // namespace wend
