#pragma once

// What a comparison or a benchmark runs, and what it leaves out.

#include <string>
#include <vector>

#include "wend/solve/solve.hpp"

namespace wend::detail {

/// One way to search. The encoding and the heuristic are empty where the strategy has no use for them.
struct Choice {
  std::string strategy, encoding{}, heuristic{};
  bool exact = true, improves = false;  ///< As the strategy says of itself.
  std::string typed{};                  ///< How the user named the strategy, if that was by its file.

  bool operator==(const Choice& other) const {
    return strategy == other.strategy && encoding == other.encoding && heuristic == other.heuristic;
  }
  /// "astar, packed, manhattan"
  std::string label() const;
  /// "--strategy astar --encoding packed --heuristic manhattan"
  std::string flags() const;
};

struct Omission {
  std::string names, reason;

  bool operator==(const Omission&) const = default;
};

/// Adds `name` to those that share its reason.
void omit(std::vector<Omission>& omissions, const std::string& name, const std::string& reason);

struct Lineup {
  std::vector<Choice> choices;
  std::vector<Omission> omissions;
};

/// In a list of strategies, it stands for all that come with wend.
inline constexpr const char* every_strategy = "all";

/// Every choice that applies, of those in the comma-separated lists of `options`; an empty list is all,
/// but of strategies only the exact ones, and there `all` names every one.
/// Throws `NotApplicable` for a name that is unknown, and when nothing is left.
Lineup line_up(const Instance& instance, Job job, const Options& options);

/// Whether its heuristic is a pattern database.
bool uses_tables(const Traits& traits, const Choice& choice);

/// A request that runs just `choice`, with none of the short cuts that would time something else.
Request request_to_time(const Choice& choice, Job job, const Options& options);

/// The items of a comma-separated list.
std::vector<std::string> names_in(const std::string& list);

}  // namespace wend::detail
