#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "wend/encoding/coverage.hpp"
#include "wend/runtime/error.hpp"

namespace wend::detail {

/// A puzzle's own encoding does not round-trip. The keys of the batch have been made all the same.
class LossyKey : public Error {
 public:
  using Error::Error;
};

/// `encoding` is null for `fields()`. `member` counts from 1, and is 0 if it is not known.
[[noreturn]] void throw_lossy_key(const char* encoding, bool is_unknown, std::size_t member);

template <class S>
[[gnu::cold, gnu::noinline]] std::size_t first_difference([[maybe_unused]] S a, [[maybe_unused]] S b) {
  std::size_t alike = 0;
  if constexpr (shape_of<S>() == Shape::parts) {
    [&, left = tie_parts(a), right = tie_parts(b)]<std::size_t... I>(std::index_sequence<I...>) {
      static_cast<void>(((same(std::get<I>(left), std::get<I>(right)) && ++alike) && ...));
    }(std::make_index_sequence<std::tuple_size_v<PartsOf<S>>>());
    ++alike;
  }
  return alike;
}

template <class S>
void require_same(const S& decoded, const S& state, const char* encoding, bool is_unknown) {
  if (!same(decoded, state)) [[unlikely]]
    throw_lossy_key(encoding, is_unknown, first_difference(decoded, state));
}

/// Picks the states whose keys must be decoded again, to see that nothing was lost.
///
/// That is every state, if an author's code may lose something or the state is not plain bytes. Otherwise only a member
/// that no field holds can be lost. So it picks the states that differ from a sample in a byte that is left out, or
/// where those are not known, each that is the first to change some bit.
template <class S>
class KeyGuard {
  static constexpr bool is_plain = std::is_trivially_copyable_v<S>;
  static constexpr std::size_t chunk_bytes = std::min(sizeof(Word), std::bit_floor(sizeof(S)));
  static constexpr std::size_t chunks = is_plain ? (sizeof(S) + chunk_bytes - 1) / chunk_bytes : 0;

 public:
  /// `encoding` is its name, or null for `fields()`.
  KeyGuard(const S& sample, const Coverage& coverage, const char* encoding)
      : decoded_(sample), encoding_(encoding), is_unknown_(coverage.is_unknown()), may_lose_(coverage.may_lose()) {
    for (std::size_t i = 0; i < chunks; ++i) {
      sample_[i] = chunk_of(sample, i);
      watched_[i] = coverage.left_out(offset_of(i), chunk_bytes);
    }
  }

  bool suspects(const S* states, std::size_t count) const {
    if (!is_plain || may_lose_) return true;
    Word changed = 0;
    for (std::size_t i = 0; i < chunks; ++i) {
      if (watched_[i] == 0) continue;
      Word differences = 0;
      for (std::size_t j = 0; j < count; ++j) differences |= chunk_of(states[j], i) ^ sample_[i];
      changed |= differences & watched_[i];
    }
    return changed != 0;
  }

  /// Throws unless `decode(S&)` gives `state` back.
  template <class Decode>
  void verify(const S& state, Decode decode) {
    decode(decoded_);
    require_same(decoded_, state, encoding_, is_unknown_);
    if (may_lose_ || !is_unknown_) return;
    for (std::size_t i = 0; i < chunks; ++i) watched_[i] &= ~(chunk_of(state, i) ^ sample_[i]);
  }

 private:
  /// The last chunk overlaps the one before it, to end with the state.
  static std::size_t offset_of(std::size_t chunk) { return std::min(chunk * chunk_bytes, sizeof(S) - chunk_bytes); }

  static Word chunk_of(const S& state, std::size_t chunk) {
    Word bytes = 0;
    std::memcpy(&bytes, reinterpret_cast<const char*>(&state) + offset_of(chunk), chunk_bytes);
    return bytes;
  }

  std::array<Word, chunks> sample_{}, watched_{};
  S decoded_;
  const char* encoding_;
  bool is_unknown_, may_lose_;
};

}  // namespace wend::detail
