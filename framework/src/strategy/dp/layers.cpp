#include "layers.hpp"

#include <algorithm>
#include <array>

#include "store/repeat_watch.hpp"
#include "wend/store/undominated.hpp"
#include "word_table.hpp"

namespace wend::detail {
namespace {

/// A state of the best path, from which the way back is still to be found.
struct Earlier {
  Key key;
  std::size_t depth;
};

template <class Sum>
class Layers {
  using Id = KeyTable::Id;
  /// How many children ahead memory is asked for.
  static constexpr std::size_t ahead = 24;
  static constexpr Sum uneven = dead_end<Sum>;
  static constexpr std::size_t no_parent = ~std::size_t{0};

  /// Each list has an entry for each state.
  struct Layer {
    explicit Layer(Fold<Sum>& fold)
        : keys(&fold.search.budget),
          cells(fold.search, fold.is_counting),
          least(&fold.search.budget),
          trails(&fold.search.budget) {}

    Keys keys;
    Cells<Sum> cells;
    Buffer<Sum> least;  ///< Its `least_loss`; empty where there is no bound and no goal.
    Buffer<std::size_t>
        trails;     ///< With a trail, where its parent is in that. Once it is expanded, where it is itself.
    Sum level = 0;  ///< The total of them all, or `uneven`.
  };

 public:
  Layers(Fold<Sum>& fold, Losses<Sum>& losses, std::uint64_t most_steps, bool wants_line)
      : fold_(fold),
        budget_(fold.search.budget),
        losses_(losses),
        space_(losses.space),
        format_{.words = space_.format.words},
        most_steps_(most_steps),
        wants_line_(wants_line),
        passes_goals_(fold.search.traits().passes_goals),
        layers_{Layer(fold), Layer(fold)},
        words_(budget_),
        long_keys_(format_, budget_),
        watch_(format_, budget_),
        undominated_(space_.format, budget_),
        chosen_(&budget_),
        trail_(&budget_),
        counter_(budget_) {}
  ~Layers() {
    if (!wanted_) budget_.set_stored(stored_ + next_->keys.count);
  }
  Layers(const Layers&) = delete;
  Layers& operator=(const Layers&) = delete;

  /// With `wanted`, it goes only as far as that state. Otherwise it adds the best path's goal to `backward`, if it
  /// finds one. Either way it adds the states before, the last first, as far back as its trail goes.
  bool run(Keys& backward, std::optional<Earlier>& wanted) {
    wanted_ = std::exchange(wanted, std::nullopt);
    const bool has_ended = expand_all();
    counter_.poll();
    if (!wanted_ && best_goal_.empty()) return has_ended;
    if (!wanted_) backward.add(best_goal_);
    if (!wanted_ && best_depth_ <= first_depth_) {
      if (best_depth_ != 0) wanted = {best_goal_, best_depth_};
      return has_ended;
    }
    Key earliest;
    for (std::size_t entry = best_parent_; entry != no_parent; entry = trail_[entry]) {
      const KeyView key = format_.view(&trail_[entry + 1]);
      backward.add(key);
      earliest.assign(key.begin(), key.end());
    }
    if (first_depth_ != 0) wanted = {earliest, first_depth_};
    return has_ended;
  }

 private:
  bool expand_all() {
    // Where every move costs 1, no later layer has a better goal.
    const bool ends_at_first_goal = !fold_.search.traits().weighted && !passes_goals_ && !fold_.takes_every_path;
    seed();
    for (std::uint64_t steps = 0; next_->keys.count != 0 && !(ends_at_first_goal && has_goal_);) {
      if (wanted_ && depth_ == wanted_->depth) return find_wanted();
      turn_over();
      if (!now_->least.empty() || space_.format.levels != 0) choose();
      const KeyRun parents = now_->keys.run();
      steps += parents.count;
      if (steps > most_steps_) return false;
      watch_.see(parents);
      // Bounds and dominance prune only in a forward pass, so with them it is worth more repeats.
      if (watch_.exceeds(fold_.is_bounded || space_.format.levels != 0 ? RepeatWatch::wasteful : 1)) return false;
      expand(parents);
    }
    if (wanted_) throw_lost_path();
    return true;
  }

  bool find_wanted() {
    std::size_t id = 0;
    for_each_key(next_->keys.run(), format_, [&](KeyView key) {
      if (equal_keys(key, wanted_->key)) best_parent_ = next_->trails[id];
      ++id;
    });
    if (best_parent_ == no_parent) throw_lost_path();
    return true;
  }

  /// The starts are the children of one state, which is no part of any path.
  void seed() {
    space_.roots(children_);
    now_->cells.resize(1);
    now_->cells.offer(0, 0, fold_.one_path, 0, 1);
    now_->trails.push_back(no_parent);
    children_.weights.resize(children_.keys.count);
    std::fill(children_.weights.begin(), children_.weights.end(), 0);
    // One that is listed again must add no paths.
    if (children_.keys.count > 1) {
      children_.ways.resize(children_.keys.count);
      for (const std::size_t root : distinct_roots(fold_.search, fold_.spec, children_)) children_.ways[root] = 1;
    }
    children_.ends.push_back(static_cast<std::uint32_t>(children_.keys.count));
    hand_on(0);
    children_.weights.clear();
  }

  void turn_over() {
    std::swap(now_, next_);
    stored_ += now_->keys.count;
    if (format_.words == 1)
      words_.restart(now_->keys.count);
    else
      long_keys_.clear();
    next_->keys.clear();
    next_->cells.totals.clear();
    next_->cells.counts.restart_like(now_->cells.counts);
    next_->least.clear();
  }

  /// Leaves in this layer only the states that are worth expanding.
  void choose() {
    chosen_.clear();
    for (Id id = 0; id < now_->keys.count; ++id)
      if (is_promising(id)) chosen_.push_back(id);
    if (space_.format.levels != 0) keep_undominated();
    if (fold_.is_bounded) prove_bound();
    close_up(*now_);
  }

  /// Every solution that is better than the best known goes through one of the chosen states.
  void prove_bound() const {
    Sum least = fold_.cutoff;
    for (const Id id : chosen_) {
      const Sum total = now_->cells.total(id), rest = now_->least[id];
      if (rest == -dead_end<Sum> || (total < 0 && rest <= -dead_end<Sum> - total)) return;
      least = std::min(least, add_capped(total, rest));
    }
    if (least != dead_end<Sum> && !fold_.has_overflowed()) losses_.prove(least);
  }

  bool is_promising(Id id) const {
    const Sum total = now_->cells.total(id);
    return total != dead_end<Sum> && (id >= now_->least.size() || fold_.is_promising(total, now_->least[id]));
  }

  void keep_undominated() {
    Poller poller(&budget_);
    const Word* words = now_->keys.words.data();
    const auto drop = [&](Id place, bool /*is_same*/) { chosen_[place] = KeyTable::none; };
    undominated_.clear();
    for (Id id = 0, place = 0; place < chosen_.size(); ++id) {
      const KeyView key = format_.view(words);
      words += key.size();
      if (id != chosen_[place]) continue;
      poller.poll_if_due();
      const Word hash = Undominated<Sum>::hash(key, space_.format);
      if (!undominated_.admit(key, hash, now_->cells.total(id), place, drop)) drop(place, false);
      ++place;
    }
    chosen_.resize(
        static_cast<std::size_t>(std::remove(chosen_.begin(), chosen_.end(), KeyTable::none) - chosen_.begin()));
  }

  /// Moves the chosen states, whose ids must rise, to the front.
  void close_up(Layer& layer) {
    Word* const words = layer.keys.words.data();
    std::size_t from = 0, to = 0;
    for (Id id = 0, kept = 0; kept < chosen_.size(); ++id) {
      const std::size_t size = format_.size_at(words + from);
      if (id == chosen_[kept]) {
        std::memmove(words + to, words + from, size * sizeof(Word));
        to += size;
        layer.cells.totals.set_mark(kept, layer.cells.totals.mark(id));
        if (fold_.is_counting) layer.cells.counts.copy(kept, id);
        if (wants_line_) layer.trails[kept] = layer.trails[id];
        ++kept;
      }
      from += size;
    }
    layer.keys.words.resize(to);
    layer.keys.count = chosen_.size();
  }

  void expand(KeyRun parents) {
    if (wants_line_) add_to_trail();
    ++depth_;
    for (std::size_t done = 0; parents.count != 0;) {
      const std::size_t count = space_.expand_some(parents, children_).count;
      counter_.count(wanted_ ? 0 : count, wanted_ ? 0 : children_.keys.count);
      hand_on(done);
      done += count;
    }
  }

  /// Folds a batch of children, whose parents begin at `first`. Each step is a loop of its own, with few branches and
  /// many reads of memory under way at once.
  void hand_on(std::size_t first) {
    if (children_.keys.count == 0) return;
    list_parents(static_cast<Id>(first));
    if (!children_.goals.empty()) stop_at_goals();
    const std::size_t had = next_->keys.count;
    number_children();
    next_->cells.resize(next_->keys.count);
    if (wants_line_) next_->trails.resize(next_->keys.count);
    if (fold_.is_bounded || (has_goal_ && !passes_goals_)) judge_new_states(had);
    const Sum level = common_total();
    next_->level = had == 0 || next_->level == level ? level : uneven;
    if (next_->level != uneven)
      fold_ties(had);
    else
      fold_each();
  }

  /// The total at which all the children of this batch are reached, or `uneven`.
  Sum common_total() {
    const Buffer<Word>& weights = children_.weights;
    Word differences = 0;
    for (const Word weight : weights) differences |= weight ^ weights[0];
    Sum total = now_->level;
    const bool is_common = total != uneven && (differences == 0 || fold_.takes_every_path);
    return is_common && fold_.extend(total, losses_.of_move(children_, 0)) ? total : uneven;
  }

  /// Where all paths tie, no total need be looked up.
  void fold_ties(std::size_t had) {
    const std::size_t count = children_.keys.count;
    const Id *const ids = ids_.data(), *const parents = parents_.data();
    Cells<Sum>& to = next_->cells;
    for (std::size_t id = had; id < next_->keys.count; ++id) to.totals.set(id, next_->level);
    if (wants_line_) {
      for (std::size_t child = 0; child < count; ++child)
        if (ids[child] >= had) next_->trails[ids[child]] = now_->trails[parents[child]];
    }
    if (!fold_.is_counting) return;
    to.counts.zero_from(had);
    for (std::size_t child = 0; child < count; ++child) {
      to.counts.prefetch(ids[child + ahead]);
      to.counts.add(ids[child], now_->cells.counts, parents[child], children_.ways_to(child), Counts::Old::kept);
    }
  }

  void fold_each() {
    const std::size_t count = children_.keys.count;
    const Id *const ids = ids_.data(), *const parents = parents_.data();
    Cells<Sum>& to = next_->cells;
    const Cells<Sum>& from = now_->cells;
    for (std::size_t child = 0; child < count; ++child) {
      to.prefetch(ids[child + ahead]);
      const Id parent = parents[child];
      Sum total = from.total(parent);
      if (total == dead_end<Sum> || !fold_.extend(total, losses_.of_move(children_, child))) continue;
      const bool is_better = to.offer(ids[child], total, from, parent, children_.ways_to(child));
      if (wants_line_ && is_better) next_->trails[ids[child]] = now_->trails[parent];
    }
  }

  /// Each parent fills a whole block, which the next overwrites, so that few moves need no branch on their number.
  void list_parents(Id parent) {
    constexpr std::size_t block = 8;
    parents_.resize(children_.keys.count + block);
    Id* const parents = parents_.data();
    std::size_t child = 0;
    for (const std::uint32_t end : children_.ends) {
      do {
        std::fill_n(parents + child, block, parent);
        child += block;
      } while (child < end);
      child = end;
      ++parent;
    }
  }

  void number_children() {
    Keys& known = next_->keys;
    ids_.resize(children_.keys.count + ahead);
    if (format_.words == 1) {
      words_.number(children_.keys.run(), known.words, ids_.data());
      known.count = known.words.size();
      return;
    }
    for_each_key(children_.keys.run(), format_, [&](KeyView key) { long_keys_.prefetch(key); });
    Id* id = ids_.data();
    for_each_key(children_.keys.run(), format_, [&](KeyView key) {
      const auto entry = long_keys_.insert(key);
      if (entry.is_new) known.add(key);
      *id++ = entry.id;
    });
  }

  /// Notes the `least_loss` of each state from `had` on, or that it ends its paths.
  void judge_new_states(std::size_t had) {
    Buffer<Sum>& least = next_->least;
    while (least.size() < had) least.push_back(-dead_end<Sum>);
    GoalCursor goals(children_);
    for (std::size_t child = 0; child < children_.keys.count; ++child) {
      if (ids_[child] != least.size()) continue;
      if (!passes_goals_ && goals.is_goal(child))
        least.push_back(dead_end<Sum>);
      else
        least.push_back(fold_.is_bounded ? losses_.at_least(child) : -dead_end<Sum>);
    }
  }

  void stop_at_goals() {
    has_goal_ = true;
    const Word* key = children_.keys.words.data();
    std::size_t passed = 0;
    for (const std::size_t goal : children_.goals) {
      for (; passed < goal; ++passed) key += format_.size_at(key);
      const Id parent = parents_[goal];
      Sum total = now_->cells.total(parent);
      if (total == dead_end<Sum> || !fold_.extend(total, losses_.of_move(children_, goal))) continue;
      const bool is_best = fold_.finish(total, losses_.of_goal(goal), now_->cells, parent, children_.ways_to(goal));
      if (!is_best || !wants_line_ || wanted_) continue;
      best_depth_ = depth_;
      best_goal_.assign(key, key + format_.size_at(key));
      best_parent_ = now_->trails[parent];
    }
  }

  /// An entry of the trail is where the parent's is, and then the key. One that outgrows its share of the memory begins
  /// again from this layer.
  void add_to_trail() {
    if ((trail_.size() + now_->keys.words.size() + now_->keys.count) * sizeof(Word) > trail_allowance_) {
      trail_.clear();
      std::ranges::fill(now_->trails, no_parent);
      first_depth_ = depth_;
    }
    std::size_t* place = now_->trails.data();
    for_each_key(now_->keys.run(), format_, [&](KeyView key) {
      trail_.push_back(std::exchange(*place++, trail_.size()));
      trail_.append(key.data(), key.size());
    });
  }

  Fold<Sum>& fold_;
  Budget& budget_;
  Losses<Sum>& losses_;
  Space& space_;
  KeyFormat format_;  ///< With no ranks: a layer is a small share of them.
  std::uint64_t most_steps_;
  bool wants_line_, passes_goals_, has_goal_ = false;
  std::array<Layer, 2> layers_;
  Layer *now_ = &layers_[0], *next_ = &layers_[1];
  WordTable words_;  ///< This or the next numbers the states of `next_`.
  KeyTable long_keys_;
  RepeatWatch watch_;
  Undominated<Sum> undominated_;
  Buffer<Id> chosen_;
  Buffer<Id> ids_, parents_;  ///< For each child of a batch. The ids are followed by `ahead` that mean nothing.
  Buffer<Word> trail_;
  Key best_goal_;
  std::size_t best_parent_ = no_parent;
  Children children_;
  CountingPoller counter_;
  std::uint64_t stored_ = 0, trail_allowance_ = budget_.memory_left() / 3;
  std::size_t depth_ = 0, first_depth_ = 0,
              best_depth_ = 0;  ///< Of `next_`, the trail's first layer and the best goal.
  std::optional<Earlier> wanted_;
};

}  // namespace

template <class Sum>
bool fold_layers(Fold<Sum>& fold, Losses<Sum>& losses, std::uint64_t most_steps, bool wants_line) {
  const Sum known = fold.cutoff;
  Keys backward(&fold.search.budget);
  std::optional<Earlier> wanted;
  const bool has_ended = Layers<Sum>(fold, losses, most_steps, wants_line).run(backward, wanted);
  if (backward.count == 0) return has_ended;
  SpaceSpec spec = unobserved(fold.spec);
  spec.dominance = losses.space.format.levels != 0;
  const std::unique_ptr<Space> space = fold.search.instance.space(spec);
  Losses<Sum> quiet(fold.search, *space);
  // The same pass again prunes just as it did.
  while (wanted) {
    Fold<Sum> again(fold.search, fold.spec);
    again.is_bounded = fold.is_bounded;
    again.cutoff = known;
    Layers<Sum>(again, quiet, no_limit, true).run(backward, wanted);
  }
  Buffer<KeyView> keys(&fold.search.budget);
  for_each_key(backward.run(), space->format, [&](KeyView key) { keys.push_back(key); });
  KeyPath path{Keys(&fold.search.budget)};
  for (std::size_t i = keys.size(); i-- > 0;) path.keys.add(keys[i]);
  fold.search.outcome.line = space->realize(path);
  return has_ended;
}

template bool fold_layers(Fold<std::int64_t>&, Losses<std::int64_t>&, std::uint64_t, bool);
template bool fold_layers(Fold<double>&, Losses<double>&, std::uint64_t, bool);

}  // namespace wend::detail
