#pragma once

#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "wend/encoding/features.hpp"
#include "wend/run/queue.hpp"
#include "wend/run/reached.hpp"
#include "wend/run/state_table.hpp"
#include "wend/run/walk.hpp"
#include "wend/search/strategy.hpp"
#include "wend/walk/beam_layer.hpp"

namespace wend::detail {

/// The rules behind virtual functions, so that one build of a strategy serves every puzzle.
struct ErasedRules {
  static constexpr bool knows_puzzle = false;
  using SpaceType = Space;
  template <class Sum>
  using UsualStepper = Stepper<Sum>;

  static std::unique_ptr<Space> make(const Search& search, const SpaceSpec& spec) {
    return search.instance.space(spec);
  }
  template <class Sum>
  static Stepper<Sum>* make_stepper(Recorder& recorder) {
    return recorder.search().kernel<StepperKernel, Stepper<Sum>*(Recorder&)>()(recorder);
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
  /// And a `std::set`.
  template <class T, class Less = std::less<T>>
  using Set = std::set<T, Less, Charged<T>>;
  /// In a library call, where `puzzle` and `own_state` can be used.
  static constexpr bool knows_puzzle = Rules::knows_puzzle;

  /// One of the puzzle's heuristics. It is 0 at a goal, and `wend::dead_end<Cost>` at a dead end.
  class Estimator {
   public:
    Estimator(Run& run, const HeuristicChoice& choice) : run_(&run), choice_(choice) {}

    Cost operator()(const State& state) const { return state.is_goal ? 0 : run_->estimate_by(choice_, state); }
    Cost operator()(Node node) const { return (*this)(run_->state(node)); }
    bool is_guess() const { return choice_.is_guess; }

   private:
    Run* run_;
    HeuristicChoice choice_;
  };

  explicit Run(Search& search) : Run(search, search.spec) {}
  Run(Search& search, const SpaceSpec& spec) : recorder_(search), spec_(spec), trace_(search.tracer) {}

  // The puzzle.

  Facts facts() const { return facts_of(recorder_.search().instance, Job::solve); }
  /// Throws `NotApplicable` if it has none of this name.
  Estimator heuristic(const std::string& name) {
    return {*this, recorder_.guarded([&] { return recorder_.heuristic_named(name); })};
  }
  /// The heuristics that may overestimate, in the puzzle's order, apart from the run's own.
  std::vector<Estimator> other_guesses() {
    std::vector<Estimator> others;
    for (const NamedHeuristic& guess : recorder_.search().traits().guesses)
      if (guess.name != recorder_.search().outcome.heuristic) others.emplace_back(*this, guess.choice);
    return others;
  }
  const auto& puzzle() const
    requires knows_puzzle
  {
    return Rules::puzzle(recorder_.search());
  }

  // States as values. Nothing is remembered, and dead ends are left out.

  Vector<State> starts() {
    auto states = vector<State>();
    recorder_.guarded([&] {
      space().roots(children_);
      if (trace_) trace_.begin(children_, false);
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
      if (trace_) trace_.expand(state.traced, state.key(), children_, false);
      for_each_made([&](State child, std::size_t i) { all.push_back({std::move(child), weight(i)}); });
    });
    return all;
  }

  Vector<State> goals() {
    auto states = vector<State>();
    recorder_.guarded([&] {
      backward_space().roots(children_);
      if (trace_) trace_.begin(children_, true);
      for_each_made_backward([&](State state, std::size_t /*index*/) { states.push_back(std::move(state)); });
    });
    return states;
  }

  /// The states from which a move leads to this one, each with the cost of that move.
  Vector<Child> predecessors(const State& state) {
    auto all = vector<Child>();
    recorder_.guarded([&] {
      backward_space().expand({state.key().data(), 1}, children_);
      recorder_.count(1, children_.keys.count);
      if (trace_) trace_.expand(state.traced, state.key(), children_, true);
      for_each_made_backward([&](State parent, std::size_t i) { all.push_back({std::move(parent), weight(i)}); });
    });
    return all;
  }

  bool is_goal(const State& state) const { return state.is_goal; }
  /// 0 at a goal, and where there is no heuristic.
  Cost estimate(const State& state) const { return state.estimate; }
  /// By `heuristic_between`, or else 0.
  Cost estimate(const State& from, const State& to) {
    return recorder_.guarded([&]() -> Cost {
      const Search& search = recorder_.search();
      SpaceType& other = backward_space();
      if (!estimates_backward(*search.strategy, search.traits(), spec_.heuristic)) return 0;
      other.decode({to.key().data(), 1});
      const Word bits = other.estimate_between(decoded(from).decoded(0), other.decoded(0));
      return recorder_.usable(std::bit_cast<Sum>(bits), Sum{0}, false);
    });
  }
  /// The values of its fields, in their order. They are valid until the next call.
  std::span<const Feature> features(const State& state) {
    recorder_.guarded([&] {
      if (!facts().has(Hook::fields))
        throw NotApplicable("a state has no features without a list of fields; add `fields()`");
      features_.all.clear();
      space().list_features(decoded(state).decoded(0), features_);
    });
    return {features_.all.data(), features_.all.size()};
  }
  /// The state in the puzzle's own type, as it is stored.
  auto own_state(const State& state)
    requires knows_puzzle
  {
    return *static_cast<const typename Rules::OwnState*>(decoded(state).decoded(0));
  }
  bool maximizing(const State& state) { return decoded(state).maximizing(0); }
  /// What a finished game is worth to the maximiser.
  Cost outcome(const State& state) {
    const auto worth = static_cast<Cost>(decoded(state).outcome(0));
    if (trace_) trace_outcome(*recorder_.search().tracer, state.traced, worth);
    return worth;
  }

  /// The sum of two costs, or `wend::dead_end<Cost>` if it overflows. Leave such a path out: wend then says that the
  /// costs overflow if there was no other.
  Cost add(Cost a, Cost b) const {
    const Cost sum = add_capped(a, b);
    if (sum == dead_end<Sum>) recorder_.search().note_overflow();
    return sum;
  }

  // States as nodes, each stored once.

  /// Holds the starts at first, or going backward the goals.
  Reached<Sum, SpaceType> reached(Direction direction = Direction::forward) {
    return recorder_.guarded([&]() -> Reached<Sum, SpaceType> {
      if (direction == Direction::forward) return {recorder_, Rules::make(recorder_.search(), spec_), reached_};
      space().roots(children_);
      return {recorder_, Rules::make(recorder_.search(), backward_spec()), reached_, &children_.keys};
    });
  }
  // These ask the one table that there is.
  bool is_goal(Node node) const { return nodes().is_goal(node); }
  Cost estimate(Node node) const { return nodes().estimate(node); }
  State state(Node node) const { return nodes().state(node); }

  // States along one path.

  Walk<Sum, Rules> walk(Pruning pruning = Pruning::needless_moves) {
    static_assert(!is_game && Kind != Needs::total, "wend: `walk` is for path puzzles");
    return recorder_.guarded([&] { return Walk<Sum, Rules>(recorder_, space(), pruning); });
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
    return Queue<Priority, Item>(recorder_.budget(), recorder_.search().tracer);
  }
  template <class T>
  StateTable<T, Sum> table() {
    return {recorder_, space()};
  }
  template <class T>
  Vector<T> vector() const {
    return Vector<T>(&recorder_.budget());
  }
  template <class T, class Less = std::less<T>>
  Set<T, Less> set(Less less = Less()) const {
    return Set<T, Less>(less, &recorder_.budget());
  }
  /// The bytes that may yet be taken.
  std::uint64_t memory_left() const { return recorder_.budget().memory_left(); }

  // Results.

  /// It begins at 0, and is part of the result even at a limit.
  std::uint64_t& counter(const std::string& name) { return recorder_.counter(name); }

  /// A solution; wend works out its moves and cost, and keeps the best. In a game it is a line of play, which replaces
  /// the last and need not reach the end; `value` is then what the game is thought to be worth, by default what the
  /// line gives.
  void offer(const Path& path, std::optional<std::int64_t> value = {}) {
    recorder_.guarded([&] {
      recorder_.offer(path, reached_.empty() ? space() : reached_[0]->space(), is_game ? value : std::nullopt);
    });
  }
  /// The same in two parts, of which the second begins where the first ends.
  void offer(const Path& head, const Path& tail) {
    const KeyFormat format = space().format;
    Path path{{Keys(&recorder_.budget())}};
    const auto add = [&](KeyView key) { path.states.keys.add(key); };
    KeyView last;
    for_each_key(head.states.keys.run(), format, [&](KeyView key) { add(last = key); });
    const KeyRun rest = tail.states.keys.run();
    if (rest.count == 0 || !equal_keys(last, format.view(rest.words)))
      recorder_.misused("offers two paths that do not meet");
    for_each_key(after(rest, 1, format), format, add);
    offer(path);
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

  // The rest is wend's own.

  Recorder& recorder() { return recorder_; }
  /// Tells any tracer why the state is not searched.
  void prune(const State& state, PruneReason reason) {
    if (trace_) trace_prune(*recorder_.search().tracer, state.traced, reason);
  }

 private:
  SpaceType& space() {
    if (!space_) space_ = Rules::make(recorder_.search(), spec_);
    return *space_;
  }

  SpaceSpec backward_spec() const {
    if (!recorder_.search().strategy->about.searches_backward)
      recorder_.misused("looks backward, so its `about` needs `.searches_backward = true`");
    SpaceSpec spec = spec_;
    spec.backward = true;
    spec.goals = false;
    return spec;
  }

  SpaceType& backward_space() {
    if (!backward_space_) backward_space_ = Rules::make(recorder_.search(), backward_spec());
    return *backward_space_;
  }

  Cost weight(std::size_t child) const {
    return children_.weights.empty() ? 1 : std::bit_cast<Sum>(children_.weights[child]);
  }

  Cost estimate_by(const HeuristicChoice& heuristic, const State& state) {
    return recorder_.guarded([&] {
      const Word bits = space().estimate_at(decoded(state).decoded(0), heuristic);
      return recorder_.usable(std::bit_cast<Sum>(bits), Sum{0}, heuristic.is_guess);
    });
  }

  SpaceType& decoded(const State& state) {
    poll();
    space().decode({state.key().data(), 1});
    return *space_;
  }

  const Reached<Sum, SpaceType>& nodes() const {
    if (reached_.size() != 1) [[unlikely]]
      recorder_.misused(reached_.empty()
                            ? "uses a node after its reached() has gone"
                            : "asks the run about a node while it has several tables; ask the node's table");
    return *reached_[0];
  }

  void for_each_made(auto visit) {
    std::size_t i = 0;
    for_each_key(children_.keys.run(), space_->format, [&](KeyView key) {
      const bool goal = std::binary_search(children_.goals.begin(), children_.goals.end(), i);
      const Sum estimated = goal ? 0 : recorder_.template estimate<Sum>(*space_, i, 0);
      show(State(key, goal, estimated, recorder_.budget()), i++, visit);
    });
  }

  void for_each_made_backward(auto visit) {
    std::size_t i = 0;
    for_each_key(children_.keys.run(), space().format,
                 [&](KeyView key) { show(recorder_.hold<Sum>(*space_, key), i++, visit); });
  }

  void show(State&& state, std::size_t child, auto& visit) {
    if (trace_) [[unlikely]]
      state.traced = trace_.reach(child, state.estimate);
    if (state.estimate != dead_end<Sum>) visit(std::move(state), child);
  }

  Recorder recorder_;
  SpaceSpec spec_;
  std::unique_ptr<SpaceType> space_, backward_space_;
  Children children_;
  Features features_;
  ChildrenTrace trace_;
  std::vector<const Reached<Sum, SpaceType>*> reached_;
};

}  // namespace wend::detail
