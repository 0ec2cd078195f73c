#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "wend/rules/hook_types.hpp"
#include "wend/space/space.hpp"

namespace wend::detail {

enum class Kind : std::uint8_t { path, tree, game };

struct NamedHeuristic {
  std::string name;
  HeuristicChoice choice;
};

/// A hook that would change the answer, but that this kind of puzzle ignores.
struct IgnoredHook {
  Hook hook;
  const char* advice;  ///< One sentence that says what to write.
};

/// What a puzzle's type offers.
struct Traits {
  /// `describe` fills it in.
  explicit Traits(void (*describe)(Traits&));
  Traits(const Traits&) = delete;
  Traits& operator=(const Traits&) = delete;
  ~Traits();

  void add_ignored_hook(Hook hook, const char* advice);
  void set_compound_moves(bool with_splits, bool with_chance);
  void add_own_encoding(const char* name);
  void add_heuristic(std::string_view name, const HeuristicChoice& choice);
  /// After the other heuristics. The greater of the tables and the first of those is offered too.
  void add_tables();

  bool has(Hook hook) const { return (hooks & only(hook)) != 0; }
  std::vector<std::string> hook_names() const;
  /// The strongest that needs no tables; `none` if there is no such.
  const NamedHeuristic& plain_heuristic() const;
  /// An expected value is floating even where costs are whole.
  bool has_real_values() const { return real || has_chance; }
  /// For one player, whether the total `a` is better than `b`.
  bool is_better(const Amount& a, const Amount& b) const { return maximizes ? a > b : a < b; }

  Kind kind = Kind::path;
  HookSet hooks = 0;
  bool weighted = false, real = false;  ///< Moves have costs; sums are floating.
  bool backward = false;                ///< It can be searched from the goals.
  bool prunes = false;                  ///< A search sees other moves than the legal ones.
  bool distinct = false;                ///< Symmetric solutions can be told.
  bool acyclic = false, staged = false, observed = false;
  bool maximizes = false;                               ///< One player wants the greatest total.
  bool passes_goals = false;                            ///< A path may go on below a goal.
  bool signed_costs = false, signed_estimates = false;  ///< Their types can hold a negative number.
  /// It has signed costs, and a hook that lets them be negative. A negative estimate does that too.
  bool declares_negative_costs = false;
  bool splits = false, has_chance = false;  ///< The rules have a `wend::split`; a `wend::chance`.
  bool promises = false;                    ///< They give `emit.wanted` a bound.
  bool has_payoff = true;                   ///< False for a game with no outcome and no reward.
  bool has_bound = false;                   ///< By `bound`, or in a tree by `heuristic`.
  std::vector<const char*> own_encodings;
  std::vector<NamedHeuristic> heuristics;  ///< The strongest first; `none` is last, unless there is no other.
  std::vector<NamedHeuristic> guesses;     ///< Those that may overestimate.
  std::vector<IgnoredHook> ignored_hooks;
};

/// The sum whose bits a `Space` gave.
Amount amount_of(Word bits, const Traits& traits);

}  // namespace wend::detail
