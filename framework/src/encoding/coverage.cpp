#include "wend/encoding/coverage.hpp"

#include <algorithm>
#include <cstring>
#include <span>

namespace wend::detail {

Coverage::Coverage(const void* state, std::size_t bytes)
    : state_(static_cast<const char*>(state)), uses_(bytes, Use::padding) {}

Coverage::Coverage(Coverage&& other) noexcept = default;
Coverage::~Coverage() = default;

Coverage::Use* Coverage::uses_at(const void* member) {
  return uses_.data() + (static_cast<const char*>(member) - state_);
}

void Coverage::need(const void* member, std::size_t bytes) { std::fill_n(uses_at(member), bytes, Use::left_out); }

void Coverage::hold(const FieldName& field, const void* member, std::size_t bytes) {
  for (Use& use : std::span(uses_at(member), bytes)) {
    if (use == Use::held) repeated_ = field;
    overlaps_ |= use >= Use::derived;
    use = Use::held;
  }
}

void Coverage::derive(const void* member, std::size_t bytes) {
  for (Use& use : std::span(uses_at(member), bytes)) {
    overlaps_ |= use >= Use::derived;
    use = std::max(use, Use::derived);
  }
}

void Coverage::check() const {
  if (repeated_ && std::ranges::count(uses_, Use::left_out) != 0)
    repeated_->fail("lists a member twice, and fields() leaves another out, so different states would share a key");
}

Word Coverage::left_out(std::size_t offset, std::size_t bytes) const {
  unsigned char marks[sizeof(Word)] = {};
  for (std::size_t i = 0; i < bytes; ++i) {
    // An author's field may write over what another holds, so nothing can then be trusted.
    const Use use = uses_[offset + i];
    marks[i] = use == Use::left_out || (is_unknown_ && use != Use::padding) ? 0xff : 0;
  }
  Word mask = 0;
  std::memcpy(&mask, marks, sizeof mask);
  return mask;
}

}  // namespace wend::detail
