#include "game_walk.hpp"

#include <algorithm>
#include <bit>
#include <optional>

#include "search/trace/tracer.hpp"
#include "walk/best_play.hpp"
#include "walk/fold/steps.hpp"
#include "wend/search/strategy.hpp"

namespace wend::detail {
namespace {

/// How a game ends from some position under best play.
struct Ending {
  std::int64_t value;
  std::int64_t moves;  ///< Below 0 while it is being worked out.

  bool operator==(const Ending&) const = default;
  TableEntry entry() const { return {value, static_cast<std::uint64_t>(moves)}; }
  Ending before(std::int64_t reward) const { return {add(value, reward), moves + 1}; }
  /// The greater, the better for the mover.
  auto rank(bool maximizing) const {
    const std::int64_t gain = maximizing ? value : -value;
    return std::pair(gain, gain < 0 ? moves : -moves);
  }
};

/// Works endings out depth first. With known values it follows only the moves that keep the value, and remembers what
/// it finds; without, it follows every move and remembers only the line that it is on.
class GameWalk {
  using Id = KeyTable::Id;
  static constexpr Ending unfinished{0, -1};

 public:
  GameWalk(Search& search, std::optional<KnownValue> known)
      : search_(search),
        known_(known),
        space_(search.instance.space(known ? unobserved(search.spec) : search.spec)),
        table_(space_->format, search.budget),
        endings_(&search.budget),
        frames_(&search.budget),
        pending_(&search.budget),
        counter_(search.budget) {
    space_->roots(children_);
    root_.assign(children_.keys.words.begin(), children_.keys.words.end());
  }

  std::int64_t known_value() {
    const Listed listed = list_moves(root_, pending_);
    pending_.clear();
    return listed.value;
  }

  Ending worked_out() {
    tracer_ = known_ ? nullptr : search_.tracer;
    const Ending ending = ending_of(root_);
    tracer_ = nullptr;
    counter_.poll();
    return ending;
  }

  Line best_line(Ending ending, std::optional<EntryFinder> find) {
    const auto work_out = [&](KeyView key) { return std::optional(ending_of(key).entry()); };
    BestPlay play(search_, unobserved(search_.spec), find, work_out);
    return play.line_from(play.start(ending.entry()));
  }

 private:
  /// A position whose moves, from `first` in `pending_`, are being followed.
  struct Frame {
    Ending best;
    std::size_t first, next;
    Id id;
    bool maximizing;
  };
  struct TracedFrame {
    TraceId id;
    std::size_t next;
  };
  /// What a position is worth, if it has no move or values are known, and how many moves it has.
  struct Listed {
    std::int64_t value;
    std::size_t moves;
  };

  // A listed move is its reward and then its child's key.
  static std::int64_t reward_of(const Word* move) { return std::bit_cast<std::int64_t>(move[0]); }
  KeyView child_of(const Word* move) const { return space_->format.view(move + 1); }

  /// Appends the moves that are to be followed. `key` may lie in `moves`.
  Listed list_moves(KeyView key, Buffer<Word>& moves) {
    space_->expand({key.data(), 1}, children_);
    if (children_.keys.count == 0) return {space_->outcome(0), 0};
    const std::int64_t sign = space_->maximizing(0) ? 1 : -1;
    const std::size_t first = moves.size();
    std::int64_t best_gain = -dead_end<std::int64_t>;
    const Word* reward = children_.weights.data();
    for_each_key(children_.keys.run(), space_->format, [&](KeyView child) {
      const std::int64_t gain = known_ ? sign * add((*known_)(child), reward_of(reward)) : 0;
      if (gain > best_gain) moves.resize(first);
      best_gain = std::max(best_gain, gain);
      if (gain == best_gain) {
        moves.push_back(*reward);
        moves.append(child.data(), child.size());
      }
      ++reward;
    });
    return {sign * best_gain, children_.keys.count};
  }

  Ending ending_of(KeyView root) {
    Ending ending = enter(root);
    while (!frames_.empty()) {
      Frame& frame = frames_.back();
      if (ending != unfinished) {
        const Word* const move = &pending_[frame.next];
        const Ending offered = ending.before(reward_of(move));
        if (frame.next == frame.first || offered.rank(frame.maximizing) > frame.best.rank(frame.maximizing))
          frame.best = offered;
        frame.next += 1 + child_of(move).size();
      }
      if (frame.next < pending_.size()) {
        ending = enter(child_of(&pending_[frame.next]));
        continue;
      }
      pending_.resize(frame.first);
      ending = leave(frame.id, frame.best);
      frames_.pop_back();
    }
    return ending;
  }

  /// The position's ending if it is known or the game is over; otherwise opens a frame and gives `unfinished`.
  Ending enter(KeyView key) {
    const auto [id, is_new] = table_.insert(key);
    if (!is_new) {
      if (endings_[id] == unfinished) throw RepeatedPosition(search_.outcome.strategy);
      return endings_[id];
    }
    endings_.push_back(unfinished);
    const std::size_t first = pending_.size();
    const Listed listed = list_moves(key, pending_);
    // Where values are known, a search has counted these positions already.
    if (!known_) counter_.count(1, listed.moves);
    if (tracer_ != nullptr) [[unlikely]]
      trace_entry();
    if (listed.moves == 0) return leave(id, {listed.value, 0});
    frames_.push_back({unfinished, first, first, id, space_->maximizing(0)});
    return unfinished;
  }

  /// The moves are followed in their order.
  void trace_entry() {
    const bool is_root = traced_.empty();
    const TraceId id =
        is_root ? tracer_->starts({View::legal, true})[0] : tracer_->children(traced_.back().id)[traced_.back().next++];
    traced_.push_back({id, 0});
    tracer_->reach(id);
    tracer_->expand(id);
  }

  Ending leave(Id id, Ending ending) {
    if (tracer_ != nullptr) [[unlikely]] {
      tracer_->value(traced_.back().id, ending.value);
      traced_.pop_back();
    }
    if (known_) {
      endings_[id] = ending;
    } else {
      table_.pop_back();
      endings_.pop_back();
    }
    return ending;
  }

  Search& search_;
  std::optional<KnownValue> known_;
  std::unique_ptr<Space> space_;
  KeyTable table_;
  Buffer<Ending> endings_;
  Buffer<Frame> frames_;
  Buffer<Word> pending_;
  CountingPoller counter_;
  Children children_;
  Key root_;
  Tracer* tracer_ = nullptr;
  std::vector<TracedFrame> traced_;
};

}  // namespace

void play_by_values(Search& search, KnownValue value_of) {
  GameWalk walk(search, value_of);
  const std::int64_t value = walk.known_value();
  if (!search.options().moves) return search.outcome.finish(value);
  const auto find = [&](KeyView key) { return std::optional(TableEntry{value_of(key)}); };
  BestPlay play(search, unobserved(search.spec), find);
  search.outcome.line = play.line_from(play.start({value}));
  search.outcome.finish(value);
  // Lengths may cost as much again as values did, so a limit that falls here leaves the answer standing.
  if (play.has_met_tie()) search.outcome.line = walk.best_line(walk.worked_out(), find);
}

void play_every_line(Search& search) {
  GameWalk walk(search, std::nullopt);
  const Ending ending = walk.worked_out();
  if (search.options().moves) search.outcome.line = walk.best_line(ending, std::nullopt);
  search.outcome.finish(ending.value);
}

}  // namespace wend::detail
