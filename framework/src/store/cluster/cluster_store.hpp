#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "partition.hpp"
#include "rounds.hpp"
#include "wend/store/layer_store.hpp"

namespace wend::detail {

/// Breadth-first layers divided among ranks. Each keeps the states that it owns in a store of its own, and children
/// travel to their owners whenever a worker's outbox for one of them is full.
///
/// `advance` gives the size of the whole layer, or 0 once another rank has met a goal. The rest see this rank's part.
class ClusterStore final : public LayerStore {
 public:
  using MakeStore = FunctionRef<std::unique_ptr<LayerStore>(const StoreSpec&)>;

  ClusterStore(Rounds& rounds, StoreSpec spec, Budget& budget, MakeStore make_own);

  KeyRun take(unsigned worker) override;
  void offer(unsigned worker, Children& children) override;
  std::uint64_t advance() override;
  void scan(std::size_t depth, FunctionRef<bool(KeyRun)> visit) override;
  std::uint64_t stored() const override { return own_->stored(); }

  /// For a rank that has met a goal: ends the search on the others.
  void announce_goal();

 private:
  struct alignas(64) Worker {
    std::vector<Buffer<Word>> outboxes;
    std::vector<Transport::Words> messages;
    Children arrived;
    Buffer<Word> taken;
  };

  /// One round, which empties this worker's outboxes.
  void exchange(unsigned worker, Rounds::Stage stage);

  Rounds& rounds_;
  KeyFormat format_;
  Partition partition_;
  std::size_t outbox_words_;
  Charge memory_;
  std::vector<Worker> workers_;
  std::unique_ptr<LayerStore> own_;
  std::mutex exchanging_;
  std::atomic<bool> goal_met_ = false;
};

}  // namespace wend::detail
