// Moves that are said to commute can be played in the other order, to the same position at the same cost.

#include "audit.hpp"
#include "wend/inspect/commute_probe.hpp"

namespace wend::detail {

void check_commuting(Audit& audit) {
  // In the searched view of a tree the moves have other numbers, and IDA* skips no orders.
  if (audit.traits.kind == Kind::tree && audit.traits.prunes) return;
  auto* const probe = audit.instance.part<CommuteProbe, CommuteProbe::Function>();
  audit.for_each_state([&](Audit::Id id) {
    const std::optional<FalseCommuting> found = probe(audit.instance, audit.at(id));
    if (!found) return;
    Line line = audit.routes.line_to(id);
    line.choices.insert(line.choices.end(), {found->first, found->second});
    audit.fail("moves_commute", line,
               std::string("the last two moves are said to commute, but in the other order ") + found->fault);
  });
}

}  // namespace wend::detail
