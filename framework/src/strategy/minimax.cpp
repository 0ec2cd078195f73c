// Minimax from the top down: a game's value and best play. With a memo each position is worked out once; without,
// as often as it is reached.
//
// Stops with `RepeatedPosition` at a cycle, whose value would depend on the way that it was entered.

#include <algorithm>
#include <bit>

#include "wend/engine/registry.hpp"
#include "wend/store/key_table.hpp"
#include "wend/strategy/minimax/sweep.hpp"

namespace wend::detail {
namespace {

class Minimax {
  using Id = KeyTable::Id;

 public:
  Minimax(Search& search, bool remember)
      : search_(search),
        remember_(remember),
        space_(search.instance.space(search.spec)),
        table_(space_->format, search.budget),
        values_(&search.budget),
        frames_(&search.budget),
        pending_(&search.budget),
        meter_(search.budget) {}
  ~Minimax() { search_.budget.set_stored(remember_ ? table_.size() : 0); }
  Minimax(const Minimax&) = delete;
  Minimax& operator=(const Minimax&) = delete;

  void solve() {
    space_->roots(children_);
    const Key root(children_.keys.words.begin(), children_.keys.words.end());
    const std::int64_t value = value_of(root);
    meter_.poll();
    if (search_.options().moves) search_.outcome.line = best_play(root, value);
    search_.outcome.finish(value);
  }

 private:
  static constexpr std::int64_t unfinished = std::numeric_limits<std::int64_t>::min();

  /// A position whose children, from `first` in `pending_`, are being valued; each is its reward and then its key.
  struct Frame {
    std::int64_t best;
    std::size_t first, next;
    Id id;
    bool maximizing;
  };

  std::int64_t value_of(KeyView root) {
    std::int64_t value = enter(root);
    while (!frames_.empty()) {
      Frame& frame = frames_.back();
      if (value != unfinished) {
        const std::int64_t total = add(value, std::bit_cast<std::int64_t>(pending_[frame.next]));
        frame.best = frame.maximizing ? std::max(frame.best, total) : std::min(frame.best, total);
        frame.next += 1 + space_->format.size_at(&pending_[frame.next + 1]);
      }
      if (frame.next < pending_.size()) {
        value = enter(space_->format.view(&pending_[frame.next + 1]));
        continue;
      }
      pending_.resize(frame.first);
      value = leave(frame.id, frame.best);
      frames_.pop_back();
    }
    return value;
  }

  /// The position's value if it is known or the game is over; otherwise opens a frame and gives `unfinished`.
  std::int64_t enter(KeyView key) {
    const auto [id, is_new] = table_.insert(key);
    if (!is_new) {
      if (values_[id] == unfinished) throw RepeatedPosition(search_.outcome.strategy);
      return values_[id];
    }
    values_.push_back(unfinished);
    space_->expand({key.data(), 1}, children_);
    meter_.count(1, children_.keys.count);
    if (children_.keys.count == 0) return leave(id, space_->outcome(0));
    const bool maximizing = space_->maximizing(0);
    frames_.push_back({maximizing ? -dead_end<std::int64_t> : dead_end<std::int64_t>, pending_.size(), pending_.size(),
                       id, maximizing});
    std::size_t i = 0;
    for_each_key(children_.keys.run(), space_->format, [&](KeyView child) {
      table_.prefetch(child);
      pending_.push_back(children_.weights[i++]);
      for (const Word word : child) pending_.push_back(word);
    });
    return unfinished;
  }

  std::int64_t leave(Id id, std::int64_t value) {
    if (remember_)
      values_[id] = value;
    else
      table_.pop_back(), values_.pop_back();
    return value;
  }

  Line best_play(Key key, std::int64_t value) {
    KeyPath path;
    for (Children moves;;) {
      path.keys.add(key);
      space_->expand({key.data(), 1}, moves);
      if (moves.keys.count == 0) return space_->realize(path);
      const Word* child = moves.keys.words.data();
      std::size_t i = 0;
      const auto rest = [&] { return add(value, -std::bit_cast<std::int64_t>(moves.weights[i])); };
      // The last move needs no test, which keeps a forced line linear without a memo.
      for (; i + 1 < moves.keys.count && value_of(space_->format.view(child)) != rest(); ++i)
        child += space_->format.size_at(child);
      value = rest();
      key.assign(child, child + space_->format.size_at(child));
    }
  }

  Search& search_;
  bool remember_;
  std::unique_ptr<Space> space_;
  KeyTable table_;
  Buffer<std::int64_t> values_;
  Buffer<Frame> frames_;
  Buffer<Word> pending_;
  Meter meter_;
  Children children_;
};

}  // namespace

void with_value_table(Search& search, FunctionRef<void(ValueTable&)> attempt) {
  for (const std::size_t width : ValueTable::widths) {
    ValueTable table(search.instance.encoding_facts().ranks, width, search.budget);
    try {
      return attempt(table);
    } catch (const ValueTable::TooNarrow&) {
      continue;
    }
  }
  throw_overflow();
}

void throw_bad_variants() {
  throw Error("variant(state, i) must set the last of fields() to its i-th value, and change nothing else");
}

extern constinit const Strategy minimax_strategy{
    .about = {.name = "minimax", .summary = "every position once", .exact = true},
    .obstacle = needs_game,
    .search =
        [](Search& search) {
          if (search.traits().staged && search.spec.encoding == Encoding::ranked)
            return run_kernel(search, SweepKernel::name);
          Minimax(search, true).solve();
        },
    .claim =
        [](const Instance& instance, const Request& request) {
          const Options& options = request.options;
          const std::uint64_t ranks = instance.encoding_facts().ranks;
          const bool wants_ranks = options.encoding.empty() || options.encoding == "ranked";
          return Claim{instance.traits().staged && wants_ranks && ranks > tiny_space && ranks < memory_for(options) / 2
                           ? 70
                           : 0};
        },
    .rank_use =
        [](const Instance& instance, const Request& request) {
          if (!instance.traits().staged) return ranks_for_numbering(instance, request);
          return RankUse{.most_ranks = memory_for(request.options) / 2, .in_batches = true};
        },
};

extern constinit const Strategy minimax_plain_strategy{
    .about = {.name = "minimax-plain", .summary = "every line of play, remembering nothing", .exact = true},
    .obstacle = needs_game,
    .search = [](Search& search) { Minimax(search, false).solve(); },
    .uses_encoding = false,
};

}  // namespace wend::detail
