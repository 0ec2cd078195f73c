// A state's normal and canonical forms play as it does: they end alike, and their moves lead at the same costs to the
// same forms. Where that holds everywhere, storing forms changes no answer.

#include <algorithm>

#include "audit.hpp"

namespace wend::detail {
namespace {

struct Child {
  Word form;
  Worth weight;
  std::string word;
};

/// A move with several children is known by their forms in any order. Outcomes of one form count as one, and their
/// probabilities show in the weight.
Child child_for(const Position::Move& move, bool symmetric) {
  const bool has_chance = move.size() > 1 && move[0].link.kind == Link::outcome;
  Child child{0, 0, move[0].word};
  std::vector<Word> forms;
  for (const Position::Step& step : move) {
    forms.push_back(digest(step.next->identity(symmetric)));
    child.weight += step.link.probability * worth_of(step.weight);
  }
  const Worth first_mark = static_cast<Worth>(*std::ranges::min_element(forms) % 1000);
  for (std::size_t i = 0; i < move.size() && has_chance; ++i)
    child.weight += move[i].link.probability * (static_cast<Worth>(forms[i] % 1000) - first_mark);
  std::ranges::sort(forms);
  if (has_chance) forms.erase(std::unique(forms.begin(), forms.end()), forms.end());
  child.form = hash_key(forms);
  return child;
}

std::vector<Child> children_of(const Audit& audit, const Position& position, bool symmetric) {
  std::vector<Child> children;
  position.for_each_move([&](const Position::Move& move) {
    audit.look();
    children.push_back(child_for(move, symmetric));
  });
  std::ranges::sort(children, {}, &Child::form);
  return children;
}

/// One of `these` that has no match among `those`.
const Child* unmatched(const Audit& audit, const std::vector<Child>& these, const std::vector<Child>& those) {
  for (const Child& child : these) {
    const auto alike = std::ranges::equal_range(those, child.form, {}, &Child::form);
    if (std::ranges::all_of(alike, [&](const Child& other) { return audit.differ(child.weight, other.weight); }))
      return &child;
  }
  return nullptr;
}

/// Empty if there is none.
std::string difference(const Audit& audit, Audit::Id id, const Position& form, bool symmetric) {
  const Position& state = audit.at(id);
  const bool is_goal = audit.graph[id].is_goal, is_game = audit.traits.kind == Kind::game;
  if (form.is_goal() != is_goal) return is_goal ? "is no goal, and this is one" : "is a goal, and this is none";
  if (is_goal && audit.differ(worth_of(form.worth()), worth_of(state.worth()))) return "has another objective";
  // A tree's symmetry need hold only for its solutions.
  if (audit.traits.kind == Kind::tree || !audit.graph[id].is_expanded) return {};
  const std::vector<Child> own = children_of(audit, state, symmetric), others = children_of(audit, form, symmetric);
  if (is_game && !own.empty() && form.maximizing() != state.maximizing()) return "has the other player to move";
  if (is_game && own.empty() && others.empty() && form.worth() != state.worth()) return "has another outcome";
  if (const Child* const lost = unmatched(audit, own, others)) return "has no move to match '" + lost->word + "'";
  if (const Child* const gained = unmatched(audit, others, own))
    return "has a move '" + gained->word + "' that no move from here matches";
  return {};
}

/// False if it failed.
bool check_form(Audit& audit, const std::string& hook, bool symmetric) {
  const std::size_t before = audit.report.failures();
  audit.for_each_state([&](Audit::Id id) {
    const auto form = audit.inspector->reduced(audit.at(id), symmetric);
    if (form->exact_identity() == audit.at(id).exact_identity()) return;
    if (const std::string how = difference(audit, id, *form, symmetric); !how.empty())
      audit.fail(hook, id,
                 hook + " can change the answer: it turns this state into " + in_brief(*form) + ", which " + how);
  });
  return audit.report.failures() == before;
}

}  // namespace

void check_forms(Audit& audit) {
  if (audit.traits.has(Hook::normalize) && !check_form(audit, "normalize", false)) return;
  if (audit.traits.has(Hook::canonical)) check_form(audit, "canonical", true);
}

}  // namespace wend::detail
