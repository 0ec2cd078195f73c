#pragma once

#include "wend/encoding/radix.hpp"

namespace wend::detail {

/// Packs eight bytes, each below two to the `width`, into 8 × `width` bits, and back.
class BytePacker {
 public:
  static constexpr Word ones = 0x0101010101010101;

  explicit BytePacker(unsigned width)
      : width_(width),
        singles_(0x00ff00ff00ff00ff & ones * low_bits(width)),
        pairs_(0x0000000100000001 * low_bits(2 * width)),
        quad_(low_bits(4 * width)) {}

  Word pack(Word bytes) const {
#ifdef __BMI2__
    return __builtin_ia32_pext_di(bytes, singles_ | singles_ << 8);
#else
    bytes = (bytes & singles_) | (bytes >> 8 & singles_) << width_;
    bytes = (bytes & pairs_) | (bytes >> 16 & pairs_) << 2 * width_;
    return (bytes & quad_) | bytes >> 32 << 4 * width_;
#endif
  }

  Word unpack(Word bits) const {
#ifdef __BMI2__
    return __builtin_ia32_pdep_di(bits, singles_ | singles_ << 8);
#else
    bits = (bits & quad_) | bits >> 4 * width_ << 32;
    bits = (bits & pairs_) | (bits >> 2 * width_ & pairs_) << 16;
    return (bits & singles_) | (bits >> width_ & singles_) << 8;
#endif
  }

 private:
  [[maybe_unused]] unsigned width_;
  [[maybe_unused]] Word singles_, pairs_, quad_;
};

}  // namespace wend::detail
