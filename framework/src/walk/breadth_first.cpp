#include "breadth_first.hpp"

#include <algorithm>
#include <atomic>

#include "wend/runtime/workers.hpp"

namespace wend::detail {
namespace {

/// A smaller layer is not worth waking another thread for.
constexpr std::uint64_t parallel_layer = 8 * batch_size;

struct alignas(64) Worker {
  std::unique_ptr<Space> space;
  Children children;
};

}  // namespace

Key nth_key(const Keys& keys, const KeyFormat& format, std::size_t n) {
  const Word* key = keys.words.data();
  for (; n > 0; --n) key += format.size_at(key);
  return {key, key + format.size_at(key)};
}

std::optional<GoalFound> expand_layers(Search& search, FunctionRef<std::unique_ptr<Space>()> make_space,
                                       LayerStore& store, std::vector<std::uint64_t>& layers) {
  std::vector<Worker> workers(search.threads);
  std::optional<GoalFound> goal;
  std::atomic<bool> found = false;
  Charge sizes(search.budget);
  const auto deliver = [&](unsigned index) {
    auto& [space, children] = workers[index];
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
        deliver(index);
      }
    }
  };

  workers[0].space = make_space();
  workers[0].space->roots(workers[0].children);
  deliver(0);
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

}  // namespace wend::detail
