#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "wend/runtime/poll.hpp"
#include "wend/search/request.hpp"
#include "wend/space/instance.hpp"

namespace wend::detail {

class Tracer;

/// The best solution and the tightest bound that several searches of one instance have found.
struct Incumbent {
  std::optional<Amount> value, bound;
  std::optional<Line> line;

  /// True if the outcome has a better solution. In a game the latest is the best.
  bool update(const Outcome& outcome, const Traits& traits);
};

/// One strategy's search of one instance.
struct Search {
  const Instance& instance;
  const Request& request;
  Budget& budget;
  Outcome& outcome;
  SpaceSpec spec;
  unsigned threads = 1;
  const Strategy* strategy = nullptr;
  std::string_view arguments{};    ///< What followed the strategy's name, as in "width=10".
  Incumbent* incumbent = nullptr;  ///< A solution is reported only if it beats this.
  bool is_tentative = false;       ///< Another strategy stands by, so it may throw `Unsuited` at any trouble.
  /// Builds or loads the tables of a heuristic that the strategy names. They are charged to the budget while held.
  std::shared_ptr<const HeuristicTables> (*fixed_tables)(Search&, const NamedHeuristic&) = nullptr;
  Tracer* tracer = nullptr;  ///< If there is one, the strategy takes its plainest way, and tells it every step.

  const Options& options() const { return request.options; }
  const Traits& traits() const { return instance.traits(); }
  /// The same search, for a trial.
  Search under(Budget& part, Outcome& own) const;

  /// A loop that is compiled with the rules. Throws `Unsuited` if a library call has left it out.
  template <class Kernel, class Function = void(Search&)>
  Function& kernel() const {
    Function* const found = instance.part<Kernel, Function>();
    if (found == nullptr) throw_not_compiled();
    return *found;
  }

  /// Says that a move was left out because the cost to its end overflows. If the search then finds no solution, the
  /// engine looks whether there is one that costs too much, and that is an error.
  void note_overflow() const { std::atomic_ref(outcome.has_overflowed).store(true, std::memory_order_relaxed); }
  void note_negative_estimate() const {
    std::atomic_ref(outcome.has_negative_estimate).store(true, std::memory_order_relaxed);
  }

  /// Whether a negative cost is within the puzzle's rights, by what it declares or the estimates that it has given.
  bool allows_negative_costs() const;

  /// False if the strategy takes costs not to be negative, and one that it has not met may be. It then proves no bound,
  /// and what it finds to be optimal must be confirmed.
  bool is_sound() const;

  void report_improvement() const;
  /// Counts one more solution in `found`, and passes it on if they are being listed. False when that is enough.
  bool report_solution(const Line& line, const Amount& value, std::uint64_t& found) const;

  [[noreturn]] void throw_not_compiled() const;
};

/// Whether `propagate` adds moves that the strategy does not count. Its solution's value is then `moves_in` it.
bool hides_forced_moves(const Strategy& strategy, const Traits& traits, Job job);
Amount moves_in(const Instance& instance, const Line& line);

/// Whether the request wants a game's best move so far at a limit.
bool wants_guess(const Traits& traits, const Request& request);

/// Whether the puzzle has a heuristic that needs no tables and could be negative.
bool has_signed_heuristic(const Traits& traits);

/// Whether the job is about every optimal path, and not one.
inline bool wants_all_paths(Job job) { return job == Job::count || job == Job::list; }

inline bool counts_every_path(const Request& request) {
  return request.job == Job::count && request.options.every_path;
}

/// Calls `run<Sum>()` with the type that this puzzle's costs are added in.
template <class F>
void with_sum_type(const Search& search, F run) {
  if (search.traits().real)
    run.template operator()<double>();
  else
    run.template operator()<std::int64_t>();
}

}  // namespace wend::detail
