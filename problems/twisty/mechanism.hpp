#pragma once

// A layout as a puzzle. Its fields are made so that a move acts on each alone.

#include <array>
#include <bit>
#include <memory>
#include <wend/problem.hpp>

#include "problems/twisty/layout.hpp"

namespace wend::problems::twisty {

struct State {
  std::array<std::uint8_t, Definition::most_cells> cells;
};

/// The labels of a view in which each but 0 stands once. It has the size of that multiset, and is quicker to rank.
class UniqueLabels {
 public:
  static constexpr bool lossless = true;

  explicit UniqueLabels(const View& view)
      : at_(view.labels_at), slots_(view.slots.size()), labels_(view.counts.size()) {}

  static bool suits(const View& view) {
    const bool are_unique =
        std::all_of(view.counts.begin() + 1, view.counts.end(), [](int count) { return count == 1; });
    return are_unique && view.slots.size() < most_slots && view.orders() < 0x1p62;
  }

  std::uint64_t size() const {
    std::uint64_t ways = 1;
    for (std::size_t label = 1; label < labels_; ++label) ways *= places_for(label);
    return ways;
  }

  /// Each label's digit is its slot, not counting those that lower labels have taken.
  std::uint64_t rank(const State& s) const {
    if (labels_ == 1) return 0;
    std::array<std::uint8_t, most_slots> slot_of{};
    for (std::size_t slot = 0; slot < slots_; ++slot) slot_of[s.cells[at_ + slot]] = static_cast<std::uint8_t>(slot);
    std::uint64_t rank = 0, taken = 0;
    for (std::size_t label = 1; label < labels_; ++label) {
      const std::uint64_t bit = std::uint64_t{1} << slot_of[label];
      rank = rank * places_for(label) + static_cast<std::uint64_t>(std::popcount(~taken & (bit - 1)));
      taken |= bit;
    }
    return rank;
  }

  void unrank(std::uint64_t rank, State& s) const {
    std::array<std::uint8_t, most_slots> digits{};
    for (std::size_t label = labels_; label-- > 1; rank /= places_for(label))
      digits[label] = static_cast<std::uint8_t>(rank % places_for(label));
    std::fill_n(s.cells.data() + at_, slots_, 0);
    std::uint64_t taken = 0;
    for (std::size_t label = 1; label < labels_; ++label) {
      std::uint64_t open = ~taken;
      for (int skipped = 0; skipped < digits[label]; ++skipped) open &= open - 1;
      s.cells[at_ + static_cast<std::size_t>(std::countr_zero(open))] = static_cast<std::uint8_t>(label);
      taken |= open & (0 - open);
    }
  }

 private:
  static constexpr std::size_t most_slots = 64;

  std::uint64_t places_for(std::size_t label) const { return slots_ + 1 - label; }

  std::size_t at_, slots_, labels_;
};

/// Where only some pieces keep their twists, those go with the labels: one digit for each such piece, in slot order.
class TwistedLabels {
 public:
  static constexpr bool lossless = true;

  TwistedLabels(AnyField<State> labels, View view) : labels_(std::move(labels)), view_(std::move(view)) {}

  static bool can_rank(const View& view) { return view.orders() * view.twistings() < 0x1p62; }

  std::uint64_t size() const { return labels_.size() * twistings(); }

  std::uint64_t rank(const State& s) const {
    std::uint64_t rank = labels_.rank(s);
    for (std::size_t i = 0; i < view_.slots.size(); ++i)
      if (is_twisted(s, i)) rank = rank * base() + s.cells[view_.twists_at + i];
    return rank;
  }

  void unrank(std::uint64_t rank, State& s) const {
    labels_.unrank(rank / twistings(), s);
    for (std::size_t i = view_.slots.size(); i-- > 0;) {
      s.cells[view_.twists_at + i] = static_cast<std::uint8_t>(is_twisted(s, i) ? rank % base() : 0);
      if (is_twisted(s, i)) rank /= base();
    }
  }

 private:
  std::uint64_t base() const { return static_cast<std::uint64_t>(view_.orientations); }
  bool is_twisted(const State& s, std::size_t i) const { return view_.twisted[s.cells[view_.labels_at + i]] != 0; }

  std::uint64_t twistings() const {
    std::uint64_t ways = 1;
    for (std::size_t piece = view_.twisted_pieces(); piece > 0; --piece) ways *= base();
    return ways;
  }

  AnyField<State> labels_;
  View view_;
};

enum class Use : std::uint8_t {
  whole,        ///< Its states are stored, and so packed more often than ranked.
  taken_apart,  ///< The same, and its twists may add up to anything.
  smaller,      ///< Its states are ranked at each look-up.
};

struct LayoutFields {
  std::vector<AnyField<State>> list;
  bool fieldwise = true;

  LayoutFields(const Layout& layout, Use use) {
    for (const View& view : layout.views()) {
      const AnyField<State> labels = use == Use::smaller && UniqueLabels::suits(view)
                                         ? AnyField<State>(UniqueLabels(view))
                                         : multiset(slice(&State::cells, view.labels_at), view.counts);
      const bool is_partial = view.orientations > 1 && !view.twists_all();
      if (is_partial && TwistedLabels::can_rank(view)) {
        list.push_back(TwistedLabels(labels, view));
        continue;
      }
      fieldwise &= !is_partial;
      list.push_back(labels);
      if (view.orientations == 1) continue;
      const auto twists = slice(&State::cells, view.twists_at);
      if (view.twist_sum && use != Use::taken_apart)
        list.push_back(fixed_sum(twists, view.slots.size(), view.orientations, *view.twist_sum));
      else
        list.push_back(array(twists, view.slots.size(), 0, view.orientations - 1));
    }
  }
};

/// The moves and the goal of a layout, with no bans.
class Mechanism {
 public:
  using State = twisty::State;
  using Move = std::uint32_t;
  static constexpr bool reversible = true;

  Mechanism(std::shared_ptr<const Layout> layout, const Arrangement& solved, Use use)
      : layout_(std::move(layout)), fields_(*layout_, use), goal_(state_of(solved)) {}

  const Layout& layout() const { return *layout_; }

  State state_of(const Arrangement& position) const {
    State s{};
    std::vector<std::uint8_t> kinds;
    for (const Content held : position) kinds.push_back(static_cast<std::uint8_t>(held.piece));
    layout_->write(s.cells.data(), kinds.data(), [&](std::size_t slot) { return position[slot].twist; });
    return s;
  }

  std::array<State, 1> goals() const { return {goal_}; }
  bool is_goal(const State& s) const { return s.cells == goal_.cells; }

  void moves(const State& /*s*/, auto emit) const {
    for (Move move = 0, count = static_cast<Move>(layout_->moves()); move < count; ++move) emit(move);
  }
  State apply(const State& s, Move move) const {
    State next = s;
    layout_->turn(s.cells.data(), move, next.cells.data());
    return next;
  }

  auto fields() const { return wend::fields(fields_.list); }
  bool fieldwise() const { return fields_.fieldwise; }

 private:
  std::shared_ptr<const Layout> layout_;
  LayoutFields fields_;
  State goal_;
};

}  // namespace wend::problems::twisty
