#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <queue>
#include <utility>
#include <vector>

#include "task.hpp"

namespace wend::problems::pddl {

/// Numbers by rising key. A small key takes constant time, and the rest wait in a heap.
class BucketQueue {
 public:
  using Entry = std::pair<std::int32_t, Id>;

  bool empty() const { return used_groups_ == 0 && heap_.empty(); }

  void clear() {
    for (; used_groups_ != 0; used_groups_ &= used_groups_ - 1) used_[lowest(used_groups_)] = 0;
    link_count_ = 0;
    if (!heap_.empty()) heap_ = {};
  }

  void push(std::int32_t key, Id item) {
    const auto bucket = static_cast<std::size_t>(key);
    if (bucket >= heads_.size()) [[unlikely]]
      return heap_.emplace(key, item);
    if (link_count_ == links_.size()) [[unlikely]]
      links_.resize(2 * links_.size() + 64);
    std::uint64_t& group = used_[bucket / 64];
    links_[link_count_] = {item, (group >> bucket % 64 & 1) != 0 ? heads_[bucket] : none};
    heads_[bucket] = static_cast<Id>(link_count_++);
    group |= std::uint64_t{1} << bucket % 64;
    used_groups_ |= std::uint64_t{1} << bucket / 64;
  }

  Entry pop() {
    if (used_groups_ == 0) [[unlikely]] {
      const Entry least = heap_.top();
      heap_.pop();
      return least;
    }
    const std::size_t index = lowest(used_groups_);
    std::uint64_t& group = used_[index];
    const std::size_t bucket = 64 * index + lowest(group);
    const Link link = links_[heads_[bucket]];
    heads_[bucket] = link.next;
    group &= group - (link.next == none ? 1 : 0);
    used_groups_ &= used_groups_ - (group == 0 ? 1 : 0);
    return {static_cast<std::int32_t>(bucket), link.item};
  }

 private:
  struct Link {
    Id item, next;
  };

  static std::size_t lowest(std::uint64_t bits) { return static_cast<std::size_t>(std::countr_zero(bits)); }

  std::array<Id, std::size_t{64} * 64> heads_{};
  std::array<std::uint64_t, 64> used_{};  // A bit for each bucket that has an item.
  std::uint64_t used_groups_ = 0;         // And one for each of those words that is not 0.
  std::vector<Link> links_;
  std::size_t link_count_ = 0;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> heap_;
};

}  // namespace wend::problems::pddl
