#pragma once

// The `emit` that `successors` is given, in all its forms.

#include <concepts>
#include <cstdint>
#include <type_traits>

#include "wend/rules/describe.hpp"
#include "wend/rules/weights.hpp"

namespace wend {
namespace detail {

struct Times {
  std::uint64_t ways;
};

[[noreturn]] void throw_negative_times(std::int64_t ways);

}  // namespace detail

/// As the last argument of `emit`: when paths are counted, this move stands for so many. With 0 there is no move.
template <std::integral T>
detail::Times times(T ways) {
  if constexpr (std::is_signed_v<T>) {
    if (ways < 0) [[unlikely]]
      detail::throw_negative_times(ways);
  }
  return {static_cast<std::uint64_t>(ways)};
}

namespace detail {

/// The `build` of a child that the rules have already made.
template <class S>
struct GivenChild {
  const S& next;

  bool operator()(S& child) const {
    child = next;
    return true;
  }
};
template <class S>
struct RepeatedChild : GivenChild<S> {
  std::uint64_t ways;
};
/// From `emit(number, number)`, where the author may have meant `emit(next, cost)`.
template <class S>
struct DoubtfulChild : GivenChild<S> {
  static constexpr bool is_doubtful = true;
};

template <class Build>
concept StandsForSeveral = requires(const Build& build) { build.ways; };

/// How many moves the one with this `build` stands for.
template <class Build>
std::uint64_t ways_of([[maybe_unused]] const Build& build) {
  if constexpr (StandsForSeveral<Build>)
    return build.ways;
  else
    return 1;
}

template <class P>
[[deprecated(
    "wend: emit(a, b) with two numbers is emit(move, next), at the default cost; for a cost write "
    "emit(move, next, cost)")]] void
emit_may_lack_its_move() {}

template <class P, class F, Sign Allowed = Sign::not_negative>
struct SuccessorEmit {
  using S = StateOf<P>;
  F* visit;

  template <class Label = MoveOf<P>>
  void operator()(const Label& label, const S& next) const {
    if constexpr (!Game<P> && HasCost<P> && std::is_arithmetic_v<S> && std::is_arithmetic_v<Label>) {
      // It stays a warning under -Werror, since the author may be right.
#pragma GCC diagnostic push
#pragma GCC diagnostic warning "-Wdeprecated-declarations"
      emit_may_lack_its_move<P>();
#pragma GCC diagnostic pop
      forward(label, default_weight<P>, DoubtfulChild<S>{{next}});
    } else {
      forward(label, default_weight<P>, GivenChild<S>{next});
    }
  }
  template <class Label = MoveOf<P>, class T>
  void operator()(const Label& label, const S& next, T weight) const {
    forward(label, checked_weight<P, Allowed>(weight), GivenChild<S>{next});
  }

  template <class Label = MoveOf<P>>
  void operator()(const Label& label, const S& next, Times times) const {
    repeat(label, next, default_weight<P>, times);
  }
  template <class Label = MoveOf<P>, class T>
  void operator()(const Label& label, const S& next, T weight, Times times) const {
    repeat(label, next, checked_weight<P, Allowed>(weight), times);
  }

  // A move with no name is named after the state that it leads to.

  void operator()(const S& next) const { forward(name_after(next), default_weight<P>, GivenChild<S>{next}); }
  template <class T>
    requires(std::is_arithmetic_v<T> && !std::is_convertible_v<T, S>)
  void operator()(const S& next, T weight) const {
    forward(name_after(next), checked_weight<P, Allowed>(weight), GivenChild<S>{next});
  }
  void operator()(const S& next, std::same_as<Times> auto times) const {
    repeat(name_after(next), next, default_weight<P>, times);
  }

 private:
  static const S& name_after(const S& next) {
    static_assert(
        !requires { typename P::Move; } || std::is_same_v<MoveOf<P>, S>,
        "wend: with a type `Move`, each move needs its name: emit(move, next)");
    return next;
  }

  void repeat(const auto& label, const S& next, SumOf<P> weight, Times times) const {
    static_assert(!TreeProblem<P>, "wend: `wend::times` needs a puzzle without `tree`; count it with --every-path");
    if (times.ways != 0) forward(label, weight, RepeatedChild<S>{{next}, times.ways});
  }

  /// Names of every length become one type, so that `visit` is compiled once for them all.
  template <class Label>
  void forward(const Label& label, SumOf<P> weight, const auto& build) const {
    if constexpr (requires { typename P::Move; })
      (*visit)(static_cast<const MoveOf<P>&>(label), weight, build);
    else if constexpr (std::is_array_v<Label> && std::is_convertible_v<const Label&, const char*>)
      (*visit)(Characters{label, std::extent_v<Label>}, weight, build);
    else
      (*visit)(label, weight, build);
  }
};

}  // namespace detail
}  // namespace wend
