#include "wend/engine/registry.hpp"

namespace wend::detail {

#define WEND_BUILT_IN(name) extern const Strategy name##_strategy;
#include "built_in.def"
#undef WEND_BUILT_IN

std::span<const Strategy* const> strategies() {
  static constexpr const Strategy* all[] = {
#define WEND_BUILT_IN(name) &name##_strategy,
#include "built_in.def"
#undef WEND_BUILT_IN
  };
  return all;
}

}  // namespace wend::detail
