#include <optional>
#include <utility>

#include "wend/engine/instance.hpp"

namespace wend::detail {

Position::Step Position::step(View view, std::uint32_t choice) const {
  std::optional<Step> chosen;
  std::uint32_t index = 0;
  for_each_step(view, [&](Step made) {
    if (index++ == choice) chosen = std::move(made);
  });
  if (!chosen) throw_lost_path();
  return std::move(*chosen);
}

std::vector<Position::Step> Position::steps(View view) const {
  std::vector<Step> all;
  for_each_step(view, [&](Step made) { all.push_back(std::move(made)); });
  return all;
}

}  // namespace wend::detail
