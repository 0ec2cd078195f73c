// Breadth-first layers on disk. Nothing is looked up while a layer is expanded: its children are sorted, and then one
// merge drops the repeats and whatever the older layers hold.

#include "disk_store.hpp"

#include <algorithm>
#include <atomic>
#include <optional>
#include <utility>

#include "candidates.hpp"
#include "checkpoint.hpp"
#include "store/layer_archive.hpp"
#include "wend/runtime/workers.hpp"

namespace wend::detail {
namespace {

/// A thread that merges less than this gains nothing.
constexpr std::uint64_t pages_per_merger = 4;

/// What is not kept for readers and writers is for sorting.
std::uint64_t sorting_bytes(const StoreSpec& spec, const Budget& budget) {
  const std::uint64_t all = budget.memory_left();
  return all -
         std::min(all, std::max<std::uint64_t>(all / 8, (24 + 4 * spec.workers) * reader_bytes(spec.format.words)));
}

class DiskStore final : public ResumingStore {
 public:
  DiskStore(const std::string& folder, const Fingerprint& fingerprint, const StoreSpec& spec, Budget& budget)
      : folder_(folder),
        spec_(spec),
        budget_(budget),
        checkpoint_(folder, fingerprint, spec, budget),
        merging_bytes_(budget.memory_left() - sorting_bytes(spec, budget)),
        candidates_(folder, spec, sorting_bytes(spec, budget), budget),
        workers_(spec.workers),
        replays_(fingerprint.replays()) {
    if (replays_ && is_resuming()) replaying_.emplace(budget);
  }

  KeyRun take(unsigned worker) override {
    auto& [reader, rest, moves] = workers_[worker];
    if (!reader) reader.emplace(SortedRun{current_->file, current_->format}, budget_);
    while (rest.count == 0 && (rest = reader->next()).count == 0) {
      const std::uint64_t page = untaken_page_++;
      if (page >= current_->end) return {};
      reader->move_to(page, page + 1);
    }
    return split_batch(rest, spec_.format);
  }

  void offer(unsigned worker, Children& children) override {
    if (replays_)
      for_each_key(children.keys.run(), spec_.format,
                   [&](KeyView key) { workers_[worker].moves += hash_key(key) | 1; });
    if (!is_resuming()) candidates_.add(worker, children.keys.run());
  }

  std::uint64_t advance() override {
    Word moves = 0;
    for (Worker& worker : workers_) {
      worker.reader.reset();
      moves += std::exchange(worker.moves, 0);
    }
    if (is_resuming()) {
      if (replays_) checkpoint_.require_same_moves(passed_, moves);
      const std::size_t depth = replays_ ? passed_ : layers().size() - 1;
      current_ = checkpoint_.open({depth, depth + 1});
      while (passed_ <= depth) stored_ += layers()[passed_++];
      if (!is_resuming()) replaying_.reset();
    } else {
      checkpoint_.delete_needless();
      SortedRun next = checkpoint_.create({passed_, passed_ + 1});
      const std::uint64_t size = merge_into(next);
      candidates_.clear();
      checkpoint_.commit(next, size, replays_ ? std::optional(moves) : std::nullopt);
      current_ = std::move(next);
      stored_ += size;
      ++passed_;
    }
    untaken_page_ = 0;
    return layers()[passed_ - 1];
  }

  void scan(std::size_t depth, FunctionRef<bool(KeyRun)> visit) override {
    RunReader reader(checkpoint_.open({depth, depth + 1}), budget_);
    for (KeyRun rest; rest.count != 0 || (rest = reader.next()).count != 0;)
      if (visit(split_batch(rest, spec_.format))) return;
  }

  std::uint64_t stored() const override { return stored_; }
  const std::vector<std::uint64_t>& layers() const override { return checkpoint_.layers(); }
  void take_back_to(std::size_t count) override { checkpoint_.take_back_to(count); }

 private:
  struct alignas(64) Worker {
    std::optional<RunReader> reader;
    KeyRun rest;
    Word moves = 0;  // The sum of the hashes, never 0, of the children that it offered in this layer.
  };

  bool is_resuming() const { return passed_ < layers().size(); }

  /// Each thread merges one range of keys. The current layer shows where to cut, since the next is spread like it.
  std::uint64_t merge_into(SortedRun& next) {
    std::vector<SortedRun> seen;
    for (const Depths depths : checkpoint_.seen(layers().size())) seen.push_back(checkpoint_.open(depths));
    const std::size_t readers = merging_bytes_ / reader_bytes(spec_.format.words);
    const std::size_t others = seen.size() + spec_.workers / 4 + 3;
    const std::size_t runs = candidates_.finish(std::max(readers, others + 2) - others);
    const std::uint64_t pages = current_ ? current_->end : 0;
    const auto mergers = static_cast<unsigned>(
        std::clamp<std::uint64_t>(std::min(pages / pages_per_merger, readers / (runs + others)), 1, spec_.workers));
    const auto cut = [&](unsigned i) { return i % mergers == 0 ? Key() : current_->first_key(pages * i / mergers); };

    std::vector<SortedRun> parts{next};
    while (parts.size() < mergers) parts.push_back(SortedRun::whole(File::temporary(folder_), next.format));
    std::atomic<std::uint64_t> size = 0;
    in_parallel(mergers, budget_,
                [&](unsigned i) { size += append(parts[i], *unseen(cut(i), cut(i + 1), seen), budget_); });
    next = parts[0];
    for (unsigned i = 1; i < mergers; ++i) append(next, parts[i], budget_);
    return size;
  }

  Stream unseen(Key low, Key high, const std::vector<SortedRun>& seen) const {
    const std::size_t words = spec_.format.words;
    Stream stream = between(candidates_.stream(), std::move(low), std::move(high), words);
    // The oldest goes first: where moves are reversible, it holds most of the repeats.
    for (auto run = seen.rbegin(); run != seen.rend(); ++run)
      stream = without(std::move(stream), std::make_unique<RunReader>(*run, budget_), words, budget_);
    return stream;
  }

  std::string folder_;
  StoreSpec spec_;
  Budget& budget_;
  Checkpoint checkpoint_;
  std::uint64_t merging_bytes_, stored_ = 0;
  Candidates candidates_;
  std::optional<SortedRun> current_;
  std::vector<Worker> workers_;
  std::atomic<std::uint64_t> untaken_page_ = 0;
  bool replays_;
  std::size_t passed_ = 0;  // The layers up to and with the current one.
  std::optional<Budget::Setup> replaying_;
};

}  // namespace

unsigned most_disk_workers(const KeyFormat& format, const Budget& budget) {
  return static_cast<unsigned>(
      std::clamp<std::uint64_t>(budget.memory_left() / (16 * reader_bytes(format.words)), 1, 1 << 16));
}

std::unique_ptr<ResumingStore> make_disk_store(const std::string& folder, const Fingerprint& fingerprint,
                                               const StoreSpec& spec, Budget& budget) {
  return std::make_unique<DiskStore>(folder, fingerprint, spec, budget);
}

}  // namespace wend::detail
