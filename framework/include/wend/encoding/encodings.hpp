#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "wend/encoding/facts.hpp"
#include "wend/encoding/own_codec.hpp"
#include "wend/rules/concepts.hpp"

namespace wend::detail {

/// Calls `use(encoding)` with each of the puzzle's own encodings.
template <class P, class F>
void for_each_own_encoding([[maybe_unused]] const P& problem, [[maybe_unused]] F use) {
  if constexpr (std::tuple_size_v<OwnEncodings<P>> != 0)
    std::apply([&](const auto&... each) { (use(each), ...); }, own_encodings_of(problem));
}

/// The same for the one of this number, if there is one.
template <class P, class F>
void with_own_encoding(const P& problem, Encoding wanted, F use) {
  std::size_t index = 0;
  for_each_own_encoding(problem, [&](const auto& encoding) {
    if (own_encoding(index++) == wanted) use(encoding);
  });
}

/// Throws if the fields cannot be right, so that every search reports it.
template <class P>
[[gnu::cold]] EncodingFacts encoding_facts(const P& problem) {
  using S = StateOf<P>;
  EncodingFacts facts{.state_bytes = fixed_size<S>()};
  if constexpr (HasFields<P>) {
    const auto fields = problem.fields();
    coverage_of(fields, S{});
    facts.set_fields(fields.bits(), fields.size());
  }
  for_each_own_encoding(problem, [&]<class E>(const E& encoding) {
    if constexpr (DenseEncodingOf<E, S>)
      facts.add({E::name, rank_product(static_cast<Word>(encoding.ranks()), 1), OnlyByName<E>});
    else
      facts.add({E::name, std::nullopt, OnlyByName<E>});
  });
  return facts;
}

/// `encoding` must be one that the instance offers, and `sample` any of its states.
template <class P>
Owned<Codec<StateOf<P>>> make_codec(const P& problem, Encoding encoding, const StateOf<P>& sample) {
  using S = StateOf<P>;
  if constexpr (HasFields<P>) {
    if (encoding == Encoding::packed || encoding == Encoding::ranked)
      return make_field_codec(problem.fields(), encoding == Encoding::ranked, sample);
  }
  Owned<Codec<S>> codec;
  with_own_encoding(problem, encoding, [&]<class E>(const E& own) {
    if constexpr (DenseEncodingOf<E, S>)
      codec = make_field_codec(as_fields<S>(own), true, sample, E::name);
    else
      codec = Owned<Codec<S>>(new OwnCodec<S, E>(own));
  });
  if (codec) return codec;
  if (encoding == Encoding::text) return Owned<Codec<S>>(new SerialCodec<S, AsText>());
  return Owned<Codec<S>>(new SerialCodec<S, AsBytes>());
}

/// Whether some instances of the puzzle may have a dense encoding.
template <class P>
inline constexpr bool has_ranks = HasFields<P> || HasDenseEncoding<P>;

/// Calls `use(ranker)` with a `Ranker` for `encoding`, which must be dense in this instance.
template <class P, class F>
void with_ranker(const P& problem, Encoding encoding, const StateOf<P>& sample, F use) {
  using S = StateOf<P>;
  if constexpr (HasFields<P>) {
    if (encoding == Encoding::ranked) return void(use(Ranker(problem.fields(), sample)));
  }
  with_own_encoding(problem, encoding, [&]<class E>([[maybe_unused]] const E& own) {
    if constexpr (DenseEncodingOf<E, S>) use(Ranker(as_fields<S>(own), sample, E::name));
  });
}

}  // namespace wend::detail
