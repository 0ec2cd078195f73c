#pragma once

#include <cstddef>
#include <cstdint>

namespace wend::detail {

enum class Encoding : std::uint8_t { text, bytes, packed, ranked, own };

/// What one instance offers.
struct EncodingFacts {
  std::size_t state_bytes = 0;  ///< The size of a `bytes` key, or `varying_size`.
  bool has_fields = false;
  std::size_t packed_bits = 0;
  std::uint64_t ranks = 0;         ///< 0 when there are too many, or no fields.
  const char* own_name = nullptr;  ///< Null without an encoding of the puzzle's own.
};

}  // namespace wend::detail
