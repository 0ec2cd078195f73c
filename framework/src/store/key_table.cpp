#include "wend/store/key_table.hpp"

#include <algorithm>

namespace wend::detail {
namespace {

constexpr std::uint64_t most_pooled_ranks = 1 << 22;
constexpr std::size_t no_offset = ~std::size_t{0};

/// An index of zeros that one table a thread borrows and hands back clean, so that a short search over many ranks
/// pays only for what it touches.
struct Pool {
  Buffer<KeyTable::Id> index;
  bool lent = false;
};
thread_local Pool pool;

}  // namespace

KeyTable::KeyTable(const KeyFormat& format, Budget& budget)
    : format_(format),
      budget_(budget),
      keys_(&budget),
      offsets_(&budget),
      slots_(&budget),
      by_rank_(&budget),
      spare_ids_(&budget),
      borrowed_(budget) {
  const std::uint64_t bytes = format.ranks * sizeof(Id);
  if (format.ranks == 0 || format.ranks > most_pooled_ranks || pool.lent || bytes > budget.memory_left() / 4) return;
  borrowed_.add(bytes);
  pool.index.resize_exactly(format.ranks);
  pool.lent = true;
  direct_ = pool.index.data();
}

KeyTable::~KeyTable() {
  if (direct_ == nullptr || !by_rank_.empty()) return;
  clear();
  pool.lent = false;
}

std::size_t KeyTable::locate(KeyView wanted, std::uint32_t tag) const {
  std::size_t at = tag & mask_;
  while (slots_[at].next_id != 0 && (slots_[at].tag != tag || !equal_keys(key(slots_[at].next_id - 1), wanted)))
    at = (at + 1) & mask_;
  return at;
}

[[gnu::always_inline]] inline KeyTable::Id KeyTable::add_key(KeyView key) {
  const bool reuses = !spare_ids_.empty();
  const Id id = reuses ? spare_ids_.back() : size_;
  const std::size_t at = format_.words != 0 ? id * format_.words : keys_.size();
  if (at == keys_.size()) keys_.resize(at + key.size());
  if (format_.words == 0) {
    if (!reuses) offsets_.push_back(at);
    offsets_[id] = at;
  }
  copy_words(key, keys_.data() + at);
  if (reuses)
    spare_ids_.pop_back();
  else
    ++size_;
  return id;
}

KeyTable::Entry KeyTable::insert_hashed(KeyView key, Word hash) {
  if (size_ >= slots_.size() / 8 * 5) [[unlikely]] {
    grow();
    if (direct_ != nullptr) return insert(key);
  }
  const auto tag = static_cast<std::uint32_t>(hash >> 32);
  Slot& slot = slots_[locate(key, tag)];
  if (slot.next_id != 0) return {slot.next_id - 1, false};
  const Id id = add_key(key);
  slot = {tag, id + 1};
  return {id, true};
}

KeyTable::Entry KeyTable::insert_recycled(KeyView rank) {
  const Id id = add_key(rank);
  direct_[rank[0]] = id + 1;
  return {id, true};
}

void KeyTable::insert_all(KeyRun keys, Id* ids) {
  constexpr std::size_t ahead = 16;
  const Word* coming = keys.words;
  for (std::size_t i = 0; i < keys.count + ahead; ++i) {
    if (i < keys.count) {
      prefetch(format_.view(coming));
      coming += format_.size_at(coming);
    }
    if (i < ahead) continue;
    *ids++ = insert(format_.view(keys.words)).id;
    keys.words += format_.size_at(keys.words);
  }
}

KeyTable::Id KeyTable::find(KeyView key) const {
  if (direct_ != nullptr) return direct_[key[0]] - 1;
  if (slots_.empty()) return none;
  return slots_[locate(key, static_cast<std::uint32_t>(hash_key(key) >> 32))].next_id - 1;
}

void KeyTable::hide(Id id) {
  const KeyView hidden = key(id);
  if (direct_ != nullptr) {
    direct_[hidden[0]] = 0;
    return;
  }
  // Later slots of the same run move back over the hole, unless that would put them before their home.
  std::size_t hole = locate(hidden, static_cast<std::uint32_t>(hash_key(hidden) >> 32));
  for (std::size_t at = (hole + 1) & mask_; slots_[at].next_id != 0; at = (at + 1) & mask_)
    if (((at - slots_[at].tag) & mask_) >= ((at - hole) & mask_)) slots_[std::exchange(hole, at)] = slots_[at];
  slots_[hole] = {};
}

void KeyTable::recycle(Id id) {
  spare_ids_.push_back(id);
  if (format_.words != 0) return;
  recycled_words_ += key(id).size();
  offsets_[id] = no_offset;
  if (recycled_words_ > keys_.size() / 2 + size_) drop_recycled_words();
}

void KeyTable::drop_recycled_words() {
  Buffer<Word> kept(&budget_);
  kept.reserve(keys_.size() - recycled_words_);
  for (Id id = 0; id < size_; ++id) {
    if (offsets_[id] == no_offset) continue;
    const KeyView words = key(id);
    offsets_[id] = kept.size();
    kept.append(words.data(), words.size());
  }
  keys_ = std::move(kept);
  recycled_words_ = 0;
}

void KeyTable::pop_back() {
  hide(size_ - 1);
  keys_.resize(keys_.size() - key(size_ - 1).size());
  if (format_.words == 0) offsets_.pop_back();
  --size_;
}

void KeyTable::clear() {
  if (direct_ != nullptr) {
    for (const Word rank : keys_) direct_[rank] = 0;
  } else if (size_ < slots_.size() / 16) {
    slots_.release();
    mask_ = 0;
  } else {
    std::fill(slots_.begin(), slots_.end(), Slot{});
  }
  keys_.clear();
  offsets_.clear();
  spare_ids_.clear();
  recycled_words_ = 0;
  size_ = 0;
}

void KeyTable::grow() {
  const std::size_t size =
      std::max<std::size_t>(64, 4 * slots_.size() <= 1 << 14 ? 4 * slots_.size() : 2 * slots_.size());
  if (format_.ranks != 0 && format_.ranks < none &&
      format_.ranks * sizeof(Id) <= std::min(4 * size * sizeof(Slot), budget_.memory_left() / 2))
    return go_direct();
  if (size > std::size_t{1} << 32) throw LimitReached{Limit::memory};
  const std::size_t old_size = slots_.size();
  slots_.resize_exactly(size);
  mask_ = size - 1;
  // In place, so that the old slots and the new are never held together. A run that had wrapped round to the front may
  // have been put just past the old end, before the slots ahead of it were freed.
  Poller poller(&budget_);
  for (std::size_t at = 0; at < old_size || (at < size && slots_[at].next_id != 0); ++at) {
    poller.poll_if_due();
    const Slot slot = std::exchange(slots_[at], Slot{});
    std::size_t place = slot.next_id == 0 ? at : slot.tag & mask_;
    while (slots_[place].next_id != 0) place = (place + 1) & mask_;
    slots_[place] = slot;
  }
}

void KeyTable::go_direct() {
  by_rank_.resize_exactly(format_.ranks);
  direct_ = by_rank_.data();
  for (const Slot& slot : slots_)
    if (slot.next_id != 0) direct_[keys_[slot.next_id - 1]] = slot.next_id;
  slots_.release();
}

std::pair<std::size_t, double> KeyTable::probe_lengths() const {
  std::size_t longest = 1, extra = 0;
  for (std::size_t at = 0; at < slots_.size(); ++at) {
    const std::size_t distance = slots_[at].next_id != 0 ? (at - slots_[at].tag) & mask_ : 0;
    longest = std::max(longest, distance + 1);
    extra += distance;
  }
  return {longest, 1 + static_cast<double>(extra) / std::max<double>(1, size_)};
}

}  // namespace wend::detail
