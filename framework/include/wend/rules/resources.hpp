#pragma once

// What the hook `dominance` returns: the members of a state of which less, or more, is never worse.

#include <tuple>
#include <type_traits>

namespace wend {
namespace detail {

template <class S, class Member, bool MoreIsBetter>
struct Resource {
  static constexpr bool more_is_better = MoreIsBetter;
  Member S::* member;
};

template <class T>
concept Level = (std::is_arithmetic_v<T> || std::is_enum_v<T>) && sizeof(T) <= 8;

/// A number, or a row of them that has one length in every state.
template <class T>
concept Levels = Level<T> || (Level<typename T::value_type> && requires(T& row) { row[0] = row[row.size() - 1]; });

template <class List, class State>
inline constexpr bool lists_resources = false;
template <class S, class Member, bool MoreIsBetter, class State>
inline constexpr bool lists_resources<Resource<S, Member, MoreIsBetter>, State> =
    std::is_base_of_v<S, State> && Levels<Member>;
template <class... Each, class State>
inline constexpr bool lists_resources<std::tuple<Each...>, State> = (lists_resources<Each, State> && ...);

}  // namespace detail

/// With less of this member and all else the same, a state can do whatever it could before, at no more cost.
template <class S, class Member>
constexpr detail::Resource<S, Member, false> less_is_better(Member S::* member) {
  return {member};
}

/// The same with more of it.
template <class S, class Member>
constexpr detail::Resource<S, Member, true> more_is_better(Member S::* member) {
  return {member};
}

}  // namespace wend
