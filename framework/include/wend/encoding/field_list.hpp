#pragma once

// Several fields as one. The first is the most significant: it has the highest digits of a rank, and the highest bits
// of a packed key.

#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>

#include "wend/encoding/field.hpp"

namespace wend::detail {

/// `Self::each_forward` and `Self::each_backward` call `visit(field, is_first)` for each field. `is_first` is a
/// `std::bool_constant`, which may be false for the first too.
template <class Self>
class CompoundField : public FieldBase<Self> {
 public:
  void validate() const {
    self().each_forward([](const auto& field, auto) { field.validate(); });
  }

  std::size_t bits() const {
    std::size_t sum = 0;
    self().each_forward([&](const auto& field, auto) { sum += field.bits(); });
    return sum;
  }

  template <class S>
  void cover(const S& state, Coverage& coverage) const {
    self().each_forward([&](const auto& field, auto) { field.cover(state, coverage); });
  }

  template <class S>
  void list_features(const S& state, Features& features) const {
    self().each_forward([&](const auto& field, auto) { field.list_features(state, features); });
  }

  template <class S>
  [[gnu::always_inline]] Word rank(const S& state) const {
    Word rank = 0;
    self().each_forward([&](const auto& field, auto)
                            __attribute__((always_inline)) { rank = rank * field.size() + field.rank(state); });
    return rank;
  }

  template <class S>
  void unrank(Word rank, S& state) const {
    self().each_backward(
        [&](const auto& field, auto is_first) { field.unrank(is_first ? rank : field.radix().pop(rank), state); });
  }

  template <class S>
  [[gnu::always_inline]] bool step(S& state) const {
    bool stepped = false;
    self().each_backward([&](const auto& field, auto)
                             __attribute__((always_inline)) { stepped = stepped || field.step(state); });
    return stepped;
  }

  template <bool First, class S>
  void rank_all(const S* states, std::size_t count, Word* ranks) const {
    if constexpr (First && !Self::knows_first) std::fill_n(ranks, count, 0);
    self().each_forward([&]<bool IsFirst>(const auto& field, std::bool_constant<IsFirst>) {
      field.template rank_all<(First && IsFirst)>(states, count, ranks);
    });
  }

  template <bool First, class S>
  void unrank_all(Word* ranks, std::size_t count, S* states) const {
    self().each_backward([&]<bool IsFirst>(const auto& field, std::bool_constant<IsFirst>) {
      field.template unrank_all<(First && IsFirst)>(ranks, count, states);
    });
  }

  template <class S>
  void pack(const S* states, std::size_t count, Word* keys, Slot slot) const {
    self().each_backward([&](const auto& field, auto) {
      field.pack(states, count, keys, slot);
      slot.offset += field.bits();
    });
  }

  template <class S>
  void unpack(const Word* keys, std::size_t count, S* states, Slot slot) const {
    self().each_backward([&](const auto& field, auto) {
      field.unpack(keys, count, states, slot);
      slot.offset += field.bits();
    });
  }

 protected:
  using FieldBase<Self>::FieldBase;

 private:
  const Self& self() const { return static_cast<const Self&>(*this); }
};

template <class... F>
class FieldList : public CompoundField<FieldList<F...>> {
 public:
  static constexpr std::size_t whole_members = (F::whole_members + ... + 0);
  static constexpr bool knows_first = sizeof...(F) != 0;
  std::tuple<F...> list;

  explicit FieldList(F... field) : CompoundField<FieldList>(product_of(field...)), list(std::move(field)...) {}

  template <std::size_t I = 0>
  [[gnu::always_inline]] void each_forward([[maybe_unused]] const auto& visit) const {
    if constexpr (I < sizeof...(F)) {
      visit(std::get<I>(list), std::bool_constant<I == 0>());
      each_forward<I + 1>(visit);
    }
  }

  template <std::size_t I = 0>
  [[gnu::always_inline]] void each_backward([[maybe_unused]] const auto& visit) const {
    if constexpr (I < sizeof...(F)) {
      each_backward<I + 1>(visit);
      visit(std::get<I>(list), std::bool_constant<I == 0>());
    }
  }

 private:
  static Word product_of(const F&... field) {
    Word product = 1;
    ((product = rank_product(product, field.size())), ...);
    return product;
  }
};

/// A number of fields that is known only at run time.
template <class F>
class FieldVector : public CompoundField<FieldVector<F>> {
 public:
  static constexpr bool knows_first = false;

  explicit FieldVector(std::vector<F> fields)
      : CompoundField<FieldVector>(product_of(fields)), fields_(std::move(fields)) {}

  void each_forward(const auto& visit) const {
    for (const F& field : fields_) visit(field, std::false_type());
  }
  void each_backward(const auto& visit) const {
    for (std::size_t i = fields_.size(); i-- > 0;) visit(fields_[i], std::false_type());
  }

 private:
  static Word product_of(const std::vector<F>& fields) {
    Word product = 1;
    for (const F& field : fields) product = rank_product(product, field.size());
    return product;
  }

  std::vector<F> fields_;
};

/// Whatever may be listed as a field, with all that `FieldBase` has.
template <class F>
auto complete_field(F field) {
  if constexpr (std::is_base_of_v<FieldBase<F>, F>)
    return field;
  else
    return OwnField<F>(std::move(field));
}

template <class F>
auto complete_field(std::vector<F> fields) {
  std::vector<decltype(complete_field(std::declval<F>()))> completed;
  for (F& field : fields) completed.push_back(complete_field(std::move(field)));
  return FieldVector(std::move(completed));
}

/// Whether the types alone show that a key can lose nothing, given that `coverage_of` finds no member listed twice.
template <class Fields, class S>
constexpr bool holds_every_member() {
  if constexpr (shape_of<S>() == Shape::number)
    return Fields::whole_members != 0;
  else if constexpr (PlainStruct<S>)
    return Fields::whole_members >= member_count<S>();
  else
    return false;
}

}  // namespace wend::detail
