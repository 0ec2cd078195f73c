#pragma once

// Between states and their places in a `RankOrder`, at about the cost of nested loops over an array.
//
// It is for a function that is flattened. g++ 12 stops flattening at a function that is always inlined, so none is.

#include <tuple>
#include <utility>

#include "wend/encoding/encodings.hpp"
#include "wend/walk/fold/rank_order.hpp"

namespace wend::detail {

/// Defined where a puzzle is compiled for a first quick answer, in which only the plainest form of a loop is worth the
/// compiler's time. Every form gives the same result.
#ifdef WEND_DETAIL_DRAFT
constexpr bool is_draft = true;
#else
constexpr bool is_draft = false;
#endif

/// A row is a run of places that one loop can go along. This is how many of its own lie before a state, and after it.
struct InRow {
  Word before = 0, after = 0;
};

/// For any dense encoding: it ranks and unranks each state whole, and its rows have one place.
template <class S, class Ranking>
class RankCursor {
 public:
  RankCursor(const Ranking& ranker, const RankOrder& order) : ranker_(&ranker), order_(&order) {}

  /// Makes `state` the one at `place`.
  InRow seek(Word place, S& state) const {
    ranker_->unrank(order_->rank_at(place), state);
    return {};
  }

  /// Calls `visit(state, is_apart)` for `state`, and while that is true for the next of its row in the `Direction`,
  /// which is 1 or -1. It is for `visit` to stop at the row's end. The first call may stand apart from the loop.
  /// Between two visits it may call `skip()`, if that is given, which says how many places to pass over.
  template <int Direction>
  void along_row(S& state, auto visit, auto... /*skip*/) const {
    visit(std::as_const(state), true);
  }

  /// How far ahead of `parent`, which is at `place`, its child lies; it wraps round if that is behind. If the child has
  /// no rank it throws, or calls `fail`, which must not return.
  Word measure(const S& /*parent*/, Word place, const S& child, auto /*fail*/) const {
    return order_->place_of(ranker_->rank(child)) - place;
  }

 private:
  const Ranking* ranker_;
  const RankOrder* order_;
};

/// For fields that are plain numbers. A row is the innermost of nested loops, if the last member counts least in the
/// order. Where the last one or two are flags it is the loop round those, and the rules are compiled for each setting.
///
/// A child's place follows from how it differs from its parent, so a member that a move leaves alone costs nothing.
template <class S, class Ranking>
  requires(Ranking::unranks_cheaply && !is_draft)
class RankCursor<S, Ranking> {
  static constexpr std::size_t count = LinearRanker<S>::count;
  template <std::size_t I>
  static constexpr bool is_flag = std::is_same_v<decltype(std::get<I % count>(numbers_of(std::declval<S&>()))), bool&>;
  static constexpr std::size_t flags = count < 2 || !is_flag<count - 1> ? 0 : count < 3 || !is_flag<count - 2> ? 1 : 2;
  static constexpr std::size_t along = count - 1 - flags, settings = 1 << flags;

 public:
  /// `measure` does not test a flag. If one may not change, a change takes it out of any table.
  static constexpr bool has_flags = []<std::size_t... I>(std::index_sequence<I...>) {
    return (is_flag<I> || ...);
  }(std::make_index_sequence<count>());

  RankCursor(const Ranking& ranker, const RankOrder& order) {
    Word inner = 1;
    for (std::size_t i = count; i-- > 0;) {
      const FieldRange range = ranker.linear().range(i);
      Member& member = members_[i] = {range, Radix(range.span + 1), Radix(inner), range.low};
      member.stride = (Word{1} << 56) << i % 6;
      if (range.span != 0) member.set_stride(order.place_of(ranker.linear().weight(i)) - order.place_of(0));
      is_nested_ = is_nested_ && member.inner.base() == inner;
      if (i >= along) has_rows_ = has_rows_ && is_nested_ && (i == along || member.step == 1);
      inner *= range.span + 1;
    }
  }

  InRow seek(Word place, S& state) const {
    Word rest = place, before = 0;
    for_each<count>([&](auto from_last) {
      constexpr std::size_t i = count - 1 - from_last;
      const Member& member = members_[i];
      if (!is_nested_) [[unlikely]] {
        rest = place;
        member.inner.pop(rest);
      }
      const Word digit = i == 0 && is_nested_ ? rest : member.size.pop(rest);
      set_digit({}, std::get<i>(numbers_of(state)), member.first + digit * member.step);
      if (i >= along) before += digit << from_last;
    });
    return has_rows_ ? InRow{before, members_[along].size.base() * settings - 1 - before} : InRow();
  }

  template <int Direction>
  void along_row(S& state, auto visit, auto... skip) const {
    if constexpr (flags == 0) {
      // With the first apart, the compiler sees that the others need not repeat its reads and tests.
      for (bool goes_on = visit(std::as_const(state), true); goes_on; goes_on = visit(std::as_const(state), false))
        step<Direction>(state, (skip() + ... + Word{1}));
    } else {
      Word passed = 0;
      for_each<flags>(
          [&](auto i) { passed |= Word{std::get<count - 1 - i>(numbers_of(state)) == (Direction > 0)} << i; });
      bool goes_on = true;
      while (goes_on) {
        for_each<settings>([&](auto setting) {
          if (!goes_on || setting < passed) return;
          for_each<flags>(
              [&](auto i) { std::get<count - 1 - i>(numbers_of(state)) = (setting >> i & 1) == (Direction > 0); });
          goes_on = visit(std::as_const(state), false);
        });
        step<Direction>(state, 1);
        passed = 0;
      }
    }
  }

  Word measure(const S& parent, Word /*place*/, const S& child, auto fail) const {
    Word ahead = 0;
    for_each<count>([&](auto i) {
      const auto value = std::get<i>(numbers_of(child));
      const Word change = static_cast<Word>(value) - static_cast<Word>(std::get<i>(numbers_of(parent)));
      if (__builtin_constant_p(change) && change == 0) return;
      const Member& member = members_[i];
      // In an int's own width, which saves widening it.
      using Digit = std::conditional_t<std::is_same_v<decltype(value), const int>, unsigned, Word>;
      const Digit digit = static_cast<Digit>(value) - static_cast<Digit>(member.range.low);
      if (!is_flag<i> && digit > static_cast<Digit>(member.range.span)) fail();
      ahead += change * member.stride;
    });
    return ahead;
  }

 private:
  struct Member {
    FieldRange range;
    Radix size, inner;     ///< How many values it has, and how many places each lasts.
    Word first, step = 0;  ///< Those values, in the order.
    Word stride = 0;       ///< What adding 1 to it adds to the place.

    void set_stride(Word given) {
      const bool falls = static_cast<std::int64_t>(given) < 0;
      stride = given;
      first += falls ? range.span : 0;
      step = falls ? ~Word{0} : 1;
      inner = Radix(stride * step);
    }
  };

  template <std::size_t Count>
  static void for_each(auto visit) {
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      (visit(std::integral_constant<std::size_t, I>()), ...);
    }(std::make_index_sequence<Count>());
  }

  template <int Direction>
  void step(S& state, Word places) const {
    auto& value = std::get<along>(numbers_of(state));
    set_digit({}, value, static_cast<Word>(value) + members_[along].step * static_cast<Word>(Direction) * places);
  }

  Member members_[count]{};
  bool is_nested_ = true;  ///< Each member counts less than those before it.
  bool has_rows_ = true;
};

template <class F>
void list_sizes(const F& field, Buffer<std::uint64_t>& sizes) {
  if constexpr (requires { F::knows_first; })
    field.each_forward([&](const auto& inner, auto /*is_first*/) { list_sizes(inner, sizes); });
  else
    sizes.push_back(field.size());
}

/// As `with_ranker`, and tells the order what its fields are.
template <class P, class F>
void with_ordered_ranker(const P& problem, Encoding encoding, const StateOf<P>& sample, RankOrder& order, F use) {
  order.field_sizes.clear();
  if constexpr (HasFields<P>) {
    if (encoding == Encoding::ranked) list_sizes(problem.fields(), order.field_sizes);
  }
  with_ranker(problem, encoding, sample, [&](const auto& ranker) {
    if (order.field_sizes.empty()) order.field_sizes.push_back(ranker.size());
    use(ranker);
  });
}

}  // namespace wend::detail
