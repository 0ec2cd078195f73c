#pragma once

// The steps of a traced search.

#include <cstdint>
#include <optional>
#include <string_view>

namespace wend {

enum class EventKind : std::uint8_t {
  pass,      ///< An iteration begins.
  reach,     ///< A move is made, or a start is taken in.
  expand,    ///< A state's moves are listed.
  prune,     ///< One move is not searched.
  value,     ///< A state's value is worked out.
  solution,  ///< A solution is found, or a better one.
};

enum class PruneReason : std::uint8_t {
  none,
  duplicate,   ///< Its state has been reached at no greater cost.
  superseded,  ///< A cheaper way to its state has been found.
  dominated,
  dead_end,
  cycle,     ///< Its state is on the path already.
  needless,  ///< By `undoes`, `moves_commute` or `branches`.
  bound,     ///< It passes the bound, or cannot beat the best solution.
  cutoff,    ///< By alpha or beta.
  known,     ///< Its state has been valued.
  width,     ///< It is not among the best of its layer.
  overflow,
  dropped,  ///< The strategy has left it, and has not said why.
};

enum class ValueKind : std::uint8_t { exact, at_least, at_most, guess };

const char* name(EventKind kind);
const char* name(PruneReason reason);
const char* name(ValueKind kind);

namespace detail {

/// Those that the strategy has. `f` is the priority in its queue, or else g + h.
template <class Number>
struct Figures {
  std::optional<Number> g{}, h{}, f{}, alpha{}, beta{}, value{}, bound{};
};

/// What an event says whatever the puzzle's types.
struct EventFacts {
  EventKind kind = EventKind::pass;
  /// The nodes of the search tree are numbered from 0 as they appear. A state has one for each move that reaches it.
  std::optional<std::uint32_t> node{}, parent_node{};
  std::string_view move{};
  PruneReason reason = PruneReason::none;
  ValueKind value_kind = ValueKind::exact;
  bool is_reopened = false;  ///< Its state has been expanded before.
  bool is_backward = false;  ///< The move leads from the state to its parent.
};

/// A puzzle whose hooks ask a tracer. A loop that is compiled with one tells it what the loop does; see
/// traced_rules.hpp.
template <class P>
concept Traced = requires { requires P::is_traced_by_wend; };

}  // namespace detail

/// What an observer may take in place of a state. All that it points to lasts only for the call.
template <class P>
struct TraceEvent : detail::EventFacts, detail::Figures<long double> {
  const typename P::State* state = nullptr;   ///< Null at a pass.
  const typename P::State* parent = nullptr;  ///< Null at a start too.
};

}  // namespace wend
