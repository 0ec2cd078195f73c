#include "look_up_rows.hpp"

#include <algorithm>
#include <numeric>

#include "space/fieldwise/field_moves.hpp"

namespace wend::detail {
namespace {

/// Whether the rows tell every move that is met on a random walk from each root.
bool agrees(const LookUpRows& rows, FieldWalk& walk, Budget& budget) {
  if (rows.sizes != walk.sizes) return false;
  const std::size_t width = rows.sizes.size();
  std::vector<Word> shown, parent;
  walk.show_roots(shown);
  const std::size_t roots = shown.size() / width;
  for (std::size_t root = 0; root < roots; ++root) {
    walk.show_roots(shown);
    for (std::size_t step = 0, chosen = root; step <= 512 / roots; chosen = hash_word(++step) % rows.moves) {
      budget.check_time();
      parent.assign(&shown[chosen * width], &shown[chosen * width] + width);
      walk.keep(chosen);
      walk.show_next_children(shown);
      if (shown.size() != rows.moves * width) return false;
      for (std::size_t i = 0; i < shown.size(); ++i)
        if (rows.next[i % width][parent[i % width] * rows.moves + i / width] != shown[i]) return false;
    }
  }
  return true;
}

bool is_one_move_on(const FieldMoves& tabulated, std::size_t first, std::size_t second, Budget& budget) {
  const std::size_t moves = tabulated.moves;
  budget.check_time();
  for (std::size_t link = 0; link < moves; ++link) {
    const auto always_links = [&](const Coordinate& field) {
      for (std::size_t row = 0; row < field.next.size(); row += moves)
        if (field.next[field.next[row + first] * moves + link] != field.next[row + second]) return false;
      return true;
    };
    if (std::ranges::all_of(tabulated.fields, always_links)) return true;
  }
  return false;
}

std::vector<std::uint32_t> leaders_of(const FieldMoves& tabulated, Budget& budget) {
  std::vector<std::uint32_t> leaders{0};
  for (std::uint32_t move = 1; move < tabulated.moves; ++move)
    leaders.push_back(is_one_move_on(tabulated, leaders.back(), move, budget) ? leaders.back() : move);
  return leaders;
}

std::shared_ptr<const LookUpRows> new_rows(FieldWalk& walk, Budget& budget) {
  const std::optional<FieldMoves> tabulated = tabulate(walk, budget);
  if (!tabulated || tabulated->moves > LookUpRows::most_moves) return nullptr;
  const std::size_t moves = tabulated->moves;
  const auto rows = std::make_shared<LookUpRows>();
  rows->moves = static_cast<std::uint32_t>(moves);
  rows->sizes = walk.sizes;
  rows->bytes = std::accumulate(walk.sizes.begin(), walk.sizes.end(), Word{0}) * moves * sizeof(std::uint32_t);
  if (rows->bytes > budget.memory_left() / 4) return nullptr;
  rows->leaders = leaders_of(*tabulated, budget);
  for (const Coordinate& field : tabulated->fields) {
    Buffer<std::uint32_t> next(nullptr, walk.sizes[rows->next.size()] * moves);
    std::ranges::fill(next, LookUpRows::unreached);
    for (std::size_t i = 0; i < field.next.size(); ++i)
      next[field.digits[i / moves] * moves + i % moves] = static_cast<std::uint32_t>(field.digits[field.next[i]]);
    const auto alike =
        std::ranges::find_if(rows->distinct, [&](const auto& other) { return std::ranges::equal(other, next); });
    rows->next.push_back(alike != rows->distinct.end() ? alike->data()
                                                       : rows->distinct.emplace_back(std::move(next)).data());
  }
  return rows;
}

}  // namespace

std::shared_ptr<const LookUpRows> rows_for(FieldWalk& walk, KeptRows& kept, Budget& budget) {
  std::unique_lock lock(kept.mutex);
  std::shared_ptr<const LookUpRows> rows = kept.rows;
  lock.unlock();
  if (rows && rows->bytes <= budget.memory_left() / 4 && agrees(*rows, walk, budget)) return rows;
  rows = new_rows(walk, budget);
  lock.lock();
  if (rows) kept.rows = rows;
  return rows;
}

}  // namespace wend::detail
