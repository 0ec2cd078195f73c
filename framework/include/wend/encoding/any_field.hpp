#pragma once

#include <algorithm>
#include <memory>
#include <utility>

#include "wend/encoding/field_list.hpp"

namespace wend {

/// Any field of the state `S`, so that a `std::vector` can list kinds that are chosen at run time.
template <class S>
class AnyField : public detail::FieldBase<AnyField<S>> {
  using Word = detail::Word;

 public:
  template <class F>
    requires(!std::is_same_v<F, AnyField> && Field<F, S>)
  AnyField(const F& field) : AnyField(detail::complete_field(field), std::in_place) {}

  /// The field that it holds has its own name.
  void named(const char*) const = delete;

  Word rank(const S& state) const { return held_->rank(state); }
  void unrank(Word rank, S& state) const { held_->unrank(rank, state); }

  void validate() const {}
  std::size_t bits() const { return bits_; }
  void cover(const S& state, detail::Coverage& coverage) const { held_->cover(state, coverage); }
  void list_features(const S& state, detail::Features& features) const { held_->list_features(state, features); }

  template <bool First>
  void rank_all(const S* states, std::size_t count, Word* ranks) const {
    if constexpr (First) std::fill_n(ranks, count, 0);
    held_->rank_all(states, count, ranks);
  }
  template <bool First>
  void unrank_all(Word* ranks, std::size_t count, S* states) const {
    held_->unrank_all(ranks, count, states);
  }
  void pack(const S* states, std::size_t count, Word* keys, detail::Slot slot) const {
    held_->pack(states, count, keys, slot);
  }
  void unpack(const Word* keys, std::size_t count, S* states, detail::Slot slot) const {
    held_->unpack(keys, count, states, slot);
  }

 private:
  struct Erased {
    virtual ~Erased() = default;
    virtual Word rank(const S& state) const = 0;
    virtual void unrank(Word rank, S& state) const = 0;
    virtual void cover(const S& state, detail::Coverage& coverage) const = 0;
    virtual void list_features(const S& state, detail::Features& features) const = 0;
    virtual void rank_all(const S* states, std::size_t count, Word* ranks) const = 0;
    virtual void unrank_all(Word* ranks, std::size_t count, S* states) const = 0;
    virtual void pack(const S* states, std::size_t count, Word* keys, detail::Slot slot) const = 0;
    virtual void unpack(const Word* keys, std::size_t count, S* states, detail::Slot slot) const = 0;
  };

  template <class F>
  struct Held final : Erased {
    F field;

    explicit Held(F given) : field(std::move(given)) { field.validate(); }
    Word rank(const S& state) const override { return field.rank(state); }
    void unrank(Word rank, S& state) const override { field.unrank(rank, state); }
    void cover(const S& state, detail::Coverage& coverage) const override { field.cover(state, coverage); }
    void list_features(const S& state, detail::Features& features) const override {
      field.list_features(state, features);
    }
    void rank_all(const S* states, std::size_t count, Word* ranks) const override {
      field.template rank_all<false>(states, count, ranks);
    }
    void unrank_all(Word* ranks, std::size_t count, S* states) const override {
      field.template unrank_all<false>(ranks, count, states);
    }
    void pack(const S* states, std::size_t count, Word* keys, detail::Slot slot) const override {
      field.pack(states, count, keys, slot);
    }
    void unpack(const Word* keys, std::size_t count, S* states, detail::Slot slot) const override {
      field.unpack(keys, count, states, slot);
    }
  };

  template <class F>
  AnyField(const F& field, std::in_place_t /*complete*/)
      : detail::FieldBase<AnyField>(field.size()), held_(std::make_shared<Held<F>>(field)), bits_(field.bits()) {}

  std::shared_ptr<const Erased> held_;
  std::size_t bits_;
};

}  // namespace wend
