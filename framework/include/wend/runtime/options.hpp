#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace wend {
namespace detail {

struct Strategy;

/// A strategy that does not come with wend.
struct LoadedStrategy {
  std::string typed;  ///< What `Options::strategy` calls it.
  const Strategy* strategy;
  void* value = nullptr;       ///< In a library call, the caller's own.
  bool joins_default = false;  ///< It takes its role in the default from the built-in that has it.
};

}  // namespace detail

/// How to search, and when to give up. Anything left out takes its default.
struct Options {
  std::string strategy{};   ///< With any parameters, as in "beam:width=10". By default a portfolio of exact ones.
  std::string encoding{};   ///< By default the fastest that fits in memory.
  std::string heuristic{};  ///< By default the strongest.
  unsigned threads = 1;     ///< 0 is every core.

  std::optional<std::uint64_t> max_memory{};  ///< Bytes. By default three quarters of what is available.
  std::optional<std::chrono::duration<double>> timeout{};
  std::optional<std::uint64_t> max_states{};     ///< States generated, not counting table building.
  std::optional<unsigned> max_depth{};           ///< Moves that `alphabeta` looks ahead before it evaluates.
  std::optional<std::uint64_t> max_solutions{};  ///< Counting and listing stop after so many.

  std::string disk{};     ///< A folder for breadth-first layers, from which a search resumes.
  bool distinct = false;  ///< Count symmetric states or solutions once.
  bool moves = true;      ///< False when only the value is wanted, which can be much cheaper.

  std::stop_token cancel{};  ///< Stops the search from another thread.

  bool every_path = false;                 ///< Count all ways to a goal, not only the cheapest.
  std::optional<std::uint64_t> modulus{};  ///< Give the count modulo this.

  /// With both of these, the tables of a heuristic are kept on disk. The name must change whenever the rules do.
  std::string table_folder{}, rules_name{};

  /// Vouches that the checkpoint in `disk` was made by these rules for this instance, where wend cannot tell.
  bool adopt_checkpoint = false;

  /// As `timeout`, in the processor time of all the search's threads.
  std::optional<std::chrono::duration<double>> cpu_timeout{};

  /// Stop at the first solution, and let the default take strategies that prove nothing. A game's value stays exact.
  bool any_solution = false;

  // The rest is wend's own.

  std::vector<detail::LoadedStrategy> loaded_strategies{};

  /// The lesser of the two limits on time.
  std::optional<std::chrono::duration<double>> time_limit() const;
};

enum class Status : std::uint8_t { solved, unsolvable, limit };

/// What stopped a search early.
enum class Limit : std::uint8_t {
  none,
  memory,
  time,
  states,
  depth,
  solutions,
  observer,
  interrupt,
  cancelled,
  width,
  strategy
};

struct Stats {
  std::uint64_t expanded = 0;    ///< States whose moves were listed.
  std::uint64_t generated = 0;   ///< States reached by a move, repeats included.
  std::uint64_t stored = 0;      ///< Different states that were put in a table.
  std::uint64_t peak_bytes = 0;  ///< The most that the search's tables held at once.
  double seconds = 0;            ///< All of the search, set-up included.
  double setup_seconds = 0;      ///< Building or loading pattern databases.
  double cpu_seconds = 0;        ///< The processor time of all its threads.
};

/// One of the tables that a heuristic read.
struct HeuristicTable {
  std::string name;  ///< Empty if it serves one instance only.
  std::uint64_t entries = 0, bytes = 0;

  bool operator==(const HeuristicTable&) const = default;
};

const char* name(Status status);
const char* name(Limit limit);

}  // namespace wend
