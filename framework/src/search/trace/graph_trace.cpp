#include "graph_trace.hpp"

#include <algorithm>

namespace wend::detail {

GraphTrace::GraphTrace(Tracer* tracer, const KeyFormat& format, bool is_backward)
    : tracer_(tracer), format_(format), is_backward_(is_backward) {
  if (tracer == nullptr) return;
  keys_.emplace(KeyFormat{format.words}, tracer->search().budget);
  tracer->has_open_list = true;
}

void GraphTrace::trace(KeyRun parent, const Children& children) {
  const std::vector<TraceId> made = parent.count == 0
                                        ? tracer_->begin(children, is_backward_)
                                        : tracer_->expand(ids_[keys_->find(format_.view(parent.words))], children);
  auto id = made.begin();
  for_each_key(children.keys.run(), format_, [&](KeyView key) {
    if (!keys_->insert(key).is_new) return tracer_->prune(*id++, PruneReason::duplicate);
    ids_.push_back(*id);
    tracer_->reach(*id++);
  });
}

void GraphTrace::add_values(FunctionRef<TableEntry(KeyView)> entry_of) {
  std::vector<std::pair<TableEntry, TraceId>> entries;
  for (auto number = static_cast<KeyTable::Id>(ids_.size()); number-- > 0;)
    entries.emplace_back(entry_of(keys_->key(number)), ids_[number]);
  std::ranges::stable_sort(entries, {}, [](const auto& valued) { return valued.first.distance.value_or(no_limit); });
  for (const auto& [entry, id] : entries) tracer_->value(id, entry.value);
}

}  // namespace wend::detail
