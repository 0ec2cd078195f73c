#include "cluster_store.hpp"

#include <algorithm>

namespace wend::detail {
namespace {

using Stage = Rounds::Stage;

/// A round carries enough to hide the wait for it, and little enough to stay in cache.
std::size_t words_in_a_box(unsigned ranks, unsigned workers, const Budget& budget) {
  const std::uint64_t affordable = budget.memory_left() / 16 / sizeof(Word) / workers / ranks;
  return std::clamp<std::uint64_t>(affordable, 64, std::max(1024U, (1U << 15) / ranks));
}

}  // namespace

ClusterStore::ClusterStore(Rounds& rounds, StoreSpec spec, Budget& budget, MakeStore make_own)
    : rounds_(rounds),
      format_(spec.format),
      partition_(spec.format, rounds.size()),
      box_words_(words_in_a_box(rounds.size(), spec.workers, budget)),
      memory_(budget),
      couriers_(spec.workers) {
  // What goes out and what comes in, each in buffers that grow by doubling.
  memory_.add(4 * box_words_ * sizeof(Word) * rounds.size() * spec.workers);
  for (Courier& courier : couriers_) courier.boxes.resize(rounds.size());
  spec.format = partition_.kept_format();
  own_ = make_own(spec);
}

KeyRun ClusterStore::take(unsigned worker) {
  return goal_met_ ? KeyRun{} : partition_.restore(own_->take(worker), rounds_.rank(), couriers_[worker].taken);
}

void ClusterStore::offer(unsigned worker, Children& children) {
  std::vector<Buffer<Word>>& boxes = couriers_[worker].boxes;
  partition_.deal(children.keys.run(), boxes);
  if (std::ranges::any_of(boxes, [&](const Buffer<Word>& box) { return box.size() >= box_words_; }))
    trade(worker, Stage::working);
}

std::uint64_t ClusterStore::advance() {
  for (unsigned worker = 1; worker < couriers_.size(); ++worker)
    if (!std::ranges::all_of(couriers_[worker].boxes, &Buffer<Word>::empty)) trade(worker, Stage::working);
  do {
    trade(0, Stage::done);
    if (goal_met_) return 0;
  } while (rounds_.count(Stage::done) != rounds_.size());
  rounds_.exchange(Stage::working, own_->advance());
  return rounds_.sum_of_values();
}

void ClusterStore::scan(std::size_t depth, FunctionRef<bool(KeyRun)> visit) {
  own_->scan(depth, [&](KeyRun kept) { return visit(partition_.restore(kept, rounds_.rank(), couriers_[0].taken)); });
}

void ClusterStore::announce_goal() { trade(0, Stage::found); }

void ClusterStore::trade(unsigned worker, Stage stage) {
  auto& [boxes, parcels, arrived, taken] = couriers_[worker];
  Keys& keys = arrived.keys;
  parcels.clear();
  for (const Buffer<Word>& box : boxes) parcels.emplace_back(box.data(), box.size());
  {
    const std::lock_guard lock(trading_);
    if (!goal_met_) {
      rounds_.exchange(stage, 0, parcels, keys.words);
      goal_met_ = rounds_.count(Stage::found) != 0;
    }
  }
  for (Buffer<Word>& box : boxes) box.clear();
  if (goal_met_ || keys.words.empty()) return;
  keys.count = format_.words != 0 ? keys.words.size() / format_.words : 0;
  for (std::size_t at = 0; format_.words == 0 && at < keys.words.size(); ++keys.count)
    at += format_.size_at(&keys.words[at]);
  own_->offer(worker, arrived);
}

}  // namespace wend::detail
