#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <vector>

namespace wend {

/// The estimate of a state from which no goal can be reached.
template <class Cost>
inline constexpr Cost dead_end = std::numeric_limits<Cost>::max();

/// The value still to come from a position of a game lies between these.
struct Bounds {
  std::int64_t low, high;
};

/// Marks a heuristic that may overestimate, which exact strategies then refuse.
inline constexpr bool as_guess = true;

/// A named member function that estimates the cost to a goal.
template <class Member>
struct Heuristic {
  const char* name;
  Member estimate;
  bool is_guess = false;
};
template <class Member>
Heuristic(const char*, Member) -> Heuristic<Member>;
template <class Member>
Heuristic(const char*, Member, bool) -> Heuristic<Member>;

/// A key that `--option` accepts.
struct Option {
  const char* key;
  const char* help;
};

/// A move, seen as one piece going from one place to another.
struct Shift {
  int piece, from, to;
};

/// Where a state is in a picture, counted from 0. Unless its `rows` are given, that is what `print` gives at the start.
struct PictureCell {
  PictureCell(std::integral auto at_row, std::integral auto at_column, std::span<const std::string> picture = {})
      : row(static_cast<std::int64_t>(at_row)), column(static_cast<std::int64_t>(at_column)), rows(picture) {}

  std::int64_t row, column;
  std::span<const std::string> rows;  ///< They must last as long as the puzzle does.
};

struct PieceAt {
  int piece, place;
};
/// Some of the pieces, and where they are.
using Placement = std::span<const PieceAt>;

/// What the hook `smaller_puzzles` fills in; see <wend/smaller_puzzles.hpp>.
template <class State>
class SmallerPuzzles;

/// The tables of a pattern database.
struct Patterns {
  std::string name{};                      ///< Must differ between instances whose rules differ.
  int places = 0;                          ///< Places are numbered from 0.
  std::vector<std::vector<int>> groups{};  ///< For each table, the pieces that it remembers.
  std::vector<int> context{};              ///< Pieces that each projection has too, but no table.
  std::vector<int> mirror_pieces{};        ///< With `mirror_places`, a symmetry that keeps the goal.
  std::vector<int> mirror_places{};
};

/// The hooks and claims that a puzzle may have, by their own names.
enum class Hook : std::uint8_t {
#define WEND_DETAIL_HOOK(name, ...) name,
#define WEND_DETAIL_CLAIM(name, ...) name,
#include "wend/rules/hook_table.def"
};

namespace detail {

/// The legal moves, or those that a search follows: `branches`, each with what `propagate` adds.
enum class View : std::uint8_t { legal, searched };

/// A bit for each `Hook`.
__extension__ using HookSet = unsigned __int128;
constexpr HookSet only(Hook hook) { return HookSet{1} << static_cast<unsigned>(hook); }

}  // namespace detail
}  // namespace wend
