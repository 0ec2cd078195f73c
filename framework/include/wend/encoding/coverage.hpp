#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "wend/encoding/keys.hpp"
#include "wend/rules/state.hpp"

namespace wend::detail {

/// The whole numbers from `low` to `low + span`, modulo 2^64.
struct FieldRange {
  Word low = 0, span = 0;

  /// Throws if it is empty, or wider than 64 bits.
  static FieldRange between(Int128 low, Int128 high);
  /// From 0 to `count - 1`, or just 0.
  static FieldRange below(std::size_t count) { return {0, count == 0 ? 0 : count - 1}; }
};

/// How messages refer to a field.
struct FieldName {
  const char* given = nullptr;
  int position = 0;
  const char* kind = "field";

  std::string text() const;
  [[noreturn]] void fail(const std::string& cause) const;
  [[noreturn]] void fail_range(Int128 value, FieldRange range) const;
  [[noreturn]] void fail_rank(Word rank, Word size) const;
  [[noreturn]] void fail_gap(Int128 gap) const;
  /// A member of `has` bits wraps round unseen, if the field expects it to hold more.
  void check_width(std::size_t wanted, std::size_t has) const;
};

template <class T>
inline constexpr std::size_t bits_in = std::is_same_v<T, bool> ? 1 : 8 * sizeof(T);

template <class T>
concept HasGaps = !std::has_unique_object_representations_v<T>;

template <class T>
concept HasGapsAmongParts = HasGaps<T> && shape_of<T>() == Shape::parts && !CopiesParts<T>;

/// Which bytes of one state are neither padding nor held by a field.
class Coverage {
 public:
  /// As yet nothing is held. Every address that follows lies in `state`.
  template <class S>
  explicit Coverage(const S& state) : Coverage(&state, sizeof(S)) {
    need_parts(state);
  }
  Coverage(Coverage&& other) noexcept;
  ~Coverage();

  void hold(const FieldName& field, const void* member, std::size_t bytes);
  /// For a member that follows from those that are held.
  void derive(const void* member, std::size_t bytes);
  /// For an author's code, which may hold any members. Unless it `is_lossless`, it may hold them in part.
  void hold_unknown(bool is_lossless) {
    is_unknown_ = true;
    may_lose_ |= !is_lossless;
  }

  /// Throws if one member is listed twice and another not at all.
  void check() const;

  bool is_unknown() const { return is_unknown_; }
  bool may_lose() const { return may_lose_; }
  bool overlaps() const { return overlaps_; }
  /// Up to eight bytes from `offset`, with every bit set in those that are left out.
  Word left_out(std::size_t offset, std::size_t bytes) const;

 private:
  enum class Use : std::uint8_t { padding, left_out, derived, held };

  Coverage(const void* state, std::size_t bytes);
  Use* uses_at(const void* member);
  void need(const void* member, std::size_t bytes);

  template <class T>
  void need_parts(const T& value) {
    if constexpr (HasGaps<T> && shape_of<T>() == Shape::array) {
      for (const auto& item : value) need_parts(item);
    } else if constexpr (HasGapsAmongParts<T>) {
      std::apply([&](const auto&... part) { (this->need_parts(part), ...); }, tie_parts(value));
    } else {
      need(&value, sizeof value);
    }
  }

  const char* state_;
  std::vector<Use> uses_;
  std::optional<FieldName> repeated_;
  bool overlaps_ = false, is_unknown_ = false, may_lose_ = false;
};

}  // namespace wend::detail
