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

  Search& search() const { return search_; }
  Budget& budget() const { return search_.budget; }
  void count(std::uint64_t expanded, std::uint64_t generated) { counter_.count(expanded, generated); }
  void poll() { counter_.poll(); }

  /// The estimate of a child of the space's last call, cut so that adding it to `cost` is safe; or `dead_end`.
  template <class Sum>
  Sum estimate(auto& space, std::size_t child, Sum cost) const {
    if (!is_informed_) return 0;
    const auto estimated = std::bit_cast<Sum>(space.estimate(child));
    if (estimated < 0) [[unlikely]]
      return keeps_negative_estimate() ? estimated : 0;
    // A guess proves nothing, so what it takes for a dead end only comes last.
    if (estimated == dead_end<Sum> && !is_guess_) return estimated;
    return std::min(estimated, std::is_integral_v<Sum> ? dead_end<Sum> - 1 - cost : (dead_end<Sum> - cost) / 2);
  }

  /// Makes a call that asks the rules. If that fails and the strategy goes on, states are missing, so it proves
  /// nothing.
  template <class F>
  decltype(auto) guarded(F call) {
    try {
      return call();
    } catch (const std::exception&) {
      failure_ = std::current_exception();
      throw;
    } catch (const LimitReached&) {
      failure_ = std::current_exception();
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

  [[noreturn]] void misused(const std::string& how) const;

 private:
  Amount worth_of(const Line& line) const;
  bool keeps_negative_estimate() const;

  Search& search_;
  CountingPoller counter_;
  bool is_informed_, is_guess_, is_proven_ = false;
  std::optional<Amount> bound_;  // As the strategy has proven it. The outcome gets it only while the search is sound.
  std::exception_ptr failure_;
};

}  // namespace wend::detail
