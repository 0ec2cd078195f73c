#pragma once

#include <cstddef>
#include <optional>

#include "wend/runtime/buffer.hpp"
#include "wend/store/layer_store.hpp"

namespace wend::detail {

/// Keeps a batch of states small, whatever their size and however many moves they have, and charges the budget for
/// what one holds beyond a little scratch space.
class BatchRoom {
 public:
  /// A state takes `fixed` bytes, and the first one seen `more` on the heap.
  BatchRoom(Budget* budget, std::size_t fixed, std::size_t more, std::size_t parents_allowed);
  BatchRoom(const BatchRoom&) = delete;
  BatchRoom& operator=(const BatchRoom&) = delete;
  ~BatchRoom();

  std::size_t most_parents() const { return most_parents_; }
  /// A batch ends with the parent that passes this.
  std::size_t most_children() const;
  /// Of the parents that were `tried`, only so many were `done`.
  void learn(std::size_t tried, std::size_t done);

  /// Each charges for more slots, and returns how many there may now be.
  std::size_t more_parents(std::size_t now, std::size_t needed);
  std::size_t more_children(std::size_t now);

  /// The child at `index` holds this much on the heap. Lowers `most` if that is more than was reckoned with.
  void note_state(std::size_t heap, std::size_t index, std::size_t& most) {
    if (heap > heap_ || index >= filled_) [[unlikely]]
      note_more(heap, index, most);
  }

 private:
  void note_more(std::size_t heap, std::size_t index, std::size_t& most);
  std::size_t states_that_fit() const;
  void charge();

  Budget* budget_;
  std::optional<Charge> charge_;
  std::size_t fixed_, heap_, fitting_, parents_allowed_, most_parents_;
  std::size_t parents_ = 0, children_ = 0, filled_ = 0;  // Slots, and those of children that have held a state.
};

}  // namespace wend::detail
