#include "best_trees.hpp"

#include <algorithm>
#include <unordered_set>

namespace wend::detail {
namespace {

/// Parts may repeat, so a few states can have a solution of any size. One with more moves than this, and than there
/// are states, is not given.
constexpr std::uint64_t most_tree_moves = 1 << 22;

class TreeTooLarge : public Error {
 public:
  TreeTooLarge() : Error("a solution has more than " + std::to_string(most_tree_moves) + " moves") {}
};

}  // namespace

BestTrees::BestTrees(Search& search, const SpaceSpec& spec, EntryFinder find)
    : search_(search), spec_(spec), find_(find), space_(search.instance.space(spec)), memory_(search.budget) {
  const auto starts = search.instance.starts(View::legal);
  std::optional<Amount> best;
  for (const auto& start : starts) {
    if (!find_(space_->key_of(*start))) throw_missing_position();
    if (const auto value = value_of(*start); value && (!best || search.traits().is_better(*value, *best))) best = value;
  }
  std::unordered_set<std::string> seen;
  for (std::size_t number = 0; number < starts.size(); ++number) {
    const std::optional<Amount> value = value_of(*starts[number]);
    if (value && equal_amounts(*value, *best) &&
        seen.insert(starts[number]->identity(search.options().distinct)).second)
      roots_.emplace_back(number, node_of(starts[number]));
  }
}

std::optional<Amount> BestTrees::value_of(const Position& position) {
  const std::optional<TableEntry> entry = find_(space_->key_of(position));
  if (!entry) throw_foreign_values();
  return entry->value;
}

std::optional<Amount> BestTrees::value_of(const Position::Move& move) {
  std::optional<Amount> total = move[0].weight;
  for (const Position::Step& part : move) {
    const std::optional<Amount> rest = value_of(*part.next);
    total = total && rest ? total_of(*total, *rest) : std::nullopt;
  }
  return total;
}

BestTrees::Node* BestTrees::node_of(const std::shared_ptr<const Position>& position) {
  constexpr std::size_t bytes_a_node = 320;
  const auto [entry, is_new] = known_.emplace(position->exact_identity(), nullptr);
  if (is_new) {
    memory_.add(bytes_a_node + 2 * entry->first.size());
    entry->second = &nodes_.emplace_back(Node{position, *value_of(*position)});
  }
  return entry->second;
}

const std::vector<BestTrees::Choice>& BestTrees::choices_of(Node& node) {
  if (!node.choices.empty()) return node.choices;
  const Traits& traits = search_.traits();
  const auto is_best = [&](const Amount& total) {
    if (counts_every_path(search_.request) || equal_amounts(total, node.value)) return true;
    if (traits.is_better(total, node.value)) throw_foreign_values();
    return false;
  };
  const Position& here = *node.position;
  const bool wants_one = search_.request.job == Job::solve;
  if (here.is_goal() && is_best(here.worth())) node.choices.push_back({0, {}});
  if (here.is_goal() && (!traits.passes_goals || (wants_one && !node.choices.empty()))) return node.choices;
  const std::string stored = here.identity(spec_.symmetric);
  here.for_each_move([&](const Position::Move& move) {
    const std::optional<Amount> total = value_of(move);
    if (!total || !is_best(*total) || (wants_one && !node.choices.empty())) return;
    if (move[0].next->identity(spec_.symmetric) == stored) return;
    Choice choice{move[0].choice, {}};
    for (const Position::Step& part : move) choice.parts.push_back(node_of(part.next));
    memory_.add(sizeof(Choice) + move.size() * sizeof(Word));
    node.choices.push_back(std::move(choice));
  });
  if (node.choices.empty()) throw_foreign_values();
  return node.choices;
}

bool BestTrees::for_each_tree(Node* root, Line& line, FunctionRef<bool()> visit) {
  // What is left to solve is a linked list, so that going back to an earlier choice finds it as it was.
  struct Cell {
    Node* node;
    std::size_t rest;
  };
  struct Fork {
    std::size_t cell, choice, cells, line_size, moves;
  };
  constexpr std::size_t end = ~std::size_t{0};
  const std::uint64_t most_moves = std::max(most_tree_moves, search_.budget.counts().stored);
  Buffer<Cell> cells(&search_.budget);
  Buffer<Fork> forks(&search_.budget);
  Poller poller(&search_.budget);
  cells.push_back({root, end});
  forks.push_back({0, 0, 1, 0, 0});
  while (!forks.empty()) {
    Fork at = forks.back();
    forks.pop_back();
    cells.resize(at.cells);
    line.choices.resize(at.line_size);
    for (; at.cell != end; at.choice = 0) {
      poller.poll_if_due();
      const std::vector<Choice>& choices = choices_of(*cells[at.cell].node);
      if (at.choice + 1 < choices.size())
        forks.push_back({at.cell, at.choice + 1, cells.size(), line.choices.size(), at.moves});
      const Choice& choice = choices[at.choice];
      at.cell = cells[at.cell].rest;
      if (choice.parts.empty()) {
        if (at.cell != end) line.add(Line::next_part);
        continue;
      }
      if (++at.moves > most_moves) throw TreeTooLarge();
      line.add(choice.number);
      for (std::size_t part = choice.parts.size(); part-- > 0;) {
        cells.push_back({choice.parts[part], at.cell});
        at.cell = cells.size() - 1;
      }
    }
    if (!visit()) return false;
  }
  return true;
}

void BestTrees::find_line() {
  Line line{.start = roots_[0].first, .view = View::legal};
  const auto find = [&] { for_each_tree(roots_[0].second, line, [] { return false; }); };
  try {
    if (search_.budget.within_memory(find))
      search_.outcome.line = std::move(line);
    else
      search_.outcome.note = "the moves are left out, since they need more memory";
  } catch (const TreeTooLarge& error) {
    search_.outcome.note = std::string("the moves are left out, since ") + error.what();
  }
}

void BestTrees::report_all() {
  if (search_.request.extra == Extra::optimal_states) {
    KeyTable shown({.words = space_->format.words}, search_.budget);
    // Listing a state's choices adds their parts.
    for (std::size_t i = 0; i < nodes_.size(); ++i) {  // NOLINT(modernize-loop-convert)
      choices_of(nodes_[i]);
      const KeyView key = space_->key_of(*nodes_[i].position);
      if (shown.insert(key).is_new) search_.request.listener->state(spec_, key, {});
    }
    return;
  }
  std::uint64_t found = 0;
  for (const auto& root : roots_) {
    Line line{.start = root.first, .view = View::legal};
    if (!for_each_tree(root.second, line, [&] { return search_.report_solution(line, root.second->value, found); }))
      return;
  }
}

void BestTrees::answer() {
  Outcome& outcome = search_.outcome;
  if (search_.request.extra == Extra::each_move) {
    only_start(search_.instance)->for_each_move([&](const Position::Move& move) {
      outcome.each_move.push_back({move[0].word, {value_of(move)}});
    });
  }
  if (roots_.empty()) {
    outcome.status = Status::unsolvable;
    return;
  }
  if (search_.options().moves) find_line();
  outcome.finish(roots_[0].second->value);
}

}  // namespace wend::detail
