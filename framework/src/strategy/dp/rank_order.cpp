#include "wend/strategy/dp/rank_order.hpp"

#include <algorithm>
#include <numeric>

namespace wend::detail {

bool RankOrder::learn(const std::vector<std::uint64_t>& sizes, Word from_rank, Word to_rank) {
  sizes_ = sizes;
  // Each lesson costs a sweep.
  if (changes_.size() == 4 * sizes.size()) return false;
  Change& newest = changes_.emplace_back(sizes_.size());
  for (std::size_t field = sizes_.size(); field-- > 0;) {
    const Word before = from_rank % sizes_[field], after = to_rank % sizes_[field];
    newest[field] = after > before ? 1 : after < before ? -1 : 0;
    from_rank /= sizes_[field];
    to_rank /= sizes_[field];
  }
  // A field may count most if no two moves change it in opposite ways. The moves that do change it are then settled.
  std::vector<Change> unsettled = changes_;
  std::vector<std::size_t> fields(sizes_.size());
  std::iota(fields.begin(), fields.end(), 0);
  const auto goes = [&](std::size_t field, int sign) {
    return std::ranges::any_of(unsettled, [&](const Change& change) { return change[field] == sign; });
  };
  std::vector<Turn> turns;
  while (!fields.empty()) {
    const auto next =
        std::ranges::find_if(fields, [&](std::size_t field) { return !goes(field, 1) || !goes(field, -1); });
    if (next == fields.end()) return false;
    turns.push_back({*next, goes(*next, -1)});
    std::erase_if(unsettled, [&](const Change& change) { return change[*next] != 0; });
    fields.erase(next);
  }
  adopt(turns);
  return true;
}

void RankOrder::adopt(const std::vector<Turn>& turns) {
  const std::size_t count = sizes_.size();
  std::vector<Word> rank_weights(count, 1);
  for (std::size_t field = count - 1; field > 0; --field) rank_weights[field - 1] = rank_weights[field] * sizes_[field];
  to_place_ = {};
  while (to_place_.digits.size() < count) to_place_.digits.push_back({});
  to_rank_ = to_place_;
  Word place_weight = 1;
  for (std::size_t i = 0; i < count; ++i) {
    const Turn turn = turns[count - 1 - i];
    const Word size = sizes_[turn.field];
    const auto weigh = [&](Shuffle& shuffle, std::size_t digit, Word weight) {
      shuffle.digits[digit] = {Radix(size), turn.falls ? 0 - weight : weight};
      if (turn.falls) shuffle.offset += (size - 1) * weight;
    };
    weigh(to_place_, count - 1 - turn.field, place_weight);
    weigh(to_rank_, i, rank_weights[turn.field]);
    place_weight *= size;
  }
  is_plain_ = false;
}

}  // namespace wend::detail
