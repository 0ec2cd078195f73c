#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>
#include <wend/problem.hpp>

namespace wend::problems {

/// The sliding puzzle with all but a few tiles taken off. Only their moves count, so the blank may be anywhere in the
/// region of empty cells that it is in. Regions are numbered by their first cells.
///
///   0 a 1 1
///   b 1 1 1      a may slide left if the blank is in region 0, and right or down if it is in region 1
class FewTiles {
 public:
  static constexpr std::size_t most = 6, most_cells = 31;
  /// A number whose digits are the cells of the tiles, and last the region. A slide adds to it.
  using State = std::uint64_t;
  using Move = int;
  static constexpr bool reversible = true;

  // One path runs through all the cells, and k tiles cut it into k + 1 regions at most.
  FewTiles(int rows, int columns, const std::vector<int>& homes, int blank)
      : count_(homes.size()), cells_(static_cast<unsigned>(rows * columns)), columns_(columns), size_(count_ + 1) {
    for (int cell = 0; cell < rows * columns; ++cell) {
      board_ |= only(cell);
      if (cell % columns != 0) has_left_ |= only(cell);
    }
    Cells empty = board_;
    for (std::size_t tile = count_; tile-- > 0; size_ *= cells_) {
      strides_[tile] = size_;
      goal_ += static_cast<State>(homes[tile]) * size_;
      empty &= ~only(homes[tile]);
    }
    for (; (flood(empty) & only(blank)) == 0; ++goal_) empty &= ~flood(empty);
  }

  std::array<State, 1> goals() const { return {goal_}; }
  auto fields() const { return wend::fields(wend::field(0, size_ - 1)); }

  void successors(State s, auto emit) const {
    const Floods floods = memory_->floods();
    std::array<int, most> cells{};
    Cells empty = board_;
    auto digits = static_cast<std::uint32_t>(s / (count_ + 1));
    for (std::size_t tile = count_; tile-- > 0; digits /= cells_) {
      cells[tile] = static_cast<int>(digits % cells_);
      empty &= ~only(cells[tile]);
    }
    const State number = s % (count_ + 1);
    Cells rest = empty;
    for (State skipped = 0; skipped < number; ++skipped) rest &= ~first_region(floods, rest);
    const Cells region = first_region(floods, rest);

    // Bit 4 * tile + way is set for each slide, so that there is only one loop whose length must be guessed.
    const std::array<int, 4> steps{-columns_, -1, 1, columns_};
    const std::array<Cells, 4> able{region << columns_, region << 1 & has_left_, (region & has_left_) >> 1,
                                    region >> columns_};
    std::uint32_t slides = 0;
    for (std::size_t tile = 0; tile < count_; ++tile)
      for (std::size_t way = 0; way < 4; ++way) slides |= (able[way] >> cells[tile] & 1) << (4 * tile + way);
    for (; slides != 0; slides &= slides - 1) {
      const auto slide = static_cast<std::size_t>(std::countr_zero(slides));
      const int from = cells[slide / 4], step = steps[slide % 4];
      State next = s - number + static_cast<State>(step) * strides_[slide / 4];
      rest = empty ^ only(from) ^ only(from + step);
      for (Cells first = 0; ((first = first_region(floods, rest)) & only(from)) == 0; ++next) rest &= ~first;
      emit(0, next);
    }
  }

 private:
  using Cells = std::uint32_t;
  using Floods = std::atomic<std::uint64_t>*;

  /// Recent floods, each a set of empty cells above its first region. It takes no room until a table is built.
  class Memory {
   public:
    static constexpr int bits = 16;

    Floods floods() {
      if (!is_made_.load(std::memory_order_acquire)) make();
      return floods_.data();
    }

   private:
    void make() {
      const std::lock_guard lock(mutex_);
      if (floods_.empty()) floods_ = std::vector<std::atomic<std::uint64_t>>(1 << bits);
      is_made_.store(true, std::memory_order_release);
    }

    std::mutex mutex_;
    std::atomic<bool> is_made_ = false;
    std::vector<std::atomic<std::uint64_t>> floods_;
  };

  static Cells only(int cell) { return Cells{1} << cell; }

  /// The region of the first empty cell.
  Cells flood(Cells empty) const {
    Cells cells = empty & (0 - empty);
    for (Cells before = 0; cells != before;) {
      before = cells;
      cells |= (cells << columns_ | cells >> columns_ | (cells << 1 & has_left_) | (cells & has_left_) >> 1) & empty;
    }
    return cells;
  }

  Cells first_region(Floods floods, Cells empty) const {
    std::atomic<std::uint64_t>& slot = floods[empty * 0x9e3779b1U >> (32 - Memory::bits)];
    const std::uint64_t known = slot.load(std::memory_order_relaxed);
    if (known >> 32 == empty) return static_cast<Cells>(known);
    const Cells region = flood(empty);
    slot.store(std::uint64_t{empty} << 32 | region, std::memory_order_relaxed);
    return region;
  }

  std::size_t count_;
  std::uint32_t cells_;
  int columns_;
  State size_, goal_ = 0;
  Cells board_ = 0, has_left_ = 0;
  std::array<State, most> strides_{};
  std::shared_ptr<Memory> memory_ = std::make_shared<Memory>();
};

}  // namespace wend::problems
