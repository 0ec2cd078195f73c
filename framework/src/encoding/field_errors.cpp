#include "wend/encoding/fields.hpp"
#include "wend/encoding/key_guard.hpp"
#include "wend/encoding/resource_codec.hpp"
#include "wend/encoding/serial.hpp"

namespace wend::detail {

FieldRange FieldRange::between(Int128 low, Int128 high) {
  const bool fits = low >= INT64_MIN && high <= UINT64_MAX && low <= high && high - low <= UINT64_MAX;
  if (fits) return {static_cast<Word>(low), static_cast<Word>(high - low)};
  throw Error("a field's range of " + to_decimal(low) + " to " + to_decimal(high) +
              (high < low ? " is empty" : " does not fit 64 bits"));
}

std::uint32_t field_count(Int128 count) {
  if (count < 0 || count > INT32_MAX)
    throw Error("a field is given " + to_decimal(count) + " as a count, which must be from 0 to 2^31 - 1");
  return static_cast<std::uint32_t>(count);
}

std::string FieldName::text() const {
  if (given != nullptr) return std::string("the ") + kind + " '" + given + "'";
  return position == 0 ? "a field" : "field " + std::to_string(position) + " of fields()";
}

void FieldName::fail(const std::string& cause) const { throw Error(text() + " " + cause); }

void FieldName::fail_range(Int128 value, FieldRange range) const {
  const Int128 low = static_cast<std::int64_t>(range.low), high = low + range.span;
  fail("holds " + to_decimal(value) + ", outside its range of " + to_decimal(low) + " to " + to_decimal(high));
}

void FieldName::fail_rank(Word rank, Word size) const {
  fail("gives the rank " + std::to_string(rank) + ", which is not below " + std::to_string(size));
}

void FieldName::fail_gap(Int128 gap) const {
  fail("has a stale gap: it says " + to_decimal(gap) + ", and 0 is not there; set the gap in every state");
}

void FieldName::check_width(std::size_t wanted, std::size_t has) const {
  if (wanted > has)
    fail("needs " + std::to_string(wanted) + " bits, but its member has " + std::to_string(has) +
         "; give the member a wider type");
}

void throw_lossy_key(const char* encoding, bool is_unknown, std::size_t member) {
  const std::string part = member == 0 ? "part of the state" : "member " + std::to_string(member) + " of the state";
  const std::string harm = ", so different states would share a key";
  if (encoding != nullptr)
    throw LossyKey(std::string("the encoding '") + encoding + "' does not round-trip: its key loses " + part + harm);
  if (is_unknown) throw Error(part + " is not in fields(), or a field's `unrank` does not undo its `rank`" + harm);
  throw Error(part + " varies but is not in fields(), or not all of it" + harm + "; add it");
}

void throw_lossy_state() {
  throw Error(
      "a state's own `decode` does not give back what its `encode` was given, so different states would share a key");
}

void throw_uneven_resource(std::size_t length, std::size_t at_start) {
  throw Error("a resource of `dominance` has " + std::to_string(length) + " numbers here and " +
              std::to_string(at_start) + " at the start; it must keep its length");
}

}  // namespace wend::detail
