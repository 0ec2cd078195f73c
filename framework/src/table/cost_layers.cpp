// Dijkstra's order on the breadth-first loop. A free move joins the current layer. A move of cost 1 from a wide layer
// sets a bit in a bitmap, which is far smaller than the table and is then read in order. Any other waits in a heap.

#include "cost_layers.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cmath>

#include "space/fieldwise/field_moves.hpp"
#include "space/fieldwise/tabulated_space.hpp"
#include "store/rank_bits.hpp"
#include "walk/breadth_first.hpp"
#include "wend/encoding/radix.hpp"

namespace wend::detail {
namespace {

class CostLayers final : public LayerStore {
 public:
  CostLayers(const TableSource& source, CostTable& table, unsigned threads, Budget& budget)
      : seen_(source.ranks, threads, budget),
        current_(source.ranks, threads, budget),
        next_(source.ranks, threads, budget),
        source_(source),
        table_(table),
        budget_(budget),
        memory_(budget),
        // Whole costs are added as doubles, which is exact far beyond this.
        horizon_(source.real ? source.horizon : std::min(std::ceil(source.horizon), 0x1p48)),
        hidden_(source.hidden),
        waiting_(&budget) {
    for (unsigned i = 0; i < threads; ++i) workers_.emplace_back(budget);
    table.entries = source.entries();
    table.costs.assign(1, std::numeric_limits<double>::infinity());
    make_room(source.least_bits);
  }

  KeyRun take(unsigned index) override {
    Worker& worker = workers_[index];
    Word* const ranks = worker.ranks.data();
    worker.offered = 0;
    std::size_t count = std::min(batch_size, worker.listed.size());
    std::copy_n(worker.listed.end() - count, count, ranks);
    worker.listed.resize(worker.listed.size() - count);
    while (count < batch_size && (worker.cursor.next != worker.cursor.end || current_.claim(worker.cursor))) {
      const std::size_t at = worker.cursor.next++;
      const std::size_t members = RankBits::list(current_.word(at), at, ranks + count);
      if (way_ == Way::push) {
        count += members;
        continue;
      }
      record(ranks + count, members);
      if (way_ == Way::pull) count += RankBits::list(seen_.absent(at), at, ranks + count);
    }
    if (way_ == Way::push) record(ranks, count);
    return {ranks, count};
  }

  void offer(unsigned index, Children& children) override {
    Worker& worker = workers_[index];
    if (way_ == Way::pull) return pull(worker, children);
    const Word* const ranks = children.keys.words.data();
    const std::size_t steps = children.weights.empty() ? children.keys.count : divide(worker, children);
    if (uses_bitmap_) return next_.insert(ranks, steps);
    for (std::size_t i = 0; i < steps; ++i) postpone(worker, ranks[i], 1);
  }

  std::uint64_t advance() override {
    gather_postponed();
    std::uint64_t size = uses_bitmap_ ? layer_from_bitmap() : 0;
    const bool is_in_bitmap = size != 0;
    while (size == 0 && !waiting_.empty()) size = layer_from_heap();
    if (size == 0) return 0;
    if (cost_ >= horizon_) {
      table_.costs[0] = horizon_;
      return 0;
    }
    reached_ += size;
    if (is_in_bitmap) current_.rewind();
    way_ = is_in_bitmap ? best_way(size) : Way::push;
    uses_bitmap_ = way_ == Way::pull || (!source_.real && size > current_.words() / 512);
    if (way_ == Way::stop) table_.costs[0] = horizon_;
    if (table_.costs.size() >> table_.bits != 0) make_room(2 * table_.bits);
    memory_.add(3 * sizeof cost_);
    table_.costs.push_back(cost_);
    return size;
  }

  void scan(std::size_t /*depth*/, FunctionRef<bool(KeyRun)> /*visit*/) override {
    throw Error("a table keeps no layers");
  }
  std::uint64_t stored() const override { return reached_; }

 private:
  /// How the next layer is found: from this one's ranks, from those not yet seen, or not at all.
  enum class Way : std::uint8_t { push, pull, stop };
  struct Waiting {
    double cost;
    Word rank;
    bool operator>(const Waiting& other) const { return cost > other.cost; }
  };
  struct alignas(64) Worker {
    explicit Worker(Budget& budget) : listed(&budget), postponed(&budget) {}

    RankBits::Cursor cursor;
    std::size_t offered = 0;  // How many of `ranks` have been expanded.
    Buffer<Word> listed;      // Ranks of this layer that are in no bitmap.
    Buffer<Waiting> postponed;
    std::array<Word, batch_size + 64> ranks{};
  };

  Way best_way(std::uint64_t size) const {
    if (source_.unit_costs && cost_ + 1 >= horizon_) return Way::stop;
    return source_.pulls && source_.ranks - reached_ < size ? Way::pull : Way::push;
  }

  void record(const Word* ranks, std::size_t count) const {
    const Word code = table_.costs.size() - 1, bits = table_.bits;
    Word* const codes = table_.codes.data();
    const Radix hidden = hidden_;
    const bool shared = workers_.size() > 1;
    for (std::size_t i = 0; i < count; ++i) {
      Word entry = ranks[i];
      hidden.pop(entry);
      const std::atomic_ref word(codes[entry * bits / 64]);
      const Word before = word.load(std::memory_order_relaxed), shift = entry * bits % 64;
      const Word added = (before >> shift & ((Word{1} << bits) - 1)) == 0 ? code << shift : 0;
      if (!shared)
        word.store(before | added, std::memory_order_relaxed);
      else if (added != 0)
        word.fetch_or(added, std::memory_order_relaxed);
    }
  }

  /// A rank that has not been seen can have no seen neighbour outside this layer.
  void pull(Worker& worker, const Children& children) {
    const Word* const ranks = children.keys.words.data();
    const MarkPlaces places = seen_.places();
    for (std::size_t i = 0; i < children.keys.count; ++i) places.prefetch(ranks[i]);
    std::size_t kept = 0;
    for (std::size_t parent = 0, i = 0; parent < children.ends.size(); ++parent) {
      Word any = 0;
      for (; i < children.ends[parent]; ++i) any |= seen_.bit(ranks[i]);
      worker.ranks[kept] = worker.ranks[worker.offered++];
      kept += any;
    }
    next_.insert(worker.ranks.data(), kept);
  }

  /// Deals with the children whose cost is not 1, moves the others to the front, and returns how many those are.
  std::size_t divide(Worker& worker, Children& children) {
    Word* const ranks = children.keys.words.data();
    const Word* const weights = children.weights.data();
    const std::size_t listed = worker.listed.size();
    worker.listed.reserve(listed + children.keys.count + 1);
    Word* const added = worker.listed.end();
    const Word step_weight = source_.real ? 0 : 1;
    std::size_t steps = 0, costless = 0;
    for (std::size_t i = 0, count = children.keys.count; i < count; ++i) {
      const Word rank = ranks[i], weight = weights[i];
      if (weight > step_weight) [[unlikely]] {
        postpone(worker, rank, source_.real ? std::bit_cast<double>(weight) : static_cast<double>(weight));
        continue;
      }
      ranks[steps] = added[costless] = rank;
      steps += weight;
      costless += 1 - weight;
    }
    worker.listed.resize(listed + seen_.keep_new(added, costless));
    return steps;
  }

  void postpone(Worker& worker, Word rank, double weight) const {
    if (seen_.bit(rank) == 0) worker.postponed.push_back({cost_ + weight, rank});
  }

  void gather_postponed() {
    for (Worker& worker : workers_) {
      for (const Waiting& one : worker.postponed) {
        waiting_.push_back(one);
        std::push_heap(waiting_.begin(), waiting_.end(), std::greater());
      }
      worker.postponed.clear();
    }
  }

  Word pop_waiting() {
    std::pop_heap(waiting_.begin(), waiting_.end(), std::greater());
    const Word rank = waiting_.back().rank;
    waiting_.pop_back();
    if (waiting_.size() % 4096 == 0) budget_.spend(0, 0);
    return rank;
  }

  std::uint64_t layer_from_bitmap() {
    cost_ += 1;
    while (!waiting_.empty() && waiting_[0].cost == cost_) {
      const Word rank = pop_waiting();
      next_.insert(&rank, 1);
    }
    return current_.take_new(next_, seen_);
  }

  std::uint64_t layer_from_heap() {
    cost_ = waiting_[0].cost;
    Buffer<Word>& listed = workers_[0].listed;
    while (!waiting_.empty() && waiting_[0].cost == cost_) {
      Word rank = pop_waiting();
      if (seen_.keep_new(&rank, 1) != 0) listed.push_back(rank);
    }
    return listed.size();
  }

  /// Gives each code `bits`, in place. Going backward, no word is written before it has been read.
  void make_room(unsigned bits) {
    if (bits > 32) throw LimitReached{Limit::memory};
    const std::uint64_t old_words = table_.codes.size(), words = CostTable::words_for(table_.entries, bits);
    memory_.add((words - old_words) * sizeof(Word));
    table_.codes.resize_exactly(words);
    const unsigned narrow = std::exchange(table_.bits, bits);
    for (std::uint64_t at = old_words == 0 ? 0 : words; at-- > 0;) {
      const Word half = table_.codes[at / 2] >> (at % 2 * 32);
      Word wide = 0;
      for (unsigned i = 0; i < 64 / bits; ++i) wide |= (half >> (i * narrow) & low_bits(narrow)) << (i * bits);
      table_.codes[at] = wide;
      if (at % 65536 == 0) budget_.spend(0, 0);
    }
  }

  RankBits seen_, current_, next_;
  const TableSource& source_;
  CostTable& table_;
  Budget& budget_;
  Charge memory_;
  double horizon_, cost_ = -1;  // The goals are offered as if by a move of cost 1.
  Radix hidden_;
  Buffer<Waiting> waiting_;
  std::vector<Worker> workers_;
  std::uint64_t reached_ = 0;
  bool uses_bitmap_ = false;
  Way way_ = Way::push;
};

}  // namespace

std::uint64_t bytes_to_hold(const TableSource& source) { return source.entries() / 8 * source.least_bits; }
std::uint64_t bytes_to_build(const TableSource& source) { return source.ranks / 8 * 3; }

CostTable spread_from_goals(Search& search, const TableSource& source, std::vector<std::uint64_t>& layers) {
  CostTable table;
  CostLayers store(source, table, search.threads, search.budget);
  // The layers of a table are not those that the caller is listening for.
  const Request silent;
  Search building{search.instance, silent, search.budget, search.outcome, search.spec, search.threads};
  const std::shared_ptr<FieldWalk> walk = source.space(search.budget)->field_walk();
  const SpaceMaker tabulated =
      walk && source.ranks > price_of_tabulating(walk->sizes) / 8 ? spaces_of_ranks(*walk, search.budget) : nullptr;
  const auto make_space = [&] { return tabulated ? tabulated({.goals = false}) : source.space(search.budget); };
  expand_layers(building, make_space, store, layers);
  return table;
}

}  // namespace wend::detail
