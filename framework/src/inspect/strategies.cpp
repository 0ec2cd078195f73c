// Every strategy, under every encoding and heuristic, gives the value that the explicit graph and the others give,
// with moves that replay to it.

#include <algorithm>

#include "audit.hpp"
#include "wend/engine/catalog.hpp"
#include "wend/inspect/verdict.hpp"

namespace wend::detail {
namespace {

class Comparison {
 public:
  explicit Comparison(Audit& audit) : audit_(audit), truth_(audit.value_at_start(audit.values)) {
    for (const NamedHeuristic& heuristic : audit.traits.heuristics)
      if (audit.has_tables || heuristic.choice.kind != HeuristicChoice::patterns) heuristics_.push_back(heuristic.name);
    if (audit.traits.objective) truth_ = best_objective();
  }

  /// Each strategy runs once before any runs again, so that the time goes to the likeliest disagreements.
  void run_all() {
    std::vector<Options> firsts, variations;
    for (const Strategy* const strategy : strategies())
      if (strategy->obstacle(audit_.instance, Job::solve).empty()) list_runs(*strategy, firsts, variations);
    for (std::size_t i = 0; i < firsts.size(); ++i)
      if (!attempt(firsts[i], std::min(0.5, 2.0 / static_cast<double>(firsts.size() - i + 1)))) return;
    for (const Options& choices : variations)
      if (std::ranges::count(given_up_, choices.strategy) == 0 && !attempt(choices, 0.5)) return;
    if (limited_.empty()) return;
    audit_.report.unfinished.push_back("strategies: these reached a limit:" + limited_);
  }

 private:
  void list_runs(const Strategy& strategy, std::vector<Options>& firsts, std::vector<Options>& variations) const {
    const Options first{.strategy = strategy.about.name, .heuristic = strategy.uses_heuristic ? heuristics_[0] : ""};
    firsts.push_back(first);
    const std::string usual = plan(audit_.instance, {.options = first}).encoding.name;
    for (const NamedEncoding& encoding : encodings(audit_.instance))
      if (strategy.uses_encoding && encoding.obstacle.empty() && encoding.name != usual)
        variations.push_back({first.strategy, encoding.name, first.heuristic});
    for (std::size_t i = 1; strategy.uses_heuristic && i < heuristics_.size(); ++i)
      variations.push_back({first.strategy, "", heuristics_[i]});
  }

  /// No solution is infinity here too, so a sample proves nothing.
  Range best_objective() const {
    if (!audit_.graph.is_whole()) return {};
    Worth best = infinite;
    for (Audit::Id id = 0; id < audit_.graph.size(); ++id) {
      if (!audit_.graph[id].is_goal) continue;
      const Worth worth = worth_of(audit_.at(id).worth());
      if (best == infinite || (audit_.at(id).maximizing() ? worth > best : worth < best)) best = worth;
    }
    return {best, best};
  }

  /// False after a failure.
  bool attempt(const Options& choices, double share) {
    audit_.look();
    Request request = audit_.request(Job::solve, share);
    request.options.strategy = choices.strategy;
    request.options.encoding = choices.encoding;
    request.options.heuristic = choices.heuristic;
    std::string name = choices.strategy;
    if (!choices.encoding.empty()) name += "/" + choices.encoding;
    if (!choices.heuristic.empty()) name += "/" + choices.heuristic;
    try {
      const Outcome outcome = run(audit_.instance, request);
      if (outcome.status != Status::limit) return replays(name, outcome) && agrees(name, outcome);
      limited_ += " " + name;
    } catch (const NotApplicable&) {
      // It has said, as it should, that it cannot value this game.
    } catch (const Error& error) {
      audit_.fail("strategies", Line{.view = View::legal}, name + " fails: " + error.what());
      return false;
    }
    given_up_.push_back(choices.strategy);
    return true;
  }

  bool replays(const std::string& name, const Outcome& outcome) {
    if (outcome.status != Status::solved) return true;
    const Line line = outcome.line.value_or(Line{.view = View::legal});
    const Verdict verdict = replay(audit_.instance, audit_.instance.transcribe(line, false).moves);
    if (verdict.value && !audit_.differ(worth_of(*verdict.value), worth_of(*outcome.value))) return true;
    audit_.fail("replay", line,
                name + " gives " + audit_.text(worth_of(*outcome.value)) + " with these moves, but " +
                    (verdict.value ? "they replay to " + audit_.text(worth_of(*verdict.value)) : verdict.failure));
    return false;
  }

  bool agrees(const std::string& name, const Outcome& outcome) {
    const Worth value = outcome.status == Status::solved ? worth_of(*outcome.value) : infinite;
    // Of a plain tree any solution will do.
    const bool is_any = audit_.traits.kind == Kind::tree && !audit_.traits.objective && value != infinite;
    if (is_any ? truth_.low == infinite : audit_.outside(value, truth_)) {
      audit_.fail("strategies", outcome.line.value_or(Line{.view = View::legal}),
                  name + " gives " + audit_.text(value) + ", but " + witness_ + " gives " + audit_.text(truth_, value));
      return false;
    }
    if (truth_.low == truth_.high) return true;
    truth_ = {value, value};
    witness_ = name;
    return true;
  }

  Audit& audit_;
  Range truth_;
  std::string witness_ = audit_.traits.kind == Kind::game || audit_.traits.objective
                             ? "the explicit graph"
                             : "Boost.Graph on the explicit graph";
  std::vector<std::string> heuristics_, given_up_;
  std::string limited_;
};

}  // namespace

void check_strategies(Audit& audit) { Comparison(audit).run_all(); }

}  // namespace wend::detail
