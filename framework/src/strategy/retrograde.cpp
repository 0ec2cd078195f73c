// Retrograde analysis: the value of a game whose positions may repeat, endless play being worth 0.
//
// Stores every position and move, and works back from the ends. Among equal moves a winner takes the soonest end and a
// loser the latest, so best play makes progress. Rewards are allowed only where play can no longer circle.

#include <algorithm>
#include <bit>
#include <tuple>

#include "wend/engine/registry.hpp"
#include "wend/store/key_table.hpp"

namespace wend::detail {
namespace {

class Retrograde {
  using Id = KeyTable::Id;
  static constexpr Id none = KeyTable::none;

 public:
  explicit Retrograde(Search& search)
      : search_(search),
        budget_(search.budget),
        space_(search.instance.space(search.spec)),
        table_(space_->format, budget_),
        nodes_(&budget_),
        edges_(&budget_),
        offers_(&budget_) {}

  void solve() {
    build_graph();
    value_what_must_end();
    for (const Edge& edge : edges_)
      if (edge.reward != 0 && !nodes_[edge.to].is_known)
        throw NotApplicable(
            "retrograde cannot value a game that has rewards where play may still go on for ever; put them in the "
            "outcome");
    for (const int sign : {1, -1, 0}) attract(sign);
    if (search_.options().moves) search_.outcome.line = best_play();
    search_.outcome.finish(nodes_[0].value);
  }

 private:
  struct Node {
    std::int64_t value;
    std::size_t first_edge, last_edge_in;  // The latter counts from 1, and chains through `Edge::earlier_in`.
    Id moves, unknown_moves, best, distance;
    bool maximizing, is_known;
  };
  struct Edge {
    std::int64_t reward;
    std::size_t earlier_in;
    Id from, to;
  };
  /// A move to a position whose value is known.
  struct Offer {
    std::int64_t value;
    Id distance, from, to;
  };

  std::span<const Edge> moves_of(Id id) const { return {edges_.data() + nodes_[id].first_edge, nodes_[id].moves}; }
  Offer offer_of(const Edge& edge) const {
    return {add(nodes_[edge.to].value, edge.reward), nodes_[edge.to].distance + 1, edge.from, edge.to};
  }

  template <class F>
  void for_each_move_into(Id id, F visit) {
    for (std::size_t at = nodes_[id].last_edge_in; at != 0; at = edges_[at - 1].earlier_in) visit(edges_[at - 1]);
    if (++steps_ % 4096 == 0) budget_.spend(0, 0);
  }

  void build_graph() {
    Children children;
    space_->roots(children);
    table_.insert(space_->format.view(children.keys.words.data()));
    for (Id id = 0; id < table_.size();) {
      const std::size_t count = std::min<std::size_t>(batch_size, table_.size() - id);
      space_->expand({table_.key(id).data(), count}, children);
      budget_.spend(count, children.keys.count);
      nodes_.resize(table_.size() + children.keys.count);
      const Word* key = children.keys.words.data();
      for (std::size_t parent = 0, i = 0; parent < count; ++parent, ++id) {
        Node& node = nodes_[id];
        node.first_edge = edges_.size(), node.best = none;
        node.moves = node.unknown_moves = static_cast<Id>(children.ends[parent] - i);
        if (node.moves == 0)
          node.value = space_->outcome(parent);
        else
          node.maximizing = space_->maximizing(parent);
        for (; i < children.ends[parent]; ++i, key += space_->format.size_at(key)) {
          const Id child = table_.insert(space_->format.view(key)).id;
          edges_.push_back({std::bit_cast<std::int64_t>(children.weights[i]), nodes_[child].last_edge_in, id, child});
          nodes_[child].last_edge_in = edges_.size();
        }
      }
      budget_.set_stored(table_.size());
    }
    nodes_.resize(table_.size());
  }

  void accept(const Offer& offer) {
    Node& node = nodes_[offer.from];
    node.value = offer.value, node.distance = offer.distance, node.best = offer.to, node.is_known = true;
  }

  /// Positions from which no cycle can be reached are valued as in plain minimax.
  void value_what_must_end() {
    Buffer<Id> ready(&budget_);
    for (Id id = 0; id < nodes_.size(); ++id)
      if (nodes_[id].moves == 0) nodes_[id].is_known = true, ready.push_back(id);
    while (!ready.empty()) {
      const Id id = ready.back();
      ready.pop_back();
      for_each_move_into(id, [&](const Edge& edge) {
        if (--nodes_[edge.from].unknown_moves != 0) return;
        const auto merit = [&](const Edge& move) {
          const Offer offer = offer_of(move);
          const std::int64_t gain = nodes_[edge.from].maximizing ? offer.value : -offer.value,
                             distance = offer.distance;
          return std::pair(gain, gain < 0 ? distance : -distance);
        };
        const auto moves = moves_of(edge.from);
        accept(offer_of(*std::max_element(moves.begin(), moves.end(),
                                          [&](const Edge& a, const Edge& b) { return merit(a) < merit(b); })));
        ready.push_back(edge.from);
      });
    }
  }

  /// Settles the positions whose value has `sign`, the best for the winner first. The winner takes the first offer,
  /// and the loser only the last. What is then left is drawn, and takes the nearest drawn end if there is one.
  void attract(int sign) {
    const auto is_later = [sign](const Offer& a, const Offer& b) {
      return std::tuple(-sign * a.value, a.distance, a.to) > std::tuple(-sign * b.value, b.distance, b.to);
    };
    const auto consider = [&](const Edge& edge) {
      if (nodes_[edge.from].is_known || !nodes_[edge.to].is_known) return;
      const Offer offer = offer_of(edge);
      if ((offer.value > 0 ? 1 : offer.value < 0 ? -1 : 0) != sign) return;
      offers_.push_back(offer);
      std::push_heap(offers_.begin(), offers_.end(), is_later);
    };
    for (Node& node : nodes_) node.unknown_moves = sign == 0 || node.maximizing == (sign > 0) ? 1 : node.moves;
    for (const Edge& edge : edges_) consider(edge);
    while (!offers_.empty()) {
      std::pop_heap(offers_.begin(), offers_.end(), is_later);
      const Offer offer = offers_.back();
      offers_.pop_back();
      if (nodes_[offer.from].is_known || --nodes_[offer.from].unknown_moves != 0) continue;
      accept(offer);
      for_each_move_into(offer.from, consider);
    }
  }

  Line best_play() {
    KeyPath path;
    Buffer<bool> played(&budget_, nodes_.size());
    for (Id id = 0; id != none;) {
      path.keys.add(table_.key(id));
      if (std::exchange(played[id], true)) break;
      const auto moves = moves_of(id);
      id = nodes_[id].is_known ? nodes_[id].best : std::find_if(moves.begin(), moves.end(), [&](const Edge& edge) {
                                                     return !nodes_[edge.to].is_known;
                                                   })->to;
    }
    return space_->realize(path);
  }

  Search& search_;
  Budget& budget_;
  std::unique_ptr<Space> space_;
  KeyTable table_;
  Buffer<Node> nodes_;
  Buffer<Edge> edges_;
  Buffer<Offer> offers_;
  std::size_t steps_ = 0;
};

}  // namespace

void retrograde(Search& search) { Retrograde(search).solve(); }

extern constinit const Strategy retrograde_strategy{
    .about = {.name = "retrograde", .summary = "back from the ends; positions may repeat", .exact = true},
    .obstacle = needs_game,
    .search = retrograde,
    .claim =
        [](const Instance& instance, const Request& request) {
          // Where positions may repeat and all are known to fit, alpha-beta would often only be a wasted first try.
          const std::uint64_t ranks = instance.encoding_facts().ranks;
          const bool all_fit =
              ranks != 0 && ranks < std::min<std::uint64_t>(small_space, memory_for(request.options) / 1024);
          return Claim{!instance.traits().acyclic && !instance.traits().bounded && all_fit ? 60 : 10};
        },
};

}  // namespace wend::detail
