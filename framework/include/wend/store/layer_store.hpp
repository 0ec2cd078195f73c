#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "wend/encoding/keys.hpp"
#include "wend/rules/compound_moves.hpp"
#include "wend/runtime/function_ref.hpp"

namespace wend::detail {

/// How many states are expanded at once: enough to hide a virtual call and a cache miss, few enough to stay in cache.
inline constexpr std::size_t batch_size = 256;

/// The keys that follow the first `count`.
inline KeyRun after(KeyRun keys, std::size_t count, const KeyFormat& format) {
  if (format.words != 0) return {keys.words + count * format.words, keys.count - count};
  for (std::size_t i = 0; i < count; ++i) keys.words += format.size_at(keys.words);
  return {keys.words, keys.count - count};
}

/// Where a store keeps its marks for ranks, so that they can be fetched early. One that is out of date only costs time.
struct MarkPlaces {
  std::uintptr_t first = 0;
  unsigned shift = 63;  ///< From a rank to its byte.

  [[gnu::always_inline]] void prefetch(Word rank) const {
    __builtin_prefetch(reinterpret_cast<const void*>(first + (rank >> shift)));
  }
};

/// What a batch of states leads to.
struct Children {
  Keys keys;
  Buffer<std::uint32_t> ends;   ///< For each parent, the index after its last child.
  Buffer<Word> weights;         ///< The bits of each child's cost or reward. Empty when every move costs 1.
  Buffer<std::uint32_t> goals;  ///< The indices of the children that are goals, rising.
  Buffer<Word> ways;            ///< How many moves each child stands for; 1 for those beyond its end.
  Buffer<Link> links;           ///< How each child belongs to its move; it is the only one for those beyond its end.
  MarkPlaces marks{};           ///< Left here by the store that was last offered a batch.

  Word ways_to(std::size_t child) const { return child < ways.size() ? ways[child] : 1; }
  Link link_to(std::size_t child) const { return child < links.size() ? links[child] : Link(); }
};

/// Where a breadth-first search keeps its states: memory, a disk or a cluster.
/// `take` and `offer` are called from several workers at once; the rest from one thread, between layers.
class LayerStore {
 public:
  LayerStore() = default;
  LayerStore(const LayerStore&) = delete;
  LayerStore& operator=(const LayerStore&) = delete;
  virtual ~LayerStore() = default;

  /// Some states of the current layer, valid until this worker's next call; none when the layer is used up.
  virtual KeyRun take(unsigned worker) = 0;

  /// Puts those that are new in the next layer. May reorder and overwrite the keys.
  virtual void offer(unsigned worker, Children& children) = 0;

  /// Makes the next layer the current one, and returns its size.
  virtual std::uint64_t advance() = 0;

  /// Shows `visit` the layer at `depth`, a batch at a time, until it returns true. Needs `StoreSpec::keep_layers`.
  virtual void scan(std::size_t depth, FunctionRef<bool(KeyRun)> visit) = 0;

  /// How many different states are known to have been reached.
  virtual std::uint64_t stored() const = 0;
};

struct StoreSpec {
  KeyFormat format;
  unsigned workers = 1;
  bool keep_layers = false;  ///< A path will be traced back through them.
  bool reversible = false;   ///< A repeat can only be of the last two layers, so older states may be forgotten.
};

/// A store that can be asked what it holds.
class SearchableStore : public LayerStore {
 public:
  /// The first of the keys that it has been offered, or an empty one. It may have forgotten all but the last two
  /// layers. Several workers may ask at once, while nothing is offered.
  virtual KeyView first_held(KeyRun keys) const = 0;
};

std::unique_ptr<SearchableStore> make_memory_store(const StoreSpec& spec, Budget& budget);

}  // namespace wend::detail
