#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "wend/encoding/keys.hpp"
#include "wend/rules/sums.hpp"

namespace wend::detail {

/// The states that no rival dominates, by being as good in every level and in cost. With keys that have no levels, it
/// holds the cheapest way to each state.
///
/// Rivals lie together in a front, in rising order of their first level, so that a look-up reads one slot and one
/// stretch of memory. With one level their costs then fall, and a long front is searched by halving.
///
///   | size, room | length of the stem | the stem: the key up to its levels | cost, id, levels | cost, id, levels | ...
template <class Sum>
class Undominated {
 public:
  using Id = std::uint32_t;

  Undominated(const KeyFormat& format, Budget& budget)
      : levels_(format.levels),
        stride_(first_level + format.levels),
        budget_(budget),
        slots_(&budget),
        fronts_(&budget) {}

  /// The same for all rivals.
  static Word hash(KeyView key, const KeyFormat& format) { return hash_key(key.first(key.size() - format.levels)); }

  [[gnu::always_inline]] void prefetch(Word hash) const { __builtin_prefetch(slots_.data() + (tag_of(hash) & mask_)); }

  /// Whether this state, at this cost, is no better than one that is here.
  bool covers(KeyView key, Word hash, Sum cost) const {
    if (slots_.empty()) return false;
    const Slot slot = slots_[locate(stem_of(key), tag_of(hash))];
    return slot.front != 0 && is_covered(front_at(slot.front), key.last(levels_), cost);
  }

  /// Adds the state unless it is covered. Calls `beaten(id, is_same_state)` for each that it then replaces.
  template <class F>
  bool admit(KeyView key, Word hash, Sum cost, Id id, F beaten) {
    if (used_ >= slots_.size() / 2) [[unlikely]]
      grow();
    const KeyView stem = stem_of(key), levels = key.last(levels_);
    Slot& slot = slots_[locate(stem, tag_of(hash))];
    if (slot.front == 0) {
      slot = {tag_of(hash), new_front(stem, 1)};
      ++used_;
    } else if (is_covered(front_at(slot.front), levels, cost)) {
      return false;
    }
    Front front = front_at(slot.front);
    const std::size_t place = count_below(front, levels, false);
    remove_beaten(front, place, levels, cost, beaten);
    if (front.size == front.room) {
      const std::uint32_t larger = new_front(stem, 2 * front.room);
      const std::size_t size = front.size;
      const Word* const rivals = front_at(slot.front).rivals;
      slot.front = larger;
      front = front_at(larger);
      front.size = size;
      std::copy_n(rivals, size * stride_, front.rivals);
    }
    Word* const rival = front.rivals + place * stride_;
    if (place != front.size)
      std::copy_backward(rival, front.rivals + front.size * stride_, front.rivals + (front.size + 1) * stride_);
    rival[0] = std::bit_cast<Word>(cost);
    rival[1] = id;
    copy_words(levels, rival + first_level);
    fronts_[slot.front] = (front.size + 1) << 32 | front.room;
    return true;
  }

  void clear() {
    if (used_ < slots_.size() / 16 && slots_.size() > least_slots) {
      slots_.release();
      mask_ = 0;
    }
    std::fill(slots_.begin(), slots_.end(), Slot{});
    fronts_.clear();
    used_ = 0;
  }

 private:
  static constexpr std::size_t first_level = 2, least_slots = 64;

  struct Slot {
    std::uint32_t tag;
    std::uint32_t front;  // Where it begins; 0 when the slot is empty.
  };
  struct Front {
    Word* rivals;
    std::size_t size, room;
  };

  static std::uint32_t tag_of(Word hash) { return static_cast<std::uint32_t>(hash >> 32); }
  KeyView stem_of(KeyView key) const { return key.first(key.size() - levels_); }

  Front front_at(std::size_t at) const {
    Word* const words = fronts_.data() + at;
    return {words + 2 + words[1], words[0] >> 32, words[0] & 0xFFFF'FFFF};
  }

  std::size_t locate(KeyView stem, std::uint32_t tag) const {
    for (std::size_t at = tag & mask_;; at = (at + 1) & mask_) {
      const Slot slot = slots_[at];
      if (slot.front == 0) return at;
      const Word* const words = fronts_.data() + slot.front;
      if (slot.tag == tag && equal_keys({words + 2, words[1]}, stem)) return at;
    }
  }

  /// How many rivals have a lower first level, or with `or_equal` no higher.
  std::size_t count_below(const Front& front, KeyView levels, bool or_equal) const {
    if (levels.empty()) return or_equal ? front.size : 0;
    std::size_t low = 0, high = front.size;
    while (low < high) {
      const std::size_t middle = (low + high) / 2;
      const Word level = front.rivals[middle * stride_ + first_level];
      if (level < levels[0] || (or_equal && level == levels[0]))
        low = middle + 1;
      else
        high = middle;
    }
    return low;
  }

  bool is_no_worse(Sum cost, const Word* levels, Sum other_cost, const Word* other_levels) const {
    if (cheaper(other_cost, cost)) return false;
    for (std::size_t i = 1; i < levels_; ++i)
      if (levels[i] > other_levels[i]) return false;
    return true;
  }

  bool is_covered(const Front& front, KeyView levels, Sum cost) const {
    for (std::size_t i = count_below(front, levels, true); i-- > 0;) {
      const Word* const rival = front.rivals + i * stride_;
      if (is_no_worse(std::bit_cast<Sum>(rival[0]), rival + first_level, cost, levels.data())) return true;
      if (levels_ == 1) break;
    }
    return false;
  }

  void remove_beaten(Front& front, std::size_t from, KeyView levels, Sum cost, auto& beaten) const {
    Word* const end = front.rivals + front.size * stride_;
    Word* rival = front.rivals + from * stride_;
    Word* kept = rival;
    for (; rival != end; rival += stride_) {
      if (is_no_worse(cost, levels.data(), std::bit_cast<Sum>(rival[0]), rival + first_level)) {
        beaten(static_cast<Id>(rival[1]), equal_keys(levels, {rival + first_level, levels_}));
        --front.size;
      } else if (levels_ == 1) {
        break;
      } else {
        kept = copy_words({rival, stride_}, kept);
      }
    }
    if (kept != rival) std::copy(rival, end, kept);
  }

  std::uint32_t new_front(KeyView stem, std::size_t room) {
    const std::size_t at = std::max<std::size_t>(fronts_.size(), 1);
    if (at > 0xFFFF'FFFF) throw LimitReached{Limit::memory};
    fronts_.resize(at + 2 + stem.size() + room * stride_);
    fronts_[at] = room;
    fronts_[at + 1] = stem.size();
    copy_words(stem, fronts_.data() + at + 2);
    return static_cast<std::uint32_t>(at);
  }

  void grow() {
    Buffer<Slot> larger(&budget_, std::max(least_slots, 2 * slots_.size()));
    const std::size_t mask = larger.size() - 1;
    Poller poller(&budget_);
    for (const Slot slot : slots_) {
      if (slot.front == 0) continue;
      poller.poll_if_due();
      std::size_t at = slot.tag & mask;
      while (larger[at].front != 0) at = (at + 1) & mask;
      larger[at] = slot;
    }
    slots_ = std::move(larger);
    mask_ = mask;
  }

  std::size_t levels_, stride_;
  Budget& budget_;
  Buffer<Slot> slots_;
  Buffer<Word> fronts_;
  std::size_t mask_ = 0, used_ = 0;
};

}  // namespace wend::detail
