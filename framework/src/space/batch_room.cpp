#include "wend/space/batch_room.hpp"

#include <algorithm>

namespace wend::detail {
namespace {

constexpr std::size_t batch_bytes = 256 << 10, children_in_a_batch = 32 * batch_size, free_scratch = 128 << 10;

}  // namespace

BatchRoom::BatchRoom(Budget* budget, std::size_t fixed, std::size_t more, std::size_t parents_allowed)
    : budget_(budget),
      fixed_(fixed),
      heap_(more),
      fitting_(states_that_fit()),
      parents_allowed_(parents_allowed),
      most_parents_(std::min(parents_allowed, fitting_)) {
  if (budget != nullptr) charge_.emplace(*budget);
}

BatchRoom::~BatchRoom() = default;

std::size_t BatchRoom::states_that_fit() const {
  return std::clamp<std::size_t>(batch_bytes / (fixed_ + heap_), 1, children_in_a_batch);
}

std::size_t BatchRoom::most_children() const {
  return budget_ == nullptr ? fitting_ : std::min<std::uint64_t>(fitting_ - 1, budget_->states_left()) + 1;
}

void BatchRoom::learn(std::size_t tried, std::size_t done) {
  const std::size_t wanted = done < tried ? done : most_parents_ + most_parents_ / 4 + 1;
  most_parents_ = std::min({wanted, parents_allowed_, fitting_});
}

std::size_t BatchRoom::more_parents(std::size_t now, std::size_t needed) {
  parents_ = std::max(needed, std::min(4 * now, most_parents_));
  charge();
  return parents_;
}

std::size_t BatchRoom::more_children(std::size_t now) {
  children_ = now + std::max(now < fitting_ ? now : now / 2, std::min<std::size_t>(16, fitting_));
  if (children_ >> 32 != 0) throw LimitReached{Limit::memory};
  charge();
  return children_;
}

void BatchRoom::note_more(std::size_t heap, std::size_t index, std::size_t& most) {
  if (heap > heap_) heap_ = heap + heap / 8;
  fitting_ = states_that_fit();
  filled_ = std::max(filled_, index + 1);
  if (most != ~std::size_t{0}) most = std::min(most, fitting_);
  charge();
}

void BatchRoom::charge() {
  // A child is held as a state, as a key with its cost, and perhaps as a key again while it is sorted into a table.
  const std::size_t bytes = parents_ * (fixed_ + heap_) + children_ * (2 * fixed_ + 16) + filled_ * 3 * heap_;
  if (charge_ && bytes > free_scratch) charge_->raise_to(bytes - free_scratch);
}

}  // namespace wend::detail
