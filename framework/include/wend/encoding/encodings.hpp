#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "wend/encoding/facts.hpp"
#include "wend/encoding/field_codec.hpp"
#include "wend/rules/concepts.hpp"

namespace wend::detail {

template <class P>
constexpr const char* own_encoding_name() {
  if constexpr (!HasEncode<P>)
    return nullptr;
  else if constexpr (requires { P::encoding_name; })
    return std::string_view(P::encoding_name).data();
  else
    return "own";
}

template <class P>
EncodingFacts encoding_facts(const P& problem) {
  EncodingFacts facts{.state_bytes = fixed_size<StateOf<P>>(), .own_name = own_encoding_name<P>()};
  if constexpr (HasFields<P>) {
    const auto fields = problem.fields();
    facts.has_fields = true;
    facts.packed_bits = packed_bits(fields);
    facts.ranks = rank_count(fields);
  }
  return facts;
}

/// `encoding` must be one that the instance offers, and `sample` any of its states.
template <class P>
std::unique_ptr<Codec<StateOf<P>>> make_codec(const P& problem, Encoding encoding, const StateOf<P>& sample) {
  using S = StateOf<P>;
  if constexpr (HasFields<P>) {
    if (encoding == Encoding::packed || encoding == Encoding::ranked)
      return make_field_codec(problem.fields(), encoding == Encoding::ranked, sample);
  }
  if constexpr (HasEncode<P>) {
    if (encoding == Encoding::own) return std::make_unique<OwnCodec<P>>(problem);
  }
  if (encoding == Encoding::text) return std::make_unique<SerialCodec<S, AsText>>();
  return std::make_unique<SerialCodec<S, AsBytes>>();
}

}  // namespace wend::detail
