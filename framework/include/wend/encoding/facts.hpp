#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "wend/runtime/lean_vector.hpp"

namespace wend::detail {

/// A puzzle's own encodings are numbered from `own` on.
enum class Encoding : std::uint8_t { text, bytes, packed, ranked, own };

constexpr Encoding own_encoding(std::size_t index) {
  return static_cast<Encoding>(static_cast<std::size_t>(Encoding::own) + index);
}

/// What one instance offers.
struct EncodingFacts {
  struct Own {
    const char* name;
    std::optional<std::uint64_t> ranks;  ///< Only if it is dense; 0 when there are too many.
    bool is_only_by_name = false;
  };

  std::size_t state_bytes = 0;  ///< The size of a `bytes` key, or `varying_size`.
  bool has_fields = false;
  std::size_t packed_bits = 0;
  std::uint64_t field_ranks = 0;  ///< 0 when there are too many, or no fields.
  LeanVector<Own> own{};

  Encoding dense = Encoding::ranked;  ///< Of the dense encodings, the one with the fewest ranks.
  std::uint64_t ranks = 0;            ///< Its ranks; 0 if there is none.

  void set_fields(std::size_t bits, std::uint64_t size);
  void add(const Own& encoding);

  /// 0 unless it is dense.
  std::uint64_t ranks_of(Encoding encoding) const;
  /// The one to use where no table has an entry for each rank.
  Encoding for_hashing() const;
};

}  // namespace wend::detail
