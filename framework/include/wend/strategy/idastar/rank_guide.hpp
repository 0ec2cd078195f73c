#pragma once

// Where a puzzle and its smaller puzzles are all `fieldwise`, IDA* weighs moves on ranks alone. A node keeps the digits
// of each look-up, and tables of moves give those of its children: only a child that stays within the bound becomes a
// state.

#include <array>
#include <memory>
#include <mutex>

#include "wend/space/estimator.hpp"
#include "wend/space/field_walk.hpp"
#include "wend/strategy/idastar/pass.hpp"

namespace wend::detail {

/// A member of each element of an array.
template <class T>
struct Strided {
  const T* first;
  std::size_t stride;

  const T& operator[](std::size_t i) const {
    return *reinterpret_cast<const T*>(reinterpret_cast<const char*>(first) + i * stride);
  }
};

class TabulatedLookUps {
 public:
  using Digits = std::array<std::uint32_t, 24>;
  struct Sifted {
    std::size_t kept = 0;
    std::int64_t least_over = dead_end<std::int64_t>;  ///< Of the estimates that were too high.
  };

  /// The sizes of the fields of every look-up in turn. Empty unless they can all be tabulated.
  static std::vector<Word> field_sizes(const HeuristicTables& tables);
  /// Writes those fields' digits for each state in turn.
  static void read(const HeuristicTables& tables, const void* states, std::size_t stride, std::size_t count,
                   Word* digits);
  /// Whether a search that has generated so many states is about to generate enough to pay for tabulating.
  static bool is_due(const std::vector<Word>& sizes, std::uint64_t generated);
  /// `walk` shows what `read` does. Null if the look-ups do not follow the moves, or memory is short.
  static std::unique_ptr<const TabulatedLookUps> make(const HeuristicTables& tables, FieldWalk& walk, Budget& budget);

  virtual ~TabulatedLookUps() = default;

  virtual Digits digits_of(const void* state) const = 0;
  virtual void follow(const Digits& parent, std::uint32_t move, Digits& child) const = 0;
  /// Lists in `kept`, in order, which of `count` moves leave an estimate of at most `slack`. The waits for memory
  /// overlap.
  virtual Sifted sift(Strided<Digits> nodes, Strided<std::uint32_t> parents, Strided<std::uint32_t> moves,
                      std::size_t count, std::int64_t slack, std::uint32_t* kept) const = 0;
};

template <class P>
class RankGuide {
 public:
  using Memo = TabulatedLookUps::Digits;
  using Step = std::uint32_t;  ///< The move's number.
  static constexpr bool reads_tables = true;

  explicit RankGuide(const TabulatedLookUps& look_ups) : look_ups_(&look_ups) {}

  const TabulatedLookUps& look_ups() const { return *look_ups_; }
  Memo root(const StateOf<P>& state) const { return look_ups_->digits_of(&state); }
  void commit(const Memo& memo, Step step, Memo& child) const { look_ups_->follow(memo, step, child); }
  static bool may_be_goal(Step /*step*/) { return true; }

 private:
  const TabulatedLookUps* look_ups_;
};

/// Tabulates the look-ups before the first pass that is worth it.
template <class P>
class LazyLookUps {
 public:
  LazyLookUps(const P& problem, const LeanVector<StateOf<P>>& starts, const HeuristicChoice& heuristic)
      : problem_(problem), starts_(starts), tables_(heuristic.tables) {
    if (heuristic.kind == HeuristicChoice::pdb && problem.fieldwise()) sizes_ = TabulatedLookUps::field_sizes(*tables_);
  }

  /// Null if this pass must do without. All its workers get the same.
  const TabulatedLookUps* for_pass(const Pass& pass, Budget& budget) {
    if (sizes_.empty() || !TabulatedLookUps::is_due(sizes_, pass.generated_before)) return nullptr;
    const std::lock_guard lock(making_);
    if (!was_tried_) {
      const auto read = [&](const StateOf<P>* states, std::size_t count, Word* digits) {
        TabulatedLookUps::read(*tables_, states, sizeof(StateOf<P>), count, digits);
      };
      RulesFieldWalk walk(problem_, std::vector(starts_.begin(), starts_.end()), sizes_, read);
      made_ = TabulatedLookUps::make(*tables_, walk, budget);
      was_tried_ = true;
    }
    return made_.get();
  }

 private:
  const P& problem_;
  const LeanVector<StateOf<P>>& starts_;
  const HeuristicTables* tables_;
  std::vector<Word> sizes_;
  std::mutex making_;
  bool was_tried_ = false;
  std::unique_ptr<const TabulatedLookUps> made_;
};

}  // namespace wend::detail
