#include "tabulated_space.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>

#include "field_moves.hpp"
#include "wend/encoding/radix.hpp"

namespace wend::detail {
namespace {

/// So many children are added up at once. Rows are read, and keys written, up to this far past their end.
constexpr std::size_t lanes = 4;
using Shares = Word __attribute__((vector_size(lanes * sizeof(Word))));

struct RankMoves {
  struct Place {
    Radix radix;
    Buffer<Word> shares;  ///< A row for each digit: what the digit after each move adds to a rank.
  };

  std::size_t moves = 0;
  std::uint64_t ranks = 1;
  std::vector<Place> places;  ///< The lowest first.
  std::vector<Word> roots, goals;
};

class TabulatedSpace final : public Space {
 public:
  TabulatedSpace(std::shared_ptr<const RankMoves> table, const SpaceSpec& spec)
      : table_(std::move(table)), spec_(spec), rows_(table_->places.size()) {
    format.ranks = table_->ranks;
    key_bits = static_cast<std::size_t>(std::bit_width(format.ranks - 1));
  }

  void roots(Children& children) override {
    children.keys.clear();
    for (const Word root : table_->roots) children.keys.add({&root, 1});
    children.ends.clear();
    finish(children);
  }

  void expand(KeyRun parents, Children& children) override {
    const std::size_t moves = table_->moves;
    children.keys.count = parents.count * moves;
    children.keys.words.reserve(children.keys.count + lanes);
    children.keys.words.resize(children.keys.count);
    children.ends.resize(parents.count);
    for (std::size_t i = 0; i < parents.count; ++i) children.ends[i] = static_cast<std::uint32_t>((i + 1) * moves);
    if (rows_.size() == 2)
      add_rows(parents, children.keys.words.data(), std::array<const Word*, 2>());
    else
      add_rows(parents, children.keys.words.data(), std::span(rows_));
    finish(children);
  }

  Line realize(const KeyPath& path) override {
    const Word* const keys = path.keys.words.data();
    const std::vector<Word>& roots = table_->roots;
    Line line{.start = static_cast<std::size_t>(std::ranges::find(roots, keys[0]) - roots.begin()), .view = spec_.view};
    Children children;
    for (std::size_t i = 1; i < path.keys.count; ++i) {
      expand({keys + i - 1, 1}, children);
      const Buffer<Word>& next = children.keys.words;
      line.choices.push_back(static_cast<std::uint32_t>(std::ranges::find(next, keys[i]) - next.begin()));
    }
    return line;
  }

 private:
  /// `rows` is room for a pointer a field.
  void add_rows(KeyRun parents, Word* __restrict keys, auto rows) const {
    const RankMoves::Place* const places = table_->places.data();
    const std::size_t moves = table_->moves, last = rows.size() - 1;
    for (std::size_t i = 0; i < parents.count; ++i, keys += moves) {
      Word rank = parents.words[i];
      for (std::size_t at = 0; at < last; ++at)
        rows[at] = places[at].shares.data() + places[at].radix.pop(rank) * moves;
      rows[last] = places[last].shares.data() + rank * moves;
      for (std::size_t move = 0; move < moves; move += lanes) {
        Shares sum{}, shares;
        for (const Word* const row : rows) {
          std::memcpy(&shares, row + move, sizeof shares);
          sum += shares;
        }
        std::memcpy(keys + move, &sum, sizeof sum);
      }
    }
  }

  void finish(Children& children) const {
    children.weights.clear();
    children.goals.clear();
    const std::vector<Word>& goals = table_->goals;
    if (!spec_.goals || goals.empty()) return;
    const Word lowest = goals.front(), span = goals.back() - lowest;
    const Word* const keys = children.keys.words.data();
    for (std::size_t i = 0, count = children.keys.count; i < count; ++i)
      if (keys[i] - lowest <= span && std::ranges::binary_search(goals, keys[i]))
        children.goals.push_back(static_cast<std::uint32_t>(i));
  }

  std::shared_ptr<const RankMoves> table_;
  SpaceSpec spec_;
  std::vector<const Word*> rows_;
};

/// Each field's `digits` must be below its size.
SpaceMaker spaces_of(const FieldMoves& tabulated, const std::vector<Word>& sizes, Budget& budget) {
  const auto table = std::make_shared<RankMoves>();
  const std::size_t moves = tabulated.moves;
  table->moves = moves;
  std::vector<Word> marks(tabulated.fields.front().marks.size());
  for (std::size_t at = sizes.size(); at-- > 0;) {
    const Coordinate& field = tabulated.fields[at];
    const Word stride = table->ranks;
    table->ranks = rank_product(stride, sizes[at]);
    if (table->ranks == 0 || sizes[at] > budget.memory_left() / 4 / sizeof(Word) / moves) return nullptr;
    if (sizes[at] == 1 && (at != 0 || !table->places.empty())) continue;
    Buffer<Word> shares(&budget, sizes[at] * moves + lanes);
    for (Word digit = 0; digit < sizes[at]; ++digit) std::fill_n(&shares[digit * moves], moves, digit * stride);
    for (std::size_t value = 0; value < field.digits.size(); ++value)
      for (std::size_t move = 0; move < moves; ++move)
        shares[field.digits[value] * moves + move] = field.digits[field.next[value * moves + move]] * stride;
    for (std::size_t i = 0; i < marks.size(); ++i) marks[i] += field.digits[field.marks[i]] * stride;
    table->places.push_back({Radix(sizes[at]), std::move(shares)});
  }
  const auto first_goal = marks.begin() + static_cast<std::ptrdiff_t>(tabulated.roots);
  table->roots.assign(marks.begin(), first_goal);
  table->goals.assign(first_goal, marks.end());
  std::ranges::sort(table->goals);
  return [table](const SpaceSpec& spec) { return std::make_unique<TabulatedSpace>(table, spec); };
}

bool permutes(const Coordinate& field, std::size_t moves) {
  std::vector<bool> is_reached(field.next.size());
  for (std::size_t i = 0; i < field.next.size(); ++i) is_reached[field.next[i] * moves + i % moves] = true;
  return std::ranges::count(is_reached, false) == 0;
}

}  // namespace

SpaceMaker spaces_of_ranks(FieldWalk& walk, Budget& budget) {
  if (std::ranges::any_of(walk.sizes, [](Word size) { return size > most_field_values; })) return nullptr;
  const std::optional<FieldMoves> tabulated = tabulate(walk, budget);
  return tabulated ? spaces_of(*tabulated, walk.sizes, budget) : nullptr;
}

DenseSpaces spaces_of_dense_ranks(FieldWalk& walk, bool needs_goals, Budget& budget) {
  std::optional<FieldMoves> tabulated = tabulate(walk, budget);
  if (!tabulated || (needs_goals && !tabulated->knows_goals)) return {};
  join_small_fields(*tabulated, budget);
  std::vector<Word> sizes;
  for (Coordinate& field : tabulated->fields) {
    std::iota(field.digits.begin(), field.digits.end(), Word{0});
    sizes.push_back(field.digits.size());
  }
  const auto is_permuted = [&](const Coordinate& field) { return permutes(field, tabulated->moves); };
  return {spaces_of(*tabulated, sizes, budget), std::ranges::all_of(tabulated->fields, is_permuted)};
}

}  // namespace wend::detail
