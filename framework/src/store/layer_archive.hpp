#pragma once

#include <vector>

#include "wend/store/layer_store.hpp"

namespace wend::detail {

/// The next `batch_size` keys or fewer of `rest`, which it shortens.
KeyRun split_batch(KeyRun& rest, const KeyFormat& format);

/// Finished layers, kept so that a path can be traced back with no pointer to any parent.
class LayerArchive {
 public:
  LayerArchive(const KeyFormat& format, Budget& budget);

  void add(const Keys& layer);

  /// Children lie in much the same order as their parents, so each scan spreads out from where the last one ended.
  void scan(std::size_t depth, FunctionRef<bool(KeyRun)> visit);

 private:
  struct Extent {
    std::size_t begin, count;
  };

  KeyFormat format_;
  bool is_narrow_;  // Ranks of 32 bits take half the room.
  Buffer<Word> words_;
  Buffer<std::uint32_t> halves_;
  Buffer<Extent> layers_;
  double last_found_ = 0;
};

}  // namespace wend::detail
