#include "wend/solve/plan.hpp"

#include <algorithm>
#include <bit>

#include "default_order.hpp"
#include "wend/search/heuristic_names.hpp"

namespace wend::detail {
namespace {

constexpr const char* depth_needs = "--max-depth needs alphabeta and a game with `evaluate`";
constexpr const char* disk_needs = "--disk serves explore, and solve by bfs";

/// The names of the `items` that are `usable`, as the end of a message.
std::string suggest(const auto& items, auto usable) {
  std::string names;
  for (const auto& item : items)
    if (usable(item)) names.append(names.empty() ? "; try " : ", ").append(item.name);
  return names;
}

Encoding default_encoding(const Instance& instance, const Strategy& strategy, const Request& request) {
  const EncodingFacts facts = instance.encoding_facts();
  const RankUse use = strategy.rank_use(facts_of(instance, request.job), request.memory());
  // On disk they are the densest keys, and a search must resume with the same ones whatever the memory.
  if (facts.ranks != 0 && !request.options.disk.empty()) return facts.dense;
  // A rank far shorter than the packed key, as a permutation's is, is cheap only in batches.
  const bool is_cheap =
      use.in_batches || facts.packed_bits <= static_cast<std::size_t>(std::bit_width(facts.ranks)) + 4;
  return facts.ranks != 0 && facts.ranks < use.most_ranks && is_cheap ? facts.dense : facts.for_hashing();
}

NamedHeuristic named_heuristic(const Traits& traits, const Strategy& strategy, const std::string& name) {
  NamedHeuristic named = name_heuristic(traits, name, !strategy.about.exact);
  if (!named.choice.is_guess || !strategy.about.exact) return named;
  throw NotApplicable("the heuristic '" + name + "' is a guess, which may overestimate, and " + strategy.about.name +
                      " is exact" + suggest_heuristics(traits, false));
}

/// A search that proves nothing has no use for an admissible estimate that takes longer than a guess. A greedy one
/// takes the first such guess, and one that is led by novelty the quickest.
const NamedHeuristic* quicker_guess(const Instance& instance, Role role) {
  if (!is_for_any_solution(role)) return nullptr;
  const NamedHeuristic& plain = instance.traits().plain_heuristic();
  double least = plain.choice.kind == HeuristicChoice::none ? 0 : instance.heuristic_effort(plain.name);
  const NamedHeuristic* chosen = nullptr;
  for (const NamedHeuristic& guess : instance.traits().guesses) {
    const double effort = instance.heuristic_effort(guess.name);
    if (effort >= least) continue;
    if (role != Role::width) return &guess;
    least = effort;
    chosen = &guess;
  }
  return chosen;
}

NamedHeuristic default_heuristic(const Instance& instance, const Strategy& strategy) {
  const Traits& traits = instance.traits();
  const std::vector<NamedHeuristic>& all = traits.heuristics;
  const bool has_plain = traits.plain_heuristic().choice.kind != HeuristicChoice::none;
  if (const NamedHeuristic* const guess = quicker_guess(instance, strategy.about.role)) return *guess;
  // Whoever gives up a proof wants an answer soon, and would not wait for tables.
  if (!strategy.about.exact && has_plain) return traits.plain_heuristic();
  if (!strategy.about.exact && !traits.guesses.empty()) return traits.guesses.front();
  if (all.empty()) return {};
  if (all.front().choice.kind != HeuristicChoice::pdb) return all.front();
  const std::uint64_t ranks = instance.encoding_facts().ranks;
  return ranks != 0 && ranks <= tiny_space ? traits.plain_heuristic() : all.front();
}

NamedHeuristic choose_heuristic(const Instance& instance, const Strategy& strategy, const std::string& name) {
  if (name.empty()) return strategy.about.uses_heuristic() ? default_heuristic(instance, strategy) : NamedHeuristic();
  const NamedHeuristic named = named_heuristic(instance.traits(), strategy, name);
  return strategy.about.uses_heuristic() ? named : NamedHeuristic();
}

void check_options(const Instance& instance, const Strategy& strategy, const Request& request) {
  const Options& options = request.options;
  if (options.distinct && !instance.traits().distinct)
    throw NotApplicable("--distinct needs a symmetry; add `canonical` or `canonical_solution`");
  if (options.distinct && request.job == Job::explore && !instance.traits().has(Hook::canonical))
    throw NotApplicable("exploring with --distinct needs `canonical`");
  if (options.max_depth && (!strategy.about.limits_depth || !instance.traits().has(Hook::evaluate)))
    throw NotApplicable(depth_needs);
  if (!options.disk.empty() && (!strategy.about.serves_disk || request.job == Job::count || request.job == Job::list))
    throw NotApplicable(disk_needs);
}

std::string those_that_apply(const Instance& instance, Job job) {
  std::string names;
  for (const Strategy* const strategy : strategies())
    if (strategy->applies(instance, job)) names.append(names.empty() ? "; try " : ", ").append(strategy->about.name);
  return names;
}

[[noreturn]] void refuse_every_default(const Instance& instance, const Request& request) {
  if (request.options.max_depth) throw NotApplicable(depth_needs);
  std::string obstacle = request.options.disk.empty() ? "name a strategy" : disk_needs;
  const Traits& traits = instance.traits();
  for (const Strategy* const strategy : strategies()) {
    const bool is_of_kind = traits.splits ? strategy->about.adds_parts
                                          : (strategy->about.needs == Needs::game) == (traits.kind == Kind::game);
    if (!heeds(strategy->about, request.options) || (!is_of_kind && request.options.disk.empty())) continue;
    if (const char* const reason = strategy->obstacle(facts_of(instance, request.job))) obstacle = reason;
    break;
  }
  throw NotApplicable(obstacle + those_that_apply(instance, request.job));
}

/// The textbook's strategy for this kind of puzzle.
const char* strategy_to_trace(const Instance& instance, const Request& request) {
  const Traits& traits = instance.traits();
  const bool is_recurrence = traits.kind == Kind::path && (traits.acyclic || traits.splits || traits.passes_goals);
  for (const char* const name : {"expectimax", "alphabeta", "branch-and-bound", "backtrack",
                                 is_recurrence ? "dp" : "astar", "astar", "bfs", "dijkstra"})
    if (find_strategy(name)->applies(instance, request.job)) return name;
  return possible_strategies(instance, request).front()->about.name;
}

}  // namespace

NamedEncoding choose_encoding(const Instance& instance, const std::string& name, FunctionRef<Encoding()> usual) {
  std::vector<NamedEncoding> all = encodings(instance);
  if (name.empty()) return std::move(all[static_cast<std::size_t>(usual())]);
  const auto chosen = std::ranges::find(all, name, &NamedEncoding::name);
  if (chosen != all.end() && chosen->obstacle.empty()) return std::move(*chosen);
  throw NotApplicable((chosen == all.end()
                           ? "there is no encoding '" + name + "'"
                           : "the " + name + " encoding does not apply: " + std::string(chosen->obstacle)) +
                      suggest(all, [](const NamedEncoding& other) { return other.obstacle.empty(); }));
}

const Strategy* named_strategy(const Instance& instance, const Request& request) {
  const std::string& name = request.options.strategy;
  if (request.strategy != nullptr || name.empty()) return request.strategy;
  const NamedStrategy named = name_strategy(request.options);
  const Strategy* const strategy = named.strategy;
  if (strategy != nullptr && !named.arguments.empty()) named.parameters();
  const char* const obstacle =
      strategy == nullptr ? "there is no such strategy" : strategy->obstacle(facts_of(instance, request.job));
  if (obstacle == nullptr) return strategy;
  throw NotApplicable(name + " does not apply: " + obstacle + those_that_apply(instance, request.job));
}

std::vector<Candidate> candidates(const Instance& instance, const Request& request) {
  std::vector<Candidate> all = default_order(instance, request);
  if (all.empty()) refuse_every_default(instance, request);
  // Naming a heuristic asks for a strategy that uses it.
  const auto ignores_it = [](const Candidate& candidate) { return !candidate.strategy->about.uses_heuristic(); };
  if (!request.options.heuristic.empty() && !std::ranges::all_of(all, ignores_it)) std::erase_if(all, ignores_it);
  return all;
}

std::vector<const Strategy*> possible_strategies(const Instance& instance, const Request& request) {
  if (const Strategy* const named = named_strategy(instance, request)) return {named};
  std::vector<const Strategy*> possible;
  for (const Candidate& candidate : candidates(instance, request)) possible.push_back(candidate.strategy);
  return possible;
}

Plan plan_with(const Strategy& strategy, const Instance& instance, const Request& request) {
  check_options(instance, strategy, request);
  const auto usual = [&] { return default_encoding(instance, strategy, request); };
  return {&strategy, choose_encoding(instance, request.options.encoding, usual),
          choose_heuristic(instance, strategy, request.options.heuristic)};
}

Plan plan(const Instance& instance, const Request& request) {
  return plan_with(*possible_strategies(instance, request).front(), instance, request);
}

Request plan_trace(const Instance& instance, Request request) {
  Options& options = request.options;
  if (request.job != Job::solve || !options.disk.empty())
    throw NotApplicable("only a search for one solution, in memory, is traced");
  if (options.strategy.empty()) options.strategy = strategy_to_trace(instance, request);
  if (plan(instance, request).heuristic.choice.kind == HeuristicChoice::pdb && options.heuristic.empty()) {
    const NamedHeuristic& plain = instance.traits().plain_heuristic();
    options.heuristic = plain.choice.kind == HeuristicChoice::none ? "pdb" : plain.name;
  }
  options.moves = true;
  request.extra = Extra::trace;
  request.may_guess = options.max_depth.has_value();
  return request;
}

}  // namespace wend::detail
