#include "trace_back.hpp"

#include <bit>

namespace wend::detail {
namespace {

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
