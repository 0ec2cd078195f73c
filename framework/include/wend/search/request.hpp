#pragma once

// What a search is asked, and what it answers.

#include <cstdint>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "wend/runtime/options.hpp"
#include "wend/search/about.hpp"
#include "wend/space/space.hpp"

namespace wend::detail {

class Cluster;
struct LoadedTables;
struct TraceStep;

/// What a table says of one state.
struct TableEntry {
  std::optional<Amount> value{};            ///< None if no goal can be reached.
  std::optional<std::uint64_t> distance{};  ///< The moves to the end of a game under best play; none if it is endless.

  bool operator==(const TableEntry&) const = default;
};

/// What one of the moves at the start is worth. The entry counts the move itself.
struct MoveValue {
  std::string word;
  TableEntry entry;
  bool optimal = true;
};

/// Something that a strategy counts for itself.
struct Counter {
  std::string name;
  std::uint64_t count = 0;
};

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
  std::vector<MoveValue> each_move;   ///< For `Extra::each_move`: the legal moves at the start, in their order.
  Stats stats;
  std::vector<HeuristicTable> tables;  ///< Those that its heuristics read at the end.
  std::list<Counter> counters;         ///< The strategy holds references to these.
  std::uint64_t bytes_wanted = 0;      ///< At the memory limit, the total that the next step needed.
  std::string note;                    ///< Why there is no solution, if the puzzle says; or why it has no moves.
  bool has_overflowed = false;
  bool has_negative_estimate = false;  ///< One was met, so costs may be negative too.
  bool repeats_work = false;           ///< The strategy has found that it works on the same states many times.

  void add_tables(const HeuristicTables& used);
  void finish(const Amount& exact);
  void set_solution(const Amount& worth, const Line& moves);
};

/// What a request wants beside the answer.
enum class Extra : std::uint8_t {
  none,
  each_move,       ///< `Outcome::each_move`, where the strategy can.
  optimal_states,  ///< For `Job::list`, in place of the solutions: `Listener::state` for each state that lies on one.
  totals,          ///< `Listener::state` for every state that can be reached, where the strategy can.
  distances,       ///< For `Job::explore`: `Listener::distance`.
  trace,  ///< For `Job::solve`: one strategy goes a state at a time, and `Listener::step` is told of each step.
};

/// Is told what a search finds as it goes.
class Listener {
 public:
  virtual ~Listener();

  /// Each solution of `Job::list`. False stops the search.
  virtual bool solution(const Line& /*line*/, const Amount& /*value*/) { return true; }
  /// Each better solution of a strategy that improves on one.
  virtual void improvement(const Outcome& /*so_far*/) {}
  /// A state by its key under `spec`, with the best total from there if that is wanted and it has one.
  virtual void state(const SpaceSpec& /*spec*/, KeyView /*key*/, const std::optional<Amount>& /*total*/) {}
  /// How far from a start the states lie that are expanded next.
  virtual void distance(const Amount& /*distance*/) {}
  /// False stops the search.
  virtual bool step(const TraceStep& /*step*/) { return true; }
  /// A few times a second, from any thread, one of these two. The second is for while a table is built.
  virtual void progress(const Stats& /*so_far*/) {}
  virtual void activity(const std::string& /*line*/) {}
};
extern Listener no_listener;

/// What an instance was made from. Stored data opens only for the same. Each is a digest or a short text.
struct Provenance {
  std::string rules{};    ///< The puzzle's name and its source, or its declared version. Empty in a library call.
  std::string options{};  ///< The puzzle's own.
  std::string files{};    ///< The contents of those that the input or an option names.
  std::string text{};     ///< The instance as it was written.
  std::string after{};    ///< The moves that lead from its start to where the search begins. Empty if there are none.
};

/// When the default's rivals get their trials; see solve/portfolio.cpp.
struct Pace {
  std::uint64_t first_review = 1 << 13;  ///< In states generated.
  double trial_share = 1.0 / 24;         ///< Of the leader's work, at every other review.
};

struct Request {
  Job job = Job::solve;
  Options options{};
  Extra extra = Extra::none;
  Listener* listener = &no_listener;
  /// False to search even where the puzzle says that there is no solution.
  bool trusts_proof = true;
  /// False to give a solution even if it refutes an estimate.
  bool checks_estimates = true;
  /// False to spend nothing on a best move so far, in spite of a limit.
  bool may_guess = true;

  /// The puzzle's name and options and the instance's text: all that a checkpoint of version 1 knows of its provenance.
  std::string origin{};
  Provenance provenance{};
  /// Where the tables of a heuristic wait for the next search. Null if there will be none.
  std::shared_ptr<LoadedTables> loaded_tables{};
  Pace pace{};
  /// Runs in place of any strategy that the options name or leave open.
  const Strategy* strategy = nullptr;
  /// Other processes that share the work, if the strategy can divide it.
  Cluster* cluster = nullptr;

  /// The memory that it may use.
  std::uint64_t memory() const;
};

}  // namespace wend::detail
