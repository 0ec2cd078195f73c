#pragma once

#include <array>
#include <memory>
#include <vector>

#include "wend/encoding/fields.hpp"
#include "wend/space/estimator.hpp"

namespace wend::detail {

/// Tables are summed where there is a `shift`. A move then costs 1 if it shifts a piece of the group, and otherwise 0.
template <class P>
struct ProjectedCosts {};
template <HasShift P>
struct ProjectedCosts<P> {
  using Cost = int;
};

/// The smaller puzzle that has the rules of `P`, and of its pieces only one group and the context. It borrows `puzzle`.
template <class P, class MakeState>
class Projection : public ProjectedCosts<P> {
 public:
  /// A number whose digits, from the lowest, are the places of the context and then those of the group.
  using State = Word;
  using Move = int;
  static constexpr bool reversible = true;

  Projection(const P& puzzle, std::shared_ptr<const PatternLayout> layout, std::size_t table, MakeState make_state)
      : puzzle_(puzzle),
        layout_(std::move(layout)),
        table_(table),
        make_state_(std::move(make_state)),
        radix_(static_cast<Word>(layout_->patterns.places)),
        pieces_(layout_->patterns.context) {
    for (const int piece : layout_->patterns.groups[table]) pieces_.push_back(piece);
  }

  auto fields() const { return wend::fields(wend::field(0, layout_->sizes[table_] * layout_->contexts - 1)); }

  std::vector<State> goals() const {
    std::vector<State> all;
    for (const StateOf<P>& goal : puzzle_.goals()) all.push_back(number_of(goal, pieces_));
    return all;
  }

  void successors(State number, auto emit) const {
    std::array<PieceAt, PatternLayout::most_kept> kept;
    Word digits = number;
    for (std::size_t i = 0; i < pieces_.size(); ++i) kept[i] = {pieces_[i], static_cast<int>(radix_.pop(digits))};
    const StateOf<P> state = make_state_(Placement(kept.data(), pieces_.size()));
    for_each_child<View::legal>(puzzle_, state, [&]([[maybe_unused]] const auto& move, auto, const auto& build) {
      StateOf<P> child{};
      build(child);
      if constexpr (HasShift<P>) {
        const Shift shift = puzzle_.shift(state, as_move<P>(move));
        const PatternLayout::Digit digit = layout_->digit(shift.piece);
        const Word stride = digit.table == table_ ? digit.stride * layout_->contexts : 0;
        const std::vector<int>& context = layout_->patterns.context;
        const Word shifted = number + static_cast<Word>(shift.to - shift.from) * stride;
        emit(0, shifted + number_of(child, context) - number_of(state, context), stride != 0 ? 1 : 0);
      } else {
        emit(0, number_of(child, pieces_));
      }
    });
  }

 private:
  Word number_of(const StateOf<P>& state, const std::vector<int>& pieces) const {
    Word number = 0;
    for (std::size_t i = pieces.size(); i-- > 0;)
      number = number * radix_.base() + checked_place(puzzle_, state, pieces[i], layout_->patterns.places);
    return number;
  }

  const P& puzzle_;
  std::shared_ptr<const PatternLayout> layout_;
  std::size_t table_;
  MakeState make_state_;
  Radix radix_;
  std::vector<int> pieces_;
};

}  // namespace wend::detail
