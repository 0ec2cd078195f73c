#pragma once

// From a command's INPUT to the instances that it is to answer.

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "invocation.hpp"
#include "plugins.hpp"
#include "wend/runtime/options.hpp"
#include "wend/search/search.hpp"

namespace wend::cli {

/// What an instance has used of its limits before any search begins.
struct ReadingCost {
  std::uint64_t bytes = 0;
  std::chrono::duration<double> time{}, cpu_time{};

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
  /// Since `begin`, and with no bytes. Throws `LimitReached` if that is too long for an instance that has polled.
  ReadingCost checked_time() const;

  const Options& limits_;
  Clock::time_point measured_{}, began_{};
  double cpu_began_ = 0;
  bool has_polled_ = false;
  std::uint64_t resident_ = 0, resident_before_ = 0, held_ = 0;
};

/// Where an instance was read.
struct Place {
  std::string file{};      ///< As it was typed; empty for standard input or an argument.
  std::size_t number = 0;  ///< From 1 in each input, bad instances and walks included.

  /// "boards.txt, instance 3"
  std::string text() const;
};

/// An instance, begun where the command says.
struct LoadedInstance {
  std::shared_ptr<const detail::InstanceInput> input;  ///< Only if it owns something that the instance may refer to.
  std::shared_ptr<const detail::Instance> original;    ///< As it was read.
  std::shared_ptr<const detail::Instance> instance{};
  std::optional<std::vector<std::string>> after{};  ///< The moves from one to the other, if any were asked for.
  detail::Provenance provenance{};
  std::string text{};    ///< On one line and shortened; only for `Order::one_by_one`.
  std::string origin{};  ///< See `Request::origin`; only with `--disk`.
  ReadingCost spent{};
};

/// Every rank of a cluster has one, so that all see the same instances in the same order.
class InstanceSource {
 public:
  /// `wholes` stand for the invocation's inputs, unless it is null.
  InstanceSource(const Invocation& invocation, const Puzzle& puzzle, const std::vector<detail::WholeInput>* wholes,
                 bool wants_text);
  InstanceSource(const InstanceSource&) = delete;
  InstanceSource& operator=(const InstanceSource&) = delete;

  /// None at the end. Throws for one that is bad or passes a limit, and the next call goes on after it.
  std::optional<LoadedInstance> next();
  /// Of what `next` last gave, or threw for.
  const Place& place() const { return place_; }
  /// Whether `next` may be called before the earlier instances are answered: it would not wait for input, and they
  /// hold no other file open.
  bool is_ready() const { return !has_left_input_open_ && (walked_ || !input_ || input_->buffered()); }

 private:
  void open_next_input();
  std::optional<LoadedInstance> read();
  void describe(LoadedInstance& loaded);
  void play(LoadedInstance& loaded, std::vector<std::string> moves) const;
  LoadedInstance next_walk();

  const Invocation& invocation_;
  const Puzzle& puzzle_;
  const std::vector<std::string> arguments_;
  const std::vector<detail::WholeInput>* wholes_;
  bool wants_text_;
  ReadingLimits limits_;
  std::shared_ptr<detail::InstanceInput> input_;
  std::size_t opened_ = 0;
  Place place_;
  bool has_left_input_open_ = false;
  std::string earlier_text_;  // A digest, once the puzzle keeps something from one instance to the next.
  bool has_read_ = false, has_begun_ = false;
  std::optional<LoadedInstance> walked_;  // Until its last walk has been taken.
  std::uint64_t walks_taken_ = 0;
};

}  // namespace wend::cli
