#include "field_moves.hpp"

#include <algorithm>
#include <deque>
#include <memory>
#include <string>

#include "wend/store/key_table.hpp"

namespace wend::detail {
namespace {

/// Walks breadth first, keeping a state only if one of its fields has a new value. Each state that is expanded also
/// tests the rows of its other fields.
class Tabulator {
 public:
  Tabulator(FieldWalk& walk, Budget& budget)
      : walk_(walk), budget_(budget), poller_(&budget), queue_bytes_(budget), width_(walk.sizes.size()) {
    for (std::size_t field = 0; field < width_; ++field) {
      made_.fields.emplace_back(budget);
      const Word size = walk.sizes[field];
      numbers_.push_back(std::make_unique<KeyTable>(KeyFormat{.ranks = size <= most_field_values ? size : 0}, budget));
    }
  }

  std::optional<FieldMoves> run() {
    const std::uint64_t most_entries = budget_.memory_left() / 16;
    walk_.show_roots(digits_);
    number_and_keep_new();
    made_.roots = shown_.size() / width_;
    for (std::size_t i = 0; i < shown_.size(); ++i) made_.fields[i % width_].marks.push_back(shown_[i]);
    while (!queue_.empty()) {
      expand_next();
      std::uint64_t entries = 0;
      for (const Coordinate& field : made_.fields) {
        if (field.digits.size() > most_field_values) return std::nullopt;
        entries += field.digits.size() * made_.moves;
      }
      if (entries > most_entries) return std::nullopt;
    }
    if (made_.roots == 0 || made_.moves == 0) return std::nullopt;
    test_on_a_walk();
    mark_goals();
    return std::move(made_);
  }

 private:
  void number_and_keep_new() {
    shown_.resize(digits_.size());
    for (std::size_t state = 0, i = 0; i < digits_.size(); ++state) {
      bool has_new = false;
      for (std::size_t field = 0; field < width_; ++field, ++i) {
        const auto [number, is_new] = numbers_[field]->insert({&digits_[i], 1});
        if (is_new) made_.fields[field].digits.push_back(digits_[i]);
        shown_[i] = number;
        has_new |= is_new;
      }
      if (has_new) keep(state);
    }
  }

  void keep(std::size_t state) {
    queue_bytes_.raise_to((queue_.size() / width_ + 1) * (walk_.state_bytes + width_ * sizeof(std::uint32_t)));
    walk_.keep(state);
    for (std::size_t field = 0; field < width_; ++field) queue_.push_back(shown_[state * width_ + field]);
  }

  void expand_next() {
    poller_.poll_if_due();
    walk_.show_next_children(digits_);
    const std::size_t moves = digits_.size() / width_;
    if (std::exchange(has_expanded_, true) && moves != made_.moves)
      throw NotFieldwise("`fieldwise` is not true: one state has " + std::to_string(made_.moves) +
                         " moves, and another " + std::to_string(moves));
    made_.moves = moves;
    number_and_keep_new();
    for (std::size_t field = 0; field < width_; ++field) {
      fill_row(field, queue_.front());
      queue_.pop_front();
    }
  }

  /// Values are expanded in the order that they were numbered, so a row that is missing comes next.
  void fill_row(std::size_t field, std::size_t value) {
    Buffer<std::uint32_t>& next = made_.fields[field].next;
    const bool is_missing = next.size() == value * made_.moves;
    for (std::size_t move = 0; move < made_.moves; ++move) {
      const std::uint32_t found = shown_[move * width_ + field];
      if (is_missing)
        next.push_back(found);
      else if (next[value * made_.moves + move] != found)
        throw NotFieldwise("`fieldwise` is not true: what move " + std::to_string(move + 1) + " does to field " +
                           std::to_string(field + 1) + " depends on more than that field");
    }
  }

  /// The states that were kept lie near the roots, and show each value of the largest field only once.
  void test_on_a_walk() {
    constexpr Word steps = 256;
    walk_.show_roots(digits_);
    number_and_keep_new();
    for (Word step = 1; step <= steps; ++step) {
      keep(hash_word(step) % (shown_.size() / width_));
      expand_next();
    }
  }

  void mark_goals() {
    constexpr std::size_t most_goals = 1024;
    made_.knows_goals = walk_.show_goals(digits_, most_goals);
    if (!made_.knows_goals) return;
    std::vector<std::uint32_t> goal(width_);
    for (std::size_t first = 0; first < digits_.size(); first += width_) {
      for (std::size_t field = 0; field < width_; ++field)
        goal[field] = numbers_[field]->find({&digits_[first + field], 1});
      if (std::ranges::count(goal, KeyTable::none) != 0) continue;
      for (std::size_t field = 0; field < width_; ++field) made_.fields[field].marks.push_back(goal[field]);
    }
  }

  FieldWalk& walk_;
  Budget& budget_;
  Poller poller_;
  Charge queue_bytes_;
  std::size_t width_;
  FieldMoves made_;
  std::vector<std::unique_ptr<KeyTable>> numbers_;
  std::vector<Word> digits_;
  std::vector<std::uint32_t> shown_;  // The numbers of `digits_`.
  std::deque<std::uint32_t> queue_;   // Those of the states that the walk holds.
  bool has_expanded_ = false;
};

/// The pairs of values that two coordinates reach from the marked states. None if they are many.
std::optional<Coordinate> joined(const Coordinate& a, const Coordinate& b, std::size_t moves, Budget& budget) {
  constexpr std::uint64_t most_pairs = 1 << 20, most_values = 1 << 14;
  const std::uint64_t columns = b.digits.size(), pairs = a.digits.size() * columns;
  if (pairs > most_pairs || (pairs + most_values * moves) * 16 > budget.memory_left()) return std::nullopt;
  Buffer<std::uint32_t> number_after(&budget, pairs);
  Coordinate both(budget);
  const auto number_of = [&](std::uint32_t in_a, std::uint32_t in_b) {
    const Word pair = in_a * columns + in_b;
    if (number_after[pair] == 0) {
      both.digits.push_back(pair);
      number_after[pair] = static_cast<std::uint32_t>(both.digits.size());
    }
    return number_after[pair] - 1;
  };
  for (std::size_t i = 0; i < a.marks.size(); ++i) both.marks.push_back(number_of(a.marks[i], b.marks[i]));
  for (std::size_t value = 0; value < both.digits.size(); ++value) {
    if (both.digits.size() > most_values) return std::nullopt;
    const Word pair = both.digits[value];
    for (std::size_t move = 0; move < moves; ++move)
      both.next.push_back(number_of(a.next[pair / columns * moves + move], b.next[pair % columns * moves + move]));
  }
  return both;
}

}  // namespace

std::uint64_t price_of_tabulating(const std::vector<Word>& sizes) {
  constexpr std::uint64_t states_a_value = 8, least = 10'000;
  std::uint64_t values = 0;
  for (const Word size : sizes) values += std::min(size, most_field_values);
  return least + values * states_a_value;
}

std::optional<FieldMoves> tabulate(FieldWalk& walk, Budget& budget) {
  if (walk.sizes.empty() || std::ranges::count(walk.sizes, 0) != 0) return std::nullopt;
  std::optional<FieldMoves> moves;
  budget.within_memory([&] { moves = Tabulator(walk, budget).run(); });
  return moves;
}

void join_small_fields(FieldMoves& tabulated, Budget& budget) {
  std::vector<Coordinate>& fields = tabulated.fields;
  while (fields.size() > 1) {
    std::ranges::stable_sort(fields, std::greater(), [](const Coordinate& field) { return field.digits.size(); });
    std::optional<Coordinate> both = joined(fields[fields.size() - 2], fields.back(), tabulated.moves, budget);
    if (!both) return;
    fields.pop_back();
    fields.back() = std::move(*both);
  }
}

}  // namespace wend::detail
