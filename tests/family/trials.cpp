#include "trials.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "dice.hpp"
#include "judge.hpp"
#include "step_judge.hpp"
#include "wend/inspect/report.hpp"
#include "wend/solve/plan.hpp"
#include "wend/solve/solve.hpp"
#include "wend/table/whole_table.hpp"

namespace family {
namespace {

using namespace wend::detail;

const char* job_name(Job job) {
  constexpr std::array names{"solve", "count", "list", "explore"};
  return names.at(static_cast<std::size_t>(job));
}

std::string flags_of(const Request& request) {
  const wend::Options& options = request.options;
  std::string text = "threads " + std::to_string(options.threads);
  if (options.strategy.find(':') != std::string::npos) text += ", " + options.strategy;
  if (!options.encoding.empty()) text += ", encoding " + options.encoding;
  if (!options.heuristic.empty()) text += ", heuristic " + options.heuristic;
  if (options.max_states) text += ", max_states " + std::to_string(*options.max_states);
  if (options.max_memory) text += ", max_memory " + std::to_string(*options.max_memory);
  if (options.timeout) text += ", a generous timeout";
  if (request.pace.first_review != Pace().first_review)
    text += ", first review " + std::to_string(request.pace.first_review) + ", share " +
            std::to_string(request.pace.trial_share);
  if (options.max_depth) text += ", max_depth " + std::to_string(*options.max_depth);
  if (options.max_solutions) text += ", max_solutions " + std::to_string(*options.max_solutions);
  if (options.modulus) text += ", modulus " + std::to_string(*options.modulus);
  if (options.distinct) text += ", distinct";
  if (options.every_path) text += ", every_path";
  if (options.any_solution) text += ", any solution";
  if (!options.moves) text += ", no moves";
  return text;
}

/// Shows the judge each solution and improvement as it comes.
struct Witness final : Listener {
  Witness(Judge& given, const Request& asked) : judge(given), request(asked) {}

  bool solution(const Line& line, const Amount& value) override {
    if (request.job != Job::list) return true;
    listed.push_back(judge.walk_of(line));
    judge.solution(listed.back(), value);
    return true;
  }
  void improvement(const Outcome& so_far) override { judge.claims(request, so_far); }

  Judge& judge;
  const Request& request;
  std::vector<Walk> listed;
};

class Trials {
 public:
  Trials(const World& world, const Instance& instance, std::uint64_t seed)
      : world_(world), instance_(instance), dice_(seed), judge_(world, instance) {}

  Results run_all() {
    for (const Job job : {Job::solve, Job::count, Job::list, Job::explore}) {
      bool is_offered = false;
      for (const Strategy* const strategy : strategies()) {
        if (!strategy->applies(instance_, job)) continue;
        is_offered = true;
        run_choices(job, *strategy);
      }
      // The default has the most ways to go.
      for (int round = 0; is_offered && round < (world_.is_large ? 1 : 3); ++round) run_options({.job = job});
      if (is_offered) run_default_under_limits(job);
    }
    if (!world_.is_extreme) run_after_walks();
    if (!world_.is_large && !world_.is_extreme && may_have_its_costs() && dice_.one_in(3)) check();
    return results_;
  }

 private:
  void run_choices(Job job, const Strategy& strategy) {
    std::vector<std::string> encoding_names{""}, heuristic_names{""};
    for (const NamedEncoding& encoding : encodings(instance_))
      if (strategy.about.uses_encoding() && encoding.obstacle.empty()) encoding_names.push_back(encoding.name);
    for (const NamedHeuristic& heuristic : instance_.traits().heuristics)
      if (strategy.about.uses_heuristic()) heuristic_names.push_back(heuristic.name);
    for (const NamedHeuristic& guess : instance_.traits().guesses)
      if (strategy.about.uses_heuristic() && !strategy.about.exact) heuristic_names.push_back(guess.name);
    const auto choices = static_cast<int>(encoding_names.size() * heuristic_names.size());
    for (const std::string& encoding : encoding_names)
      for (const std::string& heuristic : heuristic_names)
        if (!world_.is_large || dice_.one_in(choices))
          run_options({.job = job, .options = {strategy.about.name, encoding, heuristic}});
    if (job == Job::solve) trace(strategy, heuristic_names[dice_.below(heuristic_names.size())]);
  }

  void trace(const Strategy& strategy, const std::string& heuristic) {
    Request request{.options = {strategy.about.name + (dice_.one_in(2) ? some_arguments(strategy) : ""), "", heuristic},
                    .extra = Extra::trace};
    if (strategy.about.limits_depth && instance_.traits().has(wend::Hook::evaluate) && dice_.one_in(3))
      request.options.max_depth = dice_.between(1, 5);
    request.trusts_proof = false;
    StepJudge steps(world_, instance_.traits(), dice_.one_in(4) ? dice_.between(1, 30) : 5000,
                    request.options.max_depth.has_value());
    request.listener = &steps;
    blame(std::string("tracing ") + strategy.about.name, request, [&] {
      const Outcome outcome = run(instance_, request);
      steps.finish(outcome);
      outcome.limit == wend::Limit::observer ? judge_.claims(request, outcome) : judge_.answer(request, outcome, {});
    });
  }

  /// With and without each limit, and with rivals that get their turns however small the world is.
  void run_default_under_limits(Job job) {
    Request request{.job = job};
    request.options.threads = dice_.one_of({1U, 1U, 3U});
    request.options.moves = job != Job::solve || !dice_.one_in(3);
    request.options.any_solution = job == Job::solve && dice_.one_in(3);
    for (const bool has_timeout : {false, true}) {
      request.pace = {.first_review = dice_.one_of({1U, 2U, 5U, 20U}), .trial_share = dice_.one_of({0.1, 1.0, 30.0})};
      if (has_timeout) request.options.timeout = std::chrono::hours(1);
      request.options.max_states = dice_.between(1, 4 * world_.size());
      attempt(request);
      request.options.max_states.reset();
      if (world_.is_large && !world_.has(hook::tree)) request.options.max_states = 100 * world_.edges.size();
      attempt(request);
      if (dice_.one_in(2)) run_in_more_and_more_memory(request);
    }
  }

  void run_in_more_and_more_memory(Request request) {
    std::uint64_t enough = 0;
    // With no room for a proof, a game that has a cycle is looked into ever further, until the time is up.
    if (world_.has(hook::game) && !request.options.max_states) request.options.max_states = 1'000'000;
    for (std::uint64_t bytes = dice_.between(2'000, 12'000); bytes < 40'000U * world_.size(); bytes *= 4) {
      request.options.max_memory = bytes;
      const std::optional<Outcome> outcome = attempt(request);
      if (outcome && outcome->status != wend::Status::limit) enough = bytes;
      if (outcome && outcome->limit == wend::Limit::memory && enough != 0)
        results_.faults.push_back({std::string(job_name(request.job)) + ": more memory makes the default fail",
                                   flags_of(request) + ", though " + std::to_string(enough) + " is enough"});
    }
  }

  /// Once plainly, and once with options drawn at random.
  void run_options(Request request) {
    wend::Options& options = request.options;
    const Traits& traits = instance_.traits();
    const bool counts = request.job == Job::count || request.job == Job::list;
    if (world_.is_large && !world_.has(hook::tree)) options.max_states = 20 * world_.edges.size();
    request.trusts_proof = false;
    options.threads = world_.is_large ? 3 : 1;
    attempt(request);

    request.trusts_proof = true;
    options.threads = dice_.one_of({1U, 2U, 3U});
    options.moves = request.job != Job::solve || !dice_.one_in(4);
    options.any_solution = request.job == Job::solve && dice_.one_in(5);
    const bool has_symmetry = traits.has(wend::Hook::canonical) || (counts && traits.distinct);
    options.distinct = request.job != Job::solve && has_symmetry && dice_.one_in(2);
    if (dice_.one_in(3)) options.max_states = dice_.between(1, world_.size() + 4);
    if (counts && !world_.has(hook::times) && dice_.one_in(4)) options.max_solutions = dice_.between(1, 3);
    if (request.job == Job::count && !options.max_solutions && dice_.one_in(3))
      options.modulus = dice_.one_of({1U, 2U, 7U, 1'000'000'007U});
    options.every_path =
        request.job == Job::count && options.strategy.empty() && world_.branches_keep_every_path && dice_.one_in(2);
    const Strategy* const strategy = find_strategy(options.strategy);
    if (strategy != nullptr) options.strategy += some_arguments(*strategy);
    if (request.job == Job::solve && traits.has(wend::Hook::evaluate) &&
        (strategy == nullptr || strategy->about.limits_depth) && dice_.one_in(3))
      options.max_depth = dice_.between(1, 5);
    attempt(request);
  }

  /// Words or small numbers for a strategy's parameters, where it takes them.
  std::string some_arguments(const Strategy& strategy) {
    std::string arguments;
    for (const ParameterHelp& parameter : NamedStrategy{&strategy}.parameters()) {
      const int most = parameter.name == "nodes" ? world_.size() + 2 : 3;
      const std::vector<std::string> choices =
          parameter.takes == "true or false" ? std::vector<std::string>{"true", "false"} : parameter.words;
      const int words = static_cast<int>(choices.size());
      arguments += ":" + std::string(parameter.name) + "=";
      arguments += words != 0 ? choices[dice_.between(0, words - 1)]
                              : std::to_string(dice_.between(parameter.name == "growth" ? 2 : 1, most));
    }
    return arguments;
  }

  /// None if the search is not run, or ends in an error.
  std::optional<Outcome> attempt(Request request) {
    const bool counts = request.job == Job::count || request.job == Job::list;
    if (counts && judge_.solutions_for(request.options) == nullptr) return std::nullopt;
    const std::string& strategy = request.options.strategy;
    const std::string who =
        job_name(request.job) + (" by " + (strategy.empty() ? "default" : strategy.substr(0, strategy.find(':'))));
    Witness witness(judge_, request);
    request.listener = &witness;
    std::optional<Outcome> outcome;
    blame(who, request, [&] {
      outcome = run(instance_, request);
      if (request.options.every_path && outcome->status != wend::Status::limit && has_endless_paths(world_))
        throw Objection{"endless paths are counted"};
      judge_.answer(request, *outcome, std::move(witness.listed));
    });
    return outcome;
  }

  /// Runs one search, and records what is wrong with it.
  void blame(const std::string& who, const Request& request, FunctionRef<void()> search) {
    const std::string how = prefix_ + flags_of(request);
    INFO(who, ", ", how);
    ++results_.searches;
    try {
      search();
    } catch (const Objection& objection) {
      results_.faults.push_back({who + ": " + objection.what, objection.figures + how});
    } catch (const NegativeCost& refusal) {
      if (!may_refuse_its_costs(request)) results_.faults.push_back({who + " refuses a cost", refusal.what() + how});
    } catch (const wend::NotApplicable& refusal) {
      if (!may_refuse(request) && !is_true_overflow(refusal))
        results_.faults.push_back({who + " refuses: " + refusal.what(), how});
    } catch (const std::exception& error) {
      if (!is_true_overflow(error)) results_.faults.push_back({who + " throws", error.what() + ("; " + how)});
    }
  }

  bool is_true_overflow(const std::exception& error) const {
    return world_.is_extreme && std::string_view(error.what()).find("overflows") != std::string_view::npos;
  }

  /// After a walk, the start's estimate may no longer show that costs can be negative.
  bool may_have_its_costs() const {
    const auto shows_it = [&](int start) { return !world_.node(start).is_goal && world_.node(start).estimates[0] < 0; };
    return !world_.has_negative_costs || world_.declares_negative_costs() ||
           std::ranges::any_of(world_.starts, shows_it);
  }

  bool may_refuse_its_costs(const Request& request) const {
    if (!world_.has_negative_costs) return false;
    const Strategy* const named = name_strategy(request.options).strategy;
    return !may_have_its_costs() || (named != nullptr && !named->about.takes_any_sign()) ||
           request.options.heuristic == "none";
  }

  /// Only running shows that there is a cycle.
  bool may_refuse(const Request& request) const {
    if (request.options.every_path) return world_.has(hook::reversible) || has_endless_paths(world_);
    // With negative costs only dp counts and lists.
    if (world_.has_cycle && world_.has_negative_costs && request.job != Job::solve) return true;
    return world_.has_cycle && (!request.options.strategy.empty() || request.options.max_depth);
  }

  /// Begins at the ends of random walks, by searching and by asking the table of the whole instance.
  void run_after_walks() {
    const std::optional<WholeTable> table = make_table();
    for (int round = 0; round < (world_.is_large ? 1 : 4); ++round) {
      World later = world_;
      const Line line = walk_on(later);
      const auto moved = instance_.after({&line, 1});
      Trials there(later, *moved, static_cast<std::uint64_t>(dice_.between(0, 1 << 30)));
      there.results_ = std::move(results_);
      there.prefix_ = "after a walk to " + std::to_string(later.starts[0]) + ", ";
      if (!world_.is_large) there.attempt({.job = Job::solve});
      if (!world_.is_large && !world_.has(hook::game)) there.attempt({.job = Job::count});
      if (table)
        there.blame("asking the table", {}, [&] {
          there.judge_.answer({}, solve_by_table(*moved, {}, *table, table->spec_for(instance_, {})), {});
        });
      results_ = std::move(there.results_);
    }
  }

  std::optional<WholeTable> make_table() {
    std::optional<WholeTable> table;
    // A table refuses whole costs of 48 bits.
    if (std::ranges::any_of(world_.edges, [](const Edge& edge) { return std::fabs(edge.weight) > 0x1p36L; }))
      return table;
    if (world_.has_negative_costs && (world_.has_cycle || !may_have_its_costs())) return table;
    const Request request{.options = {.threads = dice_.one_of({1U, 3U})}};
    blame("making a table", request, [&] {
      Outcome outcome;
      table = tabulate(instance_, request, outcome);
      if (!table) throw Objection{"a limit where none is set"};
    });
    return table;
  }

  /// Moves the start of `later`, and returns the way there.
  Line walk_on(World& later) {
    Line line{.start = static_cast<std::size_t>(dice_.below(world_.starts.size())), .view = View::legal};
    State at = world_.state(world_.starts[line.start]);
    for (int left = dice_.between(0, 3); left > 0 && !world_.node(at).out.empty() && !world_.node(at).is_goal; --left) {
      const std::vector<Move> moves = world_.moves(at, false);
      line.choices.push_back(static_cast<std::uint32_t>(dice_.below(moves.size())));
      at = world_.after(at, moves[line.choices.back()]);
    }
    later.starts = {world_.id_of(at)};
    later.start_junk = at.junk;
    return line;
  }

  void check() {
    INFO("wend check");
    const wend::CheckReport report = check_instance(instance_, {.timeout = std::chrono::minutes(10)});
    for (const wend::Finding& finding : report.findings)
      if (finding.is_failure) results_.faults.push_back({"check fails at " + finding.kind, finding.message});
    if (!report.whole_space) results_.faults.push_back({"check takes a sample", report.text()});
  }

  const World& world_;
  const Instance& instance_;
  Dice dice_;
  Judge judge_;
  Results results_;
  std::string prefix_;
};

}  // namespace

Results run_trials(const World& world, const Instance& instance, std::uint64_t seed) {
  return Trials(world, instance, seed).run_all();
}

}  // namespace family
