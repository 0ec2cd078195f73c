#pragma once

#include <memory>
#include <type_traits>

#include "wend/encoding/encodings.hpp"
#include "wend/rules/rules.hpp"
#include "wend/space/space.hpp"
#include "wend/store/key_table.hpp"

namespace wend::detail {

/// One word for each position, a position at a time. A key of more words is replaced by its number among those seen.
template <class P>
class PositionKeys {
  using S = StateOf<P>;

 public:
  PositionKeys(const P& problem, const S& sample, const SpaceSpec& spec, Budget& budget)
      : problem_(problem),
        is_symmetric_(spec.symmetric),
        is_own_(spec.encoding == Encoding::own),
        codec_(make_codec(problem, spec.encoding, sample)),
        names_({codec_->format.words}, budget) {}

  [[gnu::always_inline]] Word of(const S& state) {
    std::conditional_t<HasNormalize<P> || HasCanonical<P>, S, const S&> stored = state;
    if constexpr (HasNormalize<P> || HasCanonical<P>) reduce(problem_, stored, is_symmetric_);
    if constexpr (HasEncode<P>) {
      if (is_own_) {
        const auto key = static_cast<Word>(problem_.encode(stored));
        test_key(HookEncoding<P>{&problem_}, key, stored);
        return key;
      }
    }
    return coded(stored);
  }

 private:
  [[gnu::noinline]] Word coded(const S& stored) {
    codec_->encode(&stored, 1, scratch_);
    return codec_->format.words == 1 ? scratch_.words[0] : names_.insert(codec_->format.view(scratch_.words.data())).id;
  }

  const P& problem_;
  bool is_symmetric_, is_own_;
  Owned<Codec<S>> codec_;
  Keys scratch_;
  KeyTable names_;
};

}  // namespace wend::detail
