#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "wend/encoding/keys.hpp"

namespace wend::detail {

/// Numbers one-word keys from 0, a batch at a time, for a search that soon forgets them all and begins again. Unlike a
/// `KeyTable` it reads one place for each key, and it forgets at no cost.
class WordTable {
 public:
  using Id = std::uint32_t;

  explicit WordTable(Budget& budget) : budget_(budget), slots_(&budget) {}

  /// Forgets every key, and expects about so many.
  void restart(std::size_t expected) {
    const std::size_t size = std::bit_ceil(std::max<std::size_t>(2 * expected, 256));
    if (size > std::size_t{1} << 32) throw LimitReached{Limit::memory};
    if (size > slots_.size()) slots_.resize_exactly(size);
    if (++stamp_ == 0) {
      std::fill(slots_.begin(), slots_.end(), Slot{});
      ++stamp_;
    }
    mask_ = size - 1;
    shift_ = static_cast<unsigned>(64 - std::countr_zero(size));
  }

  /// Gives each of `keys` its place in `known`, which lists the keys since the restart, and adds there those that are
  /// new.
  void number(KeyRun keys, Buffer<Word>& known, Id* ids) {
    const std::size_t had = known.size();
    if (8 * (had + keys.count) > 5 * mask_) [[unlikely]]
      grow(known, had + keys.count);
    known.reserve(had + keys.count + 1);
    known.resize(insert(keys, known.data(), static_cast<Id>(had), ids));
  }

 private:
  /// It is empty unless it has the table's stamp.
  struct Slot {
    Word key;
    Id id, stamp;
  };

  /// Returns how many keys there now are. Whether a key is new follows the data, so there is no branch on that.
  Id insert(KeyRun keys, Word* known, Id size, Id* ids) const {
    constexpr std::size_t ahead = 32;
    Slot* const slots = slots_.data();
    const std::size_t mask = mask_;
    const Id stamp = stamp_;
    const auto home = [shift = shift_](Word key) { return (key ^ key >> 29) * 0x9e3779b97f4a7c15 >> shift; };
    const bool is_large = mask >= 1 << 14;
    for (std::size_t i = 0; is_large && i < std::min(ahead, keys.count); ++i)
      __builtin_prefetch(slots + home(keys.words[i]));
    for (std::size_t i = 0; i < keys.count; ++i) {
      if (is_large && i + ahead < keys.count) __builtin_prefetch(slots + home(keys.words[i + ahead]));
      const Word key = keys.words[i];
      std::size_t at = home(key);
      while (((slots[at].key ^ key) & (0 - Word{slots[at].stamp == stamp})) != 0) at = (at + 1) & mask;
      const Id is_new = slots[at].stamp != stamp ? 1 : 0;
      const Id id = slots[at].id ^ ((slots[at].id ^ size) & (0 - is_new));
      slots[at] = {key, id, stamp};
      known[size] = key;
      size += is_new;
      ids[i] = id;
    }
    return size;
  }

  [[gnu::noinline]] void grow(Buffer<Word>& known, std::size_t expected) {
    restart(expected);
    constexpr std::size_t stride = 4096;
    Buffer<Id> unused(nullptr, std::min(stride, known.size()));
    for (std::size_t done = 0; done < known.size(); done += stride) {
      budget_.check_time();
      insert({&known[done], std::min(stride, known.size() - done)}, known.data(), static_cast<Id>(done), unused.data());
    }
  }

  Budget& budget_;
  Buffer<Slot> slots_;
  std::size_t mask_ = 0;
  unsigned shift_ = 0;
  Id stamp_ = 0;
};

}  // namespace wend::detail
