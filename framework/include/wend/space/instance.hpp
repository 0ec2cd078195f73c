#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <typeinfo>
#include <vector>

#include "wend/runtime/owned.hpp"
#include "wend/space/traits.hpp"

namespace wend::detail {

struct TablePlan;

/// One state, for work where convenience matters more than speed: `verify`, `play`, `check` and `graph`.
/// It borrows its instance.
class Position {
 public:
  /// What the rules say of a move's place in a search.
  struct Hints {
    int priority = 0;
    bool is_needless = false;  ///< After the move that made this position, if that came with hints.
  };
  struct Step {
    std::string word;
    Amount weight;
    std::shared_ptr<const Position> next;  ///< Null when `propagate` finds a dead end.
    std::uint32_t choice = 0;              ///< Its number in a `Line`.
    std::uint64_t ways = 1;                ///< How many moves it stands for.
    Link link{};
    long double promise = 0;  ///< The tightest bound that `emit.wanted` was given before it, or NaN.
    Hints hints{};
  };
  /// One step, or one for each part or outcome.
  using Move = std::vector<Step>;

  /// The state as it stands, or as a search stores it.
  enum class Form : std::uint8_t { given, normal, canonical };

  Position() = default;
  Position(const Position&) = delete;
  Position& operator=(const Position&) = delete;
  virtual ~Position() = default;

  /// In the order that a `Line` numbers them. The first two hold one child at a time; `visit` may throw to stop.
  void for_each_step(View view, FunctionRef<void(Step)> visit) const;
  Step step(View view, std::uint32_t choice) const;
  /// Only this fills in their `hints`.
  void for_each_hinted_step(View view, FunctionRef<void(Step)> visit) const;
  std::vector<Step> steps(View view) const;
  /// The move that begins with this step.
  Move move(View view, std::uint32_t choice) const;
  /// The legal moves, one at a time.
  void for_each_move(FunctionRef<void(Move)> visit) const;
  /// Those that `word` names; two moves may share a name.
  std::vector<Move> moves_named(std::string_view word) const;

  /// Of the state in the puzzle's own type.
  virtual const void* address() const = 0;
  virtual bool is_goal() const = 0;
  virtual bool maximizing() const = 0;
  /// What a finished game or a goal with an objective is worth; otherwise 0.
  virtual Amount worth() const = 0;
  /// The puzzle's own formula for the cost from here; none at a dead end. Needs `formula`.
  virtual std::optional<Amount> formula() const = 0;

  /// Each gives none without its hook.
  virtual std::optional<Bounds> bounds() const = 0;
  virtual std::optional<std::int64_t> evaluation() const = 0;
  virtual std::optional<PictureCell> picture_cell() const = 0;

  /// As `detail::least_loss`; none at a dead end.
  virtual std::optional<Amount> least_loss(const HeuristicChoice& heuristic, Form form) const = 0;
  virtual std::string print() const = 0;
  /// Equal for two states exactly when their normal forms, or with `symmetric` their canonical forms, are.
  virtual std::string identity(bool symmetric) const = 0;
  /// Equal for two states exactly when they are the same as they stand.
  virtual std::string exact_identity() const = 0;

 protected:
  /// A `Step` as the rules give it.
  struct MadeStep {
    std::string word;
    Amount weight;
    Owned<const Position> next;
    std::uint32_t choice;
    std::uint64_t ways;
    Link link;
    long double promise;
    Hints hints{};
  };

  /// Which steps to make: all of them, unless a name or a choice is set.
  struct Selection {
    const std::string* name = nullptr;
    std::optional<std::uint32_t> choice{};
    bool has_hints = false;
  };

 private:
  virtual void make_steps(View view, Selection wanted, FunctionRef<void(MadeStep&)> visit) const = 0;
  /// Turns a word that a user typed into the name of a move. False if it stands for none.
  virtual bool respell(std::string& word) const = 0;

  void show_steps(View view, Selection wanted, FunctionRef<void(Step)> visit) const;
  void show_moves(Selection wanted, FunctionRef<void(Move)> visit) const;
};

std::shared_ptr<const Position> shared(Owned<const Position> position);

/// A state on one line, for a message.
std::string in_brief(const Position& position);

/// How a list of moves says which outcome a move had, as in `roll:3`. Any other move is only its name.
std::string word_for_outcome(const std::string& move, const Link& link);

/// A line as people read it.
struct Transcript {
  std::string start;                  ///< The start state, printed; only where there are several.
  std::vector<std::string> moves;     ///< Forced moves included.
  std::vector<std::string> pictures;  ///< If asked for: the start, then the state after each move.
  std::vector<std::string> board;     ///< The rows of a solution that is a board.
  std::optional<std::string> answer;

  void add_move(std::string word, const Link& link, const Line& line);
  void add_picture(std::string picture);
  /// Makes the last picture, which is of where a move was made, show also this one of its `count` children.
  void add_child(const std::string& picture, Link::Kind kind, std::size_t index, std::size_t count);
};

/// One instance of any puzzle, behind virtual functions that are each called rarely.
///
/// What is compiled with each puzzle is kept small, since an author waits for it after every edit. So the functions
/// that give containers and smart pointers are compiled once, on top of plainer ones.
class Instance {
 public:
  virtual ~Instance();

  virtual const Traits& traits() const = 0;
  virtual EncodingFacts encoding_facts() const = 0;
  virtual bool equal_costs() const = 0;
  /// Whole costs print divided by ten to this power.
  virtual int decimals() const = 0;
  /// The puzzle's own reason why there is no solution.
  virtual std::optional<std::string> unsolvable() const = 0;

  /// About how many states a search could generate in the time of one estimate; 0 unless the puzzle says.
  virtual double heuristic_effort(std::string_view name) const = 0;
  /// The total of a solution as it was typed, by the hook of this name. Throws an `Error` if it is none.
  virtual Amount verify_solution(std::string_view text) const = 0;

  /// Equal for instances that differ only in their start, if the puzzle says.
  virtual std::optional<std::string> shared_rules() const = 0;

  std::unique_ptr<Space> space(const SpaceSpec& spec) const;
  /// The tables of its heuristic, if their entries may take so many bytes.
  TablePlan table_plan(std::uint64_t room) const;

  /// In the searched view each start has made its forced moves, and is null at a dead end.
  std::vector<std::shared_ptr<const Position>> starts(View view) const;
  /// The same rules, begun at `position`.
  std::unique_ptr<Instance> from(const Position& position) const;
  /// The same puzzle, with a start at the end of each of these lines of legal moves.
  std::unique_ptr<Instance> after(std::span<const Line> lines) const;
  /// Whether `after` made it, so that what the puzzle says of first moves does not hold.
  virtual bool follows_moves() const = 0;
  Transcript transcribe(const Line& line, bool pictures) const;

  /// Throws an `Error` that says what to write, if the puzzle has a hook that would be ignored or can only be drawn.
  void refuse_slips() const;
  /// For a puzzle whose source is known: the hooks that it does not use itself.
  void set_unused_hooks(bool (*is_unused)(Hook)) { is_unused_ = is_unused; }

  /// `destroy(object)` is called once this instance and all that were made from it are gone.
  void keep_alive(const void* object, void (*destroy)(const void*));

  /// A part is code that is compiled with the rules so that they inline, such as a strategy's loop; see `add_parts`.
  /// Null where the puzzle does not allow it, or a library call had no need to compile it.
  template <class Name, class Function>
  Function* part() const {
    return reinterpret_cast<Function*>(find_part(typeid(PartKey<Name, Function>)));
  }
  /// It hides any that was added earlier.
  template <class Name, class Function>
  void add_part(Function* function) {
    add_part(typeid(PartKey<Name, Function>), reinterpret_cast<AnyFunction>(function));
  }

 protected:
  Instance();
  Instance(const Instance& other);
  Instance& operator=(const Instance& other);

 private:
  virtual Owned<Space> make_space(const SpaceSpec& spec) const = 0;
  virtual void plan_tables(TablePlan& plan, std::uint64_t room) const = 0;
  virtual std::size_t start_count() const = 0;
  virtual Owned<const Position> make_start(std::size_t index, View view) const = 0;
  virtual Owned<Instance> make_from(const Position& position) const = 0;
  virtual Owned<Instance> make_after(std::span<const Line> lines) const = 0;
  virtual void write_transcript(const Line& line, bool pictures, Transcript& transcript) const = 0;

  template <class Name, class Function>
  struct PartKey {};
  using AnyFunction = void (*)();
  struct Part {
    const std::type_info* key;
    AnyFunction function;
  };

  void add_part(const std::type_info& key, AnyFunction function);
  AnyFunction find_part(const std::type_info& key) const;

  std::vector<Part> parts_;
  std::shared_ptr<const void> kept_alive_;
  bool (*is_unused_)(Hook) = nullptr;
};

/// Calls `visit(from, move)` for each move of the line, until it gives false. The parts of a split come in their order.
void for_each_move_of(const Instance& instance, const Line& line,
                      FunctionRef<bool(const Position&, const Position::Move&)> visit);

/// The rows of the picture in which `picture_cell` places a state, each as its characters.
using Picture = std::vector<std::vector<std::string>>;
Picture picture_of(const Position& start);

struct NamedEncoding {
  std::string name;
  Encoding encoding;
  std::string_view obstacle;  ///< Empty if it applies.
};

/// From the plainest to the most compact.
std::vector<NamedEncoding> encodings(const Instance& instance);

}  // namespace wend::detail
