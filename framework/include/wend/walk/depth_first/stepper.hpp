#pragma once

// The real states of a depth-first path and the moves beside it, for a walk that does not know the puzzle's type.
//
//   levels:   top: [origin]     starts: [A  B]     moves from A: [C  D  E]     moves from D: [F]
//                      ^------------ owner  ^------------------- owner  ^------------------ owner

#include <cstddef>

#include "wend/search/recorder.hpp"

namespace wend::detail {

template <class Sum>
struct StepLevel;

/// A move that has been listed. A stepper keeps more of its own after it.
template <class Sum>
struct Step {
  Sum cost, estimate;  ///< Of the path to its end, and from there. Their sum does not overflow.
  StepLevel<Sum>* level;
};

/// The moves from the state at one depth of the path.
template <class Sum>
struct StepLevel {
  const Step<Sum>* owner = nullptr;  ///< The step to that state; null if the moves are out of date.
  const char *first = nullptr, *end = nullptr;
  StepLevel* below = nullptr;          ///< There is one once the moves are listed.
  const Step<Sum>* entered = nullptr;  ///< The one of its steps whose state the walk has in a table.
  bool prunes = false;                 ///< Needless moves are left out after its steps.
};

template <class Sum>
class Stepper {
 public:
  Stepper(Recorder& recorder, std::size_t step_size) : stride(step_size), recorder_(recorder) {}
  Stepper(const Stepper&) = delete;
  Stepper& operator=(const Stepper&) = delete;
  virtual ~Stepper() = default;

  /// Each fills the level below the step, and leaves out dead ends. The starts are the moves from `origin`.
  virtual void list_starts() = 0;
  virtual void list_children(const Step<Sum>* step) = 0;
  /// Of a step on the path, until the next call.
  virtual const void* state_at(const Step<Sum>* step) = 0;

  StepLevel<Sum> top;
  const Step<Sum> origin{0, 0, &top};
  const std::size_t stride;             ///< The bytes from one step of a level to the next.
  Sum highest_at_goal = dead_end<Sum>;  ///< No goal's estimate is higher.
  bool prunes = true;

 protected:
  Recorder& recorder_;
};

/// The part that makes one for a search.
struct StepperKernel;

}  // namespace wend::detail
