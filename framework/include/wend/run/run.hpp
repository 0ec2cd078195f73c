#pragma once

#include <memory>
#include <optional>

#include "wend/run/queue.hpp"
#include "wend/run/reached.hpp"
#include "wend/run/state_table.hpp"
#include "wend/search/about.hpp"
#include "wend/walk/beam_layer.hpp"

namespace wend::detail {

/// The rules behind virtual functions, so that one build of a strategy serves every puzzle.
struct ErasedRules {
  using SpaceType = Space;
  static std::unique_ptr<Space> make(const Search& search, const SpaceSpec& spec) {
    return search.instance.space(spec);
  }
};

/// All that a strategy is given. Each call that makes states counts them, and ends the search at a limit by throwing;
/// what has been offered and proven by then is the result.
template <class Sum, Needs Kind, class Rules = ErasedRules>
class Run {
  using SpaceType = typename Rules::SpaceType;

 public:
  static constexpr bool is_wend_run = true, is_informed = Kind == Needs::heuristic, is_game = Kind == Needs::game;

  /// `std::int64_t`, or `double` where costs are floating.
  using Cost = Sum;
  /// A value that can be copied, compared with `==` and used as the key of a table.
  using State = HeldState<Sum>;
  struct Child {
    State state;
    Cost cost;  ///< Of the move; in a game, its reward for the maximiser.
  };
  /// A `std::vector` that is charged to the budget.
  template <class T>
  using Vector = ChargedVector<T>;

  explicit Run(Search& search) : Run(search, search.spec) {}
  Run(Search& search, const SpaceSpec& spec) : recorder_(search), spec_(spec) {}

  // States as values. Nothing is remembered, and dead ends are left out.

  Vector<State> starts() {
    auto states = vector<State>();
    recorder_.guarded([&] {
      space().roots(children_);
      for_each_made([&](State state, std::size_t /*index*/) { states.push_back(std::move(state)); });
    });
    return states;
  }

  /// In the order of the rules. A game is over where there is none.
  Vector<Child> children(const State& state) {
    auto all = vector<Child>();
    recorder_.guarded([&] {
      space().expand({state.key().data(), 1}, children_);
      recorder_.count(1, children_.keys.count);
      all.reserve(children_.keys.count);
      for_each_made([&](State child, std::size_t i) {
        all.push_back({std::move(child), children_.weights.empty() ? 1 : std::bit_cast<Sum>(children_.weights[i])});
      });
    });
    return all;
  }

  bool is_goal(const State& state) const { return state.is_goal; }
  /// 0 at a goal, and where there is no heuristic.
  Cost estimate(const State& state) const { return state.estimate; }
  bool maximizing(const State& state) { return decoded(state).maximizing(0); }
  /// What a finished game is worth to the maximiser.
  Cost outcome(const State& state) { return static_cast<Cost>(decoded(state).outcome(0)); }

  /// The sum of two costs, or `wend::dead_end<Cost>` if it overflows. Leave such a path out: wend then says that the
  /// costs overflow if there was no other.
  Cost add(Cost a, Cost b) const {
    const Cost sum = add_capped(a, b);
    if (sum == dead_end<Sum>) recorder_.search().note_overflow();
    return sum;
  }

  // States as nodes, each stored once.

  /// Holds the starts at first. There may be one at a time.
  Reached<Sum, SpaceType> reached() {
    return recorder_.guarded(
        [&] { return Reached<Sum, SpaceType>(recorder_, Rules::make(recorder_.search(), spec_), reached_); });
  }
  bool is_goal(Node node) const { return nodes().is_goal(node); }
  Cost estimate(Node node) const { return nodes().estimate(node); }
  State state(Node node) const {
    return {nodes().table().key(node.id), is_goal(node), estimate(node), recorder_.budget()};
  }

  // States a layer at a time.

  /// Holds the starts at first, or the most promising `width` of them. It takes more cores the wider that is.
  BeamLayer<Sum> layer(std::size_t width = BeamLayer<Sum>::any_width) {
    static_assert(!is_game, "wend: `layer` is for one player, not for a game");
    return recorder_.guarded([&] { return BeamLayer<Sum>(recorder_, spec_, width); });
  }

  // Memory that is charged to the budget.

  template <class Priority, class Item = Node>
  Queue<Priority, Item> queue() const {
    return Queue<Priority, Item>(recorder_.budget());
  }
  template <class T>
  StateTable<T> table() {
    return {space().format, recorder_.budget()};
  }
  template <class T>
  Vector<T> vector() const {
    return Vector<T>(&recorder_.budget());
  }

  // Results.

  /// A solution; wend works out its moves and cost, and keeps the best. In a game it is a line of play, which replaces
  /// the last and need not reach the end; `value` is then what the game is thought to be worth, by default what the
  /// line gives.
  void offer(const Path& path, std::optional<std::int64_t> value = {}) {
    recorder_.guarded([&] {
      recorder_.offer(path, reached_ != nullptr ? reached_->space() : space(), is_game ? value : std::nullopt);
    });
  }
  /// The same, as a start and the state after each move.
  template <class States>
    requires std::same_as<typename States::value_type, State>
  void offer(const States& states, std::optional<std::int64_t> value = {}) {
    Path path{{Keys(&recorder_.budget())}};
    for (const State& step : states) path.states.keys.add(step.key());
    offer(path, value);
  }

  /// The value of the best solution so far.
  std::optional<Cost> best() const {
    const std::optional<Amount>& value = recorder_.search().outcome.value;
    return value ? std::optional(std::get<Sum>(*value)) : std::nullopt;
  }

  /// No solution is better than this. One that is as good is then optimal.
  void prove_bound(Cost bound) { recorder_.prove_bound(bound); }
  /// Nothing is better than the best that was offered, or if none was, there is no solution.
  void prove_optimal() { recorder_.prove_optimal(); }
  void prove_unsolvable() { recorder_.prove_unsolvable(); }
  /// Ends the search as at a limit. So does returning with nothing offered and nothing proven.
  [[noreturn]] void give_up(Limit limit = Limit::strategy) const { recorder_.budget().stop(limit); }

  /// Heeds the limits, in a long loop that makes no state.
  void poll() { recorder_.count(0, 0); }

  /// Wend's own.
  Recorder& recorder() { return recorder_; }

 private:
  SpaceType& space() {
    if (!space_) space_ = Rules::make(recorder_.search(), spec_);
    return *space_;
  }

  SpaceType& decoded(const State& state) {
    poll();
    space().decode({state.key().data(), 1});
    return *space_;
  }

  const Reached<Sum, SpaceType>& nodes() const {
    if (reached_ == nullptr) [[unlikely]]
      recorder_.misused("uses a node after its reached() has gone");
    return *reached_;
  }

  void for_each_made(auto visit) {
    std::size_t i = 0;
    for_each_key(children_.keys.run(), space_->format, [&](KeyView key) {
      const bool goal = std::binary_search(children_.goals.begin(), children_.goals.end(), i);
      const Sum estimated = goal ? 0 : recorder_.template estimate<Sum>(*space_, i, 0);
      if (estimated != dead_end<Sum>) visit(State(key, goal, estimated, recorder_.budget()), i);
      ++i;
    });
  }

  Recorder recorder_;
  SpaceSpec spec_;
  std::unique_ptr<SpaceType> space_;
  Children children_;
  const Reached<Sum, SpaceType>* reached_ = nullptr;
};

}  // namespace wend::detail
