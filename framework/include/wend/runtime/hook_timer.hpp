#pragma once

#include <cstddef>
#include <cstdint>

namespace wend::detail {

/// Times some calls of a hook, to learn whether a loop over them may go without a look at the limits.
class HookTimer {
 public:
  explicit HookTimer(std::size_t calls) : calls_(calls), began_(calls < fewest_calls ? 0 : nanoseconds()) {}

  /// Leaves `is_quick` as it is if the calls were too few to tell.
  void judge(bool& is_quick) const {
    if (calls_ >= fewest_calls) is_quick = nanoseconds() - began_ < most_nanoseconds * calls_;
  }

 private:
  static constexpr std::uint64_t fewest_calls = 64, most_nanoseconds = 100;

  static std::uint64_t nanoseconds();

  std::uint64_t calls_, began_;
};

}  // namespace wend::detail
