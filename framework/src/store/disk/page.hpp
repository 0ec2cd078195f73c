#pragma once

// A page holds rising keys, and can be checked and read without any other. All numbers are little-endian.
//
//   checksum  version  keys  bytes of differences | first key | differences | their lengths
//      8         2      2            4                8 a word    0 to 8 each    half a byte each
//
// Each word of each key is stored as its difference from the same word of the key before, without leading zero bytes.

#include <cstdint>
#include <span>

#include "wend/encoding/keys.hpp"

namespace wend::detail {

inline constexpr std::uint16_t page_version = 1;

struct PageFormat {
  static constexpr std::size_t first_key_offset = 16;
  /// Pages are read and written a word at a time, so the room for one is this much longer.
  static constexpr std::size_t slack = sizeof(Word);

  std::size_t words;  ///< Of a key.
  Word seed;          ///< Of the checksum, so that a page of another file does not pass.

  std::size_t bytes() const { return (words / 256 + 1) << 14; }
};

class PageEncoder {
 public:
  PageEncoder(const PageFormat& format, Budget* budget);

  /// Takes as many of `keys` as fit, from the front. False if the page is full.
  bool add(KeyRun& keys);
  bool empty() const { return values_ == 0; }
  /// The finished page without its padding, valid until the next `add`, which begins another.
  std::span<const std::byte> finish();

 private:
  PageFormat format_;
  Buffer<std::byte> page_;
  Buffer<std::uint8_t> lengths_;
  Key last_;
  std::size_t values_ = 0, used_ = 0;
};

class PageDecoder {
 public:
  explicit PageDecoder(const PageFormat& format) : format_(format), last_(format.words) {}

  /// Borrows `page`, which may hold anything and is followed by `slack` readable bytes. False unless it is sound.
  bool open(std::span<const std::byte> page);
  std::size_t keys_left() const { return (values_ - next_) / format_.words; }
  /// Decodes up to `most` keys, and returns how many.
  std::size_t decode(Word* keys, std::size_t most);

 private:
  PageFormat format_;
  Key last_;
  const std::byte *differences_ = nullptr, *lengths_ = nullptr;
  std::size_t values_ = 0, next_ = 0;
};

/// XXH3.
Word checksum(std::span<const std::byte> bytes, Word seed);

}  // namespace wend::detail
