#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "wend/search/handles.hpp"
#include "wend/search/recorder.hpp"
#include "wend/search/run_trace.hpp"
#include "wend/search/strategy.hpp"
#include "wend/store/key_table.hpp"
#include "wend/store/undominated.hpp"

namespace wend {

/// Whether a search follows the moves from the starts, or goes against them from the goals.
enum class Direction : std::uint8_t { forward, backward };

namespace detail {

/// The states that a strategy has reached, each once, with the cheapest way known to it. All is charged to the budget.
///
/// A node is open from when it is first reached, or reached more cheaply, until it is expanded or closed. A dead end is
/// never shown, nor is a state whose cost would overflow, so `cost(node) + estimate(node)` is always a safe sum.
/// Where keys have levels, a state that another dominates is not shown either, and one that becomes so is closed.
/// Going backward, the starts and the goals change places.
template <class Sum, class SpaceType>
class Reached {
  using Id = KeyTable::Id;
  static constexpr Id none = KeyTable::none;

 public:
  /// It is among the `living` until it is destroyed. Only one that goes backward has `real_starts`.
  Reached(Recorder& recorder, std::unique_ptr<SpaceType> space, std::vector<const Reached*>& living,
          const Keys* real_starts = nullptr)
      : recorder_(recorder),
        living_(living),
        space_(std::move(space)),
        table_(space_->format, recorder.budget()),
        records_(&recorder.budget()),
        large_estimates_(&recorder.budget()),
        starts_(&recorder.budget()),
        child_counts_(&recorder.budget()),
        trace_(recorder.search().tracer, real_starts != nullptr) {
    if (real_starts != nullptr) {
      targets_.emplace(KeyFormat{space_->format.words}, recorder.budget());
      for_each_key(real_starts->run(), space_->format, [&](KeyView key) { targets_->insert(key); });
    }
    if (space_->format.levels != 0) undominated_.emplace(space_->format, recorder.budget());
    space_->roots(children_);
    if (trace_) trace_.begin(children_);
    record_each(none, [&](Node start, bool /*is_new*/) { starts_.push_back(start); }, [](Node) {});
    roots_ = table_.size();
    living.push_back(this);
  }
  ~Reached() {
    std::erase(living_, this);
    recorder_.budget().add_stored(table_.size() - reported_);
  }
  Reached(const Reached&) = delete;
  Reached& operator=(const Reached&) = delete;

  std::span<const Node> starts() const { return {starts_.data(), starts_.size()}; }
  /// Until one is forgotten, every node's `id` is below this.
  std::uint32_t size() const { return table_.size() - forgotten_; }

  /// Calls `visit(node)` for each, which may forget any of them.
  template <std::invocable<Node> F>
  void for_each(F visit) const {
    for (Node node; node.id < table_.size(); ++node.id)
      if (is_shown(node.id)) visit(node);
  }

  std::optional<Node> find(const HeldState<Sum>& state) const { return find_key(state.key()); }
  /// The state that is this node of another table.
  std::optional<Node> find(const Reached& other, Node node) const { return find_key(other.table_.key(node.id)); }

  HeldState<Sum> state(Node node) const {
    const KeyView key = table_.key(node.id);
    HeldState<Sum> held = targets_ ? recorder_.template hold<Sum>(*space_, key)
                                   : HeldState<Sum>(key, is_goal(node), estimate(node), recorder_.budget());
    held.traced = trace_.id_of(node);
    return held;
  }

  /// Of the cheapest way known from a start.
  Sum cost(Node node) const { return records_[node.id].cost; }
  Sum estimate(Node node) const {
    const std::uint16_t small = records_[node.id].estimate;
    return small != is_large ? small : large_estimates_[node.id];
  }
  bool is_goal(Node node) const { return records_[node.id].is_goal; }
  bool is_open(Node node) const { return records_[node.id].is_open; }
  void close(Node node) { close(node, PruneReason::dropped); }
  /// Where the cheapest way comes from; none for a start.
  std::optional<Node> parent(Node node) const {
    const Id id = records_[node.id].parent;
    return id == none ? std::nullopt : std::optional(Node{id});
  }

  /// Calls `visit(child, is_new)` for each move, in the order of the rules. `visit` may expand further.
  template <std::invocable<Node, bool> F>
  void expand(Node node, F visit) {
    const std::size_t first = waiting_.size();
    generate(
        {&node, 1}, [&](Node child, bool is_new) { waiting_.push_back({child, is_new}); },
        [&](Node child) { waiting_.push_back({child, false}); });
    for (std::size_t i = first, end = waiting_.size(); i < end; ++i)
      if (!forgets_ || is_shown(waiting_[i].node.id)) visit(Node(waiting_[i].node), bool(waiting_[i].is_new));
    waiting_.resize(first);
  }

  /// Calls `improved(child)`, or `improved(child, is_new)`, for each child that is new or is now cheaper to reach.
  template <class F>
  void relax(Node node, F improved) {
    relax({&node, 1}, improved);
  }

  /// The same for several nodes, which is quicker than one by one.
  template <class F>
  void relax(std::span<const Node> nodes, F improved) {
    const auto report = [&](Node child, [[maybe_unused]] bool is_new) {
      if constexpr (std::invocable<F&, Node>)
        improved(child);
      else
        improved(child, is_new);
    };
    generate(nodes, report, [](Node) {});
  }

  /// The `priority` of each move, in the order of the rules, until the next call. It counts as the node's expansion,
  /// but makes no child.
  std::span<const int> list_moves(Node node) {
    recorder_.guarded([&] {
      require_idle_and_forward(node);
      space_->list_moves(table_.key(node.id), priorities_);
      recorder_.count(1, 0);
      if (trace_) trace_.list_moves(node);
      records_[node.id].is_open = false;
      records_[node.id].was_expanded = true;
    });
    return {priorities_.data(), priorities_.size()};
  }

  /// Makes one of those moves, by its place among them. Gives the child if that is new.
  std::optional<Node> make_move(Node node, std::uint32_t move) {
    std::optional<Node> child;
    recorder_.guarded([&] {
      require_idle_and_forward(node);
      makes_single_moves_ = true;
      space_->make_move(table_.key(node.id), move, children_);
      recorder_.count(0, 1);
      if (trace_) trace_.make_move(node, move, children_);
      if (children_.keys.count == 0) return;
      const KeyView key = space_->format.view(children_.keys.words.data());
      if (table_.find(key) == none)
        record_each(node.id, [&](Node made, bool /*is_new*/) { child = made; }, [](Node) {});
      else if (trace_)
        trace_.prune(0, reason_to_leave_out(key));
      report_stored();
    });
    return child;
  }

  /// The state is new again when it is next reached, and a later one may get its `id`. Its memory is given back once
  /// no path to a stored state passes through it.
  void forget(Node node) {
    if (is_busy_) recorder_.misused("forgets a state from within relax(); use expand()");
    if (recorder_.search().strategy->about.uses_dominance)
      recorder_.misused("forgets a state, which may dominate others");
    require_stored(node);
    if (!forgets_) begin_forgetting();
    close(node);
    drop(node.id);
  }

  /// In the order of play, so going backward it leads from the node to a goal.
  Path path_to(Node node) const {
    ChargedVector<Id> chain(&recorder_.budget());
    for (Id id = node.id; id != none; id = records_[id].parent) chain.push_back(id);
    if (!targets_) std::reverse(chain.begin(), chain.end());
    Path path{{Keys(&recorder_.budget())}};
    for (const Id step : chain) path.states.keys.add(table_.key(step));
    // A state on the way may have become cheaper since, or a move that was never made may be a cheaper way to it.
    if (!is_goal(node) || reopenings_ != 0 || targets_ || makes_single_moves_) return path;
    path.cost = cost(node);
    path.fits_estimates =
        std::ranges::none_of(chain, [&](Id step) { return cheaper(cost(node), cost({step}) + estimate({step})); });
    return path;
  }

  // The rest is wend's own.

  /// The starts, dead ends included, are the nodes below this.
  Id roots() const { return roots_; }
  void close(Node node, PruneReason reason) {
    withdraw(node);
    if (trace_) [[unlikely]]
      trace_.close(node, reason);
  }
  /// Closes a node that is about to be expanded.
  void withdraw(Node node) { records_[node.id].is_open = false; }
  /// From now on a way that costs this much, or more, is left out.
  void set_ceiling(Sum cost) { ceiling_ = cost; }
  TableTrace& trace() { return trace_; }
  bool was_expanded(Node node) const { return records_[node.id].was_expanded; }
  const KeyTable& table() const { return table_; }
  SpaceType& space() const { return *space_; }

 private:
  static constexpr std::uint16_t is_large = 0xFFFF;

  struct Record {
    Sum cost;
    Id parent;
    std::uint16_t estimate;  // Or `is_large`: most are small whole numbers, and then share the record's cache line.
    bool is_goal : 1, is_open : 1, is_dead_end : 1, was_expanded : 1, is_forgotten : 1;
  };
  struct Waiting {
    Node node;
    bool is_new;
  };

  bool is_shown(Id id) const { return !records_[id].is_dead_end && !records_[id].is_forgotten; }

  std::optional<Node> find_key(KeyView key) const {
    const Id id = table_.find(key);
    return id != none && is_shown(id) ? std::optional(Node{id}) : std::nullopt;
  }

  void require_stored(Node node) const {
    if (node.id >= table_.size() || !is_shown(node.id))
      recorder_.misused("uses a node that it has forgotten, or of another table");
  }

  void require_idle_and_forward(Node node) const {
    if (is_busy_) recorder_.misused("expands a state from within relax(); use expand()");
    if (targets_) recorder_.misused("takes moves one at a time going backward; use expand()");
    require_stored(node);
  }

  /// A table that forgets must know which states lie on paths, and keeps no dead end.
  void begin_forgetting() {
    child_counts_.resize(records_.size());
    for (const Record& stored : records_)
      if (stored.parent != none) ++child_counts_[stored.parent];
    forgets_ = true;
    for (Id id = 0; id < table_.size(); ++id)
      if (records_[id].is_dead_end) drop(id);
  }

  void drop(Id id) {
    table_.hide(id);
    records_[id].is_open = false;
    records_[id].is_forgotten = true;
    ++forgotten_;
    recycle_from(id);
  }

  /// Frees the node and its ancestors, as far as they are forgotten and have no child.
  void recycle_from(Id id) {
    while (id != none && records_[id].is_forgotten && child_counts_[id] == 0) {
      table_.recycle(id);
      id = std::exchange(records_[id].parent, none);
      if (id != none) --child_counts_[id];
    }
  }

  [[gnu::noinline]] void change_parent(Id former, Id parent) {
    ++child_counts_[parent];
    if (former == none) return;
    --child_counts_[former];
    recycle_from(former);
  }

  template <class Improved, class Unchanged>
  void generate(std::span<const Node> nodes, Improved improved, Unchanged unchanged) {
    if (!nodes.empty()) recorder_.guarded([&] { expand_all(nodes, improved, unchanged); });
  }

  template <class Improved, class Unchanged>
  void expand_all(std::span<const Node> nodes, Improved& improved, Unchanged& unchanged) {
    if (std::exchange(is_busy_, true)) recorder_.misused("expands a state from within relax(); use expand()");
    for (std::size_t i = 0; forgets_ && i < nodes.size(); ++i) require_stored(nodes[i]);
    KeyRun rest{table_.key(nodes[0].id).data(), nodes.size()};
    if (nodes.size() > 1) {
      batch_.clear();
      for (const Node node : nodes) batch_.add(table_.key(node.id));
      rest = batch_.run();
    }
    for (const Node* node = nodes.data(); rest.count != 0;) {
      if (rest.count == 1)
        space_->expand(std::exchange(rest, {}), children_);
      else
        space_->expand_some(rest, children_);
      recorder_.count(children_.ends.size(), children_.keys.count);
      prefetch_children();
      const Word* key = children_.keys.words.data();
      std::size_t begin = 0;
      for (const std::size_t end : children_.ends) {
        if (trace_) [[unlikely]] {
          trace_.expand(*node, children_);
          record_each(node->id, improved, unchanged);
        } else {
          key = record(node->id, key, std::exchange(begin, end), end, improved, unchanged);
        }
        // Only now, so that a limit leaves every unfinished state open.
        records_[node->id].is_open = false;
        records_[node++->id].was_expanded = true;
      }
    }
    report_stored();
    is_busy_ = false;
  }

  /// Often enough for the portfolio, which weighs the estimates that were made.
  void report_stored() {
    if (table_.size() - reported_ > std::min<Id>(4096, reported_ / 16))
      recorder_.budget().add_stored(table_.size() - std::exchange(reported_, table_.size()));
  }

  Sum weight(std::size_t child) const {
    return children_.weights.empty() ? 1 : std::bit_cast<Sum>(children_.weights[child]);
  }

  [[gnu::always_inline]] void prefetch_children() const {
    if (records_.size() <= 1 << 12) return;
    const Word* key = children_.keys.words.data();
    for (std::size_t i = 0; i < children_.keys.count; ++i, key += space_->format.size_at(key))
      table_.prefetch(space_->format.view(key));
  }

  /// Takes in the children from `begin` to `end`, whose keys start at `next`. Returns where those keys end.
  template <class Improved, class Unchanged>
  const Word* record(Id parent, const Word* next, std::size_t begin, std::size_t end, Improved&& improved,
                     Unchanged&& unchanged) {
    const KeyFormat format = space_->format;
    const Sum base = parent == none ? 0 : records_[parent].cost;
    for (std::size_t i = begin; i < end; ++i) {
      const KeyView key = format.view(next);
      next += key.size();
      const Sum cost = parent == none ? 0 : add_capped(base, weight(i));
      if (cost >= ceiling_) [[unlikely]] {
        if (cost == dead_end<Sum>) recorder_.search().note_overflow();
        continue;
      }
      const Word stem_hash = undominated_ ? Undominated<Sum>::hash(key, format) : 0;
      if (undominated_ && undominated_->covers(key, stem_hash, cost)) continue;
      const auto [id, is_new] = table_.insert(key);
      if (is_new) add_record(id, i, key, cost);
      Record& child = records_[id];
      if (child.is_dead_end) continue;
      if (!is_new && !cheaper(cost, child.cost)) {
        unchanged(Node{id});
        continue;
      }
      if (undominated_) close_dominated(key, stem_hash, cost, id);
      // A closed state opens again: under an inconsistent estimate it may have been closed too dearly.
      if (child.was_expanded) [[unlikely]]
        note_reopening();
      if (forgets_) [[unlikely]]
        change_parent(child.parent, parent);
      child.cost = cost;
      child.parent = parent;
      child.is_open = true;
      improved(Node{id}, is_new);
    }
    return next;
  }

  /// The same for all the children of the last call, one by one, so that a tracer can be told what becomes of each.
  [[gnu::noinline]] void record_each(Id parent, FunctionRef<void(Node, bool)> improved,
                                     FunctionRef<void(Node)> unchanged) {
    const Word* next = children_.keys.words.data();
    for (std::size_t i = 0; i < children_.keys.count; ++i) {
      const KeyView key = space_->format.view(next);
      const auto reach = [&](Node child, bool is_new) {
        if (trace_) trace_.reach(i, child, is_new, estimate(child));
        improved(child, is_new);
      };
      next = record(parent, next, i, i + 1, reach, unchanged);
      if (trace_) trace_.prune(i, reason_to_leave_out(key));
    }
  }

  PruneReason reason_to_leave_out(KeyView key) const {
    const Id id = table_.find(key);
    if (id == none) return undominated_ ? PruneReason::dominated : PruneReason::dead_end;
    return records_[id].is_dead_end ? PruneReason::dead_end : PruneReason::duplicate;
  }

  void note_reopening() {
    constexpr std::uint64_t most_each = 8;
    if (++reopenings_ > most_each * table_.size()) recorder_.search().outcome.repeats_work = true;
  }

  [[gnu::noinline]] void close_dominated(KeyView key, Word stem_hash, Sum cost, Id id) {
    undominated_->admit(key, stem_hash, cost, id, [&](Id beaten, bool is_same) {
      is_same ? withdraw({beaten}) : close({beaten}, PruneReason::dominated);
    });
  }

  void add_record(Id id, std::size_t child, KeyView key, Sum cost) {
    const bool goal = targets_ ? targets_->find(key) != none
                               : std::binary_search(children_.goals.begin(), children_.goals.end(), child);
    const Sum estimated = goal ? 0 : recorder_.template estimate<Sum>(*space_, child, cost);
    const bool is_dead = estimated == dead_end<Sum>;
    const auto small = is_dead ? std::uint16_t{0} : static_cast<std::uint16_t>(std::clamp<Sum>(estimated, 0, is_large));
    const bool fits = is_dead || (small != is_large && small == estimated);
    if (!fits) {
      large_estimates_.resize(table_.size());
      large_estimates_[id] = estimated;
    }
    const Record added{cost, none, fits ? small : is_large, goal, false, is_dead, false, false};
    if (forgets_) [[unlikely]]
      return add_among_forgotten(id, added);
    records_.push_back(added);
  }

  [[gnu::noinline]] void add_among_forgotten(Id id, const Record& added) {
    if (id < records_.size()) --forgotten_;
    records_.resize(table_.size());
    child_counts_.resize(table_.size());
    records_[id] = added;
    if (added.is_dead_end) drop(id);
  }

  Recorder& recorder_;
  std::vector<const Reached*>& living_;
  std::unique_ptr<SpaceType> space_;
  KeyTable table_;
  std::optional<KeyTable> targets_;  // Going backward, the real starts.
  std::optional<Undominated<Sum>> undominated_;
  Buffer<Record> records_;
  Buffer<Sum> large_estimates_;
  Buffer<Node> starts_;
  Buffer<Id> child_counts_;  // Only once it forgets.
  Buffer<Waiting> waiting_;
  Buffer<int> priorities_;
  Children children_;
  Keys batch_;
  TableTrace trace_;
  Id roots_ = 0, reported_ = 0, forgotten_ = 0;
  Sum ceiling_ = dead_end<Sum>;
  std::uint64_t reopenings_ = 0;
  bool is_busy_ = false, forgets_ = false, makes_single_moves_ = false;
};

}  // namespace detail
}  // namespace wend
