#include "move_graph.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "wend/search/strategy.hpp"

namespace wend::detail {
namespace {

class Retrograde {
  using Id = MoveGraph::Id;
  static constexpr std::uint32_t endless = GameValue::endless;

 public:
  /// Until a position is settled its code is its turn, from which each move that is ruled out takes 2.
  Retrograde(MoveGraph& graph, Budget& budget, Id wanted)
      : graph_(graph),
        budget_(budget),
        wanted_(wanted),
        counter_(budget),
        values_{std::move(graph.turns), Buffer<GameValue>(&budget)},
        settled_(&budget),
        offers_(&budget) {}

  GameValues run() {
    for (const MoveGraph::End& end : graph_.game_ends) settle(end.id, {end.outcome, 0});
    // It takes memory, and without rewards it only saves time.
    if (graph_.has_weights() || graph_.keys) value_what_must_end();
    if (settled_.size() == graph_.size()) return std::move(values_);
    list_offers();
    for (const int sign : {1, -1, 0}) attract(sign);
    return std::move(values_);
  }

 private:
  /// A move to a position whose value is known.
  struct Offer {
    std::int64_t value;
    std::uint32_t distance;
    Id from;
  };

  static int sign_of(std::int64_t value) { return value > 0 ? 1 : value < 0 ? -1 : 0; }

  bool is_open(Id id) const { return values_.codes[id] < GameValues::is_settled; }
  bool has_wanted() const { return wanted_ != KeyTable::none && !is_open(wanted_); }
  bool is_maximizing(Id id) const { return values_.codes[id] % 2 != 0; }

  void settle(Id id, GameValue value) {
    Buffer<GameValue>& rows = values_.rows;
    if (rows.size() == GameValues::is_settled) throw LimitReached{Limit::memory};
    if (rows.empty() || rows.back() != value) rows.push_back(value);
    values_.codes[id] = GameValues::is_settled + static_cast<std::uint32_t>(rows.size() - 1);
    settled_.push_back(id);
  }

  /// Shows `visit` each move into the position that is `n`th in the queue, from one that is still open.
  void for_each_offer(std::size_t n, auto visit) {
    constexpr std::size_t ahead = 8;
    const auto later = [&](std::size_t steps) { return settled_[std::min(n + steps * ahead, settled_.size() - 1)]; };
    graph_.prefetch_first_into(later(3));
    graph_.prefetch_moves_into(later(2));
    __builtin_prefetch(&values_.codes[later(2)]);
    const std::uint32_t coming = graph_.first_into(later(1));
    for (std::uint32_t move = coming; move < std::min(coming + 8, graph_.first_into(later(1) + 1)); ++move)
      __builtin_prefetch(&values_.codes[graph_.source(move)]);
    const Id id = settled_[n];
    const GameValue known = values_[id];
    const std::uint32_t first = graph_.first_into(id), last = graph_.first_into(id + 1);
    for (std::uint32_t move = first; move < last; ++move) {
      const Id from = graph_.source(move);
      if (is_open(from))
        visit(Offer{add(known.value, std::bit_cast<std::int64_t>(graph_.weight(move))), known.distance + 1, from});
    }
    if ((work_ += 1 + last - first) >> 16 == 0) return;
    work_ = 0;
    counter_.poll();
  }

  /// Positions from which no cycle can be reached are valued as in plain minimax.
  void value_what_must_end() {
    struct Best {
      std::int64_t value;
      std::uint32_t distance, offers;
    };
    Buffer<Best> bests(&budget_, graph_.size());
    for (std::size_t n = 0; n < settled_.size(); ++n) {
      for_each_offer(n, [&](const Offer& offer) {
        const auto merit = [maximizing = is_maximizing(offer.from)](std::int64_t value, std::int64_t distance) {
          const std::int64_t gain = maximizing ? value : -value;
          return std::pair(gain, gain < 0 ? distance : -distance);
        };
        Best& best = bests[offer.from];
        if (best.offers == 0 || merit(offer.value, offer.distance) > merit(best.value, best.distance))
          best = {offer.value, offer.distance, best.offers};
        if (++best.offers == values_.codes[offer.from] / 2) settle(offer.from, {best.value, best.distance});
      });
    }
  }

  /// The moves by which play leaves the positions that may circle, the best for whoever wins by them first.
  void list_offers() {
    for (std::size_t n = 0; n < settled_.size(); ++n)
      for_each_offer(n, [&](const Offer& offer) { offers_.push_back(offer); });
    std::ranges::sort(offers_, [&](const Offer& a, const Offer& b) {
      if (++work_ % (1 << 20) == 0) counter_.poll();
      return comes_before(a, b);
    });
    for (Id id = 0; id < graph_.size() && graph_.has_weights(); ++id) {
      for (std::uint32_t move = graph_.first_into(id); is_open(id) && move < graph_.first_into(id + 1); ++move)
        if (graph_.weight(move) != 0)
          throw NotApplicable(
              "retrograde cannot value a game that has rewards where play may still go on for ever; put them in the "
              "outcome");
    }
  }

  static bool comes_before(const Offer& a, const Offer& b) {
    return std::pair(-std::abs(a.value), a.distance) < std::pair(-std::abs(b.value), b.distance);
  }

  /// Settles the positions whose value has `sign`, the best for the winner first. The winner takes the first offer,
  /// and the loser only the last. What is then left is drawn, and takes the nearest drawn end if there is one.
  /// Positions are settled in the order of their own offers, so a queue does the work of a heap.
  void attract(int sign) {
    const auto take = [&](const Offer& offer) {
      const bool loses = sign != 0 && is_maximizing(offer.from) != (sign > 0);
      if (!loses || (values_.codes[offer.from] -= 2) < 2) settle(offer.from, {offer.value, offer.distance});
    };
    settled_.clear();
    std::size_t next = 0;
    const auto take_next = [&] {
      for_each_offer(next++, take);
      if (next < (1 << 16) || next < settled_.size() / 4) return;
      std::copy(settled_.begin() + next, settled_.end(), settled_.begin());
      settled_.resize(settled_.size() - std::exchange(next, 0));
    };
    const auto is_due = [&](const Offer& listed) {
      const GameValue known = values_[settled_[next]];
      return comes_before({known.value, known.distance + 1, 0}, listed);
    };
    for (const Offer& listed : offers_) {
      if (sign_of(listed.value) != sign) continue;
      while (next < settled_.size() && is_due(listed) && !has_wanted()) take_next();
      if (has_wanted()) return;
      if (is_open(listed.from)) take(listed);
    }
    while (next < settled_.size() && !has_wanted()) take_next();
  }

  const MoveGraph& graph_;
  Budget& budget_;
  Id wanted_;
  CountingPoller counter_;
  GameValues values_;
  Buffer<Id> settled_;
  Buffer<Offer> offers_;
  std::uint64_t work_ = 0;
};

}  // namespace

GameValues value_game(MoveGraph& graph, Budget& budget, MoveGraph::Id wanted) {
  return Retrograde(graph, budget, wanted).run();
}

}  // namespace wend::detail
