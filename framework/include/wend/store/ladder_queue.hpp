#pragma once

#include <algorithm>
#include <bit>
#include <utility>

#include "wend/encoding/keys.hpp"

namespace wend::detail {

/// A priority queue of 128-bit entries, least first, whose high words are their priorities.
///
///   near: a small heap  |  rungs: unsorted lists, each for a range of priorities  |  far: all the rest
///
/// When the heap runs out it takes the next rung, and when the rungs do, the far entries are spread over new ones.
/// An entry is moved at most twice, so at worst this is a heap, and with evenly spread priorities it is O(1).
class LadderQueue {
 public:
  explicit LadderQueue(Budget& budget) : near_(&budget), far_(&budget), links_(&budget), rungs_(&budget) {}

  void push(DoubleWord entry) {
    const Word rung = (std::max(priority(entry), base_) - base_) >> shift_;
    if (rung < next_rung_) {
      push_near(entry);
    } else if (rung < rungs_.size()) {
      link(rung, entry);
    } else {
      far_.push_back(entry);
    }
  }

  /// The queue must not be empty.
  DoubleWord top() {
    while (near_.empty()) take_rung();
    return near_[0];
  }

  /// After `top`. The hole sinks to a leaf with no branch on the entries, and the last entry rises from there.
  void pop() {
    const DoubleWord last = near_.back();
    near_.pop_back();
    std::size_t at = 0;
    for (std::size_t child = 1; child < near_.size(); child = 2 * at + 1) {
      child += (near_[child + 1] < near_[child]) & (child + 1 < near_.size());
      near_[at] = near_[child];
      at = child;
    }
    rise(at, last);
  }

  void clear() {
    near_.clear();
    far_.clear();
    links_.clear();
    rungs_.clear();
    next_rung_ = 0;
    free_ = none;
  }

 private:
  static constexpr std::size_t none = ~std::size_t{0};
  struct Link {
    Word high, low;
    std::size_t next;
  };

  static Word priority(DoubleWord entry) { return static_cast<Word>(entry >> 64); }

  void push_near(DoubleWord entry) {
    near_.push_back(entry);
    rise(near_.size() - 1, entry);
  }

  void rise(std::size_t at, DoubleWord entry) {
    for (; at > 0 && entry < near_[(at - 1) / 2]; at = (at - 1) / 2) near_[at] = near_[(at - 1) / 2];
    near_[at] = entry;
  }

  void link(std::size_t rung, DoubleWord entry) {
    if (free_ == none) {
      free_ = links_.size();
      links_.push_back({0, 0, none});
    }
    const std::size_t at = std::exchange(free_, links_[free_].next);
    links_[at] = {priority(entry), static_cast<Word>(entry), std::exchange(rungs_[rung], at)};
  }

  void take_rung() {
    if (next_rung_ == rungs_.size()) spread();
    for (std::size_t at = rungs_[next_rung_++]; at != none;) {
      Link& taken = links_[at];
      push_near(DoubleWord{taken.high} << 64 | taken.low);
      at = std::exchange(taken.next, std::exchange(free_, at));
    }
  }

  void spread() {
    const auto [least, most] = std::minmax_element(far_.begin(), far_.end());
    base_ = priority(*least);
    const Word range = priority(*most) - base_;
    shift_ = static_cast<unsigned>(std::bit_width(range / (far_.size() + 1)));
    rungs_.resize((range >> shift_) + 1);
    std::fill(rungs_.begin(), rungs_.end(), none);
    links_.clear();
    next_rung_ = 0;
    free_ = none;
    for (const DoubleWord entry : far_) link((priority(entry) - base_) >> shift_, entry);
    far_.clear();
  }

  Buffer<DoubleWord> near_, far_;
  Buffer<Link> links_;
  Buffer<std::size_t> rungs_;  // The first link of each.
  Word base_ = 0;
  unsigned shift_ = 0;
  std::size_t next_rung_ = 0, free_ = none;
};

}  // namespace wend::detail
