#pragma once

// Stands in for <wend/plugin.hpp>, so that a plugin's source compiles to a fuzz target for its `read`,
// without the strategies.

#include <variant>

#include <wend/problem.hpp>
#include <wend/reader.hpp>
#include <wend/rules/rules.hpp>

#include "reading.hpp"
#include "target.hpp"

namespace wend::fuzz {

/// Whatever `read` accepts must be safe to draw and to move in.
template <class P>
std::string first_steps(const P& problem) {
  std::string text;
  try {
    for (const auto& start : detail::starts_of(problem)) {
      text += detail::print_state(problem, start);
      detail::for_each_child<detail::View::legal>(problem, start, [&](const auto& label, auto /*weight*/, auto build) {
        detail::StateOf<P> child{};
        if (build(child)) text += detail::name_move(problem, start, detail::as_move<P>(label));
      });
    }
  } catch (const std::exception& error) {
    require(false, "an accepted instance can be searched", error.what());
  }
  return text;
}

template <class... P>
std::string first_steps(const std::variant<P...>& problem) {
  return std::visit([](const auto& chosen) { return first_steps(chosen); }, problem);
}

template <class Puzzle>
void try_reader(std::string_view bytes) {
  // A scenario names its map. Without a slash or a backslash, plain or full-width, that stays in the working folder.
  if (WEND_FUZZ_OPENS_FILES && bytes.find_first_of("/\\\x0F\x8F\x3C\xBC") != std::string_view::npos) return;
  const auto read = [](Reader& in) { return first_steps(Puzzle::read(in)); };
  require_sound_reading(bytes, {}, read);
  if constexpr (requires { Puzzle::options; }) {
    detail::InstanceInput::Options options;
    for (const Option& option : Puzzle::options) options[option.key] = std::to_string(options.size() + 1);
    require_sound_reading(bytes, options, read);
  }
}

}  // namespace wend::fuzz

#define WEND_PLUGIN(Type, name, about)                                            \
  void wend::fuzz::try_input(std::string_view bytes) { try_reader<Type>(bytes); } \
  static_assert(true)
