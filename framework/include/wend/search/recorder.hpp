#pragma once

#include <bit>
#include <exception>
#include <optional>

#include "wend/search/handles.hpp"
#include "wend/search/search.hpp"

namespace wend::detail {

/// Records in the outcome what a strategy offers and proves, and counts its work.
class Recorder {
 public:
  explicit Recorder(Search& search);
  ~Recorder();
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  Search& search() const { return search_; }
  Budget& budget() const { return search_.budget; }
  void count(std::uint64_t expanded, std::uint64_t generated) { counter_.count(expanded, generated); }
  void poll() { counter_.poll(); }

  /// An estimate as a strategy sees it: cut so that adding it to `cost` is safe; or `dead_end`.
  template <class Sum>
  Sum usable(Sum estimated, Sum cost) const {
    return usable(estimated, cost, is_guess_);
  }
  template <class Sum>
  Sum usable(Sum estimated, Sum cost, bool is_guess) const {
    if (estimated < 0) [[unlikely]]
      return keeps_negative_estimate(is_guess) ? estimated : 0;
    // A guess proves nothing, so what it takes for a dead end only comes last.
    if (estimated == dead_end<Sum> && !is_guess) return estimated;
    return std::min(estimated, std::is_integral_v<Sum> ? dead_end<Sum> - 1 - cost : (dead_end<Sum> - cost) / 2);
  }

  /// The same for a child of the space's last call.
  template <class Sum>
  Sum estimate(auto& space, std::size_t child, Sum cost) const {
    return is_informed_ ? usable(std::bit_cast<Sum>(space.estimate(child)), cost) : 0;
  }

  /// The state that has this key, with what the rules say of it.
  template <class Sum>
  HeldState<Sum> hold(auto& space, KeyView key) {
    return guarded([&] {
      space.decode({key.data(), 1});
      const void* const state = space.decoded(0);
      const bool goal = space.is_goal_at(state);
      const Word estimated = goal ? 0 : space.estimate_at(state, search_.spec.heuristic);
      return HeldState<Sum>(key, goal, usable<Sum>(std::bit_cast<Sum>(estimated), 0), budget());
    });
  }

  /// Any of the puzzle's heuristics, with its tables. Unless it is a guess, it too is held against each solution.
  HeuristicChoice heuristic_named(const std::string& name);
  std::uint64_t& counter(const std::string& name);

  /// Makes a call that asks the rules. If that fails and the strategy goes on, states are missing, so it proves
  /// nothing.
  template <class F>
  [[gnu::always_inline]] decltype(auto) guarded(F call) {
    try {
      return call();
    } catch (const std::exception&) {
      note_failure();
      throw;
    } catch (const LimitReached&) {
      note_failure();
      throw;
    }
  }

  /// Keeps the path if it is the best so far. In a game it replaces the last, and `guess` stands for its value.
  void offer(const Path& path, Space& space, std::optional<std::int64_t> guess);
  /// It is ignored after a limit or a failure.
  void prove_bound(const Amount& bound);
  /// For a strategy that knows its bound to hold in spite of a limit.
  void prove_bound_at_limit(const Amount& bound);
  void prove_optimal();
  void prove_unsolvable();
  /// Gives the outcome its status, once the strategy has returned.
  void conclude();

  [[noreturn]] void misused(const char* how) const;

 private:
  void note_failure();
  Amount worth_of(const Line& line) const;
  bool keeps_negative_estimate(bool is_guess) const;
  void check_named_heuristics(const Line& solution) const;

  Search& search_;
  CountingPoller counter_;
  bool is_informed_, is_guess_, is_proven_ = false;
  std::optional<Amount> bound_;  // As the strategy has proven it. The outcome gets it only while the search is sound.
  std::exception_ptr failure_;
  std::vector<NamedHeuristic> named_;
  std::vector<std::shared_ptr<const HeuristicTables>> named_tables_;
};

}  // namespace wend::detail
