#include "cluster_store.hpp"

#include <algorithm>

namespace wend::detail {
namespace {

using Stage = Rounds::Stage;

/// A round carries enough to hide the wait for it, and little enough to stay in cache.
std::size_t words_in_an_outbox(unsigned ranks, unsigned workers, const Budget& budget) {
  const std::uint64_t affordable = budget.memory_left() / 16 / sizeof(Word) / workers / ranks;
  return std::clamp<std::uint64_t>(affordable, 64, std::max(1024U, (1U << 15) / ranks));
}

}  // namespace

ClusterStore::ClusterStore(Rounds& rounds, StoreSpec spec, Budget& budget, MakeStore make_own)
    : rounds_(rounds),
      format_(spec.format),
      partition_(spec.format, rounds.size()),
      outbox_words_(words_in_an_outbox(rounds.size(), spec.workers, budget)),
      memory_(budget),
      workers_(spec.workers) {
  // What goes out and what comes in, each in buffers that grow by doubling.
  memory_.add(4 * outbox_words_ * sizeof(Word) * rounds.size() * spec.workers);
  for (Worker& worker : workers_) worker.outboxes.resize(rounds.size());
  spec.format = partition_.kept_format();
  own_ = make_own(spec);
}

KeyRun ClusterStore::take(unsigned worker) {
  return goal_met_ ? KeyRun{} : partition_.restore(own_->take(worker), rounds_.rank(), workers_[worker].taken);
}

void ClusterStore::offer(unsigned worker, Children& children) {
  std::vector<Buffer<Word>>& outboxes = workers_[worker].outboxes;
  partition_.deal(children.keys.run(), outboxes);
  if (std::ranges::any_of(outboxes, [&](const Buffer<Word>& outbox) { return outbox.size() >= outbox_words_; }))
    exchange(worker, Stage::working);
}

std::uint64_t ClusterStore::advance() {
  for (unsigned worker = 1; worker < workers_.size(); ++worker)
    if (!std::ranges::all_of(workers_[worker].outboxes, &Buffer<Word>::empty)) exchange(worker, Stage::working);
  do {
    exchange(0, Stage::done);
    if (goal_met_) return 0;
  } while (rounds_.count(Stage::done) != rounds_.size());
  rounds_.exchange(Stage::working, own_->advance());
  return rounds_.sum_of_values();
}

void ClusterStore::scan(std::size_t depth, FunctionRef<bool(KeyRun)> visit) {
  own_->scan(depth, [&](KeyRun kept) { return visit(partition_.restore(kept, rounds_.rank(), workers_[0].taken)); });
}

void ClusterStore::announce_goal() { exchange(0, Stage::found); }

void ClusterStore::exchange(unsigned worker, Stage stage) {
  auto& [outboxes, messages, arrived, taken] = workers_[worker];
  Keys& keys = arrived.keys;
  messages.clear();
  for (const Buffer<Word>& outbox : outboxes) messages.emplace_back(outbox.data(), outbox.size());
  {
    const std::lock_guard lock(exchanging_);
    if (!goal_met_) {
      rounds_.exchange(stage, 0, messages, keys.words);
      goal_met_ = rounds_.count(Stage::found) != 0;
    }
  }
  for (Buffer<Word>& outbox : outboxes) outbox.clear();
  if (goal_met_ || keys.words.empty()) return;
  keys.count = format_.words != 0 ? keys.words.size() / format_.words : 0;
  for (std::size_t at = 0; format_.words == 0 && at < keys.words.size(); ++keys.count)
    at += format_.size_at(&keys.words[at]);
  own_->offer(worker, arrived);
}

}  // namespace wend::detail
