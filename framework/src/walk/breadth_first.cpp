#include "breadth_first.hpp"

#include <algorithm>
#include <atomic>
#include <bit>

#include "wend/runtime/workers.hpp"

namespace wend::detail {
namespace {

/// A smaller layer is not worth waking another thread for.
constexpr std::uint64_t parallel_layer = 8 * batch_size;

struct alignas(64) Worker {
  std::unique_ptr<Space> space;
  Children children;
};

/// Takes some parents off `rest`, and gives the first that has `child` among its children, or an empty key.
Key parent_of(KeyView child, KeyRun& rest, Space& space, Children& children) {
  KeyRun parents = space.expand_some(rest, children);
  const Word* key = children.keys.words.data();
  for (std::size_t parent = 0, i = 0; parent < parents.count; ++parent) {
    const KeyView candidate = space.format.view(parents.words);
    for (; i < children.ends[parent]; ++i, key += space.format.size_at(key))
      if (equal_keys(space.format.view(key), child)) return Key(candidate.begin(), candidate.end());
    parents.words += candidate.size();
  }
  return {};
}

}  // namespace

Key nth_key(const Keys& keys, const KeyFormat& format, std::size_t n) {
  const KeyView key = format.view(after(keys.run(), n, format).words);
  return {key.begin(), key.end()};
}

std::optional<GoalFound> expand_layers(Search& search, FunctionRef<std::unique_ptr<Space>()> make_space,
                                       LayerStore& store, std::vector<std::uint64_t>& layers,
                                       std::optional<FunctionRef<void(KeyRun, const Children&)>> watch) {
  std::vector<Worker> workers(search.threads);
  std::optional<GoalFound> goal;
  std::atomic<bool> found = false;
  Charge sizes(search.budget);
  const auto deliver = [&](unsigned index, KeyRun parents) {
    auto& [space, children] = workers[index];
    if (watch) (*watch)(parents, children);
    if (!children.goals.empty() && !found.exchange(true)) {
      goal = {nth_key(children.keys, space->format, children.goals[0]), layers.size(),
              children.weights.empty() ? 0 : children.weights[children.goals[0]]};
    }
    store.offer(index, children);
  };
  const auto expand_share = [&](unsigned index) {
    auto& [space, children] = workers[index];
    if (!space) space = make_space();
    CountingPoller counter(search.budget);
    for (KeyRun batch; !found.load(std::memory_order_relaxed) && (batch = store.take(index)).count != 0;) {
      while (batch.count != 0 && !found.load(std::memory_order_relaxed)) {
        const KeyRun done = space->expand_some(batch, children);
        counter.count(done.count, children.keys.count);
        deliver(index, done);
      }
    }
  };

  workers[0].space = make_space();
  workers[0].space->roots(workers[0].children);
  deliver(0, {});
  for (std::uint64_t size = 0; !found && (size = store.advance()) != 0;) {
    search.budget.set_stored(store.stored());
    if (search.request.extra == Extra::distances)
      search.request.listener->distance(static_cast<std::int64_t>(layers.size()));
    // The list of sizes can outgrow the states: a thin, endless space forgets those.
    sizes.raise_to(3 * layers.capacity() * sizeof size);
    layers.push_back(size);
    in_parallel(static_cast<unsigned>(std::clamp<std::uint64_t>(2 * size / parallel_layer, 1, search.threads)),
                search.budget, expand_share);
    search.budget.spend(0, 0);
  }
  search.budget.set_stored(store.stored());
  return goal;
}

bool reaches_a_goal(Search& search) {
  SpaceSpec spec = search.spec;
  spec.observed = false;
  spec.heuristic = {};
  const auto make_space = [&] { return search.instance.space(spec); };
  const auto store = make_memory_store({.format = make_space()->format, .workers = search.threads}, search.budget);
  std::vector<std::uint64_t> layers;
  return expand_layers(search, make_space, *store, layers).has_value();
}

std::unique_ptr<Space> tracing_space(const Search& search, SpaceSpec spec) {
  spec.goals = spec.observed = false;
  return search.instance.space(spec);
}

std::vector<Key> keys_back_to_root(Space& space, LayerStore& store, const Key& key, std::size_t depth, Budget& budget,
                                   FunctionRef<Key(Key)> agree) {
  Children children;
  std::vector<Key> keys{key};
  while (depth-- > 0) {
    Key parent;
    store.scan(depth, [&](KeyRun batch) {
      budget.spend(0, 0);
      while (batch.count != 0 && parent.empty()) parent = parent_of(keys.back(), batch, space, children);
      return !parent.empty();
    });
    keys.push_back(agree(std::move(parent)));
    if (keys.back().empty()) throw_lost_path();
  }
  return keys;
}

Amount cost_of_moves(std::size_t moves, Word weight, const Traits& traits) {
  if (traits.real) return add(static_cast<double>(moves) * std::bit_cast<double>(weight), 0.0);
  std::int64_t cost = 0;
  if (__builtin_mul_overflow(moves, traits.weighted ? weight : 1, &cost)) throw_overflow();
  return add(cost, 0);
}

}  // namespace wend::detail
