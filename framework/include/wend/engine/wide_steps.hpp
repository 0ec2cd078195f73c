#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <vector>

#include "wend/encoding/serial.hpp"
#include "wend/engine/space.hpp"

namespace wend::detail {

/// The moves of states that have many, kept from one line of a listing to the next. Finding a move by its number
/// lists them all, so a state with n moves would otherwise cost n for each of its n lines.
template <class Move, class S>
class WideSteps {
 public:
  /// A move with a lower number is found afresh.
  static constexpr std::uint32_t first_kept = 64;

  struct Step {
    Move move;
    S next;
  };
  /// Moves of one state that follow each other.
  struct Window {
    S from{};
    std::uint32_t first = 0;
    std::vector<Step> steps{};
  };

  /// Where the moves around the one at `depth` belong; null if they are not worth keeping.
  static Window* window_of(const Line& line, std::size_t depth) {
    if (!line.memo || line.choices[depth] < first_kept) return nullptr;
    if (!*line.memo) *line.memo = std::make_shared<WideSteps>();
    return &static_cast<WideSteps*>(line.memo->get())->by_depth_[depth];
  }

  /// How many moves from `state` to keep, so that all the windows of a line hold a few megabytes.
  static std::size_t room(const Line& line, const S& state) {
    const std::size_t windows = static_cast<WideSteps*>(line.memo->get())->by_depth_.size();
    return 1 + (std::size_t{2} << 20) / windows / (sizeof(Step) + identity_of(state).size());
  }

 private:
  std::map<std::size_t, Window> by_depth_;
};

}  // namespace wend::detail
