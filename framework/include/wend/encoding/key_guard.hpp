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

/// Picks the states whose keys must be decoded again, to see that nothing was lost.
///
/// Where it is known which bytes a key holds, those are the states that differ from a sample in any other byte, so no
/// loss is missed. For an author's code they are the first states, each that is the first to change some bit, and a
/// share of the rest. A state that is not plain bytes is always picked.
template <class S>
class KeyGuard {
  static constexpr bool is_plain = std::is_trivially_copyable_v<S>;
  static constexpr std::size_t chunk_bytes = std::min(sizeof(Word), std::bit_floor(sizeof(S)));
  static constexpr std::size_t chunks = is_plain ? (sizeof(S) + chunk_bytes - 1) / chunk_bytes : 0;
  static constexpr std::uint32_t one_call_in = 61;

 public:
  /// `encoding` is its name, or null for `fields()`.
  KeyGuard(const S& sample, const Coverage& coverage, const char* encoding, std::size_t first_states = 1 << 15)
      : decoded_(sample), encoding_(encoding), is_unknown_(coverage.is_unknown()), first_states_(first_states) {
    for (std::size_t i = 0; i < chunks; ++i) {
      sample_[i] = chunk_of(sample, i);
      watched_[i] = coverage.left_out(offset_of(i), chunk_bytes);
    }
  }

  bool suspects(const S* states, std::size_t count) {
    if (!is_plain || (is_unknown_ && is_due(count))) return true;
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
  [[gnu::noinline]] void verify(const S& state, Decode decode) {
    decode(decoded_);
    if (!same(decoded_, state)) throw_lossy_key(encoding_, is_unknown_, first_difference(state));
    for (std::size_t i = 0; is_unknown_ && i < chunks; ++i) watched_[i] &= ~(chunk_of(state, i) ^ sample_[i]);
  }

 private:
  /// The last chunk overlaps the one before it, to end with the state.
  static std::size_t offset_of(std::size_t chunk) { return std::min(chunk * chunk_bytes, sizeof(S) - chunk_bytes); }

  static Word chunk_of(const S& state, std::size_t chunk) {
    Word bytes = 0;
    std::memcpy(&bytes, reinterpret_cast<const char*>(&state) + offset_of(chunk), chunk_bytes);
    return bytes;
  }

  bool is_due(std::size_t count) {
    if (--calls_left_ != 0) [[likely]]
      return false;
    first_states_ -= std::min(first_states_, count);
    calls_left_ = first_states_ != 0 ? 1 : one_call_in;
    return true;
  }

  [[gnu::cold]] std::size_t first_difference([[maybe_unused]] const S& state) const {
    std::size_t alike = 0;
    if constexpr (shape_of<S>() == Shape::parts) {
      [&, left = tie_parts(decoded_), right = tie_parts(state)]<std::size_t... I>(std::index_sequence<I...>) {
        static_cast<void>(((same(std::get<I>(left), std::get<I>(right)) && ++alike) && ...));
      }(std::make_index_sequence<std::tuple_size_v<PartsOf<S>>>());
      ++alike;
    }
    return alike;
  }

  std::array<Word, chunks> sample_{}, watched_{};
  S decoded_;
  const char* encoding_;
  bool is_unknown_;
  std::size_t first_states_;
  std::uint32_t calls_left_ = 1;
};

}  // namespace wend::detail
