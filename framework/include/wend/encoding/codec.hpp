#pragma once

#include <cstddef>
#include <cstring>
#include <string>

#include "wend/encoding/keys.hpp"
#include "wend/encoding/serial.hpp"
#include "wend/runtime/owned.hpp"

namespace wend::detail {

/// Turns batches of states into keys and back. One belongs to one thread.
template <class S>
class Codec {
 public:
  KeyFormat format;
  std::size_t bits = 0;  ///< The bits of a key that carry the state; 0 when keys vary in size.

  Codec() = default;
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;
  virtual ~Codec() = default;

  /// Replaces `keys`.
  virtual void encode(const S* states, std::size_t count, Keys& keys) = 0;
  /// Each of `states` must already hold some state of this instance: what never varies is left as it is.
  virtual void decode(KeyRun keys, S* states) = 0;

 protected:
  Word* make_room(Keys& keys, std::size_t count) const {
    keys.words.resize(count * format.words);
    keys.count = count;
    return keys.words.data();
  }
};

/// The `text` and `bytes` encodings.
template <class S, class Format>
class SerialCodec final : public Codec<S> {
  static constexpr bool is_bytes = std::is_same_v<Format, AsBytes>;
  static constexpr std::size_t size = is_bytes ? fixed_size<S>() : varying_size;
  static constexpr std::size_t words = size == varying_size ? 0 : size == 0 ? 1 : (size + 7) / 8;

 public:
  SerialCodec() {
    this->format.words = words;
    this->bits = words == 0 ? 0 : 8 * size;
  }

  void encode(const S* states, std::size_t count, Keys& keys) override {
    if constexpr (is_bytes && Flat<S>) {
      Word* key = this->make_room(keys, count);
      for (std::size_t i = 0; i < count; ++i, key += words) {
        key[words - 1] = 0;
        std::memcpy(key, &states[i], size);
      }
    } else {
      keys.clear();
      for (std::size_t i = 0; i < count; ++i) {
        text_.clear();
        write_state<Format>(text_, states[i]);
        if constexpr (words == 0) keys.words.push_back(text_.size());
        const std::size_t at = keys.words.size();
        keys.words.resize(at + (words == 0 ? (text_.size() + 7) / 8 : words));
        if (keys.words.size() > at) keys.words.back() = 0;
        std::memcpy(keys.words.data() + at, text_.data(), text_.size());
      }
      keys.count = count;
    }
  }

  void decode(KeyRun keys, S* states) override {
    if constexpr (is_bytes && Flat<S>) {
      for (std::size_t i = 0; i < keys.count; ++i)
        std::memcpy(static_cast<void*>(&states[i]), keys.words + i * words, size);
    } else {
      for_each_key(keys, this->format, [&](KeyView key) {
        const char* in = reinterpret_cast<const char*>(key.data() + (words == 0 ? 1 : 0));
        read_state<Format>(in, *states++);
      });
    }
  }

 private:
  std::string text_;
};

}  // namespace wend::detail
