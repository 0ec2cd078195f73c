#pragma once

#include <memory>

#include "wend/store/layer_store.hpp"

namespace wend::detail {

/// A store in which a move of cost 0 stays in the current layer. Into `table`, which starts as all `unreachable`,
/// it writes at `rank / contexts` the first depth at which such a rank is taken.
std::unique_ptr<LayerStore> make_pattern_store(std::uint64_t ranks, std::uint64_t contexts, std::uint8_t* table,
                                               unsigned workers, Budget& budget);

}  // namespace wend::detail
