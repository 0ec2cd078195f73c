#pragma once

#include <vector>

#include "wend/strategy/estimator.hpp"

namespace wend::detail {

/// What is left of a puzzle when all but one pattern's pieces are forgotten. In an additive database a move costs 1
/// if it shifts one of them, and otherwise 0.
template <class P>
class PatternSpace final : public Space {
  using S = StateOf<P>;

 public:
  PatternSpace(const P& problem, const PatternLayout& layout, std::size_t table)
      : problem_(problem),
        places_(layout.patterns.places),
        radix_(static_cast<Word>(places_)),
        context_(layout.patterns.context.size()) {
    for (const int piece : layout.patterns.context) kept_.push_back({piece, 0});
    for (const int piece : layout.patterns.groups[table]) kept_.push_back({piece, 0});
    for (const PatternLayout::Digit digit : layout.digits)
      strides_.push_back(digit.table == table ? digit.stride * layout.contexts : 0);
    strides_.push_back(0);
    format.ranks = (layout.starts[table + 1] - layout.starts[table]) * layout.contexts;
  }

  void roots(Children& children) override {
    children.keys.clear();
    children.weights.clear();
    for (const S& goal : problem_.goals()) {
      const Word key = index_of(goal, kept_.size());
      children.keys.add({&key, 1});
    }
  }

  [[gnu::flatten]] void expand(KeyRun parents, Children& children) override {
    // Making every state before using any lets their stores finish before they are copied.
    states_.resize(std::max(states_.size(), parents.count));
    for (std::size_t i = 0; i < parents.count; ++i) {
      Word digits = parents.words[i];
      for (PieceAt& kept : kept_) kept.place = static_cast<int>(radix_.pop(digits));
      states_[i] = problem_.forget(Placement(kept_));
    }
    std::size_t count = 0, room = 0;
    Word *keys = nullptr, *weights = nullptr;
    S child{};
    for (std::size_t i = 0; i < parents.count; ++i) {
      const S& state = states_[i];
      [[maybe_unused]] const Word placed = HasShift<P> ? parents.words[i] - index_of(state, context_) : 0;
      for_each_move<View::legal>(problem_, state, [&](const MoveOf<P>& move) {
        if (count == room) [[unlikely]] {
          room = std::max(2 * room, 8 * batch_size);
          children.keys.words.reserve(room), children.weights.reserve(room);
          keys = children.keys.words.data(), weights = children.weights.data();
        }
        apply_into(problem_, state, move, child);
        if constexpr (HasShift<P>) {
          const Shift shift = problem_.shift(state, move);
          const Word stride = strides_[std::min(static_cast<std::size_t>(shift.piece), strides_.size() - 1)];
          keys[count] = placed + static_cast<Word>(shift.to - shift.from) * stride + index_of(child, context_);
          if (keys[count] >= format.ranks) [[unlikely]]
            throw_bad_place(shift.piece, shift.to, places_);
          weights[count++] = stride != 0 ? 1 : 0;
        } else {
          keys[count] = index_of(child, kept_.size());
          weights[count++] = 1;
        }
      });
    }
    children.keys.words.resize(children.keys.count = count);
    children.weights.resize(count);
  }

 private:
  /// The number whose digits are the places of the first `pieces` that are kept.
  Word index_of(const S& state, std::size_t pieces) const {
    Word index = 0;
    while (pieces-- > 0) index = index * radix_.base() + checked_place(problem_, state, kept_[pieces].piece, places_);
    return index;
  }

  const P& problem_;
  int places_;
  Radix radix_;
  std::size_t context_;
  std::vector<PieceAt> kept_;
  std::vector<Word> strides_;
  std::vector<S> states_;
};

}  // namespace wend::detail
