#pragma once

#include <memory>

#include "wend/store/layer_store.hpp"

namespace wend::detail {

/// A store that can be asked what it holds.
class SearchableStore : public LayerStore {
 public:
  /// The first of the keys that it has been offered, or an empty one. It may have forgotten all but the last two
  /// layers. Several workers may ask at once, while nothing is offered.
  virtual KeyView first_held(KeyRun keys) const = 0;
};

std::unique_ptr<SearchableStore> make_searchable_store(const StoreSpec& spec, Budget& budget);

}  // namespace wend::detail
