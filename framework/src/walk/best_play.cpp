#include "best_play.hpp"

#include <algorithm>
#include <bit>

namespace wend::detail {
namespace {

bool is_better(const Amount& a, const Amount& b, bool wants_most) {
  return !equal_amounts(a, b) && (wants_most ? b < a : a < b);
}

std::optional<std::uint64_t> one_farther(std::optional<std::uint64_t> distance) {
  return distance ? std::optional(*distance + 1) : std::nullopt;
}

}  // namespace

void throw_foreign_values() {
  throw Error(
      "the table of values does not agree with these rules: it was made from others, or the moves vary from call to "
      "call, or a claim is wrong; run `wend check`");
}

void throw_missing_position() {
  throw Error("this position is not in the table: it cannot be reached from the one that the table was made from");
}

std::optional<Amount> total_of(const Amount& weight, const Amount& rest) {
  const auto sum = [&]<class Sum>(Sum first) -> std::optional<Amount> {
    const Sum total = add_capped(first, std::get<Sum>(rest));
    return total == dead_end<Sum> ? std::nullopt : std::optional<Amount>(total);
  };
  return std::visit(sum, weight);
}

std::shared_ptr<const Position> only_start(const Instance& instance) {
  std::vector<std::shared_ptr<const Position>> starts = instance.starts(View::legal);
  if (starts.size() != 1) throw NotApplicable("--each-move needs a single start");
  return std::move(starts[0]);
}

BestPlay::BestPlay(Search& search, const SpaceSpec& spec, std::optional<EntryFinder> find,
                   std::optional<EntryFinder> work_out)
    : search_(search),
      spec_(spec),
      find_(find),
      work_out_(work_out),
      is_game_(search.traits().kind == Kind::game),
      space_(search.instance.space(spec)),
      states_({.words = space_->format.words}, search.budget) {}

void BestPlay::answer() {
  const std::optional<Node> best = best_start();
  if (search_.request.extra == Extra::each_move) value_each_move();
  if (!best) {
    search_.outcome.status = Status::unsolvable;
    return;
  }
  const KeyPath path = path_from(*best);
  if (search_.options().moves) search_.outcome.line = space_->realize(path);
  search_.outcome.finish(*best->entry.value);
}

Line BestPlay::line_from(const Node& start) { return space_->realize(path_from(start)); }

BestPlay::Node BestPlay::start(const TableEntry& entry) {
  space_->roots(children_);
  return node_of(*space_, space_->format.view(children_.keys.words.data()), 0, entry);
}

std::optional<BestPlay::Node> BestPlay::best_start() { return best_start(*space_); }

std::optional<BestPlay::Node> BestPlay::best_start(Space& space) {
  space.roots(children_);
  std::optional<Node> best;
  std::size_t child = 0;
  for_each_key(children_.keys.run(), space.format, [&](KeyView key) {
    const std::optional<TableEntry> entry = (*find_)(key);
    if (!entry) throw_missing_position();
    if (entry->value && (!best || is_better(*entry->value, *best->entry.value, search_.traits().maximizes)))
      best = node_of(space, key, child, *entry);
    ++child;
  });
  return best;
}

BestPlay::Node BestPlay::node_of(Space& space, KeyView key, std::size_t child, const TableEntry& entry) {
  const bool is_goal = !is_game_ && std::ranges::binary_search(children_.goals, child);
  return {states_.insert(key).id, entry,
          is_goal && equal_amounts(amount_of(space.goal_worth(child), search_.traits()), *entry.value)};
}

/// Adds the children by which best play may go on, the first move last. False at the end of a game.
bool BestPlay::add_best_children(const Node& parent, Buffer<Node>& open) {
  space_->expand({states_.key(parent.id).data(), 1}, children_);
  const Amount& value = *parent.entry.value;
  if (is_game_ && children_.keys.count == 0) {
    if (value != Amount(space_->outcome(0))) throw_foreign_values();
    return false;
  }
  const bool wants_most = is_game_ ? space_->maximizing(0) : search_.traits().maximizes;
  const std::size_t first = open.size();
  std::size_t next = 0;
  for_each_key(children_.keys.run(), space_->format, [&](KeyView key) {
    const std::size_t child = next++;
    const Amount weight = amount_of(children_.weights.empty() ? 1 : children_.weights[child], search_.traits());
    TableEntry entry;
    if (find_) {
      const std::optional<TableEntry> found = (*find_)(key);
      if (!found) throw_foreign_values();
      const std::optional<Amount> total = found->value ? total_of(weight, *found->value) : std::nullopt;
      if (total && is_better(*total, value, wants_most)) throw_foreign_values();
      if (!total || !equal_amounts(*total, value)) return;
      if (!work_out_ && one_farther(found->distance) != parent.entry.distance) return;
      entry = *found;
    }
    // The entry that it must have, to be the best move.
    if (work_out_)
      entry = {add_capped(std::get<std::int64_t>(value), -std::get<std::int64_t>(weight)), *parent.entry.distance - 1};
    open.push_back(node_of(*space_, key, child, entry));
  });
  if (open.size() == first) throw_foreign_values();
  has_met_tie_ |= open.size() > first + 1;
  // Only among moves that cost nothing can the first lead round in a circle.
  if (!is_game_ && (search_.traits().weighted || search_.traits().passes_goals)) {
    std::reverse(open.begin() + first, open.end());
    return true;
  }
  // The last move needs no test, which keeps a forced line linear without a memo.
  const auto is_best = [&](const Node& node) { return !work_out_ || (*work_out_)(states_.key(node.id)) == node.entry; };
  open[first] = *std::find_if(open.begin() + first, open.end() - 1, is_best);
  open.resize(first + 1);
  return true;
}

/// Endless play stops at the first repeat. A path may meet one among free moves, and then tries another way.
KeyPath BestPlay::path_from(const Node& start) {
  Budget& budget = search_.budget;
  Buffer<Node> open(&budget);
  Buffer<std::size_t> lengths(&budget);  // For each open node, of the path to it.
  Buffer<KeyTable::Id> trail(&budget);
  Buffer<bool> is_seen(&budget);
  open.push_back(start);
  lengths.push_back(0);
  for (Poller poller(&budget);; poller.poll_if_due()) {
    if (open.empty()) throw_foreign_values();
    const Node node = open.back();
    trail.resize(lengths.back());
    open.pop_back();
    lengths.pop_back();
    trail.push_back(node.id);
    is_seen.resize(states_.size());
    const bool repeats = std::exchange(is_seen[node.id], true);
    if (is_game_ ? repeats : node.may_stop) break;
    if (!repeats && !add_best_children(node, open)) break;
    while (lengths.size() < open.size()) lengths.push_back(trail.size());
  }
  KeyPath path{Keys(&budget)};
  for (const KeyTable::Id id : trail) path.keys.add(states_.key(id));
  return path;
}

void BestPlay::value_each_move() {
  only_start(search_.instance)->for_each_step(View::legal, [&](const Position::Step& step) {
    const std::unique_ptr<Instance> moved = search_.instance.from(*step.next);
    MoveValue& move = search_.outcome.each_move.emplace_back(MoveValue{step.word, {}});
    if (const std::optional<Node> child = best_start(*moved->space(spec_))) {
      move.entry.value = sum_of(step.weight, *child->entry.value);
      move.entry.distance = is_game_ ? one_farther(child->entry.distance) : path_from(*child).keys.count;
    }
    search_.budget.check_time();
  });
}

}  // namespace wend::detail
