#include "wend/rules/events.hpp"

#include <array>

namespace wend {

const char* name(EventKind kind) {
  constexpr std::array names{"pass", "reach", "expand", "prune", "value", "solution"};
  return names[static_cast<std::size_t>(kind)];
}

const char* name(PruneReason reason) {
  constexpr std::array names{"",      "duplicate", "superseded", "dominated", "dead-end", "cycle",  "needless",
                             "bound", "cutoff",    "known",      "width",     "overflow", "dropped"};
  return names[static_cast<std::size_t>(reason)];
}

const char* name(ValueKind kind) {
  constexpr std::array names{"exact", "at-least", "at-most", "guess"};
  return names[static_cast<std::size_t>(kind)];
}

}  // namespace wend
