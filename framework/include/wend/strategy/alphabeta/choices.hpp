#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>

#include "wend/rules/footprint.hpp"
#include "wend/rules/rules.hpp"
#include "wend/runtime/buffer.hpp"
#include "wend/runtime/slots.hpp"

namespace wend::detail {

void sort_ranks(std::int64_t* ranks, std::size_t count);

/// The moves that wait along one line of a game. Each position's moves are handed out by falling priority, and
/// otherwise as emitted. With `Eager` every child is built when its move is listed.
template <class P, bool Eager>
class ChoiceStack {
  using S = StateOf<P>;
  static constexpr bool has_rewards = HasReward<P> || !MovesAndApplies<P>;

 public:
  static constexpr bool keeps_children = Eager || !MovesAndApplies<P>;

  /// One position's part of the stack. The moves of the next position go from `end` on.
  struct Choices {
    std::size_t begin, end;
    std::size_t batch;  ///< The moves before this one were handed out earlier.
    std::size_t waiting = end - batch;
  };

  ChoiceStack(const P& problem, Budget& budget)
      : problem_(problem),
        ranks_(&budget),
        rewards_(&budget),
        heap_bytes_(&budget),
        charge_(budget),
        heap_charge_(budget),
        poller_(&budget) {}

  /// Lists the moves of `state` from `begin` on, with the one numbered `first` ahead of all others.
  /// `built(child)` is called with each child that is built now.
  /// When the rules ask whether more are wanted, `demand(choices, bound...)` is handed those since they last asked.
  template <View V>
  [[gnu::always_inline]] Choices list(const S& state, std::size_t begin, std::uint32_t first, auto built,
                                      [[maybe_unused]] auto demand) {
    std::size_t end = begin, batch = begin;
    std::int64_t best = std::numeric_limits<std::int64_t>::min();
    const auto keep = [&](const auto& label, std::int64_t reward, const auto& build) {
      poller_.poll_if_due();
      if (end == ranks_.size()) [[unlikely]]
        grow();
      const auto index = static_cast<std::uint32_t>(end - begin);
      std::int64_t priority = 0;
      if constexpr (HasPriority<P>) priority = static_cast<int>(problem_.priority(state, as_move<P>(label)));
      if constexpr (keeps_children) {
        build(moves_[end]);
        built(moves_[end]);
      } else {
        moves_[end] = label;
      }
      if constexpr (holds_heap) charge_for_heap(end);
      if constexpr (has_rewards) rewards_[end] = reward;
      const std::int64_t rank = priority << 32 | ~index;
      ranks_[end++] = rank;
      best = std::max(best, rank);
    };
    const auto hand_out = [&]() __attribute__((always_inline)) {
      // The move to be taken first goes to the end.
      const bool has_first = begin + first - batch < end - batch;
      if (end != batch) std::swap(ranks_[begin + (has_first ? first : number_of(best))], ranks_[end - 1]);
      best = std::numeric_limits<std::int64_t>::min();
      return Choices{begin, end, std::exchange(batch, end)};
    };
    if constexpr (std::is_same_v<decltype(demand), AllWanted>)
      for_each_child<V>(problem_, state, keep);
    else
      for_each_child<V>(problem_, state, keep, [&](auto... bound) { return demand(hand_out(), bound...); });
    return hand_out();
  }

  /// The number, in the order emitted, of the best move that waits.
  /// Most positions are settled by their first move, so the others are put in order only as they are needed.
  std::uint32_t take(Choices& choices) {
    std::int64_t* const ranks = &ranks_[choices.batch];
    const std::size_t last = --choices.waiting, taken = choices.end - choices.batch - last;
    if (taken == 1) return number_of(ranks[last]);
    if (last >= most_scanned) [[unlikely]] {
      if (taken == 2) sort_ranks(ranks, last + 1);
      return number_of(ranks[last]);
    }
    std::int64_t best = ranks[last];
#pragma GCC unroll 1
    for (std::size_t i = 0; i < last; ++i) {
      const std::int64_t both = ranks[i] ^ best;
      best = std::max(best, ranks[i]);
      ranks[i] = both ^ best;
    }
    return number_of(best);
  }

  std::int64_t reward(const Choices& choices, std::uint32_t index) const {
    return has_rewards ? rewards_[choices.begin + index] : 0;
  }

  /// A child that was built early stays valid for as long as its position's moves are on the stack.
  std::conditional_t<Eager, const S&, S> child([[maybe_unused]] const S& state, const Choices& choices,
                                               std::uint32_t index) const {
    if constexpr (!keeps_children) {
      S next;
      apply_into(problem_, state, moves_[choices.begin + index], next);
      return next;
    } else {
      return moves_[choices.begin + index];
    }
  }

 private:
  using MoveOrChild = std::conditional_t<keeps_children, S, MoveOf<P>>;
  static constexpr bool holds_heap = !std::is_trivially_copyable_v<MoveOrChild>;
  static constexpr std::size_t most_scanned = 12;

  static std::uint32_t number_of(std::int64_t rank) { return ~static_cast<std::uint32_t>(rank); }

  /// A slot keeps the memory of the largest value that it has held.
  void charge_for_heap(std::size_t slot) {
    const std::size_t bytes = heap_bytes(moves_[slot]);
    if (bytes <= heap_bytes_[slot]) return;
    heap_charge_.add(bytes - heap_bytes_[slot]);
    heap_bytes_[slot] = bytes;
  }

  [[gnu::noinline]] void grow() {
    const std::size_t size = std::max<std::size_t>(sizeof(MoveOrChild) <= 1024 ? 32 : 4, 2 * ranks_.size());
    // The slots that are outgrown are held too, for good or while they are moved.
    charge_.raise_to((Eager ? 2 * size : size + ranks_.size()) * sizeof(MoveOrChild));
    if constexpr (Eager) {
      Slots<S> larger;
      larger.reserve_exactly(size, S{});
      std::copy_n(moves_.data(), ranks_.size(), larger.data());
      outgrown_.push_back(std::exchange(moves_, std::move(larger)));
    } else {
      moves_.reserve_exactly(size, MoveOrChild{});
    }
    if constexpr (holds_heap) heap_bytes_.resize_exactly(size);
    if constexpr (has_rewards) rewards_.resize_exactly(size);
    ranks_.resize_exactly(size);
  }

  const P& problem_;
  Buffer<std::int64_t> ranks_;  // The priority above the complement of the move's number.
  Buffer<std::int64_t> rewards_;
  Buffer<std::size_t> heap_bytes_;
  Slots<MoveOrChild> moves_;
  LeanVector<Slots<MoveOrChild>> outgrown_;  // Callers further up may still refer to these.
  Charge charge_, heap_charge_;
  Poller poller_;
};

}  // namespace wend::detail
