// Pattern databases: built by breadth-first search from the goals, cached on disk, and kept for later instances.

#include <algorithm>
#include <cctype>
#include <charconv>
#include <mutex>
#include <thread>

#include "../engine/heuristic_tables.hpp"
#include "../engine/layers.hpp"
#include "../store/pattern_store.hpp"
#include "wend/store/pattern_tables.hpp"

namespace wend::detail {
namespace {

/// What an instance may generate without tables before even loading them is worth while.
constexpr std::uint64_t easy_instance = 200'000;

/// The tables last used in this process, and the work done without any since.
struct Shelf {
  std::mutex mutex;
  Word fingerprint = 0;
  std::shared_ptr<const PatternTables> tables;
  std::atomic<std::uint64_t> unaided = 0;
};
Shelf shelf;

/// A hash of the patterns and of a long walk through each one's moves, so that a change in the rules shows.
Word fingerprint_of(const Instance& instance, const PatternLayout& layout) {
  constexpr int walk_length = 512;
  Word hash = layout.additive ? 1 : 0;
  const auto mix = [&](const auto& numbers) {
    for (const auto number : numbers) hash = hash_word(hash + static_cast<Word>(number) + 1);
    hash = hash_word(hash + 1);
  };
  mix(layout.patterns.name), mix(layout.starts), mix(layout.patterns.context);
  Children children;
  for (std::size_t table = 0; table < layout.patterns.groups.size(); ++table) {
    mix(layout.patterns.groups[table]);
    const auto space = instance.pattern_space(layout, table);
    space->roots(children);
    for (int step = 0; step < walk_length && children.keys.count != 0; ++step) {
      mix(children.keys.words), mix(children.weights);
      const Word key = children.keys.words[hash % children.keys.count];
      space->expand({&key, 1}, children);
    }
  }
  return hash;
}

std::string file_for(const PatternLayout& layout, Word fingerprint) {
  const std::string folder = cache_folder();
  if (folder.empty()) return {};
  std::string name = layout.patterns.name.substr(0, 64);
  std::replace_if(name.begin(), name.end(), [](unsigned char c) { return std::isalnum(c) == 0; }, '-');
  std::array<char, 16> digits{};
  return folder + "/patterns/" + name + "-" +
         std::string(digits.data(), std::to_chars(digits.begin(), digits.end(), fingerprint, 16).ptr) + ".pdb";
}

void build(Search& search, PatternTables& tables) {
  const PatternLayout& layout = tables.layout;
  std::fill(tables.entries.begin(), tables.entries.end(), PatternTables::unreachable);
  for (std::size_t table = 0; table + 1 < layout.starts.size(); ++table) {
    const std::uint64_t ranks = (layout.starts[table + 1] - layout.starts[table]) * layout.contexts;
    const auto store = make_pattern_store(ranks, layout.contexts, &tables.entries[layout.starts[table]], search.threads,
                                          search.budget);
    std::vector<std::uint64_t> layers;
    expand_layers(search, [&] { return search.instance.pattern_space(layout, table); }, *store, layers);
  }
}

/// Null if they would have to be built and `may_build` is false.
std::shared_ptr<const PatternTables> obtain(Search& search, const PatternLayout& layout, bool may_build) {
  const Budget::Setup setup(search.budget);
  const Word fingerprint = fingerprint_of(search.instance, layout);
  std::unique_lock lock(shelf.mutex, std::defer_lock);
  while (!lock.try_lock()) search.budget.spend(0, 0), std::this_thread::sleep_for(std::chrono::milliseconds(1));
  const Patterns* const held = shelf.tables ? &shelf.tables->layout.patterns : nullptr;
  if (held != nullptr && shelf.fingerprint == fingerprint && held->mirror_pieces == layout.patterns.mirror_pieces &&
      held->mirror_places == layout.patterns.mirror_places)
    return shelf.tables;
  shelf.tables.reset();
  const auto tables =
      std::make_shared<PatternTables>(PatternTables{layout, Buffer<std::uint8_t>(nullptr, layout.starts.back())});
  const std::string path = file_for(layout, fingerprint);
  if (path.empty() || !load_pattern_file(path, fingerprint, tables->entries)) {
    if (!may_build) return nullptr;
    build(search, *tables);
    if (!path.empty()) save_pattern_file(path, fingerprint, tables->entries);
  }
  shelf.fingerprint = fingerprint, shelf.unaided = 0;
  return shelf.tables = tables;
}

bool finishes_unaided(Search& search, void (*strategy)(Search&), std::uint64_t states) {
  if (search.request.job != Job::list) return search.budget.within(states, [&] { strategy(search); });
  // A search that has passed solutions on cannot begin again, so the trial only counts them.
  const Request counting{.job = Job::count};
  Outcome ignored;
  Search trial{search.instance, counting, search.budget, ignored, search.spec};
  if (!search.budget.within(states, [&] { strategy(trial); })) return false;
  strategy(search);
  return true;
}

}  // namespace

std::shared_ptr<const PatternTables> pattern_tables(Search& search) {
  const PatternLayout layout(search.instance.patterns(), search.traits().additive);
  Charge memory(search.budget);
  memory.add(layout.starts.back());
  return obtain(search, layout, true);
}

void with_patterns(Search& search, void (*strategy)(Search&)) {
  const PatternLayout layout(search.instance.patterns(), search.traits().additive);
  const auto use = [&](const NamedHeuristic& heuristic) {
    search.spec.heuristic = heuristic.choice, search.outcome.heuristic = heuristic.name;
  };
  const NamedHeuristic &with_tables = search.traits().heuristics[0], &without = search.traits().heuristics[1];
  const bool may_try = !search.request.eager_tables;
  const auto finishes_within = [&](std::uint64_t states) {
    use(without);
    const std::uint64_t before = search.budget.stats().generated;
    const bool finished = may_try && finishes_unaided(search, strategy, states);
    shelf.unaided += search.budget.stats().generated - before;
    return finished;
  };
  // Generating this many states takes a fraction of the time that building would.
  const std::uint64_t price = layout.starts.back() * layout.contexts / 8;
  const bool is_deepening = search.outcome.strategy == "idastar";
  if (finishes_within(std::clamp<std::uint64_t>(price, 1000, is_deepening ? easy_instance / 4 : easy_instance))) return;

  std::shared_ptr<const PatternTables> tables;
  std::optional<Charge> memory(std::in_place, search.budget);
  try {
    memory->add(layout.starts.back());
    // IDA* finds the same path under any heuristic, so only it may try for longer when the cache is cold.
    tables = obtain(search, layout, !is_deepening || !may_try || shelf.unaided >= price);
    if (!tables && finishes_within(price - std::min<std::uint64_t>(price, shelf.unaided))) return;
    if (!tables) tables = obtain(search, layout, true);
  } catch (const LimitReached& reached) {
    if (reached.limit != Limit::memory || !search.options().heuristic.empty()) throw;
    memory.reset();
    use(without);
    return strategy(search);
  }
  use(with_tables);
  search.spec.heuristic.tables = tables.get();
  strategy(search);
}

}  // namespace wend::detail
