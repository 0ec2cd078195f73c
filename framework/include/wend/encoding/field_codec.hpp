#pragma once

#include <algorithm>
#include <memory>

#include "wend/encoding/codec.hpp"
#include "wend/encoding/fields.hpp"
#include "wend/encoding/ranker.hpp"

namespace wend::detail {

/// Decodes the keys that were just made, if the guard suspects their states, and throws if one lost anything.
template <class S>
void guard_keys(KeyGuard<S>& guard, Codec<S>& codec, const S* states, const Keys& keys) {
  if (!guard.suspects(states, keys.count)) return;
  for_each_key(keys.run(), codec.format, [&](KeyView key) {
    guard.verify(*states++, [&](S& decoded) { codec.decode({key.data(), 1}, &decoded); });
  });
}

/// The `packed` and `ranked` encodings.
template <class S, class Fields>
class FieldCodec final : public Codec<S> {
 public:
  /// `sample` is any state of the instance. `encoding` names one of the puzzle's own.
  FieldCodec(const Fields& fields, bool ranked, const S& sample, const char* encoding)
      : fields_(fields), guard_(sample, coverage_of(fields, sample), encoding) {
    this->format.ranks = ranked ? fields.size() : 0;
    this->bits = ranked ? static_cast<std::size_t>(std::bit_width(this->format.ranks - 1)) : fields.bits();
    this->format.words = std::max<std::size_t>(1, (this->bits + 63) / 64);
  }

  void encode(const S* states, std::size_t count, Keys& keys) override {
    Word* const out = this->make_room(keys, count);
    if (this->format.ranks != 0) {
      fields_.template rank_all<true>(states, count, out);
    } else {
      std::fill(keys.words.begin(), keys.words.end(), 0);
      fields_.pack(states, count, out, Slot{this->format.words, 0});
    }
    if constexpr (!holds_every_member<Fields, S>()) guard_keys(guard_, *this, states, keys);
  }

  void decode(KeyRun keys, S* states) override {
    if (this->format.ranks != 0) {
      ranks_.clear();
      ranks_.append(keys.words, keys.count);
      fields_.template unrank_all<true>(ranks_.data(), keys.count, states);
    } else {
      fields_.unpack(keys.words, keys.count, states, Slot{this->format.words, 0});
    }
  }

 private:
  Fields fields_;
  GuardFor<Fields, S> guard_;
  Buffer<Word> ranks_;
};

template <class S, class Fields>
Owned<Codec<S>> make_field_codec(const Fields& fields, bool ranked, const S& sample, const char* encoding = nullptr) {
  return Owned<Codec<S>>(new FieldCodec<S, Fields>(fields, ranked, sample, encoding));
}

}  // namespace wend::detail
