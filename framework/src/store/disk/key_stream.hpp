#pragma once

#include <memory>
#include <vector>

#include "wend/store/layer_store.hpp"

namespace wend::detail {

/// Different keys of one size, in `KeyOrder`, a few at a time.
class KeyStream {
 public:
  KeyStream() = default;
  KeyStream(const KeyStream&) = delete;
  KeyStream& operator=(const KeyStream&) = delete;
  virtual ~KeyStream() = default;

  /// Valid until the next call; none at the end.
  virtual KeyRun next() = 0;
  /// Allows the stream to pass over keys that are less than this one.
  virtual void skip_towards(const Word* /*key*/) {}
};

using Stream = std::unique_ptr<KeyStream>;

/// How many keys a stream holds at once: a few kilobytes.
inline std::size_t chunk_keys(std::size_t words) { return 512 / words + 1; }

/// Borrows keys that are in order already.
Stream stream_of(KeyRun sorted, std::size_t words);

/// The keys that are in any of `streams`, each once.
Stream merged(std::vector<Stream> streams, std::size_t words, Budget& budget);

/// The keys of `wanted` that are not in `unwanted`.
Stream without(Stream wanted, Stream unwanted, std::size_t words, Budget& budget);

/// The keys from `low` up to but not including `high`. An empty bound is no bound.
Stream between(Stream stream, Key low, Key high, std::size_t words);

}  // namespace wend::detail
