#pragma once

// A permutation puzzle as data: sets of slots, the pieces that belong in them, and the turns that move them.

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wend::problems::twisty {

/// What one slot holds: in a position a kind of piece, and in a turn the slot that the piece comes from.
struct Content {
  std::uint16_t piece = 0;
  std::uint8_t twist = 0;

  bool operator==(const Content&) const = default;
};

/// A position or a turn. The slots of all the sets are numbered in one run.
using Arrangement = std::vector<Content>;

/// Pieces of one kind are identical.
struct Kind {
  int number;     ///< As it was written.
  bool oriented;  ///< False if its twist does not matter.

  auto operator<=>(const Kind&) const = default;
};

struct Set {
  std::string name;
  std::size_t first = 0, size = 0;
  int orientations = 1;
  std::vector<Kind> kinds{};
};

struct Turn {
  std::string name;
  Arrangement effect;
  /// Set if it turns the whole puzzle, as it then does. Such a turn is never part of a solution.
  std::optional<Arrangement> rotation{};
};

/// No position may have a piece of these kinds in this slot.
struct Ban {
  std::size_t slot;
  std::vector<bool> kinds;
};

struct Definition {
  static constexpr int most_in_a_set = 255, most_orientations = 127;
  /// A slot takes a cell for its piece, and one more if it has orientations.
  static constexpr std::size_t most_cells = 512, most_turns = 256;

  std::vector<Set> sets;
  std::vector<std::uint16_t> set_of;  ///< For each slot.
  Arrangement solved;
  std::vector<Turn> turns;
  std::vector<Ban> bans;
  bool is_solved_any_way_up = false;  ///< A rotation in a scramble changes only how the puzzle is held.

  std::size_t slots() const { return set_of.size(); }
  std::size_t cells() const {
    std::size_t count = 0;
    for (const Set& set : sets) count += set.size * (set.orientations > 1 ? 2 : 1);
    return count;
  }
  const Set& set_at(std::size_t slot) const { return sets[set_of[slot]]; }

  void add_set(std::string name, std::size_t size, int orientations) {
    sets.push_back({std::move(name), slots(), size, orientations});
    set_of.insert(set_of.end(), size, static_cast<std::uint16_t>(sets.size() - 1));
  }

  Arrangement no_turn() const {
    Arrangement same(slots());
    for (std::size_t slot = 0; slot < slots(); ++slot) same[slot].piece = static_cast<std::uint16_t>(slot);
    return same;
  }

  /// `before` is a position or a turn.
  Arrangement then(const Arrangement& before, const Arrangement& turn) const {
    Arrangement after(slots());
    for (std::size_t slot = 0; slot < slots(); ++slot) {
      const Content moved = before[turn[slot].piece];
      after[slot] = {moved.piece, wrapped(moved.twist + turn[slot].twist, slot)};
    }
    return after;
  }

  Arrangement inverse(const Arrangement& turn) const {
    Arrangement back(slots());
    for (std::size_t slot = 0; slot < slots(); ++slot)
      back[turn[slot].piece] = {static_cast<std::uint16_t>(slot), difference(0, turn[slot].twist, slot)};
    return back;
  }

  Arrangement power(Arrangement turn, std::int64_t times) const {
    if (times < 0) return power(inverse(turn), -times);
    Arrangement all = no_turn();
    for (; times != 0; times /= 2) {
      if (times % 2 != 0) all = then(all, turn);
      if (times > 1) turn = then(turn, turn);
    }
    return all;
  }

  /// How many times the turn must be made to change nothing; none if more than `most`.
  std::optional<int> order(const Arrangement& turn, int most) const {
    const Arrangement same = no_turn();
    Arrangement all = turn;
    for (int times = 1; times <= most; ++times) {
      if (all == same) return times;
      all = then(all, turn);
    }
    return std::nullopt;
  }

  /// The twist that takes `from` to `to` in this slot.
  std::uint8_t difference(int to, int from, std::size_t slot) const {
    return wrapped(to + set_at(slot).orientations - from, slot);
  }

  /// The first ban that a position breaks, or null.
  const Ban* broken_ban(const Arrangement& position) const {
    for (const Ban& ban : bans)
      if (ban.kinds[position[ban.slot].piece]) return &ban;
    return nullptr;
  }

  /// Such as "CORNER 3", counted from 1.
  std::string name_of_slot(std::size_t slot) const {
    return set_at(slot).name + ' ' + std::to_string(slot - set_at(slot).first + 1);
  }

 private:
  std::uint8_t wrapped(int twist, std::size_t slot) const {
    const int orientations = set_at(slot).orientations;
    return static_cast<std::uint8_t>(twist < orientations ? twist : twist - orientations);
  }
};

}  // namespace wend::problems::twisty
