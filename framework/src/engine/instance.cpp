#include "wend/engine/instance.hpp"

namespace wend::detail {

void (*Instance::find_part(std::string_view name) const)() {
  for (auto part = parts_.rbegin(); part != parts_.rend(); ++part)
    if (part->name == name) return part->function;
  return nullptr;
}

}  // namespace wend::detail
