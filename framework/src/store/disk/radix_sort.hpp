#pragma once

#include "wend/encoding/keys.hpp"

namespace wend::detail {

/// Sorts `count` keys of `words` words into `KeyOrder`, drops repeats and returns how many are left.
/// `scratch` has room for as many.
std::size_t sort_distinct(Word* keys, Word* scratch, std::size_t count, std::size_t words);

}  // namespace wend::detail
