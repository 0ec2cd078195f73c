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

/// Whether the first argument of an `emit` may be the next state, so that a number after it may be the cost.
template <class Label, class P>
concept MayBeNextState =
    !Game<P> && HasCost<P> && std::is_convertible_v<const Label&, StateOf<P>> &&
    !std::is_pointer_v<std::decay_t<Label>> && !(std::is_enum_v<Label> && std::is_same_v<Label, MoveOf<P>>);

template <bool IsAmbiguous>
void refuse_ambiguous_emit() {
  static_assert(!IsAmbiguous,
                "wend: here emit(a, b) could mean (move, next) or (next, cost); write emit(move, next, cost)");
}

/// Whether `successors` has an `emit` with a reward, whether or not an instance reaches it.
template <class P>
inline bool emits_rewards = false;

/// It runs as the program loads, if any code names it.
template <class P>
[[gnu::constructor(101), gnu::used]] void declare_rewards() {
  emits_rewards<P> = true;
}

template <class P, class F, Sign Allowed = Sign::not_negative>
struct SuccessorEmit {
  using S = StateOf<P>;
  F* visit;

  template <class Label = MoveOf<P>>
  void operator()(const Label& label, const S& next) const {
    if constexpr (std::is_arithmetic_v<S>) refuse_ambiguous_emit<MayBeNextState<Label, P>>();
    forward(label, default_weight<P>, GivenChild<S>{next});
  }
  template <class Label = MoveOf<P>, class T>
  void operator()(const Label& label, const S& next, T weight) const {
    forward(label, weigh(weight), GivenChild<S>{next});
  }

  template <class Label = MoveOf<P>>
  void operator()(const Label& label, const S& next, Times times) const {
    if constexpr (std::is_arithmetic_v<S>) refuse_ambiguous_emit<MayBeNextState<Label, P>>();
    repeat(label, next, default_weight<P>, times);
  }
  template <class Label = MoveOf<P>, class T>
  void operator()(const Label& label, const S& next, T weight, Times times) const {
    repeat(label, next, weigh(weight), times);
  }

  // A move with no name is named after the state that it leads to.

  void operator()(const S& next) const { forward(name_after(next), default_weight<P>, GivenChild<S>{next}); }
  template <class T>
    requires(std::is_arithmetic_v<T> && !std::is_convertible_v<T, S>)
  void operator()(const S& next, T weight) const {
    forward(name_after(next), weigh(weight), GivenChild<S>{next});
  }
  void operator()(const S& next, std::same_as<Times> auto times) const {
    repeat(name_after(next), next, default_weight<P>, times);
  }

  /// A number turns into some states that are no numbers, such as a `std::bitset`.
  template <MayBeNextState<P> Label = S, class T>
    requires(std::is_arithmetic_v<T> && !std::is_arithmetic_v<S> && std::is_convertible_v<T, S>)
  void operator()(const Label& /*next*/, T /*cost*/, std::same_as<Times> auto... /*times*/) const {
    refuse_ambiguous_emit<MayBeNextState<Label, P>>();
  }

 private:
  static SumOf<P> weigh(auto weight) {
    if constexpr (Game<P> && !HasOutcome<P>) {
      [[maybe_unused]] const auto named = &declare_rewards<P>;
    }
    return checked_weight<P, Allowed>(weight);
  }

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
