#include "pattern_store.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <vector>

#include "wend/encoding/radix.hpp"
#include "wend/runtime/error.hpp"
#include "wend/store/pattern_tables.hpp"

namespace wend::detail {
namespace {

class PatternStore final : public LayerStore {
 public:
  PatternStore(std::uint64_t ranks, std::uint64_t contexts, std::uint8_t* table, unsigned workers, Budget& budget)
      : seen_(&budget, ranks / 64 + 1),
        current_(&budget, seen_.size()),
        next_(&budget, seen_.size()),
        contexts_(contexts),
        table_(table),
        workers_(workers) {}

  KeyRun take(unsigned index) override {
    Worker& worker = workers_[index];
    std::size_t count = std::min(batch_size, worker.free.size());
    std::copy_n(worker.free.end() - count, count, worker.ranks.data());
    worker.free.resize(worker.free.size() - count);
    while (count < batch_size && (worker.next != worker.end || claim_stretch(worker))) {
      const std::size_t at = worker.next++;
      for (Word bits = current_[at]; bits != 0; bits &= bits - 1)
        worker.ranks[count++] = at * 64 + static_cast<Word>(std::countr_zero(bits));
    }
    // Deeper distances are cut short, which keeps them admissible.
    const auto depth = static_cast<std::uint8_t>(std::min<std::size_t>(layers_ - 1, PatternTables::unreachable - 1));
    const Radix contexts = contexts_;
    std::uint8_t* const table = table_;
    for (std::size_t i = 0; i < count; ++i) {
      Word entry = worker.ranks[i];
      contexts.pop(entry);
      const std::atomic_ref cell(table[entry]);
      cell.store(std::min(cell.load(std::memory_order_relaxed), depth), std::memory_order_relaxed);
    }
    return {worker.ranks.data(), count};
  }

  void offer(unsigned index, Children& children) override {
    Word* const ranks = children.keys.words.data();
    const std::size_t count = children.keys.count;
    Buffer<Word>& free = workers_[index].free;
    free.reserve(free.size() + count + 1);
    Word* const added = free.end();
    std::size_t costly = children.weights.empty() ? count : 0, costless = 0;
    for (std::size_t i = 0; i < children.weights.size(); ++i) {
      const Word rank = ranks[i], weight = children.weights[i];
      ranks[costly] = added[costless] = rank;
      costly += weight, costless += 1 - weight;
    }
    for (std::size_t i = 0; i < costly; ++i) __builtin_prefetch(&next_[ranks[i] / 64], 1);
    free.resize(free.size() + set_bits(seen_.data(), added, costless));
    set_bits(next_.data(), ranks, costly);
  }

  std::uint64_t advance() override {
    std::uint64_t size = 0;
    for (std::size_t i = 0; i < seen_.size(); ++i) {
      const Word fresh = next_[i] & ~seen_[i];
      current_[i] = fresh, seen_[i] |= fresh;
      size += static_cast<std::uint64_t>(std::popcount(fresh));
    }
    unread_ = 0, ++layers_;
    return size;
  }

  void scan(std::size_t /*depth*/, FunctionRef<bool(KeyRun)> /*visit*/) override {
    throw Error("a pattern database keeps no layers");
  }
  std::uint64_t stored() const override { return 0; }

 private:
  struct alignas(64) Worker {
    std::size_t next = 0, end = 0;
    Buffer<Word> free;  // Reached at no cost, and not yet taken.
    std::array<Word, batch_size + 64> ranks;
  };

  bool claim_stretch(Worker& worker) {
    constexpr std::size_t stretch = 4096;
    worker.next = std::min(unread_.fetch_add(stretch), current_.size());
    worker.end = std::min(worker.next + stretch, current_.size());
    return worker.next != worker.end;
  }

  /// Moves the ranks whose bits were clear to the front, and returns how many.
  std::size_t set_bits(Word* plane, Word* ranks, std::size_t count) const {
    const bool shared = workers_.size() > 1;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Word rank = ranks[i], bit = Word{1} << rank % 64;
      const std::atomic_ref word(plane[rank / 64]);
      const Word before = word.load(std::memory_order_relaxed);
      if (!shared) word.store(before | bit, std::memory_order_relaxed);
      ranks[kept] = rank;
      kept += (before & bit) == 0 ? 1 : 0;
    }
    // Two workers may both keep a rank, which repeats a little work and changes no distance.
    for (std::size_t i = 0; shared && i < kept; ++i)
      std::atomic_ref(plane[ranks[i] / 64]).fetch_or(Word{1} << ranks[i] % 64, std::memory_order_relaxed);
    return kept;
  }

  Buffer<Word> seen_, current_, next_;
  Radix contexts_;
  std::uint8_t* table_;
  std::vector<Worker> workers_;
  std::atomic<std::size_t> unread_ = 0;
  std::size_t layers_ = 0;
};

}  // namespace

std::unique_ptr<LayerStore> make_pattern_store(std::uint64_t ranks, std::uint64_t contexts, std::uint8_t* table,
                                               unsigned workers, Budget& budget) {
  return std::make_unique<PatternStore>(ranks, contexts, table, workers, budget);
}

}  // namespace wend::detail
