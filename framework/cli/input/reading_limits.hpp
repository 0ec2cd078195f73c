#pragma once

#include <chrono>
#include <cstdint>

#include "wend/runtime/options.hpp"

namespace wend::cli {

/// What an instance has used of its limits before any search begins.
struct ReadingCost {
  std::uint64_t bytes = 0;
  std::chrono::duration<double> time{};

  /// The limits that are left.
  Options taken_from(Options options) const;
};

/// Holds the reading of each instance to the limits. A puzzle allocates as it likes, so its memory is measured as the
/// growth of the process. The operating system is asked about once a millisecond, however small the instances.
class ReadingLimits {
 public:
  explicit ReadingLimits(const Options& limits) : limits_(limits) {}

  void begin();
  /// Waiting for input costs nothing until the first poll, which a small instance makes only once it has arrived.
  void note_wait(std::chrono::steady_clock::time_point until);
  /// Throws `LimitReached`.
  void poll(std::uint64_t bytes_wanted = 0);
  /// Throws likewise. `keeps_earlier` says that the puzzle still holds what it read for earlier instances.
  ReadingCost end(bool keeps_earlier);

 private:
  using Clock = std::chrono::steady_clock;

  std::uint64_t measure();
  void require_room(std::uint64_t bytes) const;

  const Options& limits_;
  Clock::time_point measured_{}, began_{};
  bool has_polled_ = false;
  std::uint64_t resident_ = 0, resident_before_ = 0, held_ = 0;
};

}  // namespace wend::cli
