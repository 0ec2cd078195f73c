// Expected values by plain value iteration, which shares nothing with expectimax.
//
// Where play may circle there are two arguments. Bounds that are true stay true under iteration. And values that every
// step would strictly lower are an upper bound, as those that it would strictly raise are a lower one.

#include <algorithm>
#include <cmath>
#include <utility>

#include "oracle.hpp"

namespace wend::detail {
namespace {

class ValueIteration {
  using Id = StateGraph::Id;
  using Move = std::span<const StateGraph::Edge>;

 public:
  ValueIteration(const StateGraph& graph, const Routes& routes, const Traits& traits, Look look)
      : graph_(graph),
        routes_(routes),
        traits_(traits),
        look_(look),
        is_game_(traits.kind == Kind::game),
        values_(graph.size()) {}

  std::vector<Range> run() {
    std::vector<bool> is_known(graph_.size());
    for (Id id = 0; id < graph_.size(); ++id) {
      look_();
      const Position& position = *graph_[id].position;
      const bool may_end = is_game_ ? graph_[id].is_expanded && graph_[id].edge_count == 0 : graph_[id].is_goal;
      states_.push_back({may_end ? as_loss(traits_, worth_of(position.worth())) : infinite,
                         is_game_ && !may_end && position.maximizing()});
      is_known[id] = is_last(id);
      if (is_known[id]) values_[id] = backed_up(id, values_);
    }
    for (const Id id : routes_.children_first()) {
      look_();
      values_[id] = backed_up(id, values_);
      is_known[id] = true;
    }
    if (!graph_.is_whole()) return values_;
    if (!is_game_) rule_out_unsure_states(is_known);
    for (const Id id : routes_.nearest_first())
      if (!is_known[id]) circling_.push_back(id);
    std::ranges::reverse(circling_);
    narrow_true_bounds();
    guess_strict_bounds();
    return values_;
  }

 private:
  struct State {
    Worth ending;  ///< Infinite unless play may end here.
    bool is_maximizing;
  };

  bool is_last(Id id) const { return graph_[id].is_goal && !traits_.passes_goals; }

  Range backed_up(Id id, const std::vector<Range>& values) const {
    const auto [ending, is_maximizing] = states_[id];
    if (is_last(id)) return {ending, ending};
    if (!graph_[id].is_expanded) return {};
    Range best = is_maximizing ? Range{-infinite, -infinite} : Range{ending, ending};
    const auto better = [most = is_maximizing](Worth a, Worth b) { return most ? std::max(a, b) : std::min(a, b); };
    graph_.for_each_move(id, [&](Move move) {
      const Range worth = value_of_move(move, traits_, values);
      best = {better(best.low, worth.low), better(best.high, worth.high)};
    });
    return best;
  }

  /// Again and again, keeps the states that reach a goal by moves that cannot lead out of those kept.
  void rule_out_unsure_states(std::vector<bool>& is_known) {
    std::vector<bool> is_kept(graph_.size(), true);
    for (bool has_changed = true; has_changed;) {
      std::vector<bool> is_safe(graph_.edges().size()), reaches(graph_.size());
      std::vector<Id> queue;
      for (Id id = 0; id < graph_.size(); ++id) {
        look_();
        reaches[id] = graph_[id].is_goal;
        if (reaches[id]) queue.push_back(id);
        graph_.for_each_move(id, [&](Move move) {
          const bool stays = std::ranges::all_of(move, [&](const StateGraph::Edge& edge) { return is_kept[edge.to]; });
          std::fill_n(is_safe.begin() + (move.data() - graph_.edges().data()), move.size(), stays);
        });
      }
      for (std::size_t next = 0; next < queue.size(); ++next) {
        for (const StateGraph::Edge* const edge : routes_.edges_into(queue[next])) {
          if (reaches[edge->from] || !is_safe[static_cast<std::size_t>(edge - graph_.edges().data())]) continue;
          reaches[edge->from] = true;
          queue.push_back(edge->from);
        }
      }
      has_changed = std::exchange(is_kept, reaches) != reaches;
    }
    for (Id id = 0; id < graph_.size(); ++id) {
      if (is_kept[id]) continue;
      values_[id] = {infinite, infinite};
      is_known[id] = true;
    }
  }

  /// Iterates with `lean` taken from each low end and added to each high one, until the changes are at most `little`.
  /// Returns the greatest change that one more step would make to each end.
  Range iterate(std::vector<Range>& values, Worth lean, Worth little) const {
    constexpr std::size_t most_steps = 3'000'000;
    Range change{infinite, infinite};
    const auto sweep = [&](bool writes) {
      change = {0, 0};
      for (const Id id : circling_) {
        const Range held = values[id], next = backed_up(id, values);
        if (next.low - lean != held.low) change.low = std::max(change.low, std::fabs(next.low - lean - held.low));
        if (next.high + lean != held.high) change.high = std::max(change.high, std::fabs(next.high + lean - held.high));
        if (writes) values[id] = {next.low - lean, next.high + lean};
      }
      look_();
    };
    const std::size_t sweeps = std::min<std::size_t>(most_steps / (graph_.edges().size() + 1) + 1, 20'000);
    for (std::size_t done = 0; done < sweeps && std::max(change.low, change.high) > little; ++done) sweep(true);
    sweep(false);
    return change;
  }

  /// Where no move adds anything on one side, the values at which play stops circling bound the rest on that side.
  void narrow_true_bounds() {
    Range ends = is_game_ ? Range{0, 0} : Range{infinite, -infinite};
    const auto widen = [&](Worth value) {
      if (std::isfinite(value)) ends = {std::min(ends.low, value), std::max(ends.high, value)};
    };
    for (const Id id : circling_) {
      widen(states_[id].ending);
      for (const StateGraph::Edge& edge : graph_.edges_from(id)) {
        widen(values_[edge.to].low);
        if (as_loss(traits_, edge.weight) < 0) ends.low = -infinite;
        if (as_loss(traits_, edge.weight) > 0) ends.high = infinite;
      }
    }
    for (const Id id : circling_) values_[id] = ends;
    iterate(values_, 0, 1e-14L);
  }

  void guess_strict_bounds() {
    std::vector<Range> guesses = values_;
    for (const Id id : circling_) {
      const Worth guess = std::isfinite(values_[id].high)  ? values_[id].high
                          : std::isfinite(values_[id].low) ? values_[id].low
                                                           : 0;
      guesses[id] = {guess, guess};
    }
    iterate(guesses, 0, 1e-14L);
    Worth greatest = 1;
    for (const Id id : circling_) greatest = std::max(greatest, std::fabs(guesses[id].low));
    const Worth lean = 1e-13L * greatest;
    const Range change = iterate(guesses, lean, lean / 4);
    for (const Id id : circling_) {
      if (change.low <= lean / 2) values_[id].low = std::max(values_[id].low, guesses[id].low);
      if (change.high <= lean / 2) values_[id].high = std::min(values_[id].high, guesses[id].high);
    }
  }

  const StateGraph& graph_;
  const Routes& routes_;
  const Traits& traits_;
  Look look_;
  bool is_game_;
  std::vector<State> states_;
  std::vector<Range> values_;
  std::vector<Id> circling_;  ///< Those from which play may circle, the farthest first.
};

}  // namespace

std::vector<Range> expected_values(const StateGraph& graph, const Routes& routes, const Traits& traits, Look look) {
  return ValueIteration(graph, routes, traits, look).run();
}

}  // namespace wend::detail
