#include "best_play.hpp"

#include <algorithm>
#include <bit>

#include "wend/store/key_table.hpp"

namespace wend::detail {
namespace {

[[noreturn]] void throw_foreign_values() {
  throw Error(
      "the table does not agree with these rules: it was made from others, or the moves vary from call to call");
}

class BestPlay {
 public:
  BestPlay(Search& search, EntryFinder find)
      : search_(search),
        find_(find),
        is_game_(search.traits().kind == Kind::game),
        space_(search.instance.space(search.spec)) {}

  void answer() {
    space_->roots(children_);
    std::optional<Stand> best;
    for (Stand& root : stands(true))
      if (root.entry.value && (!best || is_better(*root.entry.value, *best->entry.value, search_.traits().maximizes)))
        best = std::move(root);
    if (search_.request.extra == Extra::each_move) value_each_move();
    if (!best) {
      search_.outcome.status = Status::unsolvable;
      return;
    }
    const KeyPath path = path_from(*best);
    if (search_.options().moves) search_.outcome.line = space_->realize(path);
    search_.outcome.finish(*best->entry.value);
  }

 private:
  /// A state, as a child of the last expansion.
  struct Stand {
    Key key;
    TableEntry entry;
    Amount weight;
    std::optional<Amount> goal_worth;  // Only at a goal.
  };

  static bool is_better(const Amount& a, const Amount& b, bool wants_most) {
    return !equal_amounts(a, b) && (wants_most ? b < a : a < b);
  }

  Amount amount(Word bits) const {
    return search_.traits().real ? Amount(std::bit_cast<double>(bits)) : Amount(std::bit_cast<std::int64_t>(bits));
  }

  std::vector<Stand> stands(bool are_roots) { return stands(*space_, are_roots); }
  std::vector<Stand> stands(Space& space, bool are_roots) {
    std::vector<Stand> all;
    for_each_key(children_.keys.run(), space.format, [&](KeyView key) {
      const std::size_t child = all.size();
      const std::optional<TableEntry> entry = find_(key);
      if (!entry && are_roots)
        throw Error(
            "this position is not in the table: it cannot be reached from the one that the table was made from");
      if (!entry) throw_foreign_values();
      all.push_back(
          {Key(key.begin(), key.end()), *entry, amount(children_.weights.empty() ? 1 : children_.weights[child]), {}});
      if (std::ranges::binary_search(children_.goals, child)) all.back().goal_worth = amount(space.goal_worth(child));
    });
    return all;
  }

  /// Whether best play may end here.
  static bool stops_at(const Stand& stand) {
    return stand.goal_worth && equal_amounts(*stand.goal_worth, *stand.entry.value);
  }

  /// The children by which best play goes on, the first move last. None at the end of a game.
  std::vector<Stand> best_children(const Stand& parent) {
    space_->expand({parent.key.data(), 1}, children_);
    search_.budget.spend(0, 0);
    const Amount& value = *parent.entry.value;
    if (is_game_ && children_.keys.count == 0) {
      if (value != Amount(space_->outcome(0))) throw_foreign_values();
      return {};
    }
    const bool wants_most = is_game_ ? space_->maximizing(0) : search_.traits().maximizes;
    std::vector<Stand> best = stands(false);
    std::erase_if(best, [&](const Stand& child) {
      if (!child.entry.value) return true;
      const Amount total = sum_of(child.weight, *child.entry.value);
      if (is_better(total, value, wants_most)) throw_foreign_values();
      return !equal_amounts(total, value) || one_farther(child.entry.distance) != parent.entry.distance;
    });
    if (best.empty()) throw_foreign_values();
    std::ranges::reverse(best);
    return best;
  }

  static std::optional<std::uint64_t> one_farther(std::optional<std::uint64_t> distance) {
    return distance ? std::optional(*distance + 1) : std::nullopt;
  }

  /// Endless play stops at the first repeat. A path may meet one among free moves, and then tries another way.
  KeyPath path_from(const Stand& start) {
    KeyTable seen({.words = space_->format.words}, search_.budget);
    std::vector<std::pair<Stand, std::size_t>> open{{start, 0}};  // Each with the length of the path to it.
    Buffer<KeyTable::Id> trail(&search_.budget);
    for (bool has_ended = false; !has_ended;) {
      if (open.empty()) throw_foreign_values();
      const auto [stand, length] = std::move(open.back());
      open.pop_back();
      const KeyTable::Entry met = seen.insert(stand.key);
      trail.resize(length);
      trail.push_back(met.id);
      has_ended = is_game_ ? !met.is_new : stops_at(stand);
      if (has_ended || !met.is_new) continue;
      std::vector<Stand> next = best_children(stand);
      has_ended = next.empty();
      if (is_game_ || !search_.traits().weighted) next.erase(next.begin(), next.end() - (has_ended ? 0 : 1));
      for (Stand& child : next) open.emplace_back(std::move(child), length + 1);
    }
    KeyPath path;
    for (const KeyTable::Id id : trail) path.keys.add(seen.key(id));
    return path;
  }

  void value_each_move() {
    const std::vector<std::shared_ptr<const Position>> starts = search_.instance.starts(View::legal);
    if (starts.size() != 1) throw NotApplicable("--each-move needs a single start");
    starts[0]->for_each_step(View::legal, [&](const Position::Step& step) {
      const std::unique_ptr<Instance> moved = search_.instance.from(*step.next);
      const std::unique_ptr<Space> space = moved->space(search_.spec);
      space->roots(children_);
      MoveValue move{step.word, {}};
      for (const Stand& child : stands(*space, true)) {
        if (!child.entry.value) continue;
        move.entry.value = sum_of(step.weight, *child.entry.value);
        move.entry.distance = is_game_ ? one_farther(child.entry.distance) : path_from(child).keys.count;
      }
      search_.outcome.each_move.push_back(std::move(move));
      search_.budget.spend(0, 0);
    });
  }

  Search& search_;
  EntryFinder find_;
  bool is_game_;
  std::unique_ptr<Space> space_;
  Children children_;
};

}  // namespace

void answer_from_values(Search& search, EntryFinder find) { BestPlay(search, find).answer(); }

}  // namespace wend::detail
