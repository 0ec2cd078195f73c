#include "wend/store/value_table.hpp"

#include <sys/mman.h>

namespace wend::detail {
namespace {

template <class Cell>
bool read_as(const Cell* cells, KeyRun ranks, std::int64_t* values) {
  constexpr std::size_t ahead = 48;
  bool written = true;
  for (std::size_t i = 0; i < std::min(ahead, ranks.count); ++i) __builtin_prefetch(cells + ranks.words[i]);
  for (std::size_t i = 0; i < ranks.count; ++i) {
    __builtin_prefetch(cells + ranks.words[std::min(i + ahead, ranks.count - 1)]);
    const Cell cell = cells[ranks.words[i]];
    written &= cell != 0;
    values[i] = static_cast<Cell>(cell ^ std::numeric_limits<Cell>::min());
  }
  return written;
}

}  // namespace

ValueTable::ValueTable(std::uint64_t ranks, std::size_t width, Budget& budget) : width_(width), cells_(&budget) {
  if (ranks >> 60 != 0) throw LimitReached{Limit::memory};
  cells_.resize_exactly(ranks * width);
  // A sweep reads in long runs, so it gains little from huge pages, and a virtual machine can be slow to supply them.
  if (cells_.size() >= 16 << 20) madvise(cells_.data(), cells_.size(), MADV_NOHUGEPAGE);
}

void ValueTable::read(KeyRun ranks, std::int64_t* values) const {
  const void* const cells = cells_.data();
  const bool written = width_ == 2   ? read_as(static_cast<const std::int16_t*>(cells), ranks, values)
                       : width_ == 4 ? read_as(static_cast<const std::int32_t*>(cells), ranks, values)
                                     : read_as(static_cast<const std::int64_t*>(cells), ranks, values);
  if (!written) throw Unwritten();
}

std::int64_t ValueTable::at(Word rank) const {
  std::int64_t value = 0;
  read({&rank, 1}, &value);
  return value;
}

ValueTable::Unwritten::Unwritten()
    : Error(
          "a move leads to a state that no later stage lists: either it does not raise the stage, or stage_states "
          "misses a state") {}

}  // namespace wend::detail
