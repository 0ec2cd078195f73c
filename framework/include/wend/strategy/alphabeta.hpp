#pragma once

// Alpha-beta: a game's exact value, narrowed by null-window tests that share a table of bounds.
//
// Stops with `RepeatedPosition` if it meets a cycle. With `evaluate` and a limit it deepens step by step, so that
// there is always a best move so far.

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <optional>

#include "wend/store/key_table.hpp"
#include "wend/store/transposition_table.hpp"
#include "wend/strategy/call_stack.hpp"
#include "wend/strategy/rules_instance.hpp"

namespace wend::detail {

/// Finds a value within `bounds` by asking `test(n)`, whose answer is a lower bound if it is at least `n` and
/// otherwise an upper bound.
std::int64_t narrow(Bounds bounds, FunctionRef<std::int64_t(std::int64_t)> test);

[[noreturn]] void throw_bad_bounds();

inline constexpr Bounds no_bounds{-dead_end<std::int64_t>, dead_end<std::int64_t>};

template <class P, class O>
class AlphaBeta {
  using S = StateOf<P>;
  using Table = TranspositionTable<ValueOf<P>>;
  static constexpr bool may_repeat = !IsAcyclic<P> && !HasStage<P>;
  static constexpr unsigned unlimited = Table::proven;

  struct Choice {
    std::conditional_t<MovesAndApplies<P>, MoveOf<P>, S> move_or_child;
    std::int64_t reward;
    int priority;
    std::uint32_t index;
  };
  using Choices = boost::container::small_vector<Choice, sizeof(Choice) <= 32 ? 16 : 4>;

 public:
  explicit AlphaBeta(Search& search)
      : search_(search),
        instance_(RulesInstance<P, O>::of(search)),
        problem_(instance_.problem()),
        start_(instance_.start_states().front()),
        meter_(search.budget),
        stack_(search.budget),
        table_(search.budget),
        is_own_(search.spec.encoding == Encoding::own),
        codec_(make_codec(problem_, search.spec.encoding, start_)),
        names_({codec_->format.words}, search.budget),
        path_({}, search.budget) {}
  ~AlphaBeta() { search_.budget.set_stored(table_.stored()); }
  AlphaBeta(const AlphaBeta&) = delete;
  AlphaBeta& operator=(const AlphaBeta&) = delete;

  void solve() {
    if constexpr (HasEvaluate<P>) {
      const Options& options = search_.options();
      if (options.max_depth || options.timeout || options.max_states) look_further_and_further();
    }
    const std::int64_t value = value_of(start_, unlimited);
    std::optional<Line> line;
    if (search_.options().moves) line = best_play(value);
    meter_.poll();
    search_.outcome.finish(value);
    search_.outcome.line = std::move(line);
  }

 private:
  std::int64_t value_of(const S& state, unsigned draft) {
    Bounds bounds = no_bounds;
    if constexpr (HasBounds<P>) bounds = problem_.bounds(state);
    return narrow(bounds, [&](std::int64_t target) { return test(state, target, draft); });
  }

  /// At least `target` and a lower bound on the value, or below `target` and an upper bound.
  std::int64_t test(const S& state, std::int64_t target, unsigned draft) {
    if constexpr (HasBounds<P>) {
      const Bounds bounds = problem_.bounds(state);
      if (bounds.low >= target) return bounds.low;
      if (bounds.high < target) return bounds.high;
    }
    const Word key = key_of(state);
    std::uint8_t first = Table::no_move;
    if (const auto* const entry = table_.find(key)) {
      const bool at_least = entry->low >= target && entry->low != Table::least,
                 below = entry->high < target && entry->high != Table::most;
      if ((at_least || below) && (entry->draft == unlimited || entry->draft == draft)) {
        guesses_ += entry->draft != unlimited ? 1 : 0;
        return at_least ? entry->low : entry->high;
      }
      first = entry->move;
    }
    if (stack_.is_low()) [[unlikely]] {
      std::int64_t result = 0;
      stack_.extend([&] { result = try_moves(state, key, target, draft, first); });
      return result;
    }
    return try_moves(state, key, target, draft, first);
  }

  std::int64_t try_moves(const S& state, Word key, std::int64_t target, unsigned draft, std::uint8_t first) {
    Choices choices;
    list_choices<View::searched>(state, first, choices);
    if (choices.empty()) return outcome_of(problem_, state);
    if constexpr (HasEvaluate<P>) {
      if (draft == 0) return ++guesses_, widen(problem_.evaluate(state));
    }
    const bool watch_path = may_repeat && draft == unlimited;
    if (watch_path && !path_.insert({&key, 1}).is_new) throw RepeatedPosition("alphabeta");
    observe(instance_.observer(), state);
    const bool maximizing = problem_.maximizing(state);
    const std::uint64_t guesses = guesses_;
    std::int64_t best = maximizing ? no_bounds.low : no_bounds.high;
    std::uint8_t settled_by = Table::no_move;
    std::uint64_t tried = 0;
    for (const Choice& choice : choices) {
      ++tried;
      const std::int64_t total = test_choice(state, choice, target, draft);
      best = maximizing ? std::max(best, total) : std::min(best, total);
      if ((best >= target) != maximizing) continue;
      settled_by = static_cast<std::uint8_t>(std::min<std::uint32_t>(choice.index, Table::no_move));
      break;
    }
    meter_.count(1, tried);
    if (watch_path) path_.pop_back();
    table_.store(key, best, best >= target, settled_by,
                 static_cast<std::uint8_t>(guesses_ == guesses ? unlimited : draft));
    return best;
  }

  std::int64_t test_choice(const S& state, const Choice& choice, std::int64_t target, unsigned draft) {
    return add(test(child_of(state, choice), add(target, -choice.reward), draft == unlimited ? draft : draft - 1),
               choice.reward);
  }

  S child_of([[maybe_unused]] const S& state, const Choice& choice) const {
    if constexpr (MovesAndApplies<P>) {
      S child;
      apply_into(problem_, state, choice.move_or_child, child);
      return child;
    } else {
      return choice.move_or_child;
    }
  }

  /// By falling priority, and otherwise as emitted.
  template <View V>
  void list_choices(const S& state, std::uint8_t first, Choices& choices) const {
    std::uint32_t index = 0;
    for_each_child<V>(problem_, state,
                      [&]([[maybe_unused]] const auto& label, std::int64_t reward, [[maybe_unused]] const auto& build) {
                        Choice choice{{}, reward, 0, index++};
                        if constexpr (MovesAndApplies<P>)
                          choice.move_or_child = label;
                        else
                          build(choice.move_or_child);
                        if constexpr (HasPriority<P>)
                          choice.priority = static_cast<int>(problem_.priority(state, as_move<P>(label)));
                        if (choice.index == first && first != Table::no_move) choice.priority = dead_end<int>;
                        choices.push_back(std::move(choice));
                        for (std::size_t i = choices.size() - 1; i > 0 && choices[i - 1].priority < choices[i].priority;
                             --i)
                          std::swap(choices[i - 1], choices[i]);
                      });
  }

  /// A key that is not one word is replaced by its number among those seen.
  Word key_of(const S& state) {
    std::conditional_t<HasNormalize<P> || HasCanonical<P>, S, const S&> stored = state;
    if constexpr (HasNormalize<P> || HasCanonical<P>) reduce(problem_, stored, search_.spec.symmetric);
    if constexpr (HasEncode<P>) {
      if (is_own_) return static_cast<Word>(problem_.encode(stored));
    }
    codec_->encode(&stored, 1, scratch_);
    return codec_->format.words == 1 ? scratch_.words[0] : names_.insert(codec_->format.view(scratch_.words.data())).id;
  }

  [[gnu::cold]] Line best_play(std::int64_t value) {
    Line line{.view = View::legal};
    KeyTable played({}, search_.budget);
    for (S state = start_;;) {
      const Word key = key_of(state);
      if (may_repeat && !played.insert({&key, 1}).is_new) throw RepeatedPosition("alphabeta");
      Choices choices;
      list_choices<View::legal>(state, Table::no_move, choices);
      if (choices.empty()) return line;
      const bool maximizing = problem_.maximizing(state);
      const auto best = std::find_if(choices.begin(), choices.end(), [&](const Choice& choice) {
        return maximizing ? test_choice(state, choice, value, unlimited) >= value
                          : test_choice(state, choice, add(value, 1), unlimited) <= value;
      });
      if (best == choices.end()) throw_bad_bounds();
      line.choices.push_back(best->index);
      value = add(value, -best->reward);
      state = child_of(state, *best);
    }
  }

  /// Returns once looking ahead needs no guess, or can go no further.
  [[gnu::cold]] void look_further_and_further() {
    const bool maximizing = problem_.maximizing(start_);
    Choices choices;
    list_choices<View::legal>(start_, Table::no_move, choices);
    for (unsigned draft = 1; draft < unlimited && !choices.empty(); ++draft) {
      const std::uint64_t guesses = guesses_;
      std::int64_t best = 0;
      for (auto choice = choices.begin(); choice != choices.end(); ++choice) {
        if (choice != choices.begin()) {
          const std::int64_t target = maximizing ? add(best, 1) : best;
          if ((test_choice(start_, *choice, target, draft) >= target) != maximizing) continue;
        }
        best = add(value_of(child_of(start_, *choice), draft - 1), choice->reward);
        std::rotate(choices.begin(), choice, choice + 1);
      }
      search_.outcome.value = best;
      search_.outcome.line = Line{.choices = {choices.front().index}, .view = View::legal};
      if (guesses_ == guesses) return;
      search_.report_improvement();
      if (draft >= search_.options().max_depth.value_or(unlimited)) throw LimitReached{Limit::depth};
    }
  }

  Search& search_;
  const RulesInstance<P, O>& instance_;
  const P& problem_;
  const S start_;
  Meter meter_;
  CallStack stack_;
  Table table_;
  bool is_own_;
  std::unique_ptr<Codec<S>> codec_;
  Keys scratch_;
  KeyTable names_, path_;
  std::uint64_t guesses_ = 0;  // How often a result has rested on `evaluate`.
};

template <class P, class O>
void alphabeta_kernel(Search& search) {
  AlphaBeta<P, O>(search).solve();
}

}  // namespace wend::detail
