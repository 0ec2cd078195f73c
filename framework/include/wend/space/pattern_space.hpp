#pragma once

#include <bit>
#include <memory>
#include <span>
#include <vector>

#include "wend/encoding/radix.hpp"
#include "wend/runtime/slots.hpp"
#include "wend/space/estimator.hpp"

namespace wend::detail {

/// What is left of a puzzle when all but one pattern's pieces are forgotten. In an additive database a move costs 1
/// if it shifts one of them, and otherwise 0. A key is the table's index times the contexts, plus the context.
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
    format.ranks = layout.sizes[table] * layout.contexts;
  }

  void roots(Children& children) override {
    children.keys.clear();
    children.weights.clear();
    for (const S& goal : problem_.goals()) {
      const Word key = index_of(goal, kept_.size());
      children.keys.add({&key, 1});
    }
  }

  // Three passes, so that each loop is short and the last has no branch to guess.
  void expand(KeyRun parents, Children& children) override {
    make_states(parents);
    const std::size_t count = list_moves(parents.count);
    children.keys.words.resize(children.keys.count = count);
    children.weights.resize(count);
    if (context_ == 1)
      make_keys<true>(parents, children);
    else
      make_keys<false>(parents, children);
  }

 private:
  struct Offer {
    std::uint32_t parent;
    MoveOf<P> move;
  };

  [[gnu::flatten, gnu::noinline]] void make_states(KeyRun parents) {
    states_.reserve(parents.count, {});
    S* const states = states_.data();
    const std::span<PieceAt> kept(kept_);
    const auto make_all = [&](auto pop) {
      for (std::size_t i = 0; i < parents.count; ++i) {
        Word digits = parents.words[i];
        for (PieceAt& piece : kept) piece.place = static_cast<int>(pop(digits));
        std::destroy_at(states + i);
        try {
          // In place, because copying a state just after writing it piece by piece stalls the processor.
          ::new (states + i) S(problem_.forget(Placement(kept)));
        } catch (...) {
          ::new (states + i) S();
          throw;
        }
      }
    };
    const Word base = radix_.base();
    if (std::has_single_bit(base))
      make_all([base, bits = std::countr_zero(base)](Word& digits) {
        return std::exchange(digits, digits >> bits) & (base - 1);
      });
    else
      make_all([radix = radix_](Word& digits) { return radix.pop(digits); });
  }

  [[gnu::flatten, gnu::noinline]] std::size_t list_moves(std::size_t parents) {
    const S* const states = states_.data();
    Offer *next = offers_.data(), *end = next + offers_.capacity();
    for (std::uint32_t i = 0; i < parents; ++i) {
      for_each_offer<View::legal>(problem_, states[i], [&](const MoveOf<P>& move, bool legal) {
        if (next == end) [[unlikely]]
          next = offers_.extend(end);
        *next = {i, move};
        next += legal ? 1 : 0;
      });
    }
    return static_cast<std::size_t>(next - offers_.data());
  }

  template <bool OneContext>
  [[gnu::flatten, gnu::noinline]] void make_keys([[maybe_unused]] KeyRun parents, Children& children) const {
    const P& problem = problem_;
    const S* const states = states_.data();
    const Offer* const offers = offers_.data();
    Word *const keys = children.keys.words.data(), *const weights = children.weights.data();
    [[maybe_unused]] const std::span<const Word> strides(strides_);
    [[maybe_unused]] const auto context_of = [this, &problem, piece = OneContext ? kept_[0].piece : 0,
                                              places = places_](const S& state) -> Word {
      return OneContext ? checked_place(problem, state, piece, places) : index_of(state, context_);
    };
    for (std::size_t i = 0, count = children.keys.count, ranks = format.ranks; i < count; ++i) {
      const auto& [parent, move] = offers[i];
      S child;
      apply_into(problem, states[parent], move, child);
      if constexpr (HasShift<P>) {
        const Shift shift = problem.shift(states[parent], move);
        const Word stride = strides[std::min(static_cast<std::size_t>(shift.piece), strides.size() - 1)];
        const Word key = parents.words[parent] + static_cast<Word>(shift.to - shift.from) * stride + context_of(child) -
                         context_of(states[parent]);
        if (key >= ranks) [[unlikely]]
          throw_bad_place(shift.piece, shift.to, places_);
        keys[i] = key;
        weights[i] = stride != 0 ? 1 : 0;
      } else {
        keys[i] = index_of(child, kept_.size());
        weights[i] = 1;
      }
    }
  }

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
  Slots<S> states_;
  Slots<Offer> offers_;
};

}  // namespace wend::detail
