// `moves_commute`: two such moves can be played in the other order, to the same position at the same cost.
// `fieldwise`: every state has the same moves, and what one does to a field depends on nothing but that field.

#include <map>
#include <optional>

#include "audit.hpp"
#include "wend/inspect/probes.hpp"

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

void check_fieldwise(Audit& audit) {
  auto* const digits_of = audit.instance.part<FieldwiseProbe, FieldwiseProbe::Function>();
  if (digits_of == nullptr) return;
  std::optional<std::size_t> moves;
  // For each field and value of it, its values after each move.
  std::map<std::pair<std::size_t, Word>, std::vector<Word>> rows;
  audit.for_each_state([&](Audit::Id id) {
    const std::vector<Word> before = digits_of(audit.instance, audit.at(id));
    if (before.empty() || !audit.graph[id].is_expanded) return;
    const auto edges = audit.graph.edges_from(id);
    if (!moves) moves = edges.size();
    if (*moves != edges.size())
      return audit.fail("fieldwise", id,
                        "moves are said to be fieldwise, but this state has " + std::to_string(edges.size()) +
                            " of them and the start " + std::to_string(*moves));
    for (std::size_t move = 0; move < edges.size(); ++move) {
      const std::vector<Word> after = digits_of(audit.instance, audit.at(edges[move].to));
      for (std::size_t field = 0; field < before.size(); ++field) {
        std::vector<Word>& row = rows[{field, before[field]}];
        if (row.size() == move) row.push_back(after[field]);
        if (row[move] == after[field]) continue;
        return audit.fail("fieldwise", edges[move],
                          "moves are said to be fieldwise, but what the last one does to field " +
                              std::to_string(field + 1) + " depends on more than that field");
      }
    }
  });
}

}  // namespace wend::detail
