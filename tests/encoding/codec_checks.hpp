#pragma once

#include <doctest/doctest.h>

#include <set>
#include <vector>

#include "wend/encoding/encodings.hpp"

namespace wend::test {

/// Keys must decode to their states, be equal just when those are, and not depend on the size of the batch.
template <class S>
void check_codec(detail::Codec<S>& codec, const std::vector<S>& states) {
  using namespace detail;
  Keys all, one;
  codec.encode(states.data(), states.size(), all);
  std::vector<S> decoded(states.size(), states[0]);
  codec.decode(all.run(), decoded.data());
  std::set<Key> keys;
  std::set<std::string> identities;
  std::size_t i = 0, faults = 0;
  for_each_key(all.run(), codec.format, [&](KeyView key) {
    S alone = states[0];
    codec.encode(&states[i], 1, one);
    codec.decode(one.run(), &alone);
    const bool in_range = codec.format.ranks == 0 || key[0] < codec.format.ranks;
    faults += same(decoded[i], states[i]) && same(alone, states[i]) && equal_keys(key, one.words) && in_range ? 0 : 1;
    keys.emplace(key.begin(), key.end());
    identities.insert(identity_of(states[i++]));
  });
  CHECK(faults == 0);
  CHECK(keys.size() == identities.size());
}

template <class S>
void check_serial(const std::vector<S>& states) {
  detail::SerialCodec<S, detail::AsText> text;
  detail::SerialCodec<S, detail::AsBytes> bytes;
  check_codec(text, states);
  check_codec(bytes, states);
}

template <class S>
void check_fields(const auto& fields, const std::vector<S>& states) {
  check_codec(*detail::make_field_codec(fields, false, states[0]), states);
  if (fields.size() == 0) return;
  const auto codec = detail::make_field_codec(fields, true, states[0]);
  check_codec(*codec, states);
  detail::Keys keys;
  codec->encode(states.data(), states.size(), keys);
  const detail::Ranker ranker(fields, states[0]);
  std::size_t faults = 0;
  for (std::size_t i = 0; i < states.size(); ++i) {
    S decoded = states[0];
    ranker.unrank(keys.words[i], decoded);
    faults += ranker.rank(states[i]) == keys.words[i] && detail::same(decoded, states[i]) ? 0 : 1;
  }
  CHECK(faults == 0);
}

}  // namespace wend::test
