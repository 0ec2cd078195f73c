#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "wend/space/projection.hpp"
#include "wend/space/rules_space.hpp"
#include "wend/space/table_plan.hpp"

namespace wend {

/// What may be said of a smaller puzzle's table.
struct TableFacts {
  /// Instances share a table that has a name, so it must differ wherever their smaller puzzles do.
  std::string name{};
  /// Every rank is a state that the hooks may be asked about. The last layers are then filled far sooner.
  bool every_rank_is_a_state = false;
  /// Building stops at this cost, and all that lies farther counts as this much.
  double horizon = std::numeric_limits<double>::infinity();
};

namespace detail {

template <class Small>
TableSource source_of(const std::shared_ptr<const Small>& small, const TableFacts& facts) {
  static_assert(HasFields<Small> && HasGoals<Small> && (HasPredecessors<Small> || IsReversible<Small>),
                "wend: a smaller puzzle needs `fields`, `goals`, and `reversible` or `predecessors`");
  static_assert(HasPredecessors<Small> || HasSuccessors<Small> || MovesAndApplies<Small>,
                "wend: a smaller puzzle needs `successors`, or `moves` and `apply`");
  const auto samples = std::make_shared<LeanVector<StateOf<Small>>>();
  for (const StateOf<Small>& goal : small->goals()) samples->push_back(goal);
  const auto silent = std::make_shared<Silent>();
  const auto space = [small, samples, silent](Budget& budget) {
    const SpaceSpec spec{
        .encoding = Encoding::ranked, .view = View::legal, .backward = true, .goals = false, .budget = &budget};
    return std::make_unique<RulesSpace<Small, Silent>>(*small, *samples, *silent, spec);
  };
  return {.name = facts.name,
          .space = space,
          .ranks = small->fields().size(),
          .real = std::is_floating_point_v<SumOf<Small>>,
          .unit_costs = !HasCost<Small>,
          .pulls = facts.every_rank_is_a_state && IsReversible<Small> && !HasCost<Small>,
          .horizon = facts.horizon};
}

}  // namespace detail

/// Collects the tables of a puzzle whose states are `S`, and the estimates that are read from them. The heuristic `pdb`
/// is the greatest of those estimates.
template <class S>
class SmallerPuzzles {
 public:
  /// One look-up, or a sum of them.
  class Estimate {
   public:
    /// Claims that what a move costs in the two together is no more than its real cost.
    friend Estimate operator+(Estimate left, const Estimate& right) {
      left.terms_.insert(left.terms_.end(), right.terms_.begin(), right.terms_.end());
      return left;
    }

   private:
    friend SmallerPuzzles;
    std::vector<detail::TableLookUp> terms_;
  };

  /// The cost to a goal of each state of `Small`.
  template <class Small>
  class Table {
   public:
    /// `map(state)` is a state of `Small`. It takes goals to goals, and each move to none, or to moves no dearer.
    Estimate at(auto map) const {
      return at_rank([small = small_, fields = small_->fields(), map](const S& state) {
        typename Small::State image = map(state);
        detail::reduce(*small, image, true);
        return fields.rank(image);
      });
    }

    /// The same for a map that gives that state's rank.
    Estimate at_rank(auto map) const {
      Estimate one = look_up(number_, [map](const detail::StateBatch& states, detail::Word* entries) {
        for (std::size_t i = 0; i < states.count; ++i) entries[i] = static_cast<detail::Word>(map(states.at<S>(i)));
      });
      one.terms_[0].field_sizes = detail::sizes_to_tabulate(*small_);
      return one;
    }

   private:
    friend SmallerPuzzles;
    Table(std::shared_ptr<const Small> small, std::size_t number) : small_(std::move(small)), number_(number) {}

    std::shared_ptr<const Small> small_;
    std::size_t number_;
  };

  SmallerPuzzles(detail::TablePlan& plan, std::uint64_t room) : plan_(plan), room_(room) {}

  /// The bytes that all the entries may take. The hook is called with more room as a search proves long.
  std::uint64_t room() const { return room_; }

  /// These tables are built once so many states have been generated with lesser ones.
  void worth_after(std::uint64_t states) { plan_.worth_after = states; }

  /// `Small` is a path puzzle with `fields`, `goals`, and `reversible` or `predecessors`. It needs no start.
  template <class Small>
  Table<Small> add(Small small, const TableFacts& facts = {}) {
    const auto kept = std::make_shared<const Small>(std::move(small));
    return Table<Small>(kept, plan_.add(detail::source_of(kept, facts)));
  }

  /// Estimates are tried in the order given, so the strongest should come first.
  void estimate(Estimate sum) { plan_.add(detail::TableEstimate{.terms = std::move(sum.terms_)}); }

  /// For maps that first go to another state that is as far from a goal, and so need not follow moves.
  void estimate_by_symmetry(Estimate sum) {
    plan_.add(detail::TableEstimate{.terms = std::move(sum.terms_), .by_symmetry = true, .consistent = false});
  }

  /// Takes each estimate that was given to `estimate` again, at `image(state)`, which is as far from a goal.
  void symmetry(auto image) {
    for (detail::TableEstimate again : std::vector(plan_.estimates)) {
      if (again.by_symmetry) continue;
      for (detail::TableLookUp& term : again.terms) term.find = through(image, std::move(term.find));
      again.by_symmetry = true;
      again.consistent = false;
      plan_.add(std::move(again));
    }
  }

  /// Pattern databases of `puzzle`, which has `place`. `smaller(group)` is a puzzle with no `Cost`. Read as a number in
  /// base `places`, its rank begins with the places of the group's pieces. An entry is the least over any further
  /// digits.
  template <class P>
  void add_patterns(const P& puzzle, Patterns patterns, auto smaller) {
    static_assert(!detail::HasCost<decltype(smaller(patterns.groups[0]))>,
                  "wend: a pattern's smaller puzzle has no `Cost`");
    const std::vector<std::vector<int>> groups = patterns.groups;
    // A rank begins with its highest digit, and a layout with its lowest.
    for (std::vector<int>& group : patterns.groups) std::reverse(group.begin(), group.end());
    add_groups(puzzle, std::move(patterns),
               [&](const auto& /*layout*/, std::size_t table) { return smaller(groups[table]); });
  }

  /// The same where each smaller puzzle is `puzzle` itself with fewer pieces. `make_state(kept)` is the state that has
  /// the pieces of this `Placement`, the context first, and no others that hinder a move.
  template <class P>
  void add_projections(const P& puzzle, Patterns patterns, auto make_state) {
    static_assert(detail::HasGoals<P> && detail::IsReversible<P> && !detail::HasCost<P>,
                  "wend: `add_projections` needs `goals` and `reversible`, and no `Cost`");
    add_groups(puzzle, std::move(patterns), [&](const auto& layout, std::size_t table) {
      return detail::Projection(puzzle, layout, table, make_state);
    });
  }

 private:
  using Finder = decltype(detail::TableLookUp::find);

  /// `smaller(layout, table)` gives each group's puzzle.
  template <class P>
  void add_groups(const P& puzzle, Patterns patterns, auto smaller) {
    static_assert(detail::HasPlace<P>, "wend: pattern databases need `int place(const State&, int piece) const`");
    const auto layout = std::make_shared<const detail::PatternLayout>(std::move(patterns), detail::HasShift<P>);
    using Small = decltype(smaller(layout, 0));
    std::vector<detail::TableSource> groups;
    for (std::size_t table = 0; table < layout->sizes.size(); ++table)
      groups.push_back(detail::source_of(std::make_shared<const Small>(smaller(layout, table)), {}));
    plan_.add_patterns(layout, std::move(groups), [&](std::size_t table, bool mirrored) -> Finder {
      return [&puzzle, layout, table, mirrored](const detail::StateBatch& states, detail::Word* entries) {
        for (std::size_t i = 0; i < states.count; ++i)
          entries[i] = detail::pattern_entry(puzzle, states.at<S>(i), *layout, table, mirrored);
      };
    });
  }

  static Estimate look_up(std::size_t table, Finder find) {
    Estimate one;
    one.terms_.push_back({table, std::move(find)});
    return one;
  }

  static Finder through(auto image, Finder find) {
    return [image, find = std::move(find)](const detail::StateBatch& states, detail::Word* entries) {
      constexpr std::uint32_t only = 0;
      for (std::size_t i = 0; i < states.count; ++i) {
        const S other = image(states.at<S>(i));
        find({&other, 0, &only, 1}, entries + i);
      }
    };
  }

  detail::TablePlan& plan_;
  std::uint64_t room_;
};

namespace detail {

/// Adds the tables that a puzzle asks for, given so many bytes. The plan borrows the puzzle.
template <class P>
void plan_tables([[maybe_unused]] TablePlan& plan, [[maybe_unused]] const P& problem,
                 [[maybe_unused]] std::uint64_t room) {
  if constexpr (HasSmallerPuzzles<P>) {
    SmallerPuzzles<StateOf<P>> all(plan, room);
    problem.smaller_puzzles(all);
  }
}

}  // namespace detail
}  // namespace wend
