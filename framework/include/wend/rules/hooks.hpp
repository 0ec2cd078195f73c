#pragma once

// One concept for each hook: `HasIsGoal<P>` holds when `is_goal` is there with the right signature.

#include <concepts>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "wend/rules/compound_moves.hpp"
#include "wend/rules/encoding_of.hpp"
#include "wend/rules/hook_types.hpp"
#include "wend/rules/resources.hpp"

namespace wend::detail {

template <class P>
struct Declared {
  static auto move() {
    if constexpr (requires { typename P::Move; })
      return std::type_identity<typename P::Move>();
    else
      return std::type_identity<std::string>();
  }
  static auto cost() {
    if constexpr (requires { typename P::Cost; })
      return std::type_identity<typename P::Cost>();
    else
      return std::type_identity<int>();
  }
  static auto value() {
    if constexpr (requires { typename P::Value; })
      return std::type_identity<typename P::Value>();
    else
      return std::type_identity<int>();
  }
};

template <class P>
using StateOf = typename P::State;
template <class P>
using MoveOf = typename decltype(Declared<P>::move())::type;
template <class P>
using CostOf = typename decltype(Declared<P>::cost())::type;
template <class P>
using ValueOf = typename decltype(Declared<P>::value())::type;

/// Stands for any `emit` while a signature is tested.
template <class T>
struct AnyEmit {
  void operator()(const T&) const {}
  template <class Second>
  void operator()(const T&, Second) const
    requires(!std::is_convertible_v<Second, T>)
  {}
  template <class... Rest>
  void operator()(const auto&, const T&, const Rest&...) const {}
  template <class Part, std::size_t Count>
  void operator()(const auto&, const Split<Part, Count>&, const auto&...) const {}
  bool wanted(const auto&...) const { return true; }
};

template <class From, class To>
concept Gives = std::same_as<std::remove_cvref_t<From>, To> ||
                (std::is_arithmetic_v<std::remove_cvref_t<From>> && std::is_arithmetic_v<To>);

/// A number that `To`'s kind holds without dropping a fraction.
template <class From, class To>
concept Fits = std::integral<std::remove_cvref_t<From>> ||
               (std::floating_point<std::remove_cvref_t<From>> && std::floating_point<To>);

#define WEND_DETAIL_FORM(Name, ...)                                                                 \
  template <class P>                                                                                \
  concept Name = requires(const P& p, const StateOf<P>& s, StateOf<P>& changed, const MoveOf<P>& m, \
                          const std::vector<MoveOf<P>>& line) { __VA_ARGS__; };
#define WEND_DETAIL_HOOK(name, Has, signature, ...) WEND_DETAIL_FORM(Has, __VA_ARGS__)
#define WEND_DETAIL_CLAIM(name, Is) WEND_DETAIL_FORM(Is, requires P::name)
#include "wend/rules/hook_table.def"

}  // namespace wend::detail
