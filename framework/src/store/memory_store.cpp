// Breadth-first layers in memory. It begins as a hash set and two lists, which suits a small search. With ranks it
// changes to a table once that pays, and while layers are large it drops the lists too.

#include <algorithm>
#include <array>
#include <mutex>
#include <optional>

#include "hashed_set.hpp"
#include "layer_archive.hpp"
#include "rank_bits.hpp"

namespace wend::detail {
namespace {

class MemoryStore final : public SearchableStore {
 public:
  MemoryStore(const StoreSpec& spec, Budget& budget)
      : spec_(spec),
        budget_(budget),
        archive_(spec.format, budget),
        previous_(&budget),
        current_(&budget),
        next_(&budget) {
    if (table_pays())
      table_.emplace(spec.format.ranks, spec.workers, budget);
    else
      hashed_.emplace(spec.format, spec.workers, budget);
  }

  KeyRun take(unsigned worker) override {
    if (mark_ != RankBits::done) {
      Reader& reader = readers_[worker];
      return {reader.ranks.data(),
              table_->take(reader.cursor, RankBits::done - mark_, reader.ranks.data(), batch_size)};
    }
    if (const std::size_t words = spec_.format.words; words != 0) {
      const std::size_t first = std::min(taken_.fetch_add(batch_size, std::memory_order_relaxed), current_.count);
      return {current_.words.data() + first * words, std::min(batch_size, current_.count - first)};
    }
    const std::lock_guard lock(taking_);
    return split_batch(untaken_, spec_.format);
  }

  void offer(unsigned worker, Children& children) override {
    Keys& keys = children.keys;
    if (table_) children.marks = table_->places();
    if (table_)
      keys.words.resize(keys.count = table_->keep_new(keys.words.data(), keys.count, mark_));
    else
      hashed_->keep_new(worker, keys);
    if (mark_ != RankBits::done) {
      readers_[worker].marked += keys.count;
      return;
    }
    const std::lock_guard lock(adding_);
    next_.words.append(keys.words.data(), keys.words.size());
    next_.count += keys.count;
  }

  std::uint64_t advance() override {
    const std::uint64_t size = next_size();
    settled_ += size;
    if (mark_ != RankBits::done) {
      turn_marks(size);
      return size;
    }
    if (forgets()) std::swap(previous_, current_);
    std::swap(current_, next_);
    next_.clear();
    untaken_ = current_.run();
    taken_ = 0;
    // One rank's part of a layer may be empty while the search goes on.
    if (spec_.keep_layers) archive_.add(current_);
    if (size == 0) return 0;
    if (!table_ && table_pays()) move_to_table();
    if (forgets() && 2 * hashed_->size() > 3 * (previous_.count + current_.count) + 4096) forget_old_layers();
    if (table_ && !spec_.keep_layers && size > longest_list()) drop_lists();
    return size;
  }

  void scan(std::size_t depth, FunctionRef<bool(KeyRun)> visit) override { archive_.scan(depth, visit); }

  KeyView first_held(KeyRun keys) const override {
    if (!table_) return hashed_->first_held(keys);
    const MarkPlaces places = table_->places();
    for (std::size_t i = 0; i < keys.count; ++i) places.prefetch(keys.words[i]);
    const Word* const end = keys.words + keys.count;
    const Word* const held = std::find_if(keys.words, end, [&](Word rank) { return table_->has_seen(rank); });
    return {held, held != end ? 1U : 0U};
  }

  std::uint64_t stored() const override { return settled_ + next_size(); }

 private:
  struct alignas(64) Reader {
    RankBits::Cursor cursor;
    std::uint64_t marked = 0;
    std::array<Word, batch_size + 40> ranks;
  };

  std::uint64_t next_size() const {
    std::uint64_t size = next_.count;
    for (const Reader& reader : readers_) size += reader.marked;
    return size;
  }

  /// Clearing a table costs about as much as hashing a thousandth of its ranks. A huge one waits until it is
  /// no larger than the hash set.
  bool table_pays() const {
    const std::uint64_t ranks = spec_.format.ranks, bytes = RankBits::bytes_for(ranks);
    return ranks != 0 && bytes < budget_.memory_left() &&
           (bytes <= 16 << 10 || settled_ > ranks / (bytes < 1 << 30 ? 1024 : 128));
  }

  /// Finding a sparse layer in the table is slow, so lists are kept while they are small, or small beside the table.
  std::uint64_t longest_list() const {
    const std::uint64_t ranks = spec_.format.ranks,
                        small = std::min<std::uint64_t>(1 << 20, budget_.memory_left() / 64);
    return std::max(ranks / 256, std::min(ranks / 64, small)) + 4096;
  }

  void move_to_table() {
    table_.emplace(spec_.format.ranks, spec_.workers, budget_);
    hashed_->for_each_word([&](Word rank) { table_->insert(&rank, 1); });
    hashed_.reset();
    previous_.words.release();
  }

  bool forgets() const { return spec_.reversible && !table_; }

  void forget_old_layers() {
    hashed_->clear();
    Keys copy;
    for (const Keys* layer : {&previous_, &current_}) {
      for (KeyRun rest = layer->run(); rest.count != 0;) {
        const KeyRun batch = split_batch(rest, spec_.format);
        copy.clear();
        copy.words.append(batch.words, static_cast<std::size_t>(rest.words - batch.words));
        copy.count = batch.count;
        hashed_->keep_new(0, copy);
      }
    }
  }

  void drop_lists() {
    next_ = Keys(&budget_);
    if (!table_->is_wide() && RankBits::bytes_for(spec_.format.ranks) > budget_.memory_left()) return;
    table_->widen();
    for (const Word rank : current_.words) table_->set(rank, 1);
    current_ = Keys(&budget_);
    readers_.resize(spec_.workers);
    table_->rewind();
    mark_ = 2;
  }

  void turn_marks(std::uint64_t size) {
    for (Reader& reader : readers_) reader.marked = 0;
    table_->rewind();
    mark_ = RankBits::done - mark_;
    if (size > longest_list() / 4) return;
    for (KeyRun batch = take(0); batch.count != 0; batch = take(0)) current_.words.append(batch.words, batch.count);
    current_.count = current_.words.size();
    untaken_ = current_.run();
    taken_ = 0;
    mark_ = RankBits::done;
  }

  std::optional<RankBits> table_;
  StoreSpec spec_;
  Budget& budget_;
  std::optional<HashedSet> hashed_;
  LayerArchive archive_;
  Keys previous_, current_;
  std::vector<Reader> readers_;
  std::uint64_t settled_ = 0;
  Word mark_ = RankBits::done;  // What new ranks get: `done` while the layers are lists.
  alignas(64) std::atomic<std::size_t> taken_ = 0;
  KeyRun untaken_;  // In place of `taken_`, when keys vary in size.
  SpinLock taking_;
  alignas(64) Keys next_;
  SpinLock adding_;
};

}  // namespace

std::unique_ptr<SearchableStore> make_memory_store(const StoreSpec& spec, Budget& budget) {
  return std::make_unique<MemoryStore>(spec, budget);
}

}  // namespace wend::detail
