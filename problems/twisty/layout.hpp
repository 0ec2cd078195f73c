#pragma once

// A position, or what some views keep of it, as a row of bytes: the labels of each view, and then the twists of each.
//
//   corners 1 2 3 4 5 6 7 8, seen with only the first three told apart   ->   1 2 3 0 0 0 0 0 | their twists

#include <algorithm>
#include <cmath>
#include <optional>

#include "problems/twisty/move_list.hpp"

namespace wend::problems::twisty {

/// What is kept of some slots of one set, among which the moves keep their pieces.
struct View {
  std::vector<std::size_t> slots;
  std::vector<std::uint8_t> label_of;  ///< For each kind of the set.
  std::vector<std::uint8_t> twisted;   ///< For each label, 1 if its twist is kept.

  // What a `Layout` works out.
  std::vector<int> counts{};  ///< Of each label.
  int orientations = 1;       ///< 1 if no twist is kept.
  std::optional<int> twist_sum{};
  std::size_t labels_at = 0, twists_at = 0;

  /// Then a move acts on the twists alone, whatever the labels.
  bool twists_all() const { return std::ranges::count(twisted, 0) == 0; }

  std::size_t twisted_pieces() const {
    std::size_t pieces = 0;
    for (std::size_t label = 0; label < counts.size(); ++label)
      pieces += twisted[label] * static_cast<std::size_t>(counts[label]);
    return pieces;
  }

  /// About how many arrangements the labels have, and the twists.
  double orders() const {
    double ways = 1;
    int placed = 0;
    for (const int count : counts)
      for (int i = 1; i <= count; ++i) ways = ways * ++placed / i;
    return ways;
  }
  double twistings() const { return std::pow(orientations, twisted_pieces() - (twist_sum ? 1 : 0)); }
};

/// Fills in all but where the view's cells lie.
inline View measured(View view, const Definition& definition, const MoveList& moves) {
  view.counts.assign(view.twisted.size(), 0);
  for (const std::size_t slot : view.slots) ++view.counts[view.label_of[definition.solved[slot].piece]];
  view.orientations = view.twisted_pieces() == 0 ? 1 : definition.set_at(view.slots[0]).orientations;
  if (view.orientations > 1 && view.twists_all() && keeps_twist_sum(definition, moves, view.slots))
    view.twist_sum = twist_sum(definition, definition.solved, view.slots);
  return view;
}

/// Each set with nothing lost, so that a slot's label is its kind and lies in the cell of the same number.
inline std::vector<View> whole_sets(const Definition& definition, const MoveList& moves) {
  std::vector<View> views;
  for (const Set& set : definition.sets) {
    View view;
    for (std::size_t i = 0; i < set.size; ++i) view.slots.push_back(set.first + i);
    for (const Kind& kind : set.kinds) {
      view.label_of.push_back(static_cast<std::uint8_t>(view.label_of.size()));
      view.twisted.push_back(kind.oriented ? 1 : 0);
    }
    views.push_back(measured(std::move(view), definition, moves));
  }
  return views;
}

class Layout {
 public:
  /// The views must be `measured`.
  Layout(std::vector<View> views, const MoveList& moves) : views_(std::move(views)) {
    for (View& view : views_) view.labels_at = std::exchange(cells_, cells_ + view.slots.size());
    for (View& view : views_)
      if (view.orientations > 1) view.twists_at = std::exchange(cells_, cells_ + view.slots.size());
    for (const MoveList::Move& move : moves) {
      changes_.emplace_back();
      for (const View& view : views_) add_changes(view, move.effect);
    }
    for (std::size_t i = 0; i < views_.size(); ++i)
      if (views_[i].orientations > 1 && !views_[i].twists_all()) partly_twisted_.push_back(i);
  }

  const std::vector<View>& views() const { return views_; }
  std::size_t cells() const { return cells_; }
  std::size_t moves() const { return changes_.size(); }

  /// Sets the cells to what the views keep of a position, whose slot `i` has `kinds[i]` and `twist(i)`.
  void write(std::uint8_t* __restrict cells, const std::uint8_t* kinds, auto twist) const {
    for (const View& view : views_) {
      const std::size_t* const slots = view.slots.data();
      const std::uint8_t *const label_of = view.label_of.data(), *const twisted = view.twisted.data();
      std::uint8_t *const labels = cells + view.labels_at, *const twists = cells + view.twists_at;
      const std::size_t size = view.slots.size();
      for (std::size_t i = 0; i < size; ++i) labels[i] = label_of[kinds[slots[i]]];
      if (view.orientations == 1) continue;
      for (std::size_t i = 0; i < size; ++i)
        twists[i] = static_cast<std::uint8_t>(twisted[labels[i]] * twist(slots[i]));
    }
  }

  /// `after` must begin as a copy of `before`.
  void turn(const std::uint8_t* __restrict before, std::size_t move, std::uint8_t* __restrict after) const {
    for (const Change& change : changes_[move]) {
      const unsigned sum = before[change.from] + change.added;
      after[change.to] = static_cast<std::uint8_t>(std::min(sum, sum - change.modulus));
    }
    for (const std::size_t partly : partly_twisted_) {
      const View& view = views_[partly];
      for (std::size_t i = 0; i < view.slots.size(); ++i)
        after[view.twists_at + i] *= view.twisted[after[view.labels_at + i]];
    }
  }

 private:
  struct Change {
    std::uint16_t to, from;
    std::uint8_t added, modulus;  ///< Both 0 for a label.
  };

  void add_changes(const View& view, const Arrangement& effect) {
    const auto cell = [](std::size_t first, std::size_t i) { return static_cast<std::uint16_t>(first + i); };
    for (std::size_t to = 0; to < view.slots.size(); ++to) {
      const Content source = effect[view.slots[to]];
      const auto from =
          static_cast<std::size_t>(std::ranges::lower_bound(view.slots, source.piece) - view.slots.begin());
      if (from != to && view.counts.size() > 1)
        changes_.back().push_back({cell(view.labels_at, to), cell(view.labels_at, from), 0, 0});
      if (view.orientations > 1 && (from != to || source.twist != 0))
        changes_.back().push_back({cell(view.twists_at, to), cell(view.twists_at, from), source.twist,
                                   static_cast<std::uint8_t>(view.orientations)});
    }
  }

  std::vector<View> views_;
  std::size_t cells_ = 0;
  std::vector<std::vector<Change>> changes_;  // By move.
  std::vector<std::size_t> partly_twisted_;
};

}  // namespace wend::problems::twisty
