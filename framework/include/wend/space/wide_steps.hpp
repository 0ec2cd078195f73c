#pragma once

#include <map>

#include "wend/encoding/serial.hpp"
#include "wend/runtime/lean_vector.hpp"
#include "wend/runtime/owned.hpp"
#include "wend/space/space.hpp"

namespace wend::detail {

/// The moves of states that have many, kept from one line of a listing to the next. Finding a move by its number
/// lists them all, so a state with n moves would otherwise cost n for each of its n lines.
class LineMemo {
 public:
  struct Entry {
    virtual ~Entry() = default;
  };

  /// Where the moves around the one at `depth` belong; null if they are not worth keeping.
  static Owned<Entry>* entry_for(const Line& line, std::size_t depth);
  /// So that all the entries of a line hold a few megabytes.
  static std::size_t bytes_an_entry(const Line& line);

 private:
  /// A move with a lower number is found afresh.
  static constexpr std::uint32_t first_kept = 64;

  std::map<std::size_t, Owned<Entry>> by_depth_;
};

/// How a child belongs to its move. The first of several has the others.
template <class S>
struct Siblings {
  Link link{};
  LeanVector<S> others{};
};

/// Moves of one state that follow each other.
template <class Move, class S>
struct WideSteps final : LineMemo::Entry {
  struct Step {
    Move move;
    S next;
    Siblings<S> siblings{};
  };

  S from{};
  std::uint32_t first = 0;
  LeanVector<Step> steps;

  /// Null if the line keeps none at this depth.
  static WideSteps* of(const Line& line, std::size_t depth) {
    Owned<LineMemo::Entry>* const entry = LineMemo::entry_for(line, depth);
    if (entry == nullptr) return nullptr;
    if (!*entry) *entry = Owned<LineMemo::Entry>(new WideSteps());
    return static_cast<WideSteps*>(&**entry);
  }

  /// How many moves from `state` to keep.
  static std::size_t room(const Line& line, const S& state) {
    return 1 + LineMemo::bytes_an_entry(line) / (sizeof(Step) + identity_of(state).size());
  }
};

}  // namespace wend::detail
