#include "wend/encoding/facts.hpp"

namespace wend::detail {

void EncodingFacts::set_fields(std::size_t bits, std::uint64_t size) {
  has_fields = true;
  packed_bits = bits;
  field_ranks = size;
  ranks = size;
}

void EncodingFacts::add(const Own& encoding) {
  const std::uint64_t size = encoding.is_only_by_name ? 0 : encoding.ranks.value_or(0);
  if (size != 0 && (ranks == 0 || size < ranks)) {
    dense = own_encoding(own.size());
    ranks = size;
  }
  own.push_back(encoding);
}

std::uint64_t EncodingFacts::ranks_of(Encoding encoding) const {
  if (encoding < Encoding::own) return encoding == Encoding::ranked ? field_ranks : 0;
  return own[static_cast<std::size_t>(encoding) - static_cast<std::size_t>(Encoding::own)].ranks.value_or(0);
}

Encoding EncodingFacts::for_hashing() const {
  for (std::size_t i = 0; i < own.size(); ++i)
    if (!own[i].ranks && !own[i].is_only_by_name) return own_encoding(i);
  if (ranks != 0 && (!has_fields || packed_bits > 64)) return dense;
  return has_fields ? Encoding::packed : Encoding::bytes;
}

}  // namespace wend::detail
