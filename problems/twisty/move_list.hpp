#pragma once

// The moves that a search may use: powers of some of a definition's turns.

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <map>
#include <numeric>
#include <set>
#include <wend/problem.hpp>

#include "problems/twisty/definition.hpp"

namespace wend::problems::twisty {

/// A turn, made so many times; backward if that is negative.
struct Power {
  std::size_t turn;
  std::int64_t times;
};

enum class Metric : std::uint8_t { half, quarter };

class MoveList {
 public:
  static constexpr int most_moves = 1024;
  struct Move {
    std::string name;
    Arrangement effect;
    std::size_t turn;
    int times;  ///< From 1 to below the turn's order.
  };

  /// Under the half metric every power of a generator is a move, and under the quarter metric it and its inverse.
  /// `poll` is called often, and may throw.
  MoveList(
      const Definition& definition, const std::vector<Power>& generators, Metric metric,
      const std::function<void()>& poll = [] {})
      : orders_(definition.turns.size()), steps_(definition.turns.size()) {
    std::map<std::size_t, std::set<int>> powers;
    for (const Power& generator : generators) {
      const int order = order_of(definition, generator.turn), first = reduced(generator);
      steps_[generator.turn] = std::gcd(steps_[generator.turn], std::gcd(first, order));
      for (int times = first; times != 0; times = (times + first) % order)
        if (metric == Metric::half || times == first || times == order - first) powers[generator.turn].insert(times);
    }
    for (const auto& [turn, all] : powers)
      for (const int times : all) add(definition, turn, times);
    count_ = moves_.size();
    relate(definition, powers, poll);
  }

  std::size_t size() const { return moves_.size(); }
  const Move& operator[](std::size_t move) const { return moves_[move]; }
  auto begin() const { return moves_.begin(); }
  auto end() const { return moves_.end(); }

  /// Whether the two together do nothing, or what one move does.
  bool merge(std::size_t a, std::size_t b) const { return (relations_[a * count_ + b] & merging) != 0; }
  bool commute(std::size_t a, std::size_t b) const { return (relations_[a * count_ + b] & commuting) != 0; }

  /// Whether moves of its own turn add up to this.
  bool generates(const Power& power) const { return steps_[power.turn] != 0 && power.times % steps_[power.turn] == 0; }

  std::optional<std::uint32_t> find(const Power& power) const {
    for (std::uint32_t move = 0; move < size(); ++move)
      if (moves_[move].turn == power.turn && moves_[move].times == reduced(power)) return move;
    return std::nullopt;
  }

 private:
  static constexpr std::uint8_t merging = 1, commuting = 2;

  int order_of(const Definition& definition, std::size_t turn) {
    const std::optional<int> order = definition.order(definition.turns[turn].effect, most_moves);
    if (!order)
      throw Error("the move " + definition.turns[turn].name + " has more than " + std::to_string(most_moves) +
                  " powers");
    return orders_[turn] = *order;
  }

  int reduced(const Power& power) const {
    const int order = orders_[power.turn];
    return static_cast<int>((power.times % order + order) % order);
  }

  /// U, U2 and U'; of a turn with five powers, U2' as well.
  void add(const Definition& definition, std::size_t turn, int times) {
    if (size() == most_moves)
      throw Error("there are more than " + std::to_string(most_moves) + " moves; choose some with --option moves=");
    const int backward = orders_[turn] - times, count = std::min(times, backward);
    std::string name = definition.turns[turn].name;
    if (count > 1) name += std::to_string(count);
    if (backward < times) name += '\'';
    Arrangement effect = definition.power(definition.turns[turn].effect, times);
    for (const Turn& other : definition.turns)
      if (other.name == name && other.effect != effect)
        throw Error(name + " could mean the move of that name or a power of " + definition.turns[turn].name);
    moves_.push_back({std::move(name), std::move(effect), turn, times});
  }

  void relate(const Definition& definition, const std::map<std::size_t, std::set<int>>& powers,
              const std::function<void()>& poll) {
    std::set<std::pair<std::size_t, std::size_t>> commuting_turns;
    for (const auto& a : powers) {
      poll();
      for (const auto& b : powers)
        if (turns_commute(definition, definition.turns[a.first].effect, definition.turns[b.first].effect))
          commuting_turns.emplace(a.first, b.first);
    }
    for (const Move& a : moves_) {
      for (const Move& b : moves_) {
        const int sum = (a.times + b.times) % orders_[a.turn];
        const bool merges = a.turn == b.turn && (sum == 0 || powers.at(a.turn).contains(sum));
        const bool commutes = commuting_turns.contains({a.turn, b.turn});
        relations_.push_back(static_cast<std::uint8_t>((merges ? merging : 0) | (commutes ? commuting : 0)));
      }
    }
  }

  /// Where only one of them changes a slot, the position between them has there what it has before or after both.
  static bool turns_commute(const Definition& definition, const Arrangement& a, const Arrangement& b) {
    const auto both_change = [&](const Ban& ban) {
      return a[ban.slot].piece != ban.slot && b[ban.slot].piece != ban.slot;
    };
    return std::ranges::none_of(definition.bans, both_change) && definition.then(a, b) == definition.then(b, a);
  }

  std::vector<Move> moves_;
  std::vector<int> orders_, steps_;  // By turn: 0 for one that is not used.
  std::size_t count_ = 0;
  std::vector<std::uint8_t> relations_;  // For each two moves.
};

/// Slots among which the moves pass pieces.
struct Orbit {
  std::vector<std::size_t> slots;
};

inline std::vector<Orbit> orbits_of(const Definition& definition, const MoveList& moves) {
  std::vector<Orbit> orbits;
  std::vector<bool> seen(definition.slots());
  for (std::size_t first = 0; first < definition.slots(); ++first) {
    if (seen[first]) continue;
    seen[first] = true;
    std::vector<std::size_t> slots{first};
    for (std::size_t i = 0; i < slots.size(); ++i) {
      for (const MoveList::Move& move : moves) {
        const std::size_t from = move.effect[slots[i]].piece;
        if (!seen[from]) slots.push_back(from);
        seen[from] = true;
      }
    }
    std::ranges::sort(slots);
    orbits.push_back({std::move(slots)});
  }
  return orbits;
}

/// The sum of the twists in some slots of one set.
inline int twist_sum(const Definition& definition, const Arrangement& arrangement,
                     const std::vector<std::size_t>& slots) {
  int sum = 0;
  for (const std::size_t slot : slots) sum += arrangement[slot].twist;
  return sum % definition.set_at(slots[0]).orientations;
}

/// Whether every twist in these slots matters, and no move changes their sum.
inline bool keeps_twist_sum(const Definition& definition, const MoveList& moves,
                            const std::vector<std::size_t>& slots) {
  const auto matters = [&](std::size_t slot) {
    return definition.set_at(slot).kinds[definition.solved[slot].piece].oriented;
  };
  const auto keeps = [&](const MoveList::Move& move) { return twist_sum(definition, move.effect, slots) == 0; };
  return std::ranges::all_of(slots, matters) && std::ranges::all_of(moves, keeps);
}

}  // namespace wend::problems::twisty
