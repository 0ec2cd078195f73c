// Hooks give the same answer each time, and from several threads at once.

#include <algorithm>
#include <atomic>
#include <latch>
#include <system_error>
#include <thread>

#include "audit.hpp"

namespace wend::detail {
namespace {

using Id = Audit::Id;

/// All that a search on threads asks about one state.
Word answers_at(const Audit& audit, Id id) {
  audit.look();
  const Position& position = audit.at(id);
  Word hash = digest(position.identity(true)) + (position.is_goal() ? 1 : 0);
  if (audit.graph[id].is_expanded) hash = hash_word(hash) + audit.signature_at(id);
  for (const NamedHeuristic& heuristic : audit.traits.heuristics) {
    if (heuristic.choice.kind == HeuristicChoice::pdb) continue;
    hash = hash_word(hash);
    try {
      hash += std::hash<std::optional<Amount>>()(audit.inspector->estimate(position, heuristic.choice));
    } catch (const Error& refusal) {
      hash += digest(refusal.what());  // The check of the heuristics reports it.
    }
  }
  return hash;
}

}  // namespace

void check_repeatability(Audit& audit) {
  if (const auto& trouble = audit.graph.trouble())
    return audit.fail("exception", trouble->at, "making the moves from here fails: " + trouble->what);
  audit.for_each_state([&](Id id) {
    if (audit.at(id).is_goal() != audit.graph[id].is_goal)
      audit.fail("moves", id, "is_goal gives a different answer here from one call to the next");
    else if (audit.graph[id].is_expanded && audit.signature_at(id) != audit.graph[id].signature)
      audit.fail("moves", id,
                 "the moves from here differ from one call to the next; a hook may keep nothing in a mutable member "
                 "or a global, and must set every member of a state");
  });
}

void check_threads(Audit& audit) {
  // A race shows only while calls overlap, so a small space is gone over many times. Plain threads overlap even on
  // one core, where a pool would run them in turn.
  constexpr std::size_t threads = 3, most_states = 4096, most_rounds = 64;
  const auto states = audit.routes.nearest_first().first(std::min(most_states, audit.routes.nearest_first().size()));
  std::vector<Word> expected;
  for (const Id id : states) {
    expected.push_back(answers_at(audit, id));
    if (expected.back() != answers_at(audit, id))
      return audit.fail("moves", id, "a hook gives a different answer here from one call to the next");
    if (audit.must_stop()) return;
  }
  const std::size_t calls = std::min(most_states, most_rounds * states.size());
  std::vector<std::atomic<bool>> differs(states.size());
  std::latch ready(threads);
  const auto work = [&](std::size_t worker) {
    ready.arrive_and_wait();
    for (std::size_t call = 0; call < calls; ++call) {
      const std::size_t i = (call + worker * states.size() / threads) % states.size();
      try {
        if (answers_at(audit, states[i]) != expected[i]) differs[i] = true;
      } catch (const OutOfTime&) {
        return;
      } catch (...) {
        differs[i] = true;
      }
    }
  };
  {
    std::vector<std::jthread> workers;
    try {
      while (workers.size() < threads) workers.emplace_back(work, workers.size());
    } catch (const std::system_error&) {
      ready.count_down(static_cast<std::ptrdiff_t>(threads - workers.size()));
      audit.report.unfinished.emplace_back("threads: not all of them could be started");
    }
  }
  for (std::size_t i = 0; i < states.size(); ++i)
    if (differs[i])
      return audit.fail("threads", states[i],
                        "the hooks give a different answer here when several threads call them at once; keep nothing "
                        "in a mutable member or a global");
  audit.must_stop();
}

}  // namespace wend::detail
