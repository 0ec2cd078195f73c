#pragma once

#include <algorithm>
#include <vector>

#include "ladder_queue.hpp"
#include "wend/store/key_table.hpp"

namespace wend::detail {

/// States waiting in order of priority. While priorities are small whole numbers it keeps a stack for each, so that
/// among equals the newest, and so the deepest, comes first. Otherwise it is a ladder queue, and `tie` decides.
class OpenList {
 public:
  using Id = KeyTable::Id;

  OpenList(bool whole, Budget& budget) : budget_(budget), headers_(budget), ladder_(budget), use_buckets_(whole) {}

  bool empty() const { return size_ == 0; }
  std::size_t size() const { return size_; }

  void push(Word priority, std::uint32_t tie, Id id) {
    if (use_buckets_ && priority >= buckets_.size()) [[unlikely]]
      make_bucket(priority);
    if (use_buckets_) {
      buckets_[priority].push_back(id);
      lowest_ = std::min(lowest_, priority);
    } else {
      ladder_.push(DoubleWord{priority} << 64 | Word{tie} << 32 | id);
    }
    ++size_;
  }

  Id top() {
    if (!use_buckets_) return static_cast<Id>(ladder_.top());
    while (buckets_[lowest_].empty()) buckets_[lowest_++].release();
    return buckets_[lowest_].back();
  }

  /// After `top`.
  void pop() {
    --size_;
    if (use_buckets_)
      buckets_[lowest_].pop_back();
    else
      ladder_.pop();
  }

  void clear() {
    buckets_.clear(), ladder_.clear();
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
      for (const Id id : buckets_[held]) ladder_.push(DoubleWord{held} << 64 | id);
    buckets_.clear();
    use_buckets_ = false;
  }

  Budget& budget_;
  Charge headers_;
  std::vector<Buffer<Id>> buckets_;
  LadderQueue ladder_;
  bool use_buckets_;
  Word lowest_ = most_buckets;
  std::size_t size_ = 0;
};

}  // namespace wend::detail
