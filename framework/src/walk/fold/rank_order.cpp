#include "wend/walk/fold/rank_order.hpp"

#include <algorithm>
#include <numeric>

namespace wend::detail {

bool RankOrder::learn_by(FunctionRef<void()> sweep) {
  for (;;) {
    try {
      sweep();
      return true;
    } catch (const GoesBack& move) {
      if (!learn(move.from, move.to)) return false;
    }
  }
}

bool RankOrder::learn(Word from_rank, Word to_rank) {
  const Buffer<std::uint64_t>& sizes = field_sizes;
  // Each change of order costs a sweep.
  if (changes_.size() == 4 * sizes.size()) return false;
  Change& newest = changes_.emplace_back(sizes.size());
  for (std::size_t field = sizes.size(); field-- > 0;) {
    const Word before = from_rank % sizes[field], after = to_rank % sizes[field];
    newest[field] = after > before ? 1 : after < before ? -1 : 0;
    from_rank /= sizes[field];
    to_rank /= sizes[field];
  }
  // A field may count most if no two moves change it in opposite ways. The moves that do change it are then settled.
  std::vector<Change> unsettled = changes_;
  std::vector<std::size_t> fields(sizes.size());
  std::iota(fields.begin(), fields.end(), 0);
  const auto goes = [&](std::size_t field, int sign) {
    return std::ranges::any_of(unsettled, [&](const Change& change) { return change[field] == sign; });
  };
  std::vector<SortKey> keys;
  while (!fields.empty()) {
    const auto next =
        std::ranges::find_if(fields, [&](std::size_t field) { return !goes(field, 1) || !goes(field, -1); });
    if (next == fields.end()) return false;
    keys.push_back({*next, goes(*next, -1)});
    std::erase_if(unsettled, [&](const Change& change) { return change[*next] != 0; });
    fields.erase(next);
  }
  adopt(keys);
  return true;
}

void RankOrder::adopt(const std::vector<SortKey>& keys) {
  const Buffer<std::uint64_t>& sizes = field_sizes;
  const std::size_t count = sizes.size();
  std::vector<Word> rank_weights(count, 1);
  for (std::size_t field = count - 1; field > 0; --field) rank_weights[field - 1] = rank_weights[field] * sizes[field];
  to_place_ = {};
  while (to_place_.digits.size() < count) to_place_.digits.push_back({});
  to_rank_ = to_place_;
  Word place_weight = 1;
  for (std::size_t i = 0; i < count; ++i) {
    const SortKey key = keys[count - 1 - i];
    const Word size = sizes[key.field];
    const auto weigh = [&](DigitMap& map, std::size_t digit, Word weight) {
      map.digits[digit] = {Radix(size), key.falls ? 0 - weight : weight};
      if (key.falls) map.offset += (size - 1) * weight;
    };
    weigh(to_place_, count - 1 - key.field, place_weight);
    weigh(to_rank_, i, rank_weights[key.field]);
    place_weight *= size;
  }
  is_plain_ = false;
}

}  // namespace wend::detail
