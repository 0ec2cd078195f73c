#include "wend/encoding/features.hpp"

namespace wend::detail {

void Features::add(std::uint64_t value, std::uint64_t size) { all.push_back({value, size}); }

void Features::add_bits(std::uint64_t mask, std::size_t count) {
  for (std::size_t bit = 0; bit < count; ++bit) add(mask >> bit & 1, 2);
}

}  // namespace wend::detail
