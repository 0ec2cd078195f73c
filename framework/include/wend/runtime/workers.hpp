#pragma once

#include <atomic>
#include <cstdint>

#include "wend/runtime/budget.hpp"
#include "wend/runtime/function_ref.hpp"

namespace wend::detail {

/// The cores that this process may use.
unsigned core_count();
/// As many as the options ask for, where 0 stands for every core.
unsigned thread_count(const Options& options);

/// Calls `work(0)` to `work(workers - 1)` side by side, as far as threads can be had, and waits. If one throws, the
/// others are cancelled through `budget` and that exception is thrown here. One worker runs on this thread and costs
/// nothing.
void in_parallel(unsigned workers, Budget& budget, FunctionRef<void(unsigned)> work);

/// Divides work among workers with no queue. Each walks the same items in the same order, such as the nodes at one
/// depth of a tree, and does those for which `claim` is true. Tickets are drawn as workers come free.
class Share {
 public:
  static constexpr std::size_t undivided = ~std::size_t{0};

  /// All the work.
  Share() = default;
  /// `tickets` is common to this process's workers. With several processes, each has every `processes`-th item.
  Share(std::size_t split_depth, std::atomic<std::uint64_t>& tickets, bool owns_top, unsigned process = 0,
        unsigned processes = 1)
      : depth(split_depth), top(owns_top), tickets_(&tickets), process_(process), processes_(processes) {}
  /// None of the work below `split_depth`: only counts the items there.
  explicit Share(std::size_t split_depth) : depth(split_depth), top(false), ticket_(~std::uint64_t{0}), drawn_(true) {}

  bool claim() {
    if (!drawn_) ticket_ = tickets_ == nullptr ? seen_ : tickets_->fetch_add(1) * processes_ + process_;
    drawn_ = seen_++ != ticket_;
    return !drawn_;
  }
  std::uint64_t seen() const { return seen_; }

  std::size_t depth = undivided;
  bool top = true;  ///< Whether this worker counts what lies above `depth`.

 private:
  std::atomic<std::uint64_t>* tickets_ = nullptr;
  unsigned process_ = 0, processes_ = 1;
  std::uint64_t seen_ = 0, ticket_ = 0;
  bool drawn_ = false;
};

/// Gives this thread a spare stack, on which a handler can report that its own has run out. It does nothing if the
/// thread has one, or the program has no such handler. Only a thread's first call costs anything.
void ensure_signal_stack();

}  // namespace wend::detail
