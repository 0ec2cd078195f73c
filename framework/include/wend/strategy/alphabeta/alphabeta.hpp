#pragma once

// Alpha-beta: a game's exact value, narrowed by null-window tests that share a table of bounds. For a tracer the same
// loop searches once, with a full window.
//
// Stops with `RepeatedPosition` if it meets a cycle. With `evaluate` and a limit it deepens step by step, so that
// there is always a best move so far, and between the steps tries for a proof.

#include <algorithm>
#include <optional>
#include <vector>

#include "wend/runtime/call_stack.hpp"
#include "wend/search/strategy.hpp"
#include "wend/space/line_charge.hpp"
#include "wend/space/rules_instance.hpp"
#include "wend/store/transposition_table.hpp"
#include "wend/strategy/alphabeta/choices.hpp"
#include "wend/strategy/alphabeta/position_keys.hpp"
#include "wend/strategy/alphabeta/window.hpp"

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
  using Window = std::conditional_t<Traced<P>, FullWindow, NullWindow>;
  static constexpr bool may_repeat = !IsAcyclic<P> && !HasStage<P>;
  static constexpr unsigned unlimited = Table::proven;
  static constexpr std::uint64_t short_run = 32;
  static constexpr std::uint32_t no_choice = ~std::uint32_t{0};
  /// Building every child at once, to fetch its entry early, pays only if states and keys are cheap.
  static constexpr bool prefetches =
      HasEncode<P> && !HasNormalize<P> && !HasCanonical<P> && std::is_trivially_copyable_v<S> && sizeof(S) <= 64;
  using Choices = typename ChoiceStack<P, prefetches>::Choices;
  /// Listing a position's moves generates all its children, and otherwise each is generated when it is tried.
  static constexpr bool builds_all = ChoiceStack<P, prefetches>::keeps_children;

 public:
  AlphaBeta(const InstanceOf<P, O>& instance, Search& search)
      : search_(search),
        instance_(instance),
        problem_(instance_.problem()),
        start_(instance_.start_states().front()),
        counter_(search.budget),
        stack_(search.budget),
        line_(search.budget),
        choices_(problem_, search.budget),
        table_(search.budget, prefetches && search.spec.encoding == Encoding::own),
        keys_(problem_, start_, search.spec, search.budget),
        path_({}, search.budget) {}
  ~AlphaBeta() { search_.budget.set_stored(table_.stored()); }
  AlphaBeta(const AlphaBeta&) = delete;
  AlphaBeta& operator=(const AlphaBeta&) = delete;

  void solve() {
    if constexpr (HasEvaluate<P>) {
      if (wants_guess(search_.traits(), search_.request)) look_further_and_further();
    }
    if constexpr (Traced<P>) problem_.begin_exact_search();
    const std::int64_t value = value_of(start_, unlimited, 0);
    if constexpr (Traced<P>) problem_.end_search();
    Line line{.view = View::legal};
    if (search_.options().moves) add_best_play(value, line);
    counter_.poll();
    search_.outcome.finish(value);
    if constexpr (HasEvaluate<P>) search_.outcome.line.reset();  // It was a guess.
    if (search_.options().moves) search_.outcome.set_solution(value, line);
  }

 private:
  /// A position whose moves are being tried. The minimiser's totals are complemented, so that one loop with no branch
  /// on the mover serves both players.
  struct Node {
    const S& state;
    Word key;
    Window window;
    unsigned draft;
    std::int64_t flip = 0, enough = 0, best = std::numeric_limits<std::int64_t>::min();
    std::uint32_t index = 0;  ///< Of the last move that was tried.
    bool is_cut_off = false;
  };

  std::int64_t value_of(const S& state, unsigned draft, std::size_t top) {
    if constexpr (Traced<P>) {
      return test(state, FullWindow(), draft, top);
    } else {
      Bounds bounds = no_bounds;
      if constexpr (HasBounds<P>) bounds = problem_.bounds(state);
      return narrow(bounds, [&](std::int64_t target) { return test(state, Window::below(target), draft, top); });
    }
  }

  /// The value if that is within the window; otherwise a bound on it, on the same side. `top` is where the stack of
  /// choices is free.
  [[gnu::always_inline]] std::int64_t test(const S& state, Window window, unsigned draft, std::size_t top) {
    if constexpr (HasBounds<P>) {
      const Bounds bounds = problem_.bounds(state);
      if constexpr (Traced<P>) problem_.consult(state, window, bounds, PruneReason::bound);
      if (window.fails_high(bounds.low) || (Traced<P> && bounds.low == bounds.high)) return bounds.low;
      if (window.fails_low(bounds.high)) return bounds.high;
    }
    const Word key = keys_.of(state);
    std::uint32_t first = no_choice;
    if (const auto* const entry = table_.find(key)) {
      const bool at_least = (window.fails_high(entry->low) && entry->low != Table::least) ||
                            (Traced<P> && entry->low == entry->high),
                 below = window.fails_low(entry->high) && entry->high != Table::most;
      if ((at_least || below) && (entry->draft == unlimited || entry->draft == draft)) {
        if constexpr (Traced<P>) problem_.consult(state, window, {entry->low, entry->high}, PruneReason::known);
        guesses_ += entry->draft != unlimited ? 1 : 0;
        return at_least ? entry->low : entry->high;
      }
      if (entry->move != Table::no_move) first = entry->move;
    }
    if constexpr (Traced<P>) {
      problem_.reach(state, window);
      return problem_.conclude(state, window, try_moves(state, key, window, draft, first, top));
    } else {
      return try_moves(state, key, window, draft, first, top);
    }
  }

  std::int64_t try_moves(const S& state, Word key, Window window, unsigned draft, std::uint32_t first,
                         std::size_t top) {
    if (stack_.is_low()) [[unlikely]]
      return try_moves_on_new_stack(state, key, window, draft, first, top);
    [[maybe_unused]] const auto held = line_.hold(state);
    const std::uint64_t guesses = guesses_, began = expanded_;
    Node node{state, key, window, draft};
    const auto built = [&]([[maybe_unused]] const S& child) {
      if constexpr (prefetches) table_.prefetch(static_cast<Word>(problem_.encode(child)));
    };
    const auto demand = [&](const Choices& listed, auto... bound) { return wants_more(node, listed, bound...); };
    const Choices choices = choices_.template list<View::searched>(state, top, first, built, demand);
    if (choices.end == choices.begin) return outcome_of(problem_, state);
    if constexpr (HasEvaluate<P>) {
      if (draft == 0) return guess(state, choices);
    }
    try_waiting(node, choices);
    if constexpr (Traced<P>) problem_.prune_rest(state, window.after(node.best, node.flip));

    if (watches_path(draft)) path_.pop_back();
    const auto settled_by = std::min<std::uint32_t>(node.best < node.enough ? no_choice : node.index, Table::no_move);
    const std::int64_t best = node.best ^ node.flip;
    // A forced move's child has the answer already. Only a long run of them needs entries of its own.
    const std::uint64_t work = expanded_ - began;
    if (choices.end - choices.begin == 1 && work < short_run) return best;
    const auto stored_draft = static_cast<std::uint8_t>(guesses_ == guesses ? unlimited : draft);
    table_.store(key, best, window.fails_high(best), static_cast<std::uint8_t>(settled_by), stored_draft, work);
    if constexpr (Traced<P>) {
      if (!window.fails_high(best) && !window.fails_low(best))
        table_.store(key, best, true, Table::no_move, stored_draft, 0);
    }
    return best;
  }

  static bool watches_path(unsigned draft) { return may_repeat && draft == unlimited; }

  /// Tries the moves that wait, until one is enough.
  [[gnu::always_inline]] void try_waiting(Node& node, Choices choices) {
    if (node.is_cut_off || choices.end == choices.batch) return;
    const bool is_new = choices.batch == choices.begin;
    if (is_new) {
      const Word key = node.key;
      if (watches_path(node.draft) && !path_.insert({&key, 1}).is_new) throw RepeatedPosition("alphabeta");
      observe(instance_.observer(), node.state);
      if constexpr (Traced<P>) problem_.expand(node.state, node.window);
      node.flip = problem_.maximizing(node.state) ? 0 : -1;
      node.enough = node.window.enough(node.flip);
      ++expanded_;
    }
    counter_.count(is_new ? 1 : 0, builds_all ? choices.waiting : 1);
    for (;;) {
      node.index = choices_.take(choices);
      const Window window = node.window.after(node.best, node.flip);
      node.best = std::max(node.best, test_choice(node.state, choices, node.index, window, node.draft) ^ node.flip);
      if (node.best >= node.enough || choices.waiting == 0) break;
      counter_.count(0, builds_all ? 0 : 1);
    }
    node.is_cut_off = node.best >= node.enough;
  }

  /// One move is always wanted, since without any the game is over.
  bool wants_more(Node& node, const Choices& listed, auto... bound) {
    if (listed.end == listed.begin) return true;
    if (HasEvaluate<P> && node.draft == 0) return false;
    try_waiting(node, listed);
    [[maybe_unused]] const auto heed = [&](std::int64_t hope) {
      if (node.is_cut_off || hope > node.window.after(node.best, node.flip).useless(node.flip)) return;
      node.best = std::max(node.best, hope);
      node.is_cut_off = true;
    };
    (heed(bound ^ node.flip), ...);
    return !node.is_cut_off;
  }

  std::int64_t guess(const S& state, const Choices& choices) {
    counter_.count(0, builds_all ? choices.end - choices.begin : 0);
    ++guesses_;
    return widen(problem_.evaluate(state));
  }

  [[gnu::noinline, gnu::cold]] std::int64_t try_moves_on_new_stack(const S& state, auto... rest) {
    std::int64_t result = 0;
    stack_.extend([&] { result = try_moves(state, rest...); });
    return result;
  }

  [[gnu::always_inline]] std::int64_t test_choice(const S& state, const Choices& choices, std::uint32_t index,
                                                  Window window, unsigned draft) {
    const std::int64_t reward = choices_.reward(choices, index);
    const std::int64_t rest = test(choices_.child(state, choices, index), reward == 0 ? window : window.less(reward),
                                   draft == unlimited ? draft : draft - 1, choices.end);
    return reward == 0 ? rest : add(rest, reward);
  }

  /// Whether this move gives whoever makes it a total as good as `value`.
  [[gnu::noinline]] bool achieves(const S& state, const Choices& choices, std::uint32_t index, std::int64_t value,
                                  unsigned draft) {
    counter_.count(0, 0);
    const bool maximizing = problem_.maximizing(state);
    const std::int64_t target = maximizing ? value : add(value, 1);
    return (test_choice(state, choices, index, Window::below(target), draft) >= target) == maximizing;
  }

  Choices legal_choices(const S& state) {
    return choices_.template list<View::legal>(state, 0, no_choice, [](const S& /*child*/) {}, AllWanted());
  }

  [[gnu::cold]] void add_best_play(std::int64_t value, Line& line) {
    KeyTable played({}, search_.budget);
    for (S state = start_;;) {
      const Word key = keys_.of(state);
      if (may_repeat && !played.insert({&key, 1}).is_new) throw RepeatedPosition("alphabeta");
      Choices choices = legal_choices(state);
      if (choices.waiting == 0) return;
      std::uint32_t best = choices_.take(choices);
      for (; !achieves(state, choices, best, value, unlimited); best = choices_.take(choices))
        if (choices.waiting == 0) throw_bad_bounds();
      line.add(best);
      value = add(value, -choices_.reward(choices, best));
      state = choices_.child(state, choices, best);
    }
  }

  /// If this move is the first or is better than `best`, makes that its value.
  [[gnu::cold]] bool improves_at_start(const Choices& choices, std::uint32_t index, unsigned draft, bool is_first,
                                       std::int64_t& best) {
    const std::int64_t flip = problem_.maximizing(start_) ? 0 : -1;
    if constexpr (Traced<P>) {
      const std::int64_t value =
          test_choice(start_, choices, index, is_first ? Window() : Window().after(best ^ flip, flip), draft);
      if (!is_first && (value ^ flip) <= (best ^ flip)) return false;
      best = value;
    } else {
      if (!is_first && !achieves(start_, choices, index, add(best, flip | 1), draft)) return false;
      best = add(value_of(choices_.child(start_, choices, index), draft - 1, choices.end),
                 choices_.reward(choices, index));
    }
    return true;
  }

  /// Iterative deepening. It returns once looking ahead needs no guess, or can go no further.
  [[gnu::cold]] void look_further_and_further() {
    Choices choices = legal_choices(start_);
    std::vector<std::uint32_t> order;
    while (choices.waiting != 0) order.push_back(choices_.take(choices));
    for (unsigned draft = 1; draft < unlimited && !order.empty(); ++draft) {
      const std::uint64_t guesses = guesses_;
      std::int64_t best = 0;
      if constexpr (Traced<P>) problem_.begin_pass(start_, draft);
      counter_.count(1, order.size());
      for (auto index = order.begin(); index != order.end(); ++index)
        if (improves_at_start(choices, *index, draft, index == order.begin(), best))
          std::rotate(order.begin(), index, index + 1);
      if constexpr (Traced<P>) problem_.conclude(start_, FullWindow(), best);
      search_.outcome.set_solution(best, {.choices = {order.front()}, .view = View::legal});
      if (guesses_ == guesses) break;
      search_.report_improvement();
      if (draft >= search_.options().max_depth.value_or(unlimited)) throw LimitReached{Limit::depth};
      counter_.poll();
      search_.budget.pause();
    }
  }

  Search& search_;
  const InstanceOf<P, O>& instance_;
  const P& problem_;
  const S start_;
  CountingPoller counter_;
  CallStack stack_;
  LineCharge line_;
  ChoiceStack<P, prefetches> choices_;
  Table table_;
  PositionKeys<P> keys_;
  KeyTable path_;
  std::uint64_t expanded_ = 0;
  std::uint64_t guesses_ = 0;  // How often a result has rested on `evaluate`.
};

struct AlphaBetaKernel {
  template <class P>
  static constexpr bool suits = Game<P>;

  template <class P, class O>
  static void run(Search& search) {
    AlphaBeta<P, O>(RulesInstance<P, O>::of(search.instance), search).solve();
  }
};

}  // namespace wend::detail
