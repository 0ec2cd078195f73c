#pragma once

// The `emit` that `successors` is given, in all its forms.

#include <concepts>
#include <cstdint>
#include <iterator>
#include <type_traits>
#include <utility>

#include "wend/rules/compound_moves.hpp"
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

template <class S>
struct PartChild : RepeatedChild<S> {
  Link link;
  bool is_last;
};
template <class S>
struct OutcomeChild : GivenChild<S> {
  Link link;
};

template <class Build>
concept IsLinked = requires(const Build& build) { build.link; };
template <class Build>
concept IsPart = requires(const Build& build) { build.is_last; };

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

/// What the rules may say through `emit`, and no hook shows.
enum class Emitted : std::uint8_t { rewards, splits, chance, promises };

/// Whether the rules have such a call, whether or not an instance reaches it.
template <class P, Emitted What>
inline bool emits = false;

/// It runs as the program loads, if any code names it.
template <class P, Emitted What>
[[gnu::constructor(101), gnu::used]] void declare_emitted() {
  emits<P, What> = true;
}

// A `Demand` answers `emit.wanted()` and `emit.wanted(bound)` by being called so. The bound is an `std::int64_t` or a
// `double`. Only rules that ask make the compiler look at it.

struct AllWanted {
  bool operator()(auto... /*bound*/) const { return true; }
};

/// The questions that the rules may put to any `emit`.
template <class P, class Demand>
struct Questions {
  Demand* demand;

  /// False once no further move can matter.
  bool wanted() const { return (*demand)(); }

  /// Claims that no further move does better than `bound`. False once such moves cannot matter.
  template <class T>
  bool wanted(T bound) const {
    static_assert(std::is_arithmetic_v<T>, "wend: `emit.wanted` takes a number");
    static_assert(!Game<P> || std::is_integral_v<T>, "wend: in a game `emit.wanted` takes a whole number");
    [[maybe_unused]] const auto named = &declare_emitted<P, Emitted::promises>;
    return (*demand)(widen(bound));
  }
};

/// What `moves` and `branches` are given.
template <class P, class F, class Demand>
struct MoveEmit : Questions<P, Demand> {
  F* visit;

  void operator()(const MoveOf<P>& move, std::same_as<bool> auto... legal) const { (*visit)(move, (legal && ...)); }
};

/// Throws an `Error` that says which outcomes of this state are at fault.
template <class P>
[[noreturn, gnu::cold, gnu::noinline]] void refuse_outcomes(const P& problem, const StateOf<P>& state);

template <class P>
struct Outcomes {
  OutcomeTally tally{};
  /// Set by the first outcome, so that it is compiled only with rules that have any.
  void (*refuse)(const P&, const StateOf<P>&) = nullptr;
};

template <class P, class F, Sign Allowed, class Demand>
struct SuccessorEmit : Questions<P, Demand> {
  using S = StateOf<P>;
  F* visit;
  Outcomes<P>* outcomes;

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

  template <class Label = MoveOf<P>>
  void operator()(const Label& label, const S& next, Chance chance) const {
    if constexpr (std::is_arithmetic_v<S>) refuse_ambiguous_emit<MayBeNextState<Label, P>>();
    add_outcome(label, next, default_weight<P>, chance);
  }
  template <class Label = MoveOf<P>, class T>
  void operator()(const Label& label, const S& next, T weight, Chance chance) const {
    add_outcome(label, next, weigh(weight), chance);
  }

  /// A cost may follow, and `wend::times`.
  template <class Label = MoveOf<P>, class Part, std::size_t Count>
  void operator()(const Label& label, const Split<Part, Count>& split, auto... rest) const {
    add_parts(label, split, rest...);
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

  template <std::same_as<Chance> T>
  void operator()(const S& /*next*/, T /*chance*/) const {
    static_assert(!sizeof(T), "wend: outcomes need the name of their move: emit(move, next, wend::chance(p))");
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
      [[maybe_unused]] const auto named = &declare_emitted<P, Emitted::rewards>;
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

  template <class Label>
  void add_outcome(const Label& label, const S& next, SumOf<P> weight, Chance chance) const {
    static_assert(!TreeProblem<P>, "wend: `wend::chance` needs a puzzle without `tree`");
    [[maybe_unused]] const auto named = &declare_emitted<P, Emitted::chance>;
    outcomes->refuse = refuse_outcomes<P>;
    using Name = std::conditional_t<requires { typename P::Move; }, MoveOf<P>, Label>;
    const Name& name = static_cast<const Name&>(label);
    [[maybe_unused]] const bool begins_move = outcomes->tally.add(move_digest(name), chance.probability);
    if constexpr (requires { visit->note(name, chance.probability, begins_move); })
      visit->note(name, chance.probability, begins_move);
    if (!(chance.probability > 0)) return;
    forward(label, weight, OutcomeChild<S>{{next}, {Link::outcome, outcomes->tally.next_index(), chance.probability}});
  }

  void add_parts(const auto& label, const auto& split, std::same_as<Times> auto... times) const {
    list_parts(label, split, default_weight<P>, (times.ways * ... * 1));
  }
  template <class T>
    requires(!std::is_same_v<T, Times>)
  void add_parts(const auto& label, const auto& split, T weight, auto... times) const {
    constexpr bool has_chance = (std::is_same_v<T, Chance> || ... || std::is_same_v<decltype(times), Chance>);
    static_assert(!has_chance, "wend: a puzzle cannot have both `wend::split` and `wend::chance`");
    if constexpr (!has_chance) list_parts(label, split, weigh(weight), (times.ways * ... * 1));
  }

  template <class Part, std::size_t Count>
  void list_parts(const auto& label, const Split<Part, Count>& split, SumOf<P> weight, std::uint64_t ways) const {
    static_assert(!Game<P>, "wend: a move of a game cannot split; `wend::split` is for one player");
    static_assert(!TreeProblem<P>, "wend: `wend::split` needs a puzzle without `tree`");
    [[maybe_unused]] const auto named = &declare_emitted<P, Emitted::splits>;
    if (ways == 0) return;
    const auto give = [&](const S& part, std::size_t index, std::size_t count) {
      const Link link{Link::part, static_cast<std::uint32_t>(index)};
      forward(label, index == 0 ? weight : 0, PartChild<S>{{{part}, ways}, link, index + 1 == count});
    };
    if constexpr (std::is_convertible_v<Part, S>) {
      [&]<std::size_t... I>(std::index_sequence<I...>) {
        (give(split.parts[I], I, Count), ...);
      }(std::make_index_sequence<Count>());
    } else {
      static_assert(
          Count == 1 && requires { std::size(split.parts[0]); },
          "wend: `wend::split` takes states, or one container of them");
      if (std::size(split.parts[0]) == 0) throw_empty_split();
      std::size_t index = 0;
      for (const S& part : split.parts[0]) give(part, index++, std::size(split.parts[0]));
    }
  }

  /// Names of every length become one type, so that `visit` is compiled once for them all.
  template <class Label, class Build>
  void forward(const Label& label, SumOf<P> weight, const Build& build) const {
    if constexpr (!std::is_same_v<Build, OutcomeChild<S>>) outcomes->tally.interrupt();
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
