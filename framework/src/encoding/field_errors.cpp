#include "wend/encoding/field_codec.hpp"

namespace wend::detail {

void FieldName::fail(const std::string& cause) const {
  throw Error((given != nullptr ? "the field '" + std::string(given) + "'"
                                : "field " + std::to_string(position) + " of fields()") +
              " " + cause);
}

void FieldName::fail_range(std::int64_t value, std::int64_t low, std::int64_t high) const {
  fail("holds " + std::to_string(value) + ", outside its range of " + std::to_string(low) + " to " +
       std::to_string(high));
}

Word span_between(std::int64_t low, std::int64_t high) {
  if (high < low)
    throw Error("a field's range of " + std::to_string(low) + " to " + std::to_string(high) + " is empty");
  return static_cast<Word>(high) - static_cast<Word>(low);
}

void throw_unlisted_member() {
  throw Error("a member of the state varies but is not in fields(), so different states would share a key; add it");
}

}  // namespace wend::detail
