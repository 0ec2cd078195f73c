#pragma once

#include <algorithm>
#include <memory>
#include <tuple>
#include <utility>

#include "wend/encoding/codec.hpp"
#include "wend/encoding/fields.hpp"

namespace wend::detail {

template <class... F>
std::uint64_t rank_count(const FieldList<F...>& fields) {
  std::uint64_t product = 1;
  std::apply([&](const auto&... field) { ((product = rank_product(product, field.size())), ...); }, fields.list);
  return product;
}

template <class... F>
std::size_t packed_bits(const FieldList<F...>& fields) {
  return std::apply([](const auto&... field) { return (field.bits() + ...); }, fields.list);
}

[[noreturn]] void throw_unlisted_member();

/// The `packed` and `ranked` encodings.
template <class S, class... F>
class FieldCodec final : public Codec<S> {
  static constexpr std::size_t last = sizeof...(F) - 1;

 public:
  /// `sample` is any state of the instance.
  FieldCodec(const FieldList<F...>& fields, bool ranked, const S& sample) : fields_(fields.list), sample_(sample) {
    this->format.ranks = ranked ? rank_count(fields) : 0;
    this->bits = ranked ? static_cast<std::size_t>(std::bit_width(this->format.ranks - 1)) : packed_bits(fields);
    this->format.words = std::max<std::size_t>(1, (this->bits + 63) / 64);
  }

  void encode(const S* states, std::size_t count, Keys& keys) override {
    Word* const out = this->make_room(keys, count);
    if (this->format.ranks != 0) {
      each_field([&]<std::size_t I>() { std::get<I>(fields_).template rank<I == 0>(states, count, out); });
    } else {
      std::fill(keys.words.begin(), keys.words.end(), 0);
      each_slot([&](const auto& field, Slot slot) { field.pack(states, count, out, slot); });
    }
    if constexpr (!lists_every_member()) guard(states, keys);
  }

  void decode(KeyRun keys, S* states) override {
    if (this->format.ranks != 0) {
      ranks_.clear();
      ranks_.append(keys.words, keys.count);
      each_field([&]<std::size_t I>() {
        std::get<last - I>(fields_).template unrank<I == last>(ranks_.data(), keys.count, states);
      });
    } else {
      each_slot([&](const auto& field, Slot slot) { field.unpack(keys.words, keys.count, states, slot); });
    }
  }

 private:
  static constexpr bool lists_every_member() {
    if constexpr (PlainStruct<S>)
      return (F::members + ...) >= member_count<S>();
    else
      return shape_of<S>() == Shape::number;
  }

  /// A member that is not listed must never vary, or different states would share a key.
  void guard(const S* states, const Keys& keys) {
    const Word* key = keys.words.data();
    for (std::size_t i = 0; i < keys.count; ++i, key += this->format.words) {
      decode({key, 1}, &sample_);
      if (!same(sample_, states[i])) throw_unlisted_member();
    }
  }

  void each_field(auto visit) {
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      (visit.template operator()<I>(), ...);
    }(std::index_sequence_for<F...>());
  }

  /// The last field takes the lowest bits.
  void each_slot(auto visit) {
    std::size_t offset = this->bits;
    std::apply([&](const auto&... field) { (visit(field, Slot{this->format.words, offset -= field.bits()}), ...); },
               fields_);
  }

  std::tuple<F...> fields_;
  S sample_;
  Buffer<Word> ranks_;
};

template <class S, class... F>
std::unique_ptr<Codec<S>> make_field_codec(const FieldList<F...>& fields, bool ranked, const S& sample) {
  return std::make_unique<FieldCodec<S, F...>>(fields, ranked, sample);
}

}  // namespace wend::detail
