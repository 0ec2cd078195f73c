#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>

#include "wend/encoding/coverage.hpp"
#include "wend/encoding/features.hpp"
#include "wend/encoding/radix.hpp"
#include "wend/rules/encoding_of.hpp"

namespace wend {

/// Numbers the values of some members of a state. `size()` is how many there are, `rank(state)` is below that, and
/// `unrank(rank, state)` sets those members, and no others, to the value with that rank.
template <class F, class S>
concept Field = std::copy_constructible<F> && requires(const F& field, const S& state, S& changed) {
  { field.size() } -> std::convertible_to<std::uint64_t>;
  { field.rank(state) } -> std::convertible_to<std::uint64_t>;
  field.unrank(std::uint64_t(), changed);
};

namespace detail {

/// The keys of a batch, and where one field lies in each.
struct Slot {
  std::size_t words, offset;
};

/// All that the encodings ask of a field, in terms of its `rank` and `unrank`. A kind replaces what it does faster.
/// Most of it works on a batch of states, so that each loop does one simple thing.
template <class Self>
class FieldBase {
 public:
  /// How many members it holds whole, where its type alone tells.
  static constexpr std::size_t whole_members = 0;
  FieldName name;

  /// `text` must outlive the field.
  Self named(const char* text) const {
    Self copy = self();
    copy.name.given = text;
    return copy;
  }

  /// 0 if there are too many values to rank in 63 bits.
  std::uint64_t size() const { return radix_.base(); }
  const Radix& radix() const { return radix_; }
  /// Its width when packed.
  std::size_t bits() const { return static_cast<std::size_t>(std::bit_width(size() - 1)); }

  /// Moves on to the next rank. After the last it returns to the first, and is false.
  template <class S>
  bool step(S& state) const {
    const Word next = self().rank(state) + 1;
    self().unrank(next == size() ? 0 : next, state);
    return next != size();
  }

  /// Appends its digit to each rank. The `First` field finds them unset.
  template <bool First, class S>
  void rank_all(const S* states, std::size_t count, Word* ranks) const {
    for (std::size_t i = 0; i < count; ++i) ranks[i] = (First ? 0 : ranks[i] * size()) + self().rank(states[i]);
  }

  /// Takes that digit off again.
  template <bool First, class S>
  void unrank_all(Word* ranks, std::size_t count, S* states) const {
    for (std::size_t i = 0; i < count; ++i) self().unrank(First ? ranks[i] : radix_.pop(ranks[i]), states[i]);
  }

  template <class S>
  void pack(const S* states, std::size_t count, Word* keys, Slot slot) const {
    const auto width = static_cast<unsigned>(bits());
    for (std::size_t i = 0; i < count; ++i) put_bits(keys + i * slot.words, slot.offset, width, self().rank(states[i]));
  }

  template <class S>
  void unpack(const Word* keys, std::size_t count, S* states, Slot slot) const {
    const auto width = static_cast<unsigned>(bits());
    for (std::size_t i = 0; i < count; ++i)
      self().unrank(get_bits(keys + i * slot.words, slot.offset, width), states[i]);
  }

 protected:
  explicit FieldBase(std::uint64_t size) : radix_(size) {}

 private:
  const Self& self() const { return static_cast<const Self&>(*this); }

  Radix radix_;
};

/// An author's `Field`.
template <class F>
class OwnField : public FieldBase<OwnField<F>> {
 public:
  explicit OwnField(F field)
      : FieldBase<OwnField>(rank_product(static_cast<Word>(field.size()), 1)), field_(std::move(field)) {}

  void validate() const {
    if (this->size() == 0) this->name.fail("must have a size() from 1 to 2^63 - 1");
  }

  template <class S>
  void cover(const S& /*state*/, Coverage& coverage) const {
    static_assert(Field<F, S>,
                  "wend: a field needs `size()`, `rank(const State&)` and `unrank(rank, State&)`, all const");
    coverage.hold_unknown(Lossless<F>);
  }

  template <class S>
  Word rank(const S& state) const {
    const auto rank = static_cast<Word>(field_.rank(state));
    if (rank >= this->size()) [[unlikely]]
      this->name.fail_rank(rank, this->size());
    return rank;
  }

  template <class S>
  void unrank(Word rank, S& state) const {
    field_.unrank(rank, state);
  }

  template <class S>
  void list_features(const S& state, Features& features) const {
    features.add(rank(state), this->size());
  }

 private:
  F field_;
};

}  // namespace detail
}  // namespace wend
