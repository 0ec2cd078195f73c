#pragma once

// The fold from the top down: each state's value from those of its children, worked out once. It serves a game, and
// one player as the case in which the mover always minimises.
//
// It recurses while the stack is shallow. Where it is not, the states on the stack are put aside and taken up again
// later, the deepest first, so that a line a million moves long costs eight bytes a move.

#include <algorithm>
#include <optional>

#include "wend/runtime/call_stack.hpp"
#include "wend/space/losses.hpp"
#include "wend/space/rules_instance.hpp"
#include "wend/store/key_table.hpp"
#include "wend/walk/fold/fold.hpp"
#include "wend/walk/fold/rank_cursor.hpp"

namespace wend::detail {

/// What is still to come from each state that has been valued. Its cell is its rank, or else its number in `ids`.
template <class Sum>
struct Memo {
  /// Thrown when there are `most_hashed` states.
  struct Outgrown {};

  explicit Memo(const Fold<Sum>& fold)
      : cells(fold.search, fold.is_counting), product(fold.search, fold.is_counting), parts(&fold.search.budget) {}

  std::size_t cell_of(KeyView key) const { return ids ? ids->find(key) : key[0]; }
  /// `dead_end` if no goal can be reached, or if the state could not matter and was not valued.
  Sum total(KeyView key) const {
    const std::size_t cell = cell_of(key);
    return ids && cell == KeyTable::none ? dead_end<Sum> : cells.total(cell);
  }

  Cells<Sum> cells;
  std::optional<KeyTable> ids;
  std::uint64_t most_hashed = ~std::uint64_t{0};
  RankOrder plain_order;
  // Scratch space for counting the solutions of a split.
  Cells<Sum> product;
  Buffer<std::size_t> parts;  ///< The cells of the parts so far, of each split on the stack.
};

/// Finds a state's cell by its rank.
template <class S, class Ranker>
class FlatCells {
 public:
  static constexpr bool stays_put = true;

  FlatCells(const Ranker& ranker, const RankOrder& plain)
      : ranker_(ranker), cursor_(ranker, plain), size_(ranker.size()) {}

  std::size_t cell_of(const S& child, const S& parent, std::size_t parents_cell) const {
    if constexpr (is_draft || !Ranker::unranks_cheaply) {
      return ranker_.rank(child);
    } else {
      const auto fail = [&]() { refuse(child); };
      const std::size_t cell = parents_cell + cursor_.measure(parent, parents_cell, child, fail);
      if (RankCursor<S, Ranker>::has_flags && cell >= size_) fail();
      return cell;
    }
  }
  std::size_t cell_of_key(KeyView key) const { return key[0]; }
  void recall(std::size_t cell, S& state) const { ranker_.unrank(cell, state); }

 private:
  /// Ranking it says which field is at fault.
  [[noreturn, gnu::noinline, gnu::cold]] void refuse(S state) const {
    ranker_.rank(state);
    throw_lost_path();
  }

  const Ranker& ranker_;
  RankCursor<S, Ranker> cursor_;
  std::size_t size_;
};

/// Finds a state's cell by its key, and makes one if there is none.
template <class S, class Sum>
struct HashedCells {
  static constexpr bool stays_put = false;  ///< The cells move as they grow.

  Memo<Sum>& memo;
  Owned<Codec<S>> codec;
  Keys keys{};

  [[gnu::noinline]] std::size_t cell_of(const S& state) {
    codec->encode(&state, 1, keys);
    return cell_of_key({keys.words.data(), keys.words.size()});
  }
  std::size_t cell_of(const S& child, const S& /*parent*/, std::size_t /*cell*/) { return cell_of(child); }
  std::size_t cell_of_key(KeyView key) {
    const auto [id, is_new] = memo.ids->insert(key);
    if (is_new) {
      if (id == memo.most_hashed) throw typename Memo<Sum>::Outgrown();
      memo.cells.resize(id + std::size_t{1});
    }
    return id;
  }
  void recall(std::size_t cell, S& state) {
    codec->decode({memo.ids->key(static_cast<KeyTable::Id>(cell)).data(), 1}, &state);
  }
};

template <class P, class O, class Index>
class TopDown {
  using S = StateOf<P>;
  using Sum = SumOf<P>;
  using Marks = Totals<Sum>;

 public:
  TopDown(const InstanceOf<P, O>& instance, Fold<Sum>& fold, Memo<Sum>& memo, Index index)
      : fold_(fold),
        instance_(instance),
        problem_(instance_.problem()),
        memo_(memo),
        cells_(memo.cells),
        index_(std::move(index)),
        counter_(fold.search.budget),
        poller_(&fold.search.budget),
        put_aside_(&fold.search.budget),
        stack_(fold.search.budget) {}
  ~TopDown() { fold_.search.budget.set_stored(stored_); }
  TopDown(const TopDown&) = delete;
  TopDown& operator=(const TopDown&) = delete;

  void value(KeyRun roots, const KeyFormat& format) {
    for_each_key(roots, format, [&](KeyView root) { put_aside_.push_back(index_.cell_of_key(root)); });
    // Taking a state up again lists its moves again, so a deep search is worth one larger stack.
    const bool may_extend = fold_.search.budget.memory_left() > 64 << 20;
    if (!take_up(may_extend)) stack_.extend([&] { take_up(false); });
    counter_.poll();
  }

 private:
  /// What `visit` gives for a state that it has put aside.
  static constexpr Sum postponed = -dead_end<Sum>;
  static constexpr bool holds_memory = !std::is_trivially_copyable_v<S>;
  using Passed = std::conditional_t<!holds_memory && sizeof(S) <= 16, S, const S&>;

  /// Values the states that have been put aside. False if it `gives_up` because there are more.
  bool take_up(bool gives_up) {
    S state = instance_.start_states().front();
    while (!put_aside_.empty()) {
      const std::size_t cell = put_aside_.back();
      put_aside_.pop_back();
      const Word mark = cells_.totals.mark(cell);
      if (mark > Marks::open) continue;
      const std::size_t before = put_aside_.size();
      index_.recall(cell, state);
      memo_.parts.clear();
      if (visit_by_width(state, cell, mark == Marks::unknown) != postponed) continue;
      std::reverse(put_aside_.begin() + before, put_aside_.end());
      if (std::exchange(is_too_narrow_, false))
        widen();
      else if (gives_up)
        return false;
    }
    return true;
  }

  /// Over a flat table there is a tuned loop for each width of cell.
  Sum visit_by_width(const S& state, std::size_t cell, bool is_fresh) {
    if constexpr (Index::stays_put && !is_draft) {
      const std::size_t width = is_tuned_ ? cells_.totals.bytes_a_cell() : 0;
      if constexpr (std::is_integral_v<Sum>) {
        if (width == 2) return visit<typename Marks::ShortView>(state, cell, is_fresh);
        if (width == 4) return visit<typename Marks::NarrowView>(state, cell, is_fresh);
      }
      if (width == 8) return visit<typename Marks::WideView>(state, cell, is_fresh);
    }
    return visit<Marks&>(state, cell, is_fresh);
  }

  void widen() {
    if (cells_.totals.bytes_a_cell() == sizeof(Word))
      is_tuned_ = false;
    else
      cells_.totals.widen();
  }

  /// Values a state, unless it has a child that is postponed. `Table` is a view of the totals, or a reference to them.
  template <class Table>
  [[gnu::noinline, gnu::flatten]] Sum visit(Passed state, std::size_t cell, bool is_fresh) {
    constexpr bool may_count = std::is_reference_v<Table>;
    Table totals(cells_.totals);
    totals.set_mark(cell, Marks::open);
    Sum least = dead_end<Sum>;
    [[maybe_unused]] Sum most = -dead_end<Sum>;
    if constexpr (!Game<P>) {
      if (!goes_on_from(state, cell, least)) {
        stored_ += is_fresh ? 1 : 0;
        return keep<Table>(totals, cell, least);
      }
    }
    if (is_fresh) observe(instance_.observer(), state);
    if constexpr (Traced<P>) index_.trace_expansion(state);
    std::uint64_t moves = 0;
    bool waits = false;
    const View view = Game<P> ? View::legal : fold_.spec.view;
    [[maybe_unused]] Sum of_parts = 0;  // A split's total so far, or `dead_end` if a part has no solution.
    const auto take = [&](const auto& /*label*/, Sum weight, const auto& build) {
      ++moves;
      constexpr bool is_part = IsPart<decltype(build)>;
      if (!Index::stays_put && waits) return;
      if constexpr (MovesAndApplies<P> || HasNormalize<P> || HasCanonical<P>) poller_.poll_if_due();
      S child;
      if (!build(child)) return;
      reduce(problem_, child, fold_.spec.symmetric);
      const std::size_t below = index_.cell_of(child, state, cell);
      const Word mark = totals.mark(below);
      Sum total = totals.total_of(mark);
      if constexpr (Traced<P>) index_.trace_child(child, below);
      if constexpr (is_part) {
        if (build.link.index == 0) of_parts = as_loss<P>(weight);
      }
      if (!Marks::is_total(mark)) {
        if (waits) return;
        if (mark == Marks::open) meet_cycle(below == cell && !is_part, weight);
        total = mark == Marks::unknown ? descend<Table>(child, below) : dead_end<Sum>;
        waits = total == postponed;
        if (waits || (!Game<P> && !is_part && total == dead_end<Sum>)) return;
        if (is_part && total == dead_end<Sum>) of_parts = total;
      }
      if constexpr (Game<P>) {
        total = is_small<Table>(weight) ? total + weight : add(total, weight);
        least = std::min(least, total);
        most = std::max(most, total);
      } else if constexpr (is_part) {
        const bool lives = (is_small<Table>(of_parts) || of_parts != dead_end<Sum>) && extend<Table>(total, of_parts);
        of_parts = lives ? total : dead_end<Sum>;
        if (may_count && cells_.is_counting && !waits)
          count_part(least, cell, of_parts, below, build.link.index, build.is_last, build.ways);
        if (build.is_last) least = std::min(least, of_parts);
      } else if (extend<Table>(total, as_loss<P>(weight))) {
        if constexpr (may_count) cells_.fold(least, cell, total, cells_, below, ways_of(build));
        least = std::min(least, total);
      }
    };
    // A game's best play is chosen among all its moves.
    const auto demand = [&](auto... bound) {
      return Game<P> || (fold_.wants_moves(least, 0, promised_loss<P>(bound)) && ...);
    };
    for_each_child(problem_, state, view, take, demand);
    if (is_fresh) {
      ++stored_;
      counter_.count(1, moves);
    }
    if (waits) return put_aside(cell);
    if constexpr (Game<P>)
      return keep<Table>(totals, cell,
                         moves == 0                   ? outcome_of(problem_, state)
                         : problem_.maximizing(state) ? most
                                                      : least);
    else
      return keep<Table>(totals, cell, least);
  }

  /// Whether it can be added to any total of a view with no further test.
  template <class Table>
  static bool is_small([[maybe_unused]] Sum weight) {
    if constexpr (std::is_reference_v<Table> || std::is_floating_point_v<Sum>) {
      return false;
    } else {
      constexpr Sum most = Sum{1} << 61, least = Game<P> || PassesGoals<P> ? -most : 0;
      return __builtin_expect(weight >= least && weight < most, true) != 0;
    }
  }

  template <class Table>
  bool extend(Sum& total, Sum loss) {
    if (!is_small<Table>(loss)) return fold_.extend(total, loss);
    total += loss;
    return true;
  }

  [[gnu::noinline]] void count_part(Sum least, std::size_t cell, Sum total, std::size_t part, std::size_t index,
                                    bool is_last, Word ways) {
    Buffer<std::size_t>& parts = memo_.parts;
    parts.push_back(part);
    if (!is_last) return;
    parts.resize(parts.size() - index - 1);
    if (total == dead_end<Sum> || cheaper(least, total)) return;
    memo_.product.counts.set_product(cells_.counts, {parts.end(), index + 1});
    cells_.fold(least, cell, total, memo_.product, 0, ways);
  }

  template <class Table>
  Sum descend(const S& child, std::size_t cell) {
    if (stack_.is_low() || (holds_memory && held_ > 1 << 20)) [[unlikely]]
      return put_aside(cell);
    poller_.poll_if_due();
    if constexpr (holds_memory) {
      const std::size_t bytes = heap_bytes(child);
      held_ += bytes;
      const Sum total = visit<Table>(child, cell, true);
      held_ -= bytes;
      return total;
    } else {
      return visit<Table>(child, cell, true);
    }
  }

  /// Offers stopping here, if that is allowed. False if no move can matter.
  bool goes_on_from(const S& state, std::size_t cell, Sum& least) {
    if (is_goal(problem_, state)) {
      Sum total = 0;
      if (fold_.extend(total, as_loss<P>(worth_at_goal(problem_, state))))
        cells_.fold(least, cell, total, fold_.one_path, 0, 1);
      // Rules whose bound leaves no hope below a goal need not allow moves there.
      if constexpr (HasBound<P>) {
        if (fold_.is_bounded && fold_.search.request.job == Job::solve)
          return cheaper(least_loss(problem_, state, fold_.spec.heuristic), least);
      }
      return PassesGoals<P>;
    }
    if constexpr (Informed<P>)
      return !fold_.is_bounded || fold_.noted(least_loss(problem_, state, fold_.spec.heuristic)) != dead_end<Sum>;
    return true;
  }

  /// A total that outgrows a view is put aside, to be worked out again in wider cells.
  template <class Table>
  Sum keep(Table totals, std::size_t cell, Sum total) {
    if constexpr (Traced<P>) index_.trace_value(cell, total);
    if (!Game<P> && total == dead_end<Sum>) {
      totals.set_mark(cell, Marks::hopeless);
    } else if constexpr (std::is_reference_v<Table>) {
      totals.set(cell, total);
    } else if (!totals.try_set(cell, total)) [[unlikely]] {
      is_too_narrow_ = true;
      return put_aside(cell);
    }
    return total;
  }

  [[gnu::noinline]] Sum put_aside(std::size_t cell) {
    put_aside_.push_back(cell);
    return postponed;
  }

  [[gnu::noinline]] void meet_cycle(bool is_loop, Sum weight) const {
    if (Game<P>) throw RepeatedPosition(fold_.search.outcome.strategy);
    if (!is_loop) throw RepeatedState();
    fold_.pass_over_loop(as_loss<P>(weight));
  }

  Fold<Sum>& fold_;
  const InstanceOf<P, O>& instance_;
  const P& problem_;
  Memo<Sum>& memo_;
  Cells<Sum>& cells_;
  Index index_;
  CountingPoller counter_;
  Poller poller_;
  Buffer<std::size_t> put_aside_;  ///< Those that are open are the ancestors of the last.
  CallStack stack_;
  std::size_t held_ = 0;  ///< On the heap, by the states on the stack.
  std::uint64_t stored_ = 0;
  bool is_tuned_ = !cells_.is_counting && !fold_.takes_every_path, is_too_narrow_ = false;
};

/// The type of the two parts below. They value the roots and all that follows from them.
template <class Sum>
using TopDownLoop = void(Fold<Sum>&, Memo<Sum>&, KeyRun roots);

/// Where a move can be taken back, every state repeats.
template <class P>
concept Foldable = Game<P> || (!IsReversible<P> && (!TreeProblem<P> || HasObjective<P>));

struct HashedFoldKernel {
  template <class P>
  static constexpr bool suits = Foldable<P>;

  template <class P, class O>
  static void run(Fold<SumOf<P>>& fold, Memo<SumOf<P>>& memo, KeyRun roots) {
    using Index = HashedCells<StateOf<P>, SumOf<P>>;
    const auto& instance = RulesInstance<P, O>::of(fold.search.instance);
    auto codec = make_codec(instance.problem(), fold.spec.encoding, instance.start_states().front());
    const KeyFormat format = codec->format;
    TopDown<P, O, Index>(instance, fold, memo, Index{memo, std::move(codec)}).value(roots, format);
  }
};

struct FlatFoldKernel {
  template <class P>
  static constexpr bool suits = Foldable<P> && has_ranks<P>;

  template <class P, class O>
  static void run(Fold<SumOf<P>>& fold, Memo<SumOf<P>>& memo, KeyRun roots) {
    const auto& instance = RulesInstance<P, O>::of(fold.search.instance);
    with_ranker(instance.problem(), fold.spec.encoding, instance.start_states().front(), [&]<class R>(const R& ranker) {
      using Index = FlatCells<StateOf<P>, R>;
      TopDown<P, O, Index>(instance, fold, memo, Index(ranker, memo.plain_order)).value(roots, KeyFormat());
    });
  }
};

}  // namespace wend::detail
