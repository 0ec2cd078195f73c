#pragma once

// The search tree of a traced search, and the events that make it grow.

#include <deque>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "wend/search/handles.hpp"
#include "wend/search/search.hpp"
#include "wend/search/trace_step.hpp"

namespace wend::detail {

/// It lists each state's moves for itself, with their names, so a strategy only says what becomes of each. It keeps
/// every node, charged to the budget. A call that makes an event throws `LimitReached` once the listener has had
/// enough.
class Tracer {
 public:
  using Id = TraceId;
  using Amounts = Figures<Amount>;

  /// How a tree's states and moves are seen, which is as the strategy sees them.
  struct Manner {
    View view = View::searched;
    bool is_stored = false;  ///< Each state is in the form that a table holds.
    bool is_backward = false;

    bool operator==(const Manner&) const = default;
  };
  enum class Status : std::uint8_t { unseen, open, closed, pruned };

  /// A start, or one move from another node. Its `next` is the state, which is null if `propagate` finds a dead end.
  struct Node : Position::Step {
    Id parent = untraced;
    Manner manner{};
    Amounts figures{};  ///< Its g, h and f.
    std::optional<std::vector<Id>> children{};
    Status status = Status::unseen;
    std::uint32_t pass = 0;  ///< That in which it got its status.
    std::optional<std::uint32_t> number{};
    bool is_reopened = false;
  };

  explicit Tracer(Search& search);
  ~Tracer();
  Tracer(const Tracer&) = delete;
  Tracer& operator=(const Tracer&) = delete;

  Search& search() const { return search_; }

  // The tree. These make no event.

  const Node& operator[](Id id) const { return nodes_[id]; }
  Status status(Id id) const { return nodes_[id].pass == pass_ ? nodes_[id].status : Status::unseen; }
  /// In the order that a `Line` numbers them.
  const std::vector<Id>& starts(Manner manner);
  const std::vector<Id>& children(Id id);
  /// For a state that came from nowhere that is known.
  Id add_root(KeyView key, bool is_backward);
  /// Valid until the next call.
  KeyView key_of(Id id) { return space_->key_of(*nodes_[id].next); }
  /// By the search's heuristic, or `dead_end`.
  Amount estimate(Id id);

  // Events. A reach or a prune waits for the next of another kind, so that a queue can still give it its f.

  /// The search takes in its starts. That begins a pass if it has expanded any state from them, or has a bound.
  void begin(bool is_backward = false);
  /// The tree begins afresh, unless it `is_kept`.
  void pass(const Amounts& figures, bool is_kept = false);
  /// The roots or the children that a space has given, in its order. A move that it has left out is pruned.
  std::vector<Id> begin(const Children& roots, bool is_backward);
  std::vector<Id> expand(Id id, const Children& children);

  /// Nothing happens if it is open, or for `expand` if the game is over there.
  void reach(Id id, const Amounts& figures = {});
  void expand(Id id, const Amounts& figures = {});
  /// Nothing happens if it has been expanded or pruned.
  void prune(Id id, PruneReason reason, const Amounts& figures = {}, ValueKind kind = ValueKind::exact);
  /// Those of its children that have not been reached.
  void prune_rest(Id id, PruneReason reason, const Amounts& figures = {});
  /// None if no goal can be reached.
  void value(Id id, const std::optional<Amount>& worth, ValueKind kind = ValueKind::exact);
  /// The one that the search's outcome holds, unless that is the last again.
  void solution();
  void flush();

  /// Gives it its h and f. False at a dead end, which is pruned.
  bool set_estimate(Id id, const Amount& estimated);
  /// It is in a table under this number, by which a queue may soon name it.
  void await_priority(std::uint32_t number, Id id) { awaited_[number] = id; }
  void set_priority(std::uint32_t number, const Amount& priority);
  /// An open node is shown again, with a new f.
  void reach_again(Id id);
  /// A cheaper way to the state of `former` has been found.
  void supersede(Id former, Id id);

  bool has_open_list = false;
  bool is_muted = false;  ///< While it is, no event is made.

 private:
  struct Event {
    EventKind kind;
    Id id;
    Amounts figures{};
    PruneReason reason = PruneReason::none;
    ValueKind value_kind = ValueKind::exact;
  };

  Id add(Position::Step step, Id parent, Manner manner);
  void list_predecessors(Id id, const Children& children);
  std::vector<Id> alive_among(const std::vector<Id>& all, const Children& children);
  void set_status(Id id, Status status);
  void send(const Event& event);
  TraceStep step_at(Id id) const;
  void deliver(const TraceStep& step);
  std::optional<Line> line_to(Id id) const;
  Id node_for(const Position::Step& step, Id parent);

  Search& search_;
  std::unique_ptr<Space> space_;
  Charge charge_;
  std::deque<Node> nodes_;
  std::deque<std::pair<Manner, std::vector<Id>>> starts_;
  std::vector<Event> waiting_;
  std::unordered_map<std::uint32_t, Id> awaited_;
  std::vector<Id> numbered_;
  std::unordered_map<std::string, std::vector<Id>> by_identity_;  // The first `indexed_` of those.
  std::size_t indexed_ = 0, bytes_a_state_ = 0;
  std::optional<Line> last_line_;
  std::optional<Amount> last_value_;
  std::uint32_t pass_ = 0;
  bool has_expanded_[2] = {}, has_begun_ = false, has_stopped_ = false;
  bool adds_costs_;
};

/// Runs `work` with a tracer in the search, and makes the last events even if that ends at a limit or an error.
void with_tracer(Search& search, FunctionRef<void()> work);

}  // namespace wend::detail
