#pragma once

// Searching under a budget, or a part of one. A limit that is reached is an outcome here, never an exception.

#include <memory>
#include <optional>
#include <thread>

#include "../runtime/coroutine.hpp"
#include "wend/search/search.hpp"

namespace wend::detail {

/// A search, which polls the budget that it is given and fills in the outcome as it goes.
using Work = FunctionRef<void(Budget&, Outcome&)>;

/// The outcome has the budget's counts, and any limit that ended the work.
Outcome run_within(Budget& budget, Work work);
/// The same under the request's limits, with all the statistics.
Outcome run_within(const Request& request, Work work);

/// A search under part of a budget:
///
///   const Outcome outcome = Trial(budget, {.states = 1000}, work).finish();
///
/// If it ends at a limit of the whole, the whole remembers that. One that is destroyed while paused is abandoned.
class Trial {
 public:
  Trial(Budget& whole, const Quota& quota, Work work) : budget_(whole, quota), work_(work) {}
  ~Trial();
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;

  /// Runs it until it has generated so many states in all, or calls `Budget::pause`. False if it has ended instead.
  /// Only the calling thread pauses; any other workers of the search go on.
  bool advance(std::uint64_t states);
  /// Runs it to its end.
  Outcome finish();
  /// Ends one that is paused, with all its workers, and gives what it had found.
  Outcome abandon();

  Stats counts() const { return budget_.counts(); }

 private:
  struct Body {
    Trial& trial;
    void operator()() const;
  };

  void pause();

  Budget budget_;
  Work work_;
  Outcome outcome_;
  Body body_{*this};
  std::unique_ptr<StackMemory> stack_;
  std::optional<Coroutine> coroutine_;
  std::thread::id thread_;
  bool is_abandoned_ = false;
};

/// Gives a search a trial of so many states, so that a way which takes longer to set up is used only if that is not
/// enough. It fills in the search's own outcome, and any other limit ends the whole search.
bool finishes_within(Search& search, std::uint64_t states, FunctionRef<void(Search&)> work);

}  // namespace wend::detail
