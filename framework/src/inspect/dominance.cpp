// A state that `dominance` calls no worse than a rival has as good a total still to come, and can reach that total
// without passing through a state that it would have dropped.

#include <algorithm>
#include <unordered_map>

#include "audit.hpp"
#include "wend/inspect/probes.hpp"

namespace wend::detail {
namespace {

class DominanceCheck {
  using Id = Audit::Id;

 public:
  explicit DominanceCheck(Audit& audit) : audit_(audit), standings_(audit.graph.size()) {}

  void run() {
    auto* const probe = audit_.instance.part<DominanceProbe, DominanceProbe::Function>();
    const std::size_t failures = audit_.report.failures();
    std::unordered_map<std::string_view, std::vector<Id>> rivals;
    audit_.for_each_state([&](Id id) {
      standings_[id] = probe(audit_.instance, audit_.at(id));
      std::vector<Id>& earlier = rivals[standings_[id].stem];
      for (const Id rival : earlier) {
        audit_.look();
        if (is_false_claim(id, rival) || is_false_claim(rival, id)) return;
      }
      earlier.push_back(id);
    });
    if (audit_.report.failures() != failures || audit_.must_stop()) return;
    find_ways_on();
    audit_.for_each_state([&](Id id) { check_way_on(id); });
  }

 private:
  bool dominates(Id a, Id b) const {
    const Standing &first = standings_[a], &second = standings_[b];
    return first.levels != second.levels && std::ranges::equal(first.levels, second.levels, std::less_equal()) &&
           first.stem == second.stem;
  }

  std::string claim(Id better, Id worse) const {
    return "dominance says that " + in_brief(audit_.at(better)) + ", reached by " +
           audit_.text(audit_.routes.line_to(better)) + ", is no worse than this state, " + in_brief(audit_.at(worse));
  }

  std::string total_text(Worth loss, const char* or_better, const char* or_worse, Range range) const {
    if (loss == infinite) return "no goal can be reached";
    const char* const margin = range.low == range.high ? "" : audit_.traits.maximizes ? or_worse : or_better;
    return std::string("the best total to come is ") + margin + audit_.text(as_loss(audit_.traits, loss));
  }

  bool is_false_claim(Id better, Id worse) {
    const Range claimed = audit_.values[better], beaten = audit_.values[worse];
    if (!audit_.below(beaten.high, claimed.low) || !dominates(better, worse)) return false;
    audit_.fail("dominance", worse,
                claim(better, worse) + "; but from there " + total_text(claimed.low, "at least ", "at most ", claimed) +
                    ", and from here " + total_text(beaten.high, "at most ", "at least ", beaten));
    return true;
  }

  /// For each state whose total is known, the next on a best way with the fewest moves.
  void find_ways_on() {
    const auto is_known = [&](Id id) {
      return audit_.values[id].low == audit_.values[id].high && audit_.values[id].low != infinite;
    };
    next_.assign(audit_.graph.size(), StateGraph::none);
    std::vector<Id> queue;
    for (Id id = 0; id < audit_.graph.size(); ++id) {
      if (!audit_.graph[id].is_goal || !is_known(id)) continue;
      if (audit_.differ(audit_.values[id].low, as_loss(audit_.traits, worth_of(audit_.at(id).worth())))) continue;
      next_[id] = id;
      queue.push_back(id);
    }
    for (std::size_t i = 0; i < queue.size(); ++i) {
      for (const Audit::Edge* const edge : audit_.routes.edges_into(queue[i])) {
        if (next_[edge->from] != StateGraph::none || !is_known(edge->from)) continue;
        const Worth through = as_loss(audit_.traits, edge->weight) + audit_.values[edge->to].low;
        if (audit_.differ(audit_.values[edge->from].low, through)) continue;
        next_[edge->from] = edge->to;
        queue.push_back(edge->from);
      }
    }
  }

  /// As where waiting is free: the earlier state is as good only because it can become the later, which is dropped.
  void check_way_on(Id from) {
    for (Id id = from; next_[id] != StateGraph::none && next_[id] != id;) {
      audit_.look();
      id = next_[id];
      if (audit_.differ(audit_.values[from].low, audit_.values[id].low)) return;
      if (!dominates(from, id)) continue;
      return audit_.fail(
          "dominance", id,
          claim(from, id) + "; but its best way on with the fewest moves leads through here, and would be cut");
    }
  }

  Audit& audit_;
  std::vector<Standing> standings_;
  std::vector<Id> next_;
};

}  // namespace

void check_dominance(Audit& audit) { DominanceCheck(audit).run(); }

}  // namespace wend::detail
