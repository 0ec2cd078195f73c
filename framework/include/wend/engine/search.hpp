#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "wend/engine/instance.hpp"
#include "wend/runtime/budget.hpp"

namespace wend::detail {

class Cluster;
struct MoveValue;
struct TableShelf;

enum class Job : std::uint8_t { solve, count, list, explore };

/// What a search found. Strategies fill it in as they go, so that at a limit it holds what was learned.
struct Outcome {
  Status status = Status::limit;
  Limit limit = Limit::none;
  std::string strategy, encoding, heuristic;  ///< What ran; the last two are empty where they play no part.
  std::optional<Amount> value;                ///< A cost, a game's value or an objective.
  std::string count;                          ///< Solutions, or for `explore` states, in full digits.
  bool optimal = false;
  std::optional<Amount> bound;  ///< Proven: no solution is better than this.
  std::optional<Line> line;
  std::vector<std::uint64_t> layers;  ///< Finished breadth-first layers.
  Stats stats;
  std::uint64_t bytes_wanted = 0;  ///< At the memory limit, the total that the next step needed.
  std::string note;                ///< Why there is no solution, if the puzzle says.
  bool has_overflowed = false;
  bool has_negative_estimate = false;  ///< One was met, so costs may be negative too.
  bool repeats_work = false;           ///< The strategy has found that it works on the same states many times.

  void finish(const Amount& exact);
  void set_solution(const Amount& worth, const Line& moves);
};

/// What an instance was made from. Stored data opens only for the same. Each is a digest or a short text.
struct Provenance {
  std::string rules{};    ///< The puzzle's name and its source, or its declared version. Empty in a library call.
  std::string options{};  ///< The puzzle's own.
  std::string files{};    ///< The contents of those that the input or an option names.
  std::string text{};     ///< The instance as it was written.
  std::string after{};    ///< The moves that lead from its start to where the search begins. Empty if there are none.
};

/// When the default's rivals get their turns; see race.cpp.
struct Pace {
  std::uint64_t first_review = 1 << 13;  ///< In states generated.
  double trial_share = 1.0 / 24;         ///< Of the leader's work, at every other review.
};

struct Request {
  Job job = Job::solve;
  Options options{};
  /// Build pattern databases before trying without them, so that what is timed is what was asked for.
  bool eager_tables = false;
  /// False to search even where the puzzle says that there is no solution.
  bool trusts_proof = true;
  /// False to give a solution even if it refutes an estimate.
  bool checks_estimates = true;
  /// False to spend nothing on a best move so far, in spite of a limit.
  bool may_guess = true;

  /// For `Job::list`: gets each solution with its value, and returns false to stop.
  std::function<bool(const Line&, const Amount&)> on_solution{};
  /// Gets each better solution from the strategies that improve on one.
  std::function<void(const Outcome&)> on_improvement{};
  /// For `Job::list`, in place of the solutions: gets each state that lies on one, as a key of this encoding.
  std::function<void(Encoding, KeyView)> on_optimal_state{};
  /// Where a strategy can: gets every state that can be reached, with the best total from there if it has one.
  std::function<void(const SpaceSpec&, KeyView, const std::optional<Amount>&)> on_total{};
  /// Where a strategy can: gets what each legal move at the start is worth, in their order.
  std::function<void(const MoveValue&)> on_move_value{};
  /// Gets the depth of each breadth-first layer before it is expanded.
  std::function<void(std::size_t)> on_layer{};
  std::function<void(const Stats&)> on_progress{};
  /// Gets a line in place of the progress, while a table is built.
  std::function<void(const std::string&)> on_activity{};
  /// The puzzle's name and options and the instance's text: all that a checkpoint of version 1 knows of its provenance.
  std::string origin{};
  Provenance provenance{};
  /// Where the tables of a heuristic wait for the next search. Null if there will be none.
  std::shared_ptr<TableShelf> shelf{};
  Pace pace{};
  /// Runs in place of any strategy that the options name or leave open.
  const Strategy* strategy = nullptr;
  /// Gets the cost of each state that `explore_by_cost` is about to expand.
  std::function<void(const Amount&)> on_distance{};
  /// Other processes that share the work, if the strategy can divide it.
  Cluster* cluster = nullptr;
};

/// All that a strategy is given.
struct Search {
  const Instance& instance;
  const Request& request;
  Budget& budget;
  Outcome& outcome;
  SpaceSpec spec;
  unsigned threads = 1;
  const Strategy* strategy = nullptr;
  std::string_view arguments{};  ///< What followed the strategy's name, as in "width=10".

  const Options& options() const { return request.options; }
  const Traits& traits() const { return instance.traits(); }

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
};

/// Explores in order of cost, where a breadth-first search goes by the number of moves. It is not listed.
extern const Strategy explore_by_cost;

/// Gives `work` a budget with the request's limits. The outcome gets its statistics, and any limit that ends it.
void within_limits(const Request& request, Outcome& outcome, FunctionRef<void(Budget&)> work);

/// Runs the strategy that the request names, or the best that applies. Throws `NotApplicable` with the reason
/// if one that is named does not. A limit is an outcome, never an exception.
Outcome run(const Instance& instance, const Request& request);

}  // namespace wend::detail
