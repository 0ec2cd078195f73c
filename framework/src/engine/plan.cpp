// Chooses what a request leaves open, and refuses what does not apply.

#include <algorithm>
#include <bit>

#include "wend/engine/catalog.hpp"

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
  const RankUse use = strategy.rank_use(instance, request);
  // On disk they are the densest keys, and a search must resume with the same ones whatever the memory.
  if (facts.ranks != 0 && !request.options.disk.empty()) return facts.dense;
  // A rank far shorter than the packed key, as a permutation's is, is cheap only in batches.
  const bool is_cheap =
      use.in_batches || facts.packed_bits <= static_cast<std::size_t>(std::bit_width(facts.ranks)) + 4;
  return facts.ranks != 0 && facts.ranks < use.most_ranks && is_cheap ? facts.dense : facts.for_hashing();
}

NamedEncoding choose_encoding(const Instance& instance, const Strategy& strategy, const Request& request) {
  std::vector<NamedEncoding> all = encodings(instance);
  const std::string& name = request.options.encoding;
  if (name.empty()) return std::move(all[static_cast<std::size_t>(default_encoding(instance, strategy, request))]);
  const auto chosen =
      std::find_if(all.begin(), all.end(), [&](const NamedEncoding& encoding) { return encoding.name == name; });
  if (chosen != all.end() && chosen->obstacle.empty()) return std::move(*chosen);
  throw NotApplicable((chosen == all.end() ? "there is no encoding '" + name + "'"
                                           : "the " + name + " encoding does not apply: " + chosen->obstacle) +
                      suggest(all, [](const NamedEncoding& other) { return other.obstacle.empty(); }));
}

NamedHeuristic choose_heuristic(const Instance& instance, const Strategy& strategy, const std::string& name) {
  const std::vector<NamedHeuristic>& all = instance.traits().heuristics;
  const auto chosen = std::find_if(
      all.begin(), all.end(), [&](const NamedHeuristic& heuristic) { return name.empty() || heuristic.name == name; });
  if (chosen == all.end() && !name.empty())
    throw NotApplicable("there is no heuristic '" + name + "'" +
                        (all.empty() ? ": this puzzle has none" : suggest(all, [](const auto&) { return true; })));
  if (!strategy.uses_heuristic) return {};
  if (!name.empty() || chosen->choice.kind != HeuristicChoice::patterns) return *chosen;
  const std::uint64_t ranks = instance.encoding_facts().ranks;
  return ranks != 0 && ranks <= tiny_space ? without_tables(instance.traits()) : *chosen;
}

void check_options(const Instance& instance, const Strategy& strategy, const Request& request) {
  const Options& options = request.options;
  if (options.distinct && !instance.traits().distinct)
    throw NotApplicable("--distinct needs a symmetry; add `canonical` or `canonical_solution`");
  if (options.distinct && request.job == Job::explore && !instance.traits().symmetric)
    throw NotApplicable("exploring with --distinct needs `canonical`");
  if (options.max_depth && (!strategy.limits_depth || !instance.traits().evaluates)) throw NotApplicable(depth_needs);
  if (!options.disk.empty() && (!strategy.serves_disk || request.job == Job::count || request.job == Job::list))
    throw NotApplicable(disk_needs);
}

std::string those_that_apply(const Instance& instance, Job job) {
  std::string names;
  for (const Strategy* const strategy : strategies())
    if (strategy->obstacle(instance, job).empty())
      names.append(names.empty() ? "; try " : ", ").append(strategy->about.name);
  return names;
}

const Strategy& named_strategy(const Instance& instance, const Request& request) {
  const std::string& name = request.options.strategy;
  const Strategy* const strategy = find_strategy(name);
  const std::string obstacle =
      strategy == nullptr ? "there is no such strategy" : strategy->obstacle(instance, request.job);
  if (obstacle.empty()) return *strategy;
  throw NotApplicable(name + " does not apply: " + obstacle + those_that_apply(instance, request.job));
}

/// An option that few strategies heed chooses among those.
bool heeds(const Strategy& strategy, const Options& options) {
  return (options.disk.empty() || strategy.serves_disk) && (!options.max_depth || strategy.limits_depth);
}

[[noreturn]] void refuse_every_default(const Instance& instance, const Request& request) {
  if (request.options.max_depth) throw NotApplicable(depth_needs);
  std::string obstacle = request.options.disk.empty() ? "name a strategy" : disk_needs;
  for (const Strategy* const strategy : strategies()) {
    const bool is_of_kind = (strategy->obstacle == needs_game) == (instance.traits().kind == Kind::game);
    if (!heeds(*strategy, request.options) || (!is_of_kind && request.options.disk.empty())) continue;
    if (std::string reason = strategy->obstacle(instance, request.job); !reason.empty()) obstacle = std::move(reason);
    break;
  }
  throw NotApplicable(obstacle + those_that_apply(instance, request.job));
}

}  // namespace

std::vector<const Strategy*> candidates(const Instance& instance, const Request& request) {
  if (!request.options.strategy.empty()) return {&named_strategy(instance, request)};
  std::vector<std::pair<int, const Strategy*>> claims;
  for (const Strategy* const strategy : strategies()) {
    if (strategy->claim == nullptr || !heeds(*strategy, request.options)) continue;
    if (!strategy->obstacle(instance, request.job).empty()) continue;
    if (const int priority = strategy->claim(instance, request).priority; priority > 0)
      claims.emplace_back(priority, strategy);
  }
  if (claims.empty()) refuse_every_default(instance, request);
  std::ranges::sort(claims, std::greater(), [](const auto& claim) { return claim.first; });
  std::vector<const Strategy*> ordered;
  for (const auto& claim : claims) ordered.push_back(claim.second);
  return ordered;
}

Plan plan_with(const Strategy& strategy, const Instance& instance, const Request& request) {
  check_options(instance, strategy, request);
  return {&strategy, choose_encoding(instance, strategy, request),
          choose_heuristic(instance, strategy, request.options.heuristic)};
}

Plan plan(const Instance& instance, const Request& request) {
  return plan_with(*candidates(instance, request).front(), instance, request);
}

}  // namespace wend::detail
