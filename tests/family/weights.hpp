#pragma once

#include <algorithm>
#include <cmath>

#include "dice.hpp"
#include "world.hpp"

namespace family {

/// Draws the costs, rewards or objectives of one world: small multiples of a unit, so that ties are common.
class Weights {
 public:
  Weights(const World& world, Dice& dice) : dice_(dice) {
    const bool allows_negatives = world.declares_negative_costs() && world.suits_negative_costs();
    const bool is_signed = world.has(hook::game) || (allows_negatives && !dice.one_in(3));
    high_ = dice.one_of({1, 2, 5});
    low_ = is_signed ? -high_ : dice.one_of({0, 0, 1, high_});
    // A game's totals must fit its type. A path's need only fit 64 bits, so a move may cost all that the type holds.
    const Number room = world.has(hook::game) ? world.most / 40 : std::min(world.most, 0x1p50L);
    // Tenths that cancel leave an error that no relative tolerance covers.
    if (world.has(hook::real))
      unit_ = dice.one_of<Number>({0.25L, 0x1p-20L, 0x1p30L, world.binary_digits > 24 && !is_signed ? 0.1 : 1});
    else if (dice.one_in(3))
      unit_ = std::max(std::floor(room / high_), 1.0L);
    if (!is_signed && dice.one_in(25)) unit_ = 0;
    if (world.is_extreme) {
      unit_ = 0x1p60L;
      lowest_ = is_signed && !world.has(hook::objective) ? world.least : 0;
    }
  }

  Number unit() const { return unit_; }
  Number draw() { return lowest_ != 0 && dice_.one_in(12) ? lowest_ : unit_ * dice_.between(low_, high_); }

 private:
  Dice& dice_;
  int low_, high_;
  Number unit_ = 1, lowest_ = 0;
};

}  // namespace family
