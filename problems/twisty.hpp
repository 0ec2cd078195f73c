#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <wend/problem.hpp>
#include <wend/smaller_puzzles.hpp>

#include "problems/twisty/mechanism.hpp"
#include "problems/twisty/table_choice.hpp"

namespace wend::problems {
namespace twisty {

/// All that the instances of one puzzle share.
class Puzzle {
 public:
  struct Table {
    std::string name;
    std::uint64_t entries;
    std::shared_ptr<const Mechanism> puzzle;
  };

  Puzzle(
      Definition given, const std::vector<Power>& generators, Metric metric, const std::function<void()>& poll = [] {})
      : definition(std::move(given)),
        moves(definition, generators, metric, poll),
        orbits(orbits_of(definition, moves)),
        layout(std::make_shared<const Layout>(whole_sets(definition, moves), moves)) {
    for (const View& view : layout->views())
      for (std::size_t i = 0; i < view.slots.size(); ++i)
        twist_cells_.push_back(view.orientations > 1 ? view.twists_at + i : 0);
  }

  const Definition definition;
  const MoveList moves;
  const std::vector<Orbit> orbits;
  const std::shared_ptr<const Layout> layout;

  /// Where `layout` has the twist of each slot. It means nothing for one whose twist does not matter.
  const std::size_t* twist_cells() const { return twist_cells_.data(); }

  /// Choosing takes longer than a short search, so each choice is kept.
  const std::vector<Table>& tables_within(std::uint64_t bytes) const {
    const std::lock_guard lock(choosing_);
    if (const auto known = tables_.find(bytes); known != tables_.end()) return known->second;
    std::vector<Table> tables;
    for (Pattern& pattern : TableChooser(definition, moves, orbits).choose(bytes)) {
      const auto kept = std::make_shared<const Layout>(std::move(pattern.views), moves);
      tables.push_back({pattern.name, static_cast<std::uint64_t>(pattern.entries),
                        std::make_shared<const Mechanism>(kept, definition.solved, Use::smaller)});
    }
    return tables_[bytes] = std::move(tables);
  }

 private:
  std::vector<std::size_t> twist_cells_;
  mutable std::mutex choosing_;
  mutable std::map<std::uint64_t, std::vector<Table>> tables_;
};

/// A position to solve.
struct Scramble {
  Arrangement position;
  bool keeps_invariants = true;
  std::optional<std::string> obstacle{};  ///< Why the moves cannot solve it, if that is known.
};

}  // namespace twisty

/// Turn a permutation puzzle to its solved position.
class Twisty : public twisty::Mechanism {
 public:
  Twisty(std::shared_ptr<const twisty::Puzzle> puzzle, twisty::Scramble scramble)
      : Mechanism(puzzle->layout, puzzle->definition.solved,
                  scramble.keeps_invariants ? twisty::Use::whole : twisty::Use::taken_apart),
        puzzle_(std::move(puzzle)),
        scramble_(std::move(scramble)) {}

  const twisty::Puzzle& puzzle() const { return *puzzle_; }

  State start() const { return state_of(scramble_.position); }
  std::optional<std::string> unsolvable() const { return scramble_.obstacle; }

  void moves(const State& s, auto emit) const {
    const std::vector<twisty::Ban>& bans = puzzle_->definition.bans;
    if (bans.empty()) return Mechanism::moves(s, emit);
    Mechanism::moves(s, [&](Move move) {
      const twisty::Arrangement& effect = puzzle_->moves[move].effect;
      const auto is_broken = [&](const twisty::Ban& ban) { return ban.kinds[s.cells[effect[ban.slot].piece]]; };
      if (std::ranges::none_of(bans, is_broken)) emit(move);
    });
  }

  bool undoes(Move later, Move earlier) const { return puzzle_->moves.merge(earlier, later); }
  bool moves_commute(Move a, Move b) const { return puzzle_->moves.commute(a, b); }
  bool fieldwise() const { return Mechanism::fieldwise() && puzzle_->definition.bans.empty(); }

  void smaller_puzzles(SmallerPuzzles<State>& all) const {
    if (!scramble_.keeps_invariants) return;  // Its pieces are not those that the tables hold.
    std::uint64_t entries = 0;
    for (const twisty::Puzzle::Table& table : puzzle_->tables_within(all.room())) {
      const auto kept = [twists = puzzle_->twist_cells(), smaller = &table.puzzle->layout()](const State& s) {
        State image{};
        smaller->write(image.cells.data(), s.cells.data(), [&](std::size_t slot) { return s.cells[twists[slot]]; });
        return image;
      };
      all.estimate(all.add(*table.puzzle, {.name = table.name, .every_rank_is_a_state = true}).at(kept));
      entries += table.entries;
    }
    // An entry costs about as much to build as a state to generate. The first tables save the most.
    constexpr std::uint64_t few = 1 << 24;
    all.worth_after(entries / (entries < few ? 64 : 2));
  }

  /// Instances differ only in their start, but for those whose twists need other fields.
  std::string shared_rules() const { return scramble_.keeps_invariants ? "whole" : "taken apart"; }

 private:
  std::shared_ptr<const twisty::Puzzle> puzzle_;
  twisty::Scramble scramble_;
};

}  // namespace wend::problems
