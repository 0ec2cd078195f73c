#pragma once

// All that the engine knows of a strategy, and the list of those that there are.

#include <span>
#include <string>
#include <string_view>

#include "wend/engine/about.hpp"
#include "wend/engine/parameters.hpp"
#include "wend/engine/search.hpp"

namespace wend::detail {

/// What decides whether a strategy applies. It can be known of a puzzle's type, with no instance.
struct Abilities {
  Abilities(const Traits& of_type, bool costs_are_equal) : traits(of_type), equal_costs(costs_are_equal) {}
  Abilities(const Instance& instance) : Abilities(instance.traits(), instance.equal_costs()) {}

  const Traits& traits;
  bool equal_costs;
};

/// A strategy's claim to be the default. The highest priority leads, and one that throws `Unsuited` hands over to the
/// next. The other members let the run correct that order; see race.cpp.
struct Claim {
  int priority = 0;      ///< 0 is no claim.
  double cost = 4;       ///< Of generating a state, where IDA* with a quick estimate takes 1.
  bool is_sure = false;  ///< While it leads, no other is tried.
  /// While another leads, it is tried now and then on a small share of the work, and may finish or take the lead.
  bool wants_trials = false;
  /// Its bound shows how near it is to the end. Between two such strategies, the quicker to prove a bound leads.
  bool races_by_bound = true;
  /// It expands at most this many states, if that is known. It takes the lead when the leader has done as much work.
  std::uint64_t most_states = 0;
  /// It gives up the lead when it has expanded the states that it stores this many times each.
  unsigned most_repeats = 0;
};

/// Thrown by a strategy that finds out as it runs that it cannot serve this instance.
class Unsuited : public NotApplicable {
 public:
  using NotApplicable::NotApplicable;
};

/// A negative cost, met by a strategy that cannot take one or in a puzzle that may not have one.
class NegativeCost : public Unsuited {
 public:
  /// `strategy` is the one that cannot take it, if the puzzle may have it.
  explicit NegativeCost(double met, const std::string& strategy = {});

  double cost;
};

/// A game in which a position repeats, met by a strategy that cannot value one.
class RepeatedPosition : public Unsuited {
 public:
  explicit RepeatedPosition(const std::string& strategy);
};

/// So few ranks that setting up a table costs more than searching without one.
inline constexpr std::uint64_t tiny_space = 1 << 10;
/// So few that they fit the cache, where remembering states costs less than meeting them again.
inline constexpr std::uint64_t small_space = 1 << 20;

/// When the ranked encoding pays.
struct RankUse {
  std::uint64_t most_ranks = 0;
  bool in_batches = false;  ///< A permutation's rank is cheap only then.
};

/// The memory that the request may use.
std::uint64_t memory_for(const Options& options);

/// For a strategy that numbers its states, with four bytes for each rank.
RankUse ranks_for_numbering(const Instance& instance, const Request& request);

struct Strategy {
  About about;
  /// Empty if it applies; else the reason, with what an author could add.
  std::string (*obstacle)(const Abilities&, Job);
  void (*search)(Search&);
  /// Asked only where there is no obstacle. Null is no claim.
  Claim (*claim)(const Instance&, const Request&) = nullptr;
  RankUse (*rank_use)(const Instance&, const Request&) = ranks_for_numbering;
  void (*declare)(Parameters&) = nullptr;  ///< Adds its parameters, if it has any.
  bool uses_encoding = true, uses_heuristic = false;
  bool serves_disk = false;          ///< It heeds `Options::disk`.
  bool limits_depth = false;         ///< It heeds `Options::max_depth`.
  bool values_each_move = false;     ///< It heeds `Request::on_move_value`.
  bool takes_any_sign = false;       ///< It is right where costs are negative.
  bool counts_forced_moves = false;  ///< Its values include the moves that `propagate` makes.
};

/// Those that come with wend.
std::span<const Strategy* const> strategies();

/// Null if there is none of this name.
const Strategy* find_strategy(std::string_view name);

/// "beam:width=10" is "beam" and "width=10".
struct StrategyText {
  std::string_view name, arguments;
};
StrategyText split_strategy(std::string_view text);

/// What a user's text stands for. It borrows the text.
struct NamedStrategy {
  const Strategy* strategy = nullptr;  ///< Null if there is none.
  std::string_view arguments{};
  void* value = nullptr;

  /// Its own name, with the arguments.
  std::string label() const;
  /// Throws `NotApplicable` if an argument is wrong.
  std::vector<ParameterHelp> parameters() const;
};
/// Among the built-ins and those that `options` has loaded.
NamedStrategy name_strategy(std::string_view text, const Options& options);
NamedStrategy name_strategy(const Options& options);

/// Whether the options name a strategy that gives better and better solutions.
bool improves(const Options& options);

// The usual obstacles.
std::string needs_path(const Abilities& puzzle, Job job);
std::string needs_one_path(const Abilities& puzzle, Job job);
std::string needs_heuristic(const Abilities& puzzle, Job job);
std::string needs_heuristic_or_guess(const Abilities& puzzle, Job job);
std::string needs_total(const Abilities& puzzle, Job job);
std::string needs_game(const Abilities& puzzle, Job job);
const char* lack_of_heuristic(const Traits& traits);

/// `first` if that is a reason; else `otherwise`, unless the condition `holds`.
std::string or_else(std::string first, bool holds, const char* otherwise);

/// Runs the instance's part of this name, which is a `void(Search&)`.
void run_kernel(Search& search, std::string_view name);

/// Calls `run<Sum>()` with the type that this puzzle's costs are added in.
template <class F>
void with_sum_type(const Search& search, F run) {
  if (search.traits().real)
    run.template operator()<double>();
  else
    run.template operator()<std::int64_t>();
}

}  // namespace wend::detail
