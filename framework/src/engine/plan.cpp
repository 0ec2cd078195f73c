// Chooses what a request leaves open, and refuses what does not apply.

#include <algorithm>
#include <bit>

#include "wend/engine/catalog.hpp"

namespace wend::detail {
namespace {

std::uint64_t memory_for(const Options& options) {
  return options.max_memory ? *options.max_memory : default_memory_limit();
}

/// The names of the `items` that are `usable`, as the end of a message.
std::string suggest(const auto& items, auto usable) {
  std::string names;
  for (const auto& item : items)
    if (usable(item)) names.append(names.empty() ? "; try " : ", ").append(item.name);
  return names;
}

/// So few ranks that setting up a table costs more than searching without one.
constexpr std::uint64_t tiny_space = 1 << 10;
/// So few that they fit the cache, where remembering states costs less than meeting them again.
constexpr std::uint64_t small_space = 1 << 20;

const char* default_game_strategy(const Instance& instance, const Options& options) {
  const Traits& traits = instance.traits();
  const std::uint64_t ranks = instance.encoding_facts().ranks;
  const bool wants_ranks = options.encoding.empty() || options.encoding == "ranked";
  const bool wants_guess = traits.evaluates && (options.max_depth || options.timeout || options.max_states);
  if (wants_guess) return "alphabeta";
  if (traits.staged && wants_ranks && ranks > tiny_space && ranks < memory_for(options) / 2) return "minimax";
  // Where positions may repeat and all are known to fit, alpha-beta would often only be a wasted first try.
  const bool all_fit = ranks != 0 && ranks < std::min<std::uint64_t>(small_space, memory_for(options) / 1024);
  return !traits.acyclic && !traits.bounded && all_fit ? "retrograde" : "alphabeta";
}

const char* default_strategy(const Instance& instance, const Request& request) {
  const Traits& traits = instance.traits();
  const Options& options = request.options;
  const bool solving = request.job == Job::solve;
  if (request.job == Job::explore || !options.disk.empty()) return "bfs";
  if (traits.kind == Kind::game) return default_game_strategy(instance, options);
  if (traits.kind == Kind::tree) return traits.objective && solving ? "branch-and-bound" : "backtrack";
  // Naming an encoding or a heuristic asks for a strategy that uses it.
  if (solving && traits.formula && options.encoding.empty() && options.heuristic.empty()) return "formula";
  if (!traits.heuristics.empty()) {
    const bool suits_deepening = solving && traits.undoes && !traits.weighted && options.encoding.empty();
    const std::uint64_t ranks = instance.encoding_facts().ranks;
    return suits_deepening && (ranks <= tiny_space || ranks > small_space) ? "idastar" : "astar";
  }
  if (solving && traits.backward) return "bidirectional";
  return instance.equal_costs() ? "bfs" : "dijkstra";
}

const Strategy& choose_strategy(const Instance& instance, const Request& request) {
  const auto all = strategies();
  const std::string_view name = request.options.strategy.empty() ? default_strategy(instance, request)
                                                                 : std::string_view(request.options.strategy);
  const auto chosen =
      std::find_if(all.begin(), all.end(), [&](const Strategy& strategy) { return name == strategy.name; });
  const std::string obstacle =
      chosen == all.end() ? "there is no such strategy" : chosen->obstacle(instance, request.job);
  if (obstacle.empty()) return *chosen;
  const std::string others =
      suggest(all, [&](const Strategy& other) { return other.obstacle(instance, request.job).empty(); });
  throw NotApplicable(request.options.strategy.empty() ? obstacle + others
                                                       : std::string(name) + " does not apply: " + obstacle + others);
}

Encoding default_encoding(const Instance& instance, const Strategy& strategy, const Request& request) {
  const EncodingFacts facts = instance.encoding_facts();
  const std::string_view name = strategy.name;
  const bool is_breadth_first = name == "bfs" && (request.job == Job::solve || request.job == Job::explore);
  const bool is_sweep = name == "minimax" && instance.traits().staged;
  const std::uint64_t memory = memory_for(request.options);
  // Ranks pay where they index a table: two bits each for breadth-first search, two bytes for a sweep, else four.
  const std::uint64_t most_ranks = is_breadth_first ? std::min<std::uint64_t>(memory, 1ULL << 60) * 3
                                   : is_sweep       ? memory / 2
                                                    : std::min<std::uint64_t>(memory / 16, 1 << 26);
  // On disk they are the densest keys, and a search must resume with the same ones whatever the memory.
  if (facts.ranks != 0 && !request.options.disk.empty()) return Encoding::ranked;
  // A rank far shorter than the packed key, as a permutation's is, is cheap only in batches.
  const bool is_cheap =
      is_breadth_first || is_sweep || facts.packed_bits <= static_cast<std::size_t>(std::bit_width(facts.ranks)) + 4;
  if (facts.ranks != 0 && facts.ranks < most_ranks && is_cheap && name != "alphabeta") return Encoding::ranked;
  if (facts.own_name != nullptr) return Encoding::own;
  if (facts.ranks != 0 && facts.packed_bits > 64) return Encoding::ranked;
  return facts.has_fields ? Encoding::packed : Encoding::bytes;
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
  return ranks != 0 && ranks <= tiny_space ? all[1] : *chosen;
}

void check_options(const Instance& instance, const Strategy& strategy, const Request& request) {
  const Options& options = request.options;
  const std::string_view name = strategy.name;
  if (options.distinct && !instance.traits().distinct)
    throw NotApplicable("--distinct needs a symmetry; add `canonical` or `canonical_solution`");
  if (options.distinct && request.job == Job::explore && !instance.traits().symmetric)
    throw NotApplicable("exploring with --distinct needs `canonical`");
  if (options.max_depth && (name != "alphabeta" || !instance.traits().evaluates))
    throw NotApplicable("--max-depth needs alphabeta and a game with `evaluate`");
  if (!options.disk.empty() && (name != "bfs" || request.job == Job::count || request.job == Job::list))
    throw NotApplicable("--disk serves explore, and solve by bfs");
}

}  // namespace

Plan plan(const Instance& instance, const Request& request) {
  const Strategy& strategy = choose_strategy(instance, request);
  check_options(instance, strategy, request);
  return {&strategy, choose_encoding(instance, strategy, request),
          choose_heuristic(instance, strategy, request.options.heuristic)};
}

}  // namespace wend::detail
