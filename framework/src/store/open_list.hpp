#pragma once

#include <algorithm>
#include <vector>

#include "wend/store/key_table.hpp"

namespace wend::detail {

/// States waiting in order of priority. While priorities are small whole numbers it keeps a stack for each, so that
/// among equals the newest, and so the deepest, comes first. Otherwise it is a heap, and `tie` decides.
class OpenList {
 public:
  using Id = KeyTable::Id;

  OpenList(bool whole, Budget& budget) : budget_(budget), headers_(budget), heap_(&budget), use_buckets_(whole) {}

  bool empty() const { return size_ == 0; }
  std::size_t size() const { return size_; }

  void push(Word priority, std::uint32_t tie, Id id) {
    if (use_buckets_ && priority >= buckets_.size()) [[unlikely]]
      make_bucket(priority);
    if (use_buckets_) {
      buckets_[priority].push_back(id);
      lowest_ = std::min(lowest_, priority);
    } else {
      push_heap(DoubleWord{priority} << 64 | Word{tie} << 32 | id);
    }
    ++size_;
  }

  Id top() {
    if (!use_buckets_) return static_cast<Id>(heap_[0]);
    while (buckets_[lowest_].empty()) buckets_[lowest_++].release();
    return buckets_[lowest_].back();
  }

  /// After `top`.
  void pop() {
    --size_;
    if (use_buckets_)
      buckets_[lowest_].pop_back();
    else
      pop_heap();
  }

  void clear() {
    buckets_.clear(), heap_.clear();
    size_ = 0, lowest_ = most_buckets;
  }

 private:
  static constexpr Word most_buckets = 1 << 12;

  void make_bucket(Word priority) {
    if (priority < most_buckets) {
      headers_.raise_to(2 * (priority + 1) * sizeof(Buffer<Id>));
      while (buckets_.size() <= priority) buckets_.emplace_back(&budget_);
      return;
    }
    for (Word held = 0; held < buckets_.size(); ++held)
      for (const Id id : buckets_[held]) push_heap(DoubleWord{held} << 64 | id);
    buckets_.clear();
    use_buckets_ = false;
  }

  void push_heap(DoubleWord entry) {
    heap_.push_back(entry);
    rise(heap_.size() - 1, entry);
  }

  void rise(std::size_t at, DoubleWord entry) {
    for (; at > 0 && entry < heap_[(at - 1) / 2]; at = (at - 1) / 2) heap_[at] = heap_[(at - 1) / 2];
    heap_[at] = entry;
  }

  // The hole sinks to a leaf with no branch on the entries, and the last entry rises from there.
  void pop_heap() {
    const DoubleWord last = heap_.back();
    heap_.pop_back();
    std::size_t at = 0;
    for (std::size_t child = 1; child < heap_.size(); child = 2 * at + 1) {
      child += heap_[child + 1] < heap_[child] && child + 1 < heap_.size() ? 1 : 0;
      heap_[at] = heap_[child];
      at = child;
    }
    rise(at, last);
  }

  Budget& budget_;
  Charge headers_;
  std::vector<Buffer<Id>> buckets_;
  Buffer<DoubleWord> heap_;
  bool use_buckets_;
  Word lowest_ = most_buckets;
  std::size_t size_ = 0;
};

}  // namespace wend::detail
