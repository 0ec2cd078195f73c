#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wend/engine/space.hpp"

namespace wend::detail {

struct Search;
struct TablePlan;

enum class Kind : std::uint8_t { path, tree, game };

struct NamedHeuristic {
  std::string name;
  HeuristicChoice choice;
};

/// What a puzzle's type offers.
struct Traits {
  Kind kind = Kind::path;
  bool weighted = false, real = false;  ///< Moves have costs; sums are floating.
  bool reversible = false, backward = false, symmetric = false, prunes = false, undoes = false, in_lanes = false;
  bool proves_unsolvable = false, formula = false;
  bool distinct = false, objective = false, board = false, answers = false;
  bool acyclic = false, staged = false, bounded = false, evaluates = false, additive = false;
  bool observed = false, has_fields = false;
  bool maximizes = false;     ///< One player wants the greatest total.
  bool passes_goals = false;  ///< A path may go on below a goal.
  bool has_bound = false, normalizes = false, dominance = false;
  std::vector<const char*> own_encodings{};
  std::vector<NamedHeuristic> heuristics{};  ///< The strongest first; `none` is last, unless there is no other.
  std::vector<NamedHeuristic> guesses{};     ///< Those that may overestimate.
  std::vector<std::string> hooks{};
};

/// The strongest heuristic that needs no tables. There must be some heuristic.
inline const NamedHeuristic& without_tables(const Traits& traits) {
  const NamedHeuristic* heuristic = traits.heuristics.data();
  while (heuristic->choice.kind == HeuristicChoice::patterns) ++heuristic;
  return *heuristic;
}

/// One state, for work where convenience matters more than speed: `verify`, `play`, `check` and `graph`.
/// It borrows its instance.
class Position {
 public:
  struct Step {
    std::string word;
    Amount weight;
    std::shared_ptr<const Position> next;  ///< Null when `propagate` finds a dead end.
    std::uint32_t choice = 0;              ///< Its number in a `Line`.
    std::uint64_t ways = 1;                ///< How many moves it stands for.
    bool is_doubtful = false;              ///< It may be `emit(next, cost)`, read as `emit(move, next)`.
  };

  Position() = default;
  Position(const Position&) = delete;
  Position& operator=(const Position&) = delete;
  virtual ~Position() = default;

  /// In the order that a `Line` numbers them. The first two hold one child at a time; `visit` may throw to stop.
  virtual void for_each_step(View view, FunctionRef<void(Step)> visit) const = 0;
  Step step(View view, std::uint32_t choice) const;
  std::vector<Step> steps(View view) const;
  /// The legal moves that `word` names; two moves may share a name.
  virtual std::vector<Step> steps_named(std::string_view word) const = 0;

  virtual bool is_goal() const = 0;
  virtual bool maximizing() const = 0;
  /// What a finished game or a goal with an objective is worth; otherwise 0.
  virtual Amount worth() const = 0;
  /// The puzzle's own formula for the cost from here; none at a dead end. Needs `Traits::formula`.
  virtual std::optional<Amount> formula() const = 0;

  virtual std::string print() const = 0;
  /// Equal for two states exactly when their normal forms, or with `symmetric` their canonical forms, are.
  virtual std::string identity(bool symmetric) const = 0;
  /// Equal for two states exactly when they are the same as they stand.
  virtual std::string exact_identity() const = 0;
};

/// A line as people read it.
struct Transcript {
  std::string start;                  ///< The start state, printed; only where there are several.
  std::vector<std::string> moves;     ///< Forced moves included.
  std::vector<std::string> pictures;  ///< If asked for: the start, then the state after each move.
  std::vector<std::string> board;     ///< The rows of a solution that is a board.
  std::optional<std::string> answer;
};

/// Code that is compiled with a puzzle's rules so that they inline, such as a strategy's loop. See `add_parts`.
struct Part {
  std::string_view name;
  void (*function)();  ///< Its true type is agreed between the part and whoever asks for it.
};

/// One instance of any puzzle, behind virtual functions that are each called rarely.
class Instance {
 public:
  virtual ~Instance() = default;

  virtual const Traits& traits() const = 0;
  virtual EncodingFacts encoding_facts() const = 0;
  virtual bool equal_costs() const = 0;
  /// Whole costs print divided by ten to this power.
  virtual int decimals() const = 0;
  /// The puzzle's own reason why there is no solution.
  virtual std::optional<std::string> unsolvable() const = 0;

  /// Equal for instances that differ only in their start, if the puzzle says.
  virtual std::optional<std::string> shared_rules() const = 0;

  virtual std::unique_ptr<Space> space(const SpaceSpec& spec) const = 0;
  /// The tables of its heuristic, if their entries may take so many bytes.
  virtual TablePlan table_plan(std::uint64_t room) const = 0;

  /// In the searched view each start has made its forced moves, and is null at a dead end.
  virtual std::vector<std::shared_ptr<const Position>> starts(View view) const = 0;
  /// The same rules, begun at `position`.
  virtual std::unique_ptr<Instance> from(const Position& position) const = 0;
  /// The same puzzle, with a start at the end of each of these lines of legal moves.
  virtual std::unique_ptr<Instance> after(std::span<const Line> lines) const = 0;
  /// Whether `after` made it, so that what the puzzle says of first moves does not hold.
  virtual bool follows_moves() const = 0;
  virtual Transcript transcribe(const Line& line, bool pictures) const = 0;

  /// Null where the puzzle does not allow it, or a library call had no need to compile it.
  template <class Function>
  Function* part(std::string_view name) const {
    return reinterpret_cast<Function*>(find_part(name));
  }
  /// It hides any earlier part of the same name.
  template <class Function>
  void add_part(std::string_view name, Function* function) {
    parts_.push_back({name, reinterpret_cast<void (*)()>(function)});
  }

 protected:
  Instance() = default;
  Instance(const Instance&) = default;
  Instance& operator=(const Instance&) = default;

 private:
  void (*find_part(std::string_view name) const)();

  std::vector<Part> parts_;
};

}  // namespace wend::detail
