#pragma once

#include <type_traits>
#include <utility>

#include "wend/encoding/field_list.hpp"
#include "wend/encoding/key_guard.hpp"
#include "wend/encoding/linear_ranker.hpp"

namespace wend::detail {

/// Throws if the fields do not suit the state.
template <class S, class Fields>
[[gnu::cold]] Coverage coverage_of(const Fields& fields, const S& state) {
  Coverage coverage(state);
  fields.cover(state, coverage);
  coverage.check();
  return coverage;
}

/// Stands for a member that some types do without.
struct Unneeded {
  explicit Unneeded(const auto&... /*unused*/) {}
};

template <class Fields, class S>
using GuardFor = std::conditional_t<holds_every_member<Fields, S>(), Unneeded, KeyGuard<S>>;

/// A dense encoding for one state at a time, made to be inlined. One belongs to one thread.
template <class S, class Fields>
class Ranker {
  static constexpr bool is_guarded = !holds_every_member<Fields, S>();

 public:
  /// `sample` is any state of the instance. `encoding` names one of the puzzle's own.
  Ranker(const Fields& fields, const S& sample, const char* encoding = nullptr)
      : Ranker(fields, sample, encoding, coverage_of(fields, sample)) {}

  /// Whether making a state from its rank costs about as little as copying it.
  static constexpr bool unranks_cheaply = is_linear<Fields, S>;

  /// Only where it `unranks_cheaply`.
  const auto& linear() const { return linear_; }

  std::uint64_t size() const { return fields_.size(); }

  /// Throws if the rank would not hold the whole state.
  [[gnu::always_inline]] Word rank(const S& state) const {
    if constexpr (is_linear<Fields, S>) {
      return linear_.rank(state);
    } else {
      const Word rank = fields_.rank(state);
      if constexpr (is_guarded) {
        if (guard_.suspects(&state, 1)) [[unlikely]]
          verify(state, rank);
      }
      return rank;
    }
  }

  /// `state` must already hold some state of the instance: what never varies is left as it is.
  [[gnu::always_inline]] void unrank(Word rank, S& state) const {
    if constexpr (is_linear<Fields, S>)
      linear_.unrank(rank, state);
    else
      fields_.unrank(rank, state);
  }

  /// As `unrank`, for a `state` that has the rank before. It turns like an odometer, with no division.
  [[gnu::always_inline]] void step(S& state, Word rank) const {
    if (turns_) [[likely]]
      fields_.step(state);
    else
      unrank(rank < size() ? rank : 0, state);
  }

 private:
  Ranker(const Fields& fields, const S& sample, const char* encoding, const Coverage& coverage)
      : fields_(fields),
        linear_(fields),
        guard_(sample, coverage, encoding),
        turns_(!coverage.overlaps() && !coverage.is_unknown()) {}

  /// Takes a copy, so that the caller's state may stay in registers.
  [[gnu::noinline]] void verify(S state, Word rank) const {
    guard_.verify(state, [&](S& decoded) { unrank(rank, decoded); });
  }

  Fields fields_;
  [[no_unique_address]] std::conditional_t<is_linear<Fields, S>, LinearRanker<S>, Unneeded> linear_;
  [[no_unique_address]] mutable GuardFor<Fields, S> guard_;
  bool turns_;
};

}  // namespace wend::detail
