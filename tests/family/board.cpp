#include <algorithm>
#include <cmath>
#include <numeric>

#include "shapes.hpp"

namespace family {
namespace {

/// Pieces that step between neighbouring places. There is a node for every placement of some of them, so that one
/// whose pieces are forgotten is a node too.
class Board {
 public:
  Board(World& world, Dice& dice)
      : world_(world),
        pieces_(dice.between(2, 3)),
        places_(dice.between(3, 5)),
        share_places_(dice.one_in(3)),
        swap_(!world.has(hook::shift) && dice.one_in(2)),
        piece_twins_{1, 0, 2},
        place_twins_{0, 2, 1, 4, 3} {
    piece_twins_.resize(static_cast<std::size_t>(pieces_));
    place_twins_.resize(static_cast<std::size_t>(places_));
    if (places_ == 4) place_twins_[3] = 3;
    if (dice.one_in(2)) std::iota(piece_twins_.begin(), piece_twins_.end(), 0);
    for (int left = dice.between(2, places_); left > 0; --left) {
      const auto a = static_cast<std::size_t>(dice.between(0, places_ - 1));
      const auto b = static_cast<std::size_t>(dice.between(0, places_ - 1));
      link(a, b);
      link(static_cast<std::size_t>(place_twins_[a]), static_cast<std::size_t>(place_twins_[b]));
    }
  }

  void shape(Dice& dice) {
    std::vector<int> whole;
    for (int id = 0; id < static_cast<int>(std::pow(places_ + 1, pieces_)); ++id) {
      const Placing placing = placing_of(id);
      world_.nodes.push_back({.twin = id_of(mirrored(placing)), .places = placing});
      if (std::ranges::count(placing, -1) == 0 && is_allowed(placing)) whole.push_back(id);
    }
    for (int id = 0; id < world_.size(); ++id) add_moves(id);
    add_starts(world_, dice, whole);
    for (int left = dice.between(1, 2); left > 0; --left)
      set_both(world_, whole[static_cast<std::size_t>(dice.below(whole.size()))], &Node::is_goal, true);
    choose_patterns(dice);
  }

 private:
  using Placing = std::vector<int>;

  void link(std::size_t a, std::size_t b) { linked_[a][b] = linked_[b][a] = a != b; }

  Placing placing_of(int id) const {
    Placing placing;
    for (; std::ssize(placing) < pieces_; id /= places_ + 1) placing.push_back(id % (places_ + 1) - 1);
    return placing;
  }
  int id_of(const Placing& placing) const {
    return std::accumulate(placing.rbegin(), placing.rend(), 0,
                           [&](int id, int place) { return id * (places_ + 1) + place + 1; });
  }
  Placing mirrored(const Placing& placing) const {
    Placing image;
    for (const int piece : piece_twins_) {
      const int place = placing[static_cast<std::size_t>(piece)];
      image.push_back(place < 0 ? place : place_twins_[static_cast<std::size_t>(place)]);
    }
    return image;
  }
  bool is_allowed(const Placing& placing) const {
    return share_places_ || std::ranges::all_of(placing, [&](int place) {
             return place < 0 || std::ranges::count(placing, place) == 1;
           });
  }

  void add_moves(int id) {
    const Placing placing = placing_of(id);
    for (std::size_t piece = 0; piece < placing.size() && is_allowed(placing); ++piece) {
      const int from = placing[piece];
      for (int to = 0; from >= 0 && to < places_; ++to) {
        if (!linked_[static_cast<std::size_t>(from)][static_cast<std::size_t>(to)]) continue;
        Placing next = placing;
        if (swap_ && !share_places_) std::ranges::replace(next, to, from);
        next[piece] = to;
        // No claim about these moves needs their twins.
        const auto own = static_cast<int>(world_.edges.size());
        const wend::Shift shift{static_cast<int>(piece), from, to};
        const Move label = (shift.piece * places_ + from) * places_ + to;
        if (is_allowed(next))
          add_edge(world_, {.from = id, .to = id_of(next), .twin = own, .weight = 1, .label = label, .shift = shift});
      }
    }
  }

  void choose_patterns(Dice& dice) {
    wend::Patterns& patterns = world_.patterns;
    patterns.places = places_;
    patterns.groups = {{dice.between(0, pieces_ - 1)}};
    for (int piece = 0; piece < pieces_; ++piece) {
      if (piece == patterns.groups[0][0]) continue;
      const int role = dice.between(0, 4);
      if (role == 0) patterns.context.push_back(piece);
      if (role == 1) patterns.groups.back().push_back(piece);
      if (role == 2) patterns.groups.push_back({piece});
      if (role == 3) patterns.groups.push_back({piece});
      if (role == 3 && !world_.has(hook::shift)) patterns.groups.back().push_back(patterns.groups[0][0]);
    }
    if (dice.one_in(2)) return;
    patterns.mirror_pieces = piece_twins_;
    patterns.mirror_places = place_twins_;
  }

  World& world_;
  int pieces_, places_;
  bool share_places_, swap_;
  std::vector<int> piece_twins_, place_twins_;
  std::array<std::array<bool, 5>, 5> linked_{};
};

}  // namespace

void shape_board(World& world, Dice& dice) { Board(world, dice).shape(dice); }

}  // namespace family
