#pragma once

// Whether the moves can solve a position, found with no search.

#include <algorithm>
#include <functional>
#include <map>

#include "problems/twisty/move_list.hpp"

namespace wend::problems::twisty {

/// The reason, if the position has other pieces in some orbit than belong there, or twists with another fixed sum.
inline std::optional<std::string> broken_invariant(const Definition& definition, const MoveList& moves,
                                                   const std::vector<Orbit>& orbits, const Arrangement& position) {
  for (const auto& [slots] : orbits) {
    const auto kinds_in = [&orbit = slots](const Arrangement& arrangement) {
      std::multiset<int> kinds;
      for (const std::size_t slot : orbit) kinds.insert(arrangement[slot].piece);
      return kinds;
    };
    const std::multiset<int> wanted = kinds_in(definition.solved), held = kinds_in(position);
    for (const std::size_t slot : slots)
      if (held.count(position[slot].piece) > wanted.count(position[slot].piece))
        return "no moves take the piece in slot " + definition.name_of_slot(slot) + " to where it belongs";
  }
  for (const auto& [slots] : orbits) {
    if (keeps_twist_sum(definition, moves, slots) &&
        twist_sum(definition, position, slots) != twist_sum(definition, definition.solved, slots))
      return "the twists of " + definition.set_at(slots[0]).name + " have the wrong sum, which no move changes";
  }
  return std::nullopt;
}

/// All that the moves can do together, as a chain of stabilisers (Sims; the method is Knuth's). Each level holds what
/// leaves all before it alone, and one way to each value of one slot's piece, or of its twist.
class Group {
 public:
  /// `poll(bytes)` is called before work that may keep so much memory.
  Group(const Definition& definition, const MoveList& moves, std::function<void(std::size_t)> poll)
      : definition_(definition), poll_(std::move(poll)) {
    std::vector<Level> twists, hidden;
    for (std::size_t slot = 0; slot < definition.slots(); ++slot) {
      const Set& set = definition.set_at(slot);
      const bool is_told = is_unique(slot);
      (is_told ? levels_ : hidden).push_back({slot, false});
      if (set.orientations == 1) continue;
      (is_told && set.kinds[definition.solved[slot].piece].oriented ? twists : hidden).push_back({slot, true});
    }
    places_ = levels_.size();
    levels_.insert(levels_.end(), twists.begin(), twists.end());
    told_ = levels_.size();
    levels_.insert(levels_.end(), hidden.begin(), hidden.end());
    for (const MoveList::Move& move : moves) add(0, move.effect);
    poll_ = nullptr;
  }

  /// The reason, if no moves bring home every piece that is like no other, with its twist if that matters.
  std::optional<std::string> obstacle(const Arrangement& position) const {
    Arrangement solution = definition_.no_turn();
    for (std::size_t home = 0; home < definition_.slots(); ++home) {
      const Content wanted = definition_.solved[home];
      std::size_t at = definition_.set_at(home).first;
      while (position[at].piece != wanted.piece) ++at;
      solution[home] = {static_cast<std::uint16_t>(at), definition_.difference(wanted.twist, position[at].twist, home)};
    }
    if (sifts(solution, 0, told_)) return std::nullopt;
    return sifts(solution, 0, places_) ? "the moves can bring the pieces home, but not with these twists"
                                       : "no sequence of the moves puts the pieces in this order";
  }

 private:
  struct Way {
    Arrangement there, back;
  };
  struct Level {
    std::size_t slot;
    bool is_twist;
    std::vector<Arrangement> generators{};
    std::map<std::size_t, Way> ways{};  ///< To each value but the one at rest.

    std::size_t value(const Arrangement& turn) const { return is_twist ? turn[slot].twist : turn[slot].piece; }
    bool is_at_rest(const Arrangement& turn) const { return value(turn) == (is_twist ? 0 : slot); }
  };

  bool is_unique(std::size_t home) const {
    const Set& set = definition_.set_at(home);
    for (std::size_t slot = set.first; slot < set.first + set.size; ++slot)
      if (slot != home && definition_.solved[slot].piece == definition_.solved[home].piece) return false;
    return true;
  }

  /// Whether the ways of these levels can undo what the turn does to them.
  bool sifts(Arrangement turn, std::size_t first, std::size_t last) const {
    for (std::size_t at = first; at < last; ++at) {
      const Level& level = levels_[at];
      if (level.is_at_rest(turn)) continue;
      const auto way = level.ways.find(level.value(turn));
      if (way == level.ways.end()) return false;
      turn = definition_.then(way->second.back, turn);
    }
    return true;
  }

  void add(std::size_t at, const Arrangement& generator) {
    poll_(3 * definition_.slots() * sizeof(Content));
    if (sifts(generator, at, levels_.size())) return;
    Level& level = levels_[at];
    level.generators.push_back(generator);
    std::vector<Arrangement> waiting{generator};
    for (const auto& [value, way] : level.ways) waiting.push_back(definition_.then(generator, way.there));
    while (!waiting.empty()) {
      const Arrangement turn = std::move(waiting.back());
      waiting.pop_back();
      if (level.is_at_rest(turn)) {
        add(at + 1, turn);
      } else if (const auto known = level.ways.find(level.value(turn)); known != level.ways.end()) {
        add(at + 1, definition_.then(known->second.back, turn));
      } else {
        level.ways.emplace(level.value(turn), Way{turn, definition_.inverse(turn)});
        for (const Arrangement& other : level.generators) waiting.push_back(definition_.then(other, turn));
      }
    }
  }

  const Definition& definition_;
  std::function<void(std::size_t)> poll_;
  std::vector<Level> levels_;
  std::size_t places_ = 0, told_ = 0;  // The first levels are those that a position shows: places, and then twists.
};

}  // namespace wend::problems::twisty
