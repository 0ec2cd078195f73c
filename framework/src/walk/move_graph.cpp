#include "move_graph.hpp"

#include <algorithm>
#include <bit>

#include "wend/runtime/workers.hpp"

namespace wend::detail {

/// What one worker found out about a run of states, while no key was being added.
struct alignas(64) MoveGraph::Batch {
  explicit Batch(Budget& budget)
      : keys(&budget), degrees(&budget), weights(&budget), goals(&budget), maximizing(&budget), game_ends(&budget) {}

  void add(const Children& more) {
    for (const std::uint32_t child : more.goals) goals.push_back(keys.count + child);
    keys.words.append(more.keys.words.data(), more.keys.words.size());
    keys.count += more.keys.count;
    weights.append(more.weights.data(), more.weights.size());
  }

  void clear() {
    keys.clear();
    degrees.clear();
    weights.clear();
    goals.clear();
    maximizing.clear();
    game_ends.clear();
  }

  std::unique_ptr<Space> space;
  Children children;
  Keys keys;
  Buffer<std::uint32_t> degrees;
  Buffer<Word> weights;
  Buffer<std::size_t> goals;
  Buffer<bool> maximizing;
  Buffer<End> game_ends;
};

namespace {

Word usual_weight_of(const Traits& traits) {
  if (traits.kind == Kind::game) return 0;
  return traits.real ? std::bit_cast<Word>(1.0) : 1;
}

}  // namespace

MoveGraph::MoveGraph(Search& search, const SpaceSpec& spec)
    : format(search.instance.space(spec)->format),
      keys(format, search.budget),
      goals(&search.budget),
      turns(&search.budget),
      game_ends(&search.budget),
      budget_(search.budget),
      kind_(search.traits().kind),
      usual_weight_(usual_weight_of(search.traits())),
      is_goal_(&budget_),
      firsts_(&budget_, 1),
      ends_(&budget_),
      weights_(&budget_) {
  std::vector<Batch> batches;
  for (unsigned i = 0; i < search.threads; ++i) batches.emplace_back(budget_);
  batches[0].space = search.instance.space(spec);
  add_roots(batches[0], spec.backward);
  // A worker's share is as many states as have about this many words of children, going by the last round.
  const std::uint64_t words_wanted = search.threads == 1 ? 1 << 12 : 1 << 16;
  for (Id done = 0, share = 1; done < size();) {
    const Id count = static_cast<Id>(std::min<std::uint64_t>(size() - done, std::uint64_t{share} * search.threads));
    const unsigned workers = (count - 1) / share + 1;
    in_parallel(workers, budget_, [&](unsigned worker) {
      if (!batches[worker].space) batches[worker].space = search.instance.space(spec);
      expand(batches[worker], done + worker * share, done + std::min(count, (worker + 1) * share));
    });
    const std::uint64_t words = std::max<std::uint64_t>(1, batches[0].keys.words.size() / std::min(share, count));
    for (unsigned worker = 0; worker < workers; ++worker) absorb(batches[worker]);
    budget_.set_stored(size());
    done += count;
    share = static_cast<Id>(std::clamp<std::uint64_t>(words_wanted / words, 1, std::uint64_t{2} * share));
  }
  is_goal_.release();
  if (!spec.backward) reverse();
}

void MoveGraph::add_roots(Batch& batch, bool are_goals) {
  batch.space->roots(batch.children);
  std::uint32_t number = 0;
  for_each_key(batch.children.keys.run(), format, [&](KeyView key) {
    const Id id = keys.insert(key).id;
    if (are_goals || std::ranges::binary_search(batch.children.goals, number++)) mark_goal(id);
  });
}

void MoveGraph::mark_goal(Id id) {
  if (id >= is_goal_.size()) is_goal_.resize(std::size_t{id} + 1);
  if (!std::exchange(is_goal_[id], true)) goals.push_back(id);
}

void MoveGraph::expand(Batch& batch, Id first, Id last) const {
  // The rules of a tree need not allow going on from a goal.
  const auto is_leaf = [&](Id id) { return kind_ == Kind::tree && id < is_goal_.size() && is_goal_[id]; };
  batch.clear();
  for (Id id = first; id < last;) {
    if (is_leaf(id)) {
      batch.degrees.push_back(0);
      ++id;
      continue;
    }
    KeyRun rest{keys.key(id).data(), 1};
    while (rest.count < batch_size && id + rest.count < last && !is_leaf(id + static_cast<Id>(rest.count)))
      ++rest.count;
    const std::size_t count = batch.space->expand_some(rest, batch.children).count;
    budget_.spend(count, batch.children.keys.count);
    batch.add(batch.children);
    for (std::size_t parent = 0; parent < count; ++parent, ++id) {
      const std::uint32_t moves = batch.children.ends[parent] - (parent == 0 ? 0 : batch.children.ends[parent - 1]);
      batch.degrees.push_back(moves);
      if (kind_ != Kind::game) continue;
      batch.maximizing.push_back(moves != 0 && batch.space->maximizing(parent));
      if (moves == 0) batch.game_ends.push_back({batch.space->outcome(parent), id});
    }
  }
}

void MoveGraph::absorb(const Batch& batch) {
  const std::size_t before = ends_.size(), count = batch.keys.count;
  if ((before + count) >> 32 != 0) throw LimitReached{Limit::memory};
  ends_.resize(before + count);
  keys.insert_all(batch.keys.run(), ends_.data() + before);
  for (const std::size_t child : batch.goals) mark_goal(ends_[before + child]);
  for (const std::uint32_t moves : batch.degrees) firsts_.push_back(firsts_.back() + moves);
  for (std::size_t i = 0; i < batch.maximizing.size(); ++i) turns.push_back({batch.degrees[i], batch.maximizing[i]});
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

void MoveGraph::keep_only_states() {
  firsts_.release();
  ends_.release();
  weights_.release();
  turns.release();
}

}  // namespace wend::detail
