#pragma once

// How a strategy holds states and paths, whatever the puzzle and the encoding.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "wend/runtime/charged.hpp"
#include "wend/space/space.hpp"

namespace wend {

/// A state that has been reached, by its number. They are numbered from 0 in the order that they are met.
struct Node {
  std::uint32_t id = 0;

  auto operator<=>(const Node&) const = default;
};

namespace detail {

/// A node of the tree that a traced search shows.
using TraceId = std::uint32_t;
inline constexpr TraceId untraced = ~TraceId{0};

/// A state as a value: its key, with what the rules said of it when it was made.
template <class Sum>
class HeldState {
 public:
  HeldState() = default;
  HeldState(KeyView given, bool goal, Sum estimated, Budget& budget)
      : is_goal(goal), estimate(estimated), size_(static_cast<std::uint32_t>(given.size())), long_(&budget) {
    if (size_ <= short_.size())
      std::copy(given.begin(), given.end(), short_.begin());
    else
      long_.assign(given.begin(), given.end());
  }

  KeyView key() const { return {size_ <= short_.size() ? short_.data() : long_.data(), size_}; }
  bool operator==(const HeldState& other) const { return equal_keys(key(), other.key()); }

  bool is_goal = false;
  TraceId traced = untraced;
  Sum estimate = 0;

 private:
  std::uint32_t size_ = 0;
  std::array<Word, 2> short_{};
  ChargedVector<Word> long_;
};

}  // namespace detail

/// The way from a start to some state, for `run.offer`.
struct Path {
  // The members are wend's own.
  detail::KeyPath states;
  std::optional<detail::Amount> cost{};  ///< Where it is known, and the path ends at a goal.
  bool fits_estimates = false;           ///< It is known that no estimate along it exceeds the rest of its cost.
};

}  // namespace wend
