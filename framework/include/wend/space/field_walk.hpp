#pragma once

// What tabulating asks of a puzzle that is `fieldwise`: real states, of which it sees only the rank of each field.

#include <cstddef>
#include <deque>
#include <memory>
#include <utility>
#include <vector>

#include "wend/encoding/keys.hpp"
#include "wend/encoding/ranker.hpp"
#include "wend/rules/footprint.hpp"
#include "wend/rules/rules.hpp"

namespace wend::detail {

/// It shows some states at a time, each as one digit for each field, and holds a queue of those that are kept.
class FieldWalk {
 public:
  std::vector<Word> sizes;  ///< Of each field; 0 if it has too many values to rank.
  std::size_t state_bytes = 0;

  FieldWalk() = default;
  FieldWalk(const FieldWalk&) = delete;
  FieldWalk& operator=(const FieldWalk&) = delete;
  virtual ~FieldWalk() = default;

  virtual void show_roots(std::vector<Word>& digits) = 0;
  /// False if the puzzle lists none, or more than `most`.
  virtual bool show_goals(std::vector<Word>& digits, std::size_t most) = 0;
  /// Takes the oldest state off the queue, and shows its children.
  virtual void show_next_children(std::vector<Word>& digits) = 0;
  /// Adds one of the states last shown to the queue.
  virtual void keep(std::size_t shown) = 0;
};

/// Its children are all that a search sees of a state, and all moves cost 1.
template <class P>
concept Tabulable = HasFieldwise<P> && !Game<P> && !HasCost<P> && !HasObjective<P> && !HasNormalize<P> &&
                    !HasBranches<P> && !HasPropagate<P>;

/// `read(states, count, digits)` writes the digits of each state in turn.
template <class P, class Read>
class RulesFieldWalk final : public FieldWalk {
  using S = StateOf<P>;

 public:
  RulesFieldWalk(const P& problem, std::vector<S> roots, std::vector<Word> field_sizes, Read read)
      : problem_(problem), roots_(std::move(roots)), read_(std::move(read)) {
    sizes = std::move(field_sizes);
    state_bytes = sizeof(S) + (roots_.empty() ? 0 : heap_bytes(roots_.front()));
  }

  void show_roots(std::vector<Word>& digits) override {
    shown_ = roots_;
    show(digits);
  }

  bool show_goals([[maybe_unused]] std::vector<Word>& digits, [[maybe_unused]] std::size_t most) override {
    if constexpr (HasGoals<P>) {
      shown_.clear();
      for (const S& goal : problem_.goals()) {
        if (shown_.size() == most) return false;
        shown_.push_back(goal);
      }
      show(digits);
    }
    return HasGoals<P>;
  }

  void show_next_children(std::vector<Word>& digits) override {
    shown_.clear();
    for_each_child<View::legal>(
        problem_, queue_.front(),
        [&](const auto& /*label*/, auto /*weight*/, const auto& build) { build(shown_.emplace_back()); });
    queue_.pop_front();
    show(digits);
  }

  void keep(std::size_t shown) override { queue_.push_back(shown_[shown]); }

 private:
  void show(std::vector<Word>& digits) {
    digits.resize(shown_.size() * sizes.size());
    read_(shown_.data(), shown_.size(), digits.data());
  }

  const P& problem_;
  std::vector<S> roots_, shown_;
  std::deque<S> queue_;
  Read read_;
};

/// Calls `visit` with each of the fields in a list. Those of a vector count one by one, and a list within it as one.
void for_each_listed_field(const auto& fields, auto visit) {
  fields.each_forward([&](const auto& field, auto /*is_first*/) {
    if constexpr (requires { field.knows_first; } && !requires { field.list; })
      field.each_forward([&](const auto& inner, auto /*is_first*/) { visit(inner); });
    else
      visit(field);
  });
}

std::vector<Word> sizes_of_fields(const auto& fields) {
  std::vector<Word> sizes;
  for_each_listed_field(fields, [&](const auto& field) { sizes.push_back(field.size()); });
  return sizes;
}

/// The sizes of the fields that vary; empty unless the puzzle is `fieldwise`.
template <class P>
std::vector<Word> sizes_to_tabulate([[maybe_unused]] const P& problem) {
  std::vector<Word> sizes;
  if constexpr (Tabulable<P> && !HasCanonical<P>) {
    if (problem.fieldwise()) sizes = sizes_of_fields(problem.fields());
  }
  std::erase(sizes, 1);
  return sizes;
}

/// A walk over the puzzle's own `fields`.
template <class P>
std::unique_ptr<FieldWalk> walk_own_fields(const P& problem, std::vector<StateOf<P>> roots) {
  const auto fields = problem.fields();
  using S = StateOf<P>;
  const S sample = roots.empty() ? S{} : roots.front();
  KeyGuard<S> guard(sample, coverage_of(fields, sample), nullptr);
  auto read = [fields, guard](const S* states, std::size_t count, Word* digits) mutable {
    for (const S& state : std::span(states, count)) {
      const Word* digit = digits;
      for_each_listed_field(fields, [&](const auto& field) { *digits++ = field.rank(state); });
      if (!guard.suspects(&state, 1)) continue;
      guard.verify(state, [&](S& decoded) {
        for_each_listed_field(fields, [&](const auto& field) { field.unrank(*digit++, decoded); });
      });
    }
  };
  return std::make_unique<RulesFieldWalk<P, decltype(read)>>(problem, std::move(roots), sizes_of_fields(fields), read);
}

}  // namespace wend::detail
