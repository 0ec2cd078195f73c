// The default, and every strategy under every encoding and heuristic, is held to the `Standard`. Those that the user
// names are also begun at other states.

#include <algorithm>

#include "standard.hpp"
#include "wend/solve/lineup.hpp"
#include "wend/solve/plan.hpp"

namespace wend::detail {
namespace {

class Comparison {
 public:
  explicit Comparison(Audit& audit) : audit_(audit), standard_(audit) {
    for (const NamedHeuristic& heuristic : audit.traits.heuristics)
      if (audit.has_tables || heuristic.choice.kind != HeuristicChoice::pdb) heuristics_.push_back(heuristic.name);
  }

  /// Each strategy runs once before any runs again, so that the time goes to the likeliest disagreements.
  void run_all() {
    const std::vector<std::string> named = strategies_named(audit_.instance, audit_.options);
    for (const std::string& name : named.empty() ? built_ins() : named) list_runs(name, !named.empty());
    if (named.empty()) firsts_.push_back({{}, true, false});
    std::ranges::stable_partition(firsts_, &Run::is_exact);
    for (std::size_t i = 0; i < firsts_.size(); ++i)
      if (!attempt(firsts_[i], standard_, std::min(0.5, 2.0 / static_cast<double>(firsts_.size() - i + 1)))) return;
    for (const Run& run : variations_)
      if (!attempt(run, standard_, 0.5)) return;
    if (!named.empty() && audit_.traits.kind != Kind::tree) run_from_other_states();
    if (!limited_.empty()) audit_.report.unfinished.push_back("strategies: these reached a limit:" + limited_);
  }

 private:
  struct Run {
    Choice choice;
    bool is_exact, is_named;
  };

  std::vector<std::string> built_ins() const {
    std::vector<std::string> names;
    for (const Strategy* const strategy : strategies())
      if (strategy->applies(audit_.instance, Job::solve)) names.emplace_back(strategy->about.name);
    return names;
  }

  Request request_for(const Choice& choice, double share) const {
    Request request = audit_.request(Job::solve, share);
    request.options.strategy = choice.strategy;
    request.options.encoding = choice.encoding;
    request.options.heuristic = choice.heuristic;
    request.options.loaded_strategies = audit_.options.loaded_strategies;
    return request;
  }

  void list_runs(const std::string& name, bool is_named) {
    const Strategy& strategy = *name_strategy(name, audit_.options).strategy;
    std::vector<std::string> heuristics = heuristics_;
    for (const NamedHeuristic& guess : audit_.traits.guesses)
      if (!strategy.about.exact) heuristics.push_back(guess.name);
    if (!strategy.about.uses_heuristic() || heuristics.empty()) heuristics = {""};
    const auto add = [&](std::vector<Run>& runs, const std::string& encoding, const std::string& heuristic) {
      runs.push_back({{name, encoding, heuristic}, strategy.about.exact, is_named});
    };
    add(firsts_, "", heuristics[0]);
    // The exact strategies show all that another encoding or heuristic can.
    if (!strategy.about.exact && !is_named) return;
    const std::string usual = plan(audit_.instance, request_for(firsts_.back().choice, 1)).encoding.name;
    for (const NamedEncoding& encoding : encodings(audit_.instance))
      if (strategy.about.uses_encoding() && encoding.obstacle.empty() && encoding.name != usual)
        add(variations_, encoding.name, heuristics[0]);
    for (std::size_t i = 1; i < heuristics.size(); ++i) add(variations_, "", heuristics[i]);
  }

  /// The graph knows the answer from each of its states, and one start seldom shows a strategy's mistake.
  void run_from_other_states() {
    constexpr std::size_t most_starts = 256;
    const auto states = audit_.routes.nearest_first();
    for (std::size_t i = 1; i < states.size(); i += states.size() / most_starts + 1) {
      if (audit_.values[states[i]].low != audit_.values[states[i]].high) continue;
      Standard standard(audit_, states[i]);
      for (const Run& run : firsts_)
        if (!attempt(run, standard, 0.5)) return;
    }
  }

  /// False after a failure.
  bool attempt(const Run& trial, Standard& standard, double share) {
    // An inexact search may wander for ever, and its moves would take longer still to replay.
    constexpr std::uint64_t states_for_inexact = 20'000;
    const Choice& choice = trial.choice;
    if (std::ranges::count(given_up_, choice.strategy) != 0) return true;
    audit_.look();
    Request request = request_for(choice, share);
    const bool should_finish = trial.is_exact || trial.is_named;
    if (!should_finish) request.options.max_states = states_for_inexact;
    std::string name = choice.strategy.empty() ? "the default" : choice.strategy;
    if (!choice.encoding.empty()) name += "/" + choice.encoding;
    if (!choice.heuristic.empty()) name += "/" + choice.heuristic;
    try {
      const Outcome outcome = run(standard.instance(), request);
      if (!standard.holds(name, trial.is_exact, outcome)) return false;
      if (outcome.status != Status::limit || outcome.limit == Limit::width || outcome.limit == Limit::strategy)
        return true;
      if (should_finish) limited_ += " " + name;
    } catch (const NotApplicable& refusal) {
      if (choice.strategy.empty() && audit_.is_signed) {
        standard.fail("strategies", std::nullopt, name + " refuses: " + refusal.what());
        return false;
      }
      // It has said, as it should, that it cannot serve this instance.
      if (trial.is_named) audit_.report.unfinished.push_back("strategies: " + name + " refuses: " + refusal.what());
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const std::exception& error) {
      standard.fail("strategies", std::nullopt, name + " fails: " + error.what());
      return false;
    }
    given_up_.push_back(choice.strategy);
    return true;
  }

  Audit& audit_;
  Standard standard_;
  std::vector<Run> firsts_, variations_;
  std::vector<std::string> heuristics_, given_up_;
  std::string limited_;
};

}  // namespace

std::vector<std::string> strategies_named(const Instance& instance, const Options& options) {
  std::vector<std::string> names;
  for (const std::string& name : names_in(options.strategy)) {
    if (name == every_strategy) {
      for (const Strategy* const strategy : strategies())
        if (strategy->applies(instance, Job::solve)) names.emplace_back(strategy->about.name);
    } else {
      plan(instance, {.options = {.strategy = name, .loaded_strategies = options.loaded_strategies}});
      names.push_back(name);
    }
  }
  return names;
}

void check_strategies(Audit& audit) { Comparison(audit).run_all(); }

}  // namespace wend::detail
