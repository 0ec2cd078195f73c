#include "wend/search/run_trace.hpp"

#include <algorithm>

#include "tracer.hpp"

namespace wend::detail {
namespace {

/// With its estimate, if the search has a heuristic.
void reach_unless_dead(Tracer& tracer, TraceId id, const Amount& estimate) {
  const bool is_informed = tracer.search().spec.heuristic.kind != HeuristicChoice::none;
  if (!is_informed || tracer.set_estimate(id, estimate)) tracer.reach(id);
}

}  // namespace

void trace_priority(Tracer& tracer, Node node, const Amount& priority) { tracer.set_priority(node.id, priority); }

void trace_prune(Tracer& tracer, TraceId id, PruneReason reason) {
  tracer.prune(id, reason, {.bound = reason == PruneReason::bound ? tracer.search().outcome.bound : std::nullopt});
}

void trace_outcome(Tracer& tracer, TraceId id, const Amount& outcome) {
  if (id != untraced) tracer.value(id, outcome);
}

ChildrenTrace::ChildrenTrace(Tracer* tracer) : tracer_(tracer) {}
ChildrenTrace::~ChildrenTrace() = default;

void ChildrenTrace::begin(const Children& roots, bool is_backward) { made_ = tracer_->begin(roots, is_backward); }

void ChildrenTrace::expand(TraceId id, KeyView key, const Children& children, bool is_backward) {
  if (id == untraced || (*tracer_)[id].manner.is_backward != is_backward) id = tracer_->add_root(key, is_backward);
  made_ = tracer_->expand(id, children);
}

TraceId ChildrenTrace::reach(std::size_t child, const Amount& estimate) {
  reach_unless_dead(*tracer_, made_[child], estimate);
  return made_[child];
}

TableTrace::TableTrace(Tracer* tracer, bool is_backward) : ChildrenTrace(tracer), is_backward_(is_backward) {
  if (tracer != nullptr) tracer->has_open_list = true;
}
TableTrace::~TableTrace() = default;

void TableTrace::begin(const Children& roots) { ChildrenTrace::begin(roots, is_backward_); }
void TableTrace::expand(Node node, const Children& children) { made_ = tracer_->expand(ids_[node.id], children); }

void TableTrace::list_moves(Node node) { tracer_->expand(ids_[node.id]); }

void TableTrace::make_move(Node node, std::uint32_t move, const Children& child) {
  // A cheaper way to the node may have been found since its moves were listed.
  if (tracer_->status(ids_[node.id]) != Tracer::Status::closed) list_moves(node);
  const std::vector<TraceId>& all = tracer_->children(ids_[node.id]);
  if (move >= all.size()) return;
  made_ = {all[move]};
  if (child.keys.count == 0) prune(0, PruneReason::dead_end);
}

void TableTrace::reach(std::size_t child, Node node, bool is_new, const Amount& estimate) {
  const TraceId id = ChildrenTrace::reach(child, estimate);
  if (node.id >= ids_.size()) ids_.resize(node.id + std::size_t{1});
  if (!is_new) tracer_->supersede(ids_[node.id], id);
  ids_[node.id] = id;
  tracer_->await_priority(node.id, id);
}

void TableTrace::prune(std::size_t child, PruneReason reason) {
  // A state that is expanded twice meets its own children.
  if (tracer_->status(made_[child]) == Tracer::Status::unseen) tracer_->prune(made_[child], reason);
}

void TableTrace::close(Node node, PruneReason reason) {
  if (tracer_->status(id_of(node)) == Tracer::Status::open) tracer_->prune(id_of(node), reason);
}

void TableTrace::requeue(Node node) {
  tracer_->reach_again(id_of(node));
  tracer_->await_priority(node.id, id_of(node));
}

WalkTrace::WalkTrace(Tracer* tracer) : tracer_(tracer) {}
WalkTrace::~WalkTrace() = default;

void WalkTrace::leave_level() {
  for (const Listed& move : levels_.back()) {
    const Tracer::Amounts& figures = (*tracer_)[move.id].figures;
    const bool is_beyond = bound_ && (figures.f ? figures.f : figures.g) > bound_;
    tracer_->prune(move.id, is_beyond ? PruneReason::bound : PruneReason::dropped,
                   {.bound = is_beyond ? bound_ : std::nullopt});
  }
  levels_.pop_back();
}

void WalkTrace::expand(const void* step) {
  TraceId id = untraced;
  while (!levels_.empty() && id == untraced) {
    const auto found = std::ranges::find(levels_.back(), step, &Listed::step);
    if (found == levels_.back().end())
      leave_level();
    else
      id = found->id;
  }
  bound_ = tracer_->search().outcome.bound;
  if (id == untraced)
    tracer_->begin();
  else
    tracer_->expand(id);
  const std::vector<TraceId>& all = id == untraced ? tracer_->starts({}) : tracer_->children(id);
  unmatched_.assign(all.rbegin(), all.rend());
  levels_.emplace_back();
}

void WalkTrace::leave_out(TraceId id) {
  const bool is_needless = (*tracer_)[id].hints.is_needless;
  tracer_->prune(id, is_needless ? PruneReason::needless : PruneReason::dead_end);
}

void WalkTrace::add(const void* step, KeyView key, const Amount& cost, const Amount& estimate) {
  for (; !unmatched_.empty(); unmatched_.pop_back()) {
    const TraceId id = unmatched_.back();
    const Tracer::Node& node = (*tracer_)[id];
    if (node.next && node.figures.g == cost && equal_keys(tracer_->key_of(id), key)) {
      reach_unless_dead(*tracer_, id, estimate);
      levels_.back().push_back({step, id});
      return unmatched_.pop_back();
    }
    leave_out(id);
  }
  throw_lost_path();
}

void WalkTrace::finish() {
  for (; !unmatched_.empty(); unmatched_.pop_back()) leave_out(unmatched_.back());
}

}  // namespace wend::detail
