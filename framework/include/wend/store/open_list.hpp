#pragma once

#include <algorithm>
#include <bit>
#include <type_traits>
#include <vector>

#include "wend/store/ladder_queue.hpp"

namespace wend::detail {

/// Numbers of states, waiting in order of priority, which is a `std::int64_t` or a `double`. While priorities are small
/// whole numbers it keeps a stack for each, so that among equals the newest, and so the deepest, comes first.
/// Otherwise it is a ladder queue, and the lower `tie` comes first.
template <class Priority>
class OpenList {
 public:
  using Id = std::uint32_t;

  explicit OpenList(Budget& budget) : budget_(budget), headers_(budget), ladder_(budget) {}

  bool empty() const { return size_ == 0; }
  std::size_t size() const { return size_; }

  /// Makes it a ladder queue whatever the priorities. It must be empty.
  void heed_ties() { use_buckets_ = false; }

  void push(Priority priority, std::uint32_t tie, Id id) {
    if (use_buckets_ && !is_bucket(priority, buckets_.size())) [[unlikely]]
      make_bucket(priority);
    if (use_buckets_) {
      const auto bucket = static_cast<std::size_t>(priority);
      buckets_[bucket].push_back(id);
      lowest_ = std::min(lowest_, bucket);
    } else {
      ladder_.push(DoubleWord{in_order(priority)} << 64 | Word{tie} << 32 | id);
    }
    ++size_;
    ++pushed_;
  }

  Id top() {
    if (!use_buckets_) return static_cast<Id>(ladder_.top());
    while (buckets_[lowest_].empty()) buckets_[lowest_++].release();
    return buckets_[lowest_].back();
  }

  /// After `top`, as is `pop`.
  Priority top_priority() { return use_buckets_ ? static_cast<Priority>(lowest_) : from_order(ladder_.top() >> 64); }

  void pop() {
    --size_;
    if (use_buckets_)
      buckets_[lowest_].pop_back();
    else
      ladder_.pop();
  }

  void clear() {
    buckets_.clear();
    ladder_.clear();
    size_ = 0;
    lowest_ = no_bucket;
  }

 private:
  static constexpr std::size_t no_bucket = ~std::size_t{0};
  static constexpr Word sign = Word{1} << 63;

  static bool is_bucket(Priority priority, std::size_t buckets) {
    if constexpr (std::is_integral_v<Priority>)
      return static_cast<std::size_t>(priority) < buckets;
    else
      return priority >= 0 && priority < static_cast<double>(buckets) && priority == static_cast<int>(priority);
  }

  /// A word that sorts as the priority does.
  static Word in_order(Priority priority) {
    const auto bits = std::bit_cast<Word>(priority);
    return std::is_floating_point_v<Priority> && bits >= sign ? ~bits : bits ^ sign;
  }
  static Priority from_order(DoubleWord order) {
    const auto bits = static_cast<Word>(order);
    return std::bit_cast<Priority>(std::is_floating_point_v<Priority> && bits < sign ? ~bits : bits ^ sign);
  }

  [[gnu::noinline]] void make_bucket(Priority priority) {
    // Many buckets pay only in a search that is large enough to fill them.
    if (is_bucket(priority, std::clamp<std::size_t>(pushed_ / 8, 1 << 12, 1 << 20))) {
      const std::size_t wanted = static_cast<std::size_t>(priority) + 1;
      headers_.raise_to(2 * wanted * sizeof(Buffer<Id>));
      while (buckets_.size() < wanted) buckets_.emplace_back(&budget_);
      return;
    }
    for (std::size_t held = 0; held < buckets_.size(); ++held)
      for (const Id id : buckets_[held]) ladder_.push(DoubleWord{in_order(static_cast<Priority>(held))} << 64 | id);
    buckets_.clear();
    use_buckets_ = false;
  }

  Budget& budget_;
  Charge headers_;
  std::vector<Buffer<Id>> buckets_;
  LadderQueue ladder_;
  bool use_buckets_ = true;
  std::size_t lowest_ = no_bucket, size_ = 0, pushed_ = 0;
};

}  // namespace wend::detail
