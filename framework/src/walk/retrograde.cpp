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
  Retrograde(const MoveGraph& graph, Budget& budget)
      : graph_(graph),
        counter_(budget),
        values_(&budget, graph.size()),
        awaited_(&budget, graph.size()),
        settled_(&budget),
        offers_(&budget) {
    settled_.reserve(graph.size());
  }

  Buffer<GameValue> run() {
    value_what_must_end();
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

  /// Shows `visit` each move into the position that was settled `n`th, from one that is still open.
  void for_each_offer(std::size_t n, auto visit) {
    constexpr std::size_t ahead = 8;
    graph_.prefetch_moves_into(settled_[std::min(n + ahead, settled_.size() - 1)]);
    __builtin_prefetch(&values_[settled_[std::min(n + ahead, settled_.size() - 1)]]);
    const Id id = settled_[n];
    const GameValue known = values_[id];
    const std::uint32_t first = graph_.first_into(id), last = graph_.first_into(id + 1);
    for (std::uint32_t move = first; move < last; ++move) {
      const Id from = graph_.source(move);
      if (awaited_[from] != 0)
        visit(Offer{add(known.value, std::bit_cast<std::int64_t>(graph_.weight(move))), known.distance + 1, from});
    }
    if ((work_ += 1 + last - first) >> 16 == 0) return;
    work_ = 0;
    counter_.poll();
  }

  /// Positions from which no cycle can be reached are valued as in plain minimax.
  void value_what_must_end() {
    for (Id id = 0; id < graph_.size(); ++id) {
      values_[id] = {0, endless};
      awaited_[id] = graph_.turns[id].moves;
    }
    for (const MoveGraph::End& end : graph_.game_ends) {
      values_[end.id] = {end.outcome, 0};
      settled_.push_back(end.id);
    }
    for (std::size_t n = 0; n < settled_.size(); ++n) {
      for_each_offer(n, [&](const Offer& offer) {
        const auto merit = [maximizing = graph_.turns[offer.from].maximizing](std::int64_t value,
                                                                              std::int64_t distance) {
          const std::int64_t gain = maximizing ? value : -value;
          return std::pair(gain, gain < 0 ? distance : -distance);
        };
        GameValue& best = values_[offer.from];
        if (best.distance == endless || merit(offer.value, offer.distance) > merit(best.value, best.distance))
          best = {offer.value, offer.distance};
        if (--awaited_[offer.from] == 0) settled_.push_back(offer.from);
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
    for (Id id = 0; id < graph_.size(); ++id) {
      if (awaited_[id] == 0) continue;
      values_[id] = {0, endless};
      for (std::uint32_t move = graph_.first_into(id); graph_.has_weights() && move < graph_.first_into(id + 1); ++move)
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
    for (Id id = 0; id < graph_.size(); ++id) {
      const MoveGraph::Turn turn = graph_.turns[id];
      if (awaited_[id] != 0) awaited_[id] = sign == 0 || turn.maximizing == (sign > 0) ? 1 : turn.moves;
    }
    const auto take = [&](const Offer& offer) {
      if (--awaited_[offer.from] != 0) return;
      values_[offer.from] = {offer.value, offer.distance};
      settled_.push_back(offer.from);
    };
    std::size_t next = settled_.size();
    const auto is_due = [&](const Offer& listed) {
      const GameValue known = values_[settled_[next]];
      return comes_before({known.value, known.distance + 1, 0}, listed);
    };
    for (const Offer& listed : offers_) {
      if (sign_of(listed.value) != sign) continue;
      while (next < settled_.size() && is_due(listed)) for_each_offer(next++, take);
      if (awaited_[listed.from] != 0) take(listed);
    }
    while (next < settled_.size()) for_each_offer(next++, take);
  }

  const MoveGraph& graph_;
  CountingPoller counter_;
  Buffer<GameValue> values_;
  Buffer<std::uint32_t> awaited_;  // How many more offers settle each position; 0 once it is settled.
  Buffer<Id> settled_;
  Buffer<Offer> offers_;
  std::uint64_t work_ = 0;
};

}  // namespace

Buffer<GameValue> value_game(const MoveGraph& graph, Budget& budget) { return Retrograde(graph, budget).run(); }

}  // namespace wend::detail
