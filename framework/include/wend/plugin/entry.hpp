#pragma once

#include <iterator>
#include <limits>
#include <memory>
#include <variant>

#include "wend/inspect/probes.hpp"
#include "wend/plugin/interface.hpp"
#include "wend/strategy/kernels.hpp"
#include "wend/text/reader.hpp"

namespace wend::detail {

/// The default way to read a member of a puzzle.
template <class T>
void read_member(Reader& in, T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    value = in.number("", 0, 1) != 0;
  } else if constexpr (std::is_arithmetic_v<T>) {
    value = in.number<T>("", std::numeric_limits<T>::lowest(), std::numeric_limits<T>::max());
  } else if constexpr (std::is_same_v<T, std::string>) {
    value = in.word("");
  } else if constexpr (std::is_same_v<T, std::vector<std::string>>) {
    for (auto& word : in.words("")) value.push_back(std::move(word.text));
  } else if constexpr (shape_of<T>() == Shape::array) {
    for (auto& item : value) read_member(in, item);
  } else if constexpr (requires {
                         requires std::is_arithmetic_v<typename T::value_type>;
                         value.clear();
                       }) {
    using Number = typename T::value_type;
    std::vector<Number> numbers = unplaced_numbers<Number>(in);
    if constexpr (std::is_same_v<T, std::vector<Number>>) {
      value = std::move(numbers);
    } else {
      value = T(numbers.begin(), numbers.end());
    }
  } else if constexpr (shape_of<T>() == Shape::parts) {
    std::apply([&](auto&... part) { (read_member(in, part), ...); }, tie_parts(value));
  } else {
    static_assert(!sizeof(T), "wend: this puzzle needs `static Puzzle read(wend::Reader&)`");
  }
}

template <class T>
concept HasRead = requires(Reader& in) { requires std::is_class_v<decltype(T::read(in))>; };

template <class T>
inline constexpr bool takes_input = HasRead<T> || !std::is_empty_v<T>;

template <class T>
auto read_puzzle([[maybe_unused]] Reader* in) {
  if constexpr (HasRead<T>) {
    return T::read(*in);
  } else {
    static_assert(!requires { &T::read; }, "wend: `read` must be `static Puzzle read(wend::Reader&)`");
    T puzzle{};
    if constexpr (takes_input<T>) read_member(*in, puzzle);
    return puzzle;
  }
}

/// For a .cpp puzzle the command line specialises this, to refuse a misspelt hook and to name those that the rules do
/// not use themselves. `Base` is `P` unless that is final.
template <class P, class Base>
struct Slips {
  template <class Hook>
  static constexpr bool is_unused(Hook /*hook*/) {
    return true;
  }
};

template <class P>
Instance* make_instance(P&& problem) {
  [[maybe_unused]] constexpr Slips<P, std::conditional_t<std::is_final_v<P>, NoNames, P>> slips;
  if constexpr (requires { std::variant_size<P>::value; }) {
    return std::visit([](auto& chosen) { return make_instance(std::move(chosen)); }, problem);
  } else if constexpr (check_signatures<P>()) {
    static Silent silent;
    Owned<const P> owned(new P(std::forward<P>(problem)));
    Owned<RulesInstance<P>> instance(new RulesInstance<P>(*owned, silent));
    instance->keep_alive(owned.release(), [](const void* kept) { delete static_cast<const P*>(kept); });
    instance->set_unused_hooks(decltype(slips)::is_unused);
    add_parts(AllKernels(), *instance);
    add_parts(AllProbes(), *instance);
    return instance.release();
  } else {
    return nullptr;
  }
}

template <class P>
const Traits& first_traits() {
  if constexpr (requires { std::variant_size<P>::value; })
    return first_traits<std::variant_alternative_t<0, P>>();
  else if constexpr (check_signatures<P>())
    return traits_of<P>();
  else
    throw Error("the puzzle is incomplete");
}

template <class T>
constexpr PluginEntry plugin_entry(const char* name, const char* about) {
  PluginEntry entry{interface_version,
                    name,
                    about,
                    "",
                    "",
                    nullptr,
                    0,
                    takes_input<T>,
                    first_traits<decltype(read_puzzle<T>(nullptr))>,
                    [](Reader* in) { return make_instance(read_puzzle<T>(in)); }};
  if constexpr (requires { T::input_help; }) entry.input_help = std::string_view(T::input_help).data();
  if constexpr (requires { T::example; }) entry.example = std::string_view(T::example).data();
  if constexpr (requires { entry.split_into_moves = &T::split_into_moves; })
    entry.split_into_moves = &T::split_into_moves;
  if constexpr (requires { std::data(T::options); }) {
    entry.options = std::data(T::options);
    entry.option_count = std::size(T::options);
  }
  return entry;
}

}  // namespace wend::detail
