#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace wend::problems {

/// A set of cells, one bit each, that can be moved as a whole.
template <int Words>
class CellSet {
 public:
  bool contains(int cell) const { return words_[cell >> 6] >> (cell & 63) & 1; }
  void flip(int cell) { words_[cell >> 6] ^= std::uint64_t{1} << (cell & 63); }
  bool empty() const { return *this == CellSet{}; }

  static CellSet of(int cell) {
    CellSet set;
    for (int w = 0; w < Words; ++w) set.words_[w] = std::uint64_t{w == cell >> 6} << (cell & 63);
    return set;
  }

  /// The set must not be empty.
  int first() const {
    int w = 0;
    while (w < Words - 1 && !words_[w]) ++w;
    return 64 * w + std::countr_zero(words_[w]);
  }

  void for_each(auto visit) const {
    for (int w = 0; w < Words; ++w)
      for (std::uint64_t rest = words_[w]; rest; rest &= rest - 1) visit(64 * w + std::countr_zero(rest));
  }

  /// Adds `step`, from -63 to 63 but not 0, to every cell. Cells that leave the range are lost.
  CellSet moved(int step) const {
    if (step > 0) return make([&](int w) { return words_[w] << step | (w > 0 ? words_[w - 1] >> (64 - step) : 0); });
    return make([&](int w) { return words_[w] >> -step | (w + 1 < Words ? words_[w + 1] << (64 + step) : 0); });
  }

  CellSet operator&(const CellSet& other) const {
    return make([&](int w) { return words_[w] & other.words_[w]; });
  }
  CellSet operator|(const CellSet& other) const {
    return make([&](int w) { return words_[w] | other.words_[w]; });
  }
  CellSet operator-(const CellSet& other) const {
    return make([&](int w) { return words_[w] & ~other.words_[w]; });
  }
  bool operator==(const CellSet& other) const {
    std::uint64_t difference = 0;
    for (int w = 0; w < Words; ++w) difference |= words_[w] ^ other.words_[w];
    return !difference;
  }

 private:
  static CellSet make(auto word) {
    CellSet set;
    for (int w = 0; w < Words; ++w) set.words_[w] = word(w);
    return set;
  }

  std::array<std::uint64_t, Words> words_{};
};

}  // namespace wend::problems
