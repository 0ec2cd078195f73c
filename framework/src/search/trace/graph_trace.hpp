#pragma once

#include <vector>

#include "tracer.hpp"
#include "wend/store/key_table.hpp"

namespace wend::detail {

/// Traces a search that expands each state once, by the first way that it finds there. With no tracer it does nothing.
class GraphTrace {
 public:
  explicit GraphTrace(Tracer* tracer, const KeyFormat& format, bool is_backward = false);

  /// The children of the one state in `parent`, or with none there the roots.
  void add(KeyRun parent, const Children& children) {
    if (tracer_ != nullptr) trace(parent, children);
  }

  /// Gives each state its value, those nearest the end first.
  void add_values(FunctionRef<TableEntry(KeyView)> entry_of);

 private:
  void trace(KeyRun parent, const Children& children);

  Tracer* tracer_;
  KeyFormat format_;
  bool is_backward_;
  std::optional<KeyTable> keys_;
  std::vector<TraceId> ids_;
};

}  // namespace wend::detail
