#include "move_graph.hpp"

#include <algorithm>
#include <bit>

#include "fold/steps.hpp"
#include "wend/runtime/workers.hpp"

namespace wend::detail {

/// What one worker found out about a run of states, while no key was being added.
struct alignas(64) MoveGraph::Batch {
  explicit Batch(Budget& budget)
      : keys(&budget), turns(&budget), weights(&budget), goals(&budget), game_ends(&budget) {}

  void add(const Children& more) {
    for (const std::uint32_t child : more.goals) goals.push_back(keys.count + child);
    keys.words.append(more.keys.words.data(), more.keys.words.size());
    keys.count += more.keys.count;
    weights.append(more.weights.data(), more.weights.size());
  }

  void clear() {
    keys.clear();
    turns.clear();
    weights.clear();
    goals.clear();
    game_ends.clear();
  }

  std::unique_ptr<Space> space;
  Children children;
  Keys keys;
  Id first = 0;
  Buffer<std::uint32_t> turns;
  Buffer<Word> weights;
  Buffer<std::size_t> goals;
  Buffer<End> game_ends;
};

namespace {

Word usual_weight_of(const Traits& traits) {
  if (traits.kind == Kind::game) return 0;
  return traits.real ? std::bit_cast<Word>(1.0) : 1;
}

}  // namespace

MoveGraph::MoveGraph(Search& search, const SpaceSpec& spec, Numbering numbering)
    : format(search.instance.space(spec)->format),
      keys(std::in_place, format, search.budget),
      goals(&search.budget),
      turns(&search.budget),
      game_ends(&search.budget),
      trace(search.tracer, format),
      search_(search),
      budget_(search.budget),
      kind_(search.traits().kind),
      usual_weight_(usual_weight_of(search.traits())),
      is_goal_(&budget_),
      firsts_(&budget_, 1),
      ends_(&budget_),
      weights_(&budget_),
      listed_ranks_(&budget_) {
  constexpr std::uint64_t fewest_ranks = 1 << 21, ranks_a_state = 16, bytes_a_rank = 16;
  for (unsigned i = 0; i < search.threads; ++i) batches_.emplace_back(budget_);
  batches_[0].space = search.instance.space(spec);
  add_roots(batches_[0], spec.backward);
  const bool may_use_ranks = numbering == Numbering::by_rank_if_large && format.ranks >= fewest_ranks &&
                             format.ranks < std::min<std::uint64_t>(budget_.memory_left() / bytes_a_rank, 1U << 31);
  const Id done = expand_listed(0, spec, [&](const Batch& batch) {
    add_moves(batch);
    return !may_use_ranks || listed() < format.ranks / ranks_a_state;
  });
  is_goal_.release();
  if (done != listed()) {
    number_by_rank(done, spec);
  } else {
    if (!spec.backward) reverse();
    firsts_into_ = PackedArray(std::move(firsts_));
    sources_ = PackedArray(std::move(ends_));
  }
  batches_.clear();
}

MoveGraph::~MoveGraph() = default;

MoveGraph::Id MoveGraph::expand_listed(Id done, const SpaceSpec& spec, FunctionRef<bool(const Batch&)> absorb) {
  const unsigned threads = search_.threads;
  // A worker's share is as many states as have about this many words of children, going by the last round.
  const std::uint64_t words_wanted = threads == 1 ? 1 << 12 : 1 << 16;
  bool goes_on = true;
  for (Id share = 1; goes_on && done < listed();) {
    const Id count = static_cast<Id>(std::min<std::uint64_t>(listed() - done, std::uint64_t{share} * threads));
    const unsigned workers = (count - 1) / share + 1;
    in_parallel(workers, budget_, [&](unsigned worker) {
      if (!batches_[worker].space) batches_[worker].space = search_.instance.space(spec);
      expand(batches_[worker], done + worker * share, done + std::min(count, (worker + 1) * share), spec.observed);
    });
    const std::uint64_t words = std::max<std::uint64_t>(1, batches_[0].keys.words.size() / std::min(share, count));
    for (unsigned worker = 0; worker < workers; ++worker) goes_on = absorb(batches_[worker]);
    if (spec.observed) budget_.set_stored(listed());
    done += count;
    share = static_cast<Id>(std::clamp<std::uint64_t>(words_wanted / words, 1, std::uint64_t{2} * share));
  }
  return done;
}

void MoveGraph::add_roots(Batch& batch, bool are_goals) {
  batch.space->roots(batch.children);
  trace.add({}, batch.children);
  std::uint32_t number = 0;
  for_each_key(batch.children.keys.run(), format, [&](KeyView key) {
    const Id id = keys->insert(key).id;
    if (are_goals || std::ranges::binary_search(batch.children.goals, number++)) mark_goal(id);
  });
}

void MoveGraph::mark_goal(Id id) {
  if (id >= is_goal_.size()) is_goal_.resize(std::size_t{id} + 1);
  if (!std::exchange(is_goal_[id], true)) goals.push_back(id);
}

void MoveGraph::expand(Batch& batch, Id first, Id last, bool is_counted) {
  // The rules of a tree need not allow going on from a goal.
  const auto is_leaf = [&](Id id) { return kind_ == Kind::tree && id < is_goal_.size() && is_goal_[id]; };
  batch.clear();
  batch.first = first;
  for (Id id = first; id < last;) {
    if (is_leaf(id)) {
      batch.turns.push_back(0);
      ++id;
      continue;
    }
    KeyRun rest{keys ? keys->key(id).data() : &listed_ranks_[id], 1};
    while (rest.count < batch_size && id + rest.count < last && !is_leaf(id + static_cast<Id>(rest.count)))
      ++rest.count;
    const KeyRun done = batch.space->expand_some(rest, batch.children);
    const std::size_t count = done.count;
    trace.add(done, batch.children);
    budget_.spend(is_counted ? count : 0, is_counted ? batch.children.keys.count : 0);
    batch.add(batch.children);
    for (std::size_t parent = 0; parent < count; ++parent, ++id) {
      const std::uint32_t moves = batch.children.ends[parent] - (parent == 0 ? 0 : batch.children.ends[parent - 1]);
      if (moves >> 30 != 0) throw LimitReached{Limit::memory};
      batch.turns.push_back(2 * moves + (kind_ == Kind::game && moves != 0 && batch.space->maximizing(parent) ? 1 : 0));
      if (kind_ == Kind::game && moves == 0) batch.game_ends.push_back({batch.space->outcome(parent), id});
    }
  }
}

void MoveGraph::add_moves(const Batch& batch) {
  const std::size_t before = ends_.size(), count = batch.keys.count;
  if ((before + count) >> 32 != 0) throw LimitReached{Limit::memory};
  ends_.resize(before + count);
  keys->insert_all(batch.keys.run(), ends_.data() + before);
  for (const std::size_t child : batch.goals) mark_goal(ends_[before + child]);
  for (const std::uint32_t turn : batch.turns) firsts_.push_back(firsts_.back() + turn / 2);
  if (kind_ == Kind::game) turns.append(batch.turns.data(), batch.turns.size());
  game_ends.append(batch.game_ends.data(), batch.game_ends.size());
  if (weights_.empty() && std::ranges::all_of(batch.weights, [&](Word weight) { return weight == usual_weight_; }))
    return;
  while (weights_.size() < before) weights_.push_back(usual_weight_);
  weights_.append(batch.weights.data(), batch.weights.size());
}

/// A counting sort of the moves by where they lead.
void MoveGraph::reverse() {
  constexpr std::size_t ahead = 16, between_polls = 1 << 16;
  const std::size_t moves = ends_.size();
  Buffer<std::uint32_t> firsts(&budget_, std::size_t{size()} + 2);
  Buffer<Id> sources(&budget_, moves);
  Buffer<Word> weights(&budget_, weights_.size());
  const auto target_after = [&](std::size_t move, std::size_t gap) -> std::size_t {
    return ends_[std::min(move + gap, moves - 1)];
  };
  for (std::size_t move = 0; move < moves; ++move) {
    __builtin_prefetch(&firsts[target_after(move, ahead) + 2], 1);
    ++firsts[target_after(move, 0) + 2];
    if (move % between_polls == 0) budget_.spend(0, 0);
  }
  for (std::size_t id = 1; id < firsts.size(); ++id) firsts[id] += firsts[id - 1];
  for (Id id = 0; id < size(); ++id) {
    for (std::size_t move = firsts_[id]; move < firsts_[id + 1]; ++move) {
      __builtin_prefetch(&firsts[target_after(move, 2 * ahead) + 1], 1);
      __builtin_prefetch(sources.data() + firsts[target_after(move, ahead) + 1], 1);
      const std::uint32_t place = firsts[target_after(move, 0) + 1]++;
      sources[place] = id;
      if (!weights.empty()) weights[place] = weights_[move];
      if (move % between_polls == 0) budget_.spend(0, 0);
    }
  }
  firsts_ = std::move(firsts);
  ends_ = std::move(sources);
  weights_ = std::move(weights);
}

/// While moves are counted, a rank's entry in `turns` is twice those into it, and one more if it has been reached.
void MoveGraph::number_by_rank(Id done, const SpaceSpec& spec) {
  listed_ranks_.append(keys->key(0).data(), keys->size());
  keys.reset();
  firsts_.release();
  game_ends.release();
  turns = Buffer<std::uint32_t>(&budget_, format.ranks);
  for (const Word rank : listed_ranks_) turns[rank] = 1;
  for (const Id end : ends_) turns[listed_ranks_[end]] += 2;
  move_count_ = ends_.size();
  has_unusual_weight_ = !weights_.empty();
  ends_.release();
  weights_.release();
  expand_listed(done, spec, [&](const Batch& batch) {
    count_moves_into(batch);
    return true;
  });
  listed_ranks_.release();

  // Each state's first place is one entry on, and counting its moves in takes that to the next state's first.
  firsts_into_ = PackedArray(budget_, format.ranks + 1, static_cast<std::uint32_t>(move_count_));
  for (std::uint32_t rank = 0, first = 0; rank < size(); first += turns[rank++] / 2) firsts_into_.add(rank + 1, first);
  sources_ = PackedArray(budget_, move_count_, size() - 1);
  if (has_unusual_weight_) weights_.resize_exactly(move_count_);
  for (Batch& batch : batches_) batch.space.reset();
  const std::size_t at_once = std::size_t{search_.threads} << 16;
  for (Word rank = 0; rank < size(); listed_ranks_.clear()) {
    for (; rank < size() && listed_ranks_.size() < at_once; ++rank)
      if (turns[rank] != 0) listed_ranks_.push_back(rank);
    expand_listed(0, unobserved(spec), [&](const Batch& batch) {
      place_moves(batch);
      return true;
    });
  }
  listed_ranks_.release();
}

void MoveGraph::count_moves_into(const Batch& batch) {
  constexpr std::size_t ahead = 24;
  const Buffer<Word>& ranks = batch.keys.words;
  if ((move_count_ += ranks.size()) >> 31 != 0) throw LimitReached{Limit::memory};
  std::size_t count = listed_ranks_.size();
  listed_ranks_.resize(count + ranks.size());
  for (std::size_t child = 0; child < ranks.size(); ++child) {
    __builtin_prefetch(&turns[ranks[std::min(child + ahead, ranks.size() - 1)]], 1);
    std::uint32_t& entry = turns[ranks[child]];
    listed_ranks_[count] = ranks[child];
    count += entry == 0 ? 1 : 0;
    entry = (entry | 1) + 2;
  }
  listed_ranks_.resize(count);
  has_unusual_weight_ |= std::ranges::any_of(batch.weights, [&](Word weight) { return weight != usual_weight_; });
}

void MoveGraph::place_moves(const Batch& batch) {
  constexpr std::size_t ahead = 12;
  const Buffer<Word>& ranks = batch.keys.words;
  std::size_t child = 0;
  for (std::size_t parent = 0; parent < batch.turns.size(); ++parent) {
    const auto source = static_cast<Id>(listed_ranks_[batch.first + parent]);
    turns[source] = batch.turns[parent];
    for (const std::size_t end = child + batch.turns[parent] / 2; child < end; ++child) {
      firsts_into_.prefetch(ranks[std::min(child + 2 * ahead, ranks.size() - 1)] + 1);
      sources_.prefetch(firsts_into_[ranks[std::min(child + ahead, ranks.size() - 1)] + 1]);
      const std::uint32_t place = firsts_into_[ranks[child] + 1];
      if (place >= move_count_) throw_lost_path();
      firsts_into_.add(ranks[child] + 1, 1);
      sources_.add(place, source);
      if (has_unusual_weight_) weights_[place] = batch.weights[child];
    }
  }
  for (const End& end : batch.game_ends) game_ends.push_back({end.outcome, static_cast<Id>(listed_ranks_[end.id])});
}

void MoveGraph::keep_only_states() {
  firsts_into_ = PackedArray();
  sources_ = PackedArray();
  weights_.release();
  turns.release();
}

}  // namespace wend::detail
