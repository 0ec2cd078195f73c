// What the sweep rests on: every move raises the stage, `stage_states` misses no state, and variants play alike.

#include <algorithm>
#include <map>
#include <unordered_set>

#include "audit.hpp"

namespace wend::detail {
namespace {

using Id = Audit::Id;

int stage_of(const Audit& audit, const Position& position) { return audit.inspector->claims(position).stage; }

/// The same for all the variants of a state, and for all states of one normal form.
Word family_of(const Audit& audit, const Position& position) {
  std::optional<std::string> first;
  audit.inspector->for_each_variant(position, [&](const Position& variant) {
    audit.look();
    if (!first) first = variant.identity(false);
  });
  return digest(first ? *first : position.identity(false));
}

std::vector<Word> children_in_order(const Audit& audit, const Position& position) {
  std::vector<Word> children;
  audit.for_each_step(position, View::legal,
                      [&](const Position::Step& step) { children.push_back(digest(step.next->exact_identity())); });
  return children;
}

/// Empty if there is none.
std::string difference(const Audit& audit, const Position& state, const std::vector<Word>& children,
                       const Position& variant) {
  if (children != children_in_order(audit, variant)) return "other moves or children";
  if (children.empty()) return state.worth() != variant.worth() ? "another outcome" : "";
  return state.maximizing() != variant.maximizing() ? "the other player to move" : "";
}

}  // namespace

void check_stages(Audit& audit) {
  const int stages = audit.traits.has(Hook::stages) ? audit.inspector->stages() : dead_end<int>;
  audit.for_each_edge([&](const Audit::Edge& edge) {
    const int before = stage_of(audit, audit.at(edge.from)), after = stage_of(audit, audit.at(edge.to));
    if (after <= before)
      audit.fail("stage", edge,
                 "every move must raise the stage, but the last takes it from " + std::to_string(before) + " to " +
                     std::to_string(after));
    else if (after >= stages)
      audit.fail(
          "stage", edge,
          "the stage here is " + std::to_string(after) + ", which is not below stages(), " + std::to_string(stages));
  });
}

void check_stage_states(Audit& audit) {
  // The sweep values the start by itself.
  std::map<int, std::unordered_set<Word>> unlisted;
  audit.for_each_state([&](Id id) {
    if (audit.routes.entry(id) != nullptr)
      unlisted[stage_of(audit, audit.at(id))].insert(family_of(audit, audit.at(id)));
  });
  std::erase_if(unlisted, [&](const auto& entry) { return entry.first >= audit.inspector->stages(); });
  for (auto& entry : unlisted) {
    audit.inspector->for_each_stage_state(entry.first, [&](const Position& state) {
      audit.look();
      entry.second.erase(family_of(audit, state));
    });
    if (entry.second.empty()) continue;
    return audit.for_each_state([&](Id id) {
      if (stage_of(audit, audit.at(id)) == entry.first && entry.second.contains(family_of(audit, audit.at(id))))
        audit.fail("stage_states", id, "stage_states(" + std::to_string(entry.first) + ") misses this state");
    });
  }
}

void check_variants(Audit& audit) {
  std::unordered_set<Word> families;
  audit.for_each_state([&](Id id) {
    const Position& state = audit.at(id);
    const std::string identity = state.exact_identity();
    const bool is_new = audit.graph[id].is_expanded && families.insert(family_of(audit, state)).second;
    const std::vector<Word> children = is_new ? children_in_order(audit, state) : std::vector<Word>();
    bool is_among_them = false;
    std::string fault;
    int number = 0;
    audit.inspector->for_each_variant(state, [&](const Position& variant) {
      is_among_them = is_among_them || variant.exact_identity() == identity;
      if (const std::string how = is_new && fault.empty() ? difference(audit, state, children, variant) : "";
          !how.empty())
        fault =
            "variants may differ only in rewards, but variant " + std::to_string(number) + " of this state has " + how;
      ++number;
    });
    if (fault.empty() && !is_among_them) fault = "this state is none of its own variants";
    if (!fault.empty()) audit.fail("variants", id, fault);
  });
}

}  // namespace wend::detail
