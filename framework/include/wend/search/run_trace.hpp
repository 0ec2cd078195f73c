#pragma once

// What the calls of a run tell the tracer, so that a strategy is traced with no code of its own.

#include <cstdint>
#include <optional>
#include <vector>

#include "wend/rules/events.hpp"
#include "wend/search/handles.hpp"

namespace wend::detail {

class Tracer;

/// The node that has just been reached is queued with this priority.
void trace_priority(Tracer& tracer, Node node, const Amount& priority);
void trace_prune(Tracer& tracer, TraceId id, PruneReason reason);
void trace_outcome(Tracer& tracer, TraceId id, const Amount& outcome);

/// The states that a space gave last. Its calls need a tracer.
class ChildrenTrace {
 public:
  explicit ChildrenTrace(Tracer* tracer);
  ~ChildrenTrace();
  ChildrenTrace(const ChildrenTrace&) = delete;
  ChildrenTrace& operator=(const ChildrenTrace&) = delete;

  explicit operator bool() const { return tracer_ != nullptr; }

  void begin(const Children& roots, bool is_backward);
  /// A state with no node, or with one of the other direction, becomes a root.
  void expand(TraceId id, KeyView key, const Children& children, bool is_backward);
  /// It is pruned instead if the estimate is `dead_end`.
  TraceId reach(std::size_t child, const Amount& estimate);

 protected:
  Tracer* tracer_;
  std::vector<TraceId> made_;
};

/// The same for a table that keeps one way to each state.
class TableTrace : private ChildrenTrace {
 public:
  TableTrace(Tracer* tracer, bool is_backward);
  ~TableTrace();

  using ChildrenTrace::operator bool;
  TraceId id_of(Node node) const { return node.id < ids_.size() ? ids_[node.id] : untraced; }

  void begin(const Children& roots);
  void expand(Node node, const Children& children);
  void list_moves(Node node);
  /// `child` is what that move gave.
  void make_move(Node node, std::uint32_t move, const Children& child);
  /// The child is now the way to this node.
  void reach(std::size_t child, Node node, bool is_new, const Amount& estimate);
  void prune(std::size_t child, PruneReason reason);
  void close(Node node, PruneReason reason);
  /// An open node is about to be queued anew.
  void requeue(Node node);

 private:
  bool is_backward_;
  std::vector<TraceId> ids_;
};

/// Follows a walk by the moves that it lists. Those that it then leaves behind unmade are pruned.
class WalkTrace {
 public:
  explicit WalkTrace(Tracer* tracer);
  ~WalkTrace();
  WalkTrace(const WalkTrace&) = delete;
  WalkTrace& operator=(const WalkTrace&) = delete;

  explicit operator bool() const { return tracer_ != nullptr; }

  /// The walk is at this step, which is null before the starts. Its moves follow, and then `finish`.
  void expand(const void* step);
  void add(const void* step, KeyView key, const Amount& cost, const Amount& estimate);
  void finish();

 private:
  struct Listed {
    const void* step;
    TraceId id;
  };

  void leave_level();
  void leave_out(TraceId id);

  Tracer* tracer_;
  std::vector<std::vector<Listed>> levels_;
  std::vector<TraceId> unmatched_;  // Of the last expansion; the next is the last.
  std::optional<Amount> bound_;     // What the strategy had proven by then.
};

}  // namespace wend::detail
