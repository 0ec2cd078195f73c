#include "beam_trace.hpp"

namespace wend::detail {

BeamTrace::BeamTrace(Tracer& tracer, bool remembers)
    : tracer_(tracer), search_(tracer.search()), remembers_(remembers) {
  tracer.has_open_list = true;
  tracer.pass({.bound = search_.outcome.bound});
  reach_all(tracer.starts({search_.spec.view, true}));
}

void BeamTrace::reach_all(const std::vector<TraceId>& ids) {
  const Traits& traits = search_.traits();
  std::vector<TraceId>& alive = children_.emplace_back();
  for (const TraceId id : ids) {
    const Position* const state = tracer_[id].next.get();
    if (state != nullptr) alive.push_back(id);
    const bool is_end = state == nullptr || (state->is_goal() && !traits.passes_goals);
    const auto least = is_end ? amount_of(0, traits) : state->least_loss(search_.spec.heuristic, Position::Form::given);
    const auto show = [&](auto loss) {
      const bool has_estimates = traits.has_bound || search_.spec.heuristic.kind != HeuristicChoice::none;
      if (has_estimates && loss != -dead_end<decltype(loss)>)
        tracer_.set_estimate(id, traits.maximizes ? 0 - loss : loss);
    };
    if (least) std::visit(show, *least);
    if (least || search_.spec.heuristic.is_guess || state->is_goal())
      tracer_.reach(id);
    else
      tracer_.prune(id, PruneReason::dead_end);
  }
}

void BeamTrace::expand_layer(std::uint32_t first_step) {
  first_step_ = first_step;
  children_.clear();
  for (const TraceId id : layer_) {
    tracer_.expand(id);
    reach_all(tracer_.children(id));
  }
}

void BeamTrace::keep(std::span<const PathTree::Step> ways, bool is_full) {
  layer_.clear();
  if (!remembers_) kept_.clear();
  for (const PathTree::Step& way : ways) {
    layer_.push_back(children_.at(way.parent - first_step_).at(way.choice));
    kept_.insert(identity_at(layer_.back()));
  }
  const std::unordered_set<TraceId> is_kept(layer_.begin(), layer_.end());
  for (const std::vector<TraceId>& ids : children_)
    for (const TraceId id : ids)
      if (!is_kept.contains(id)) tracer_.prune(id, reason_to_drop(id, is_full));
}

PruneReason BeamTrace::reason_to_drop(TraceId id, bool is_full) const {
  if (kept_.contains(identity_at(id))) return PruneReason::duplicate;
  const Tracer::Amounts& figures = tracer_[id].figures;
  const std::optional<Amount>& best = search_.outcome.value;
  const std::optional<Amount>& hope = figures.f || search_.traits().passes_goals ? figures.f : figures.g;
  if (best && hope && !search_.traits().is_better(*hope, *best)) return PruneReason::bound;
  if (is_full) return PruneReason::width;
  return search_.spec.dominance ? PruneReason::dominated : PruneReason::bound;
}

}  // namespace wend::detail
