#pragma once

// Moves with several children: the parts of a split, all of which must be solved, and the outcomes of chance, one of
// which follows. Whoever lists a state's children is shown each of them, with a `Link` that says how it belongs.

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "wend/rules/describe.hpp"
#include "wend/rules/sums.hpp"

namespace wend {
namespace detail {

struct Link {
  enum Kind : std::uint8_t { sole, part, outcome };

  Kind kind = sole;
  std::uint32_t index = 0;  ///< Among the children of its move. Of parts, only the first carries the cost.
  double probability = 1;
};

struct Chance {
  double probability;
};

template <class Part, std::size_t Count>
struct Split {
  std::array<Part, Count> parts;
};

[[noreturn]] void throw_empty_split();

inline bool adds_up(double probabilities) { return std::fabs(probabilities - 1) <= tolerance; }

/// Equal for equal moves, with no memory taken. Were it equal for two others, their outcomes would add up to 2.
template <class Label>
std::uint64_t move_digest(const Label& label) {
  std::uint64_t digest = 0xcbf29ce484222325;
  const auto mix = [&](std::uint64_t more) { digest = std::rotl((digest ^ more) * 0x9e3779b97f4a7c15, 29); };
  if constexpr (std::is_array_v<Label> && std::is_convertible_v<const Label&, const char*>) {
    for (std::size_t i = 0; i < std::extent_v<Label> && label[i] != 0; ++i) mix(static_cast<std::uint8_t>(label[i]));
  } else if constexpr (std::is_convertible_v<const Label&, std::string_view>) {
    for (const char letter : std::string_view(label)) mix(static_cast<std::uint8_t>(letter));
  } else if constexpr ((std::is_integral_v<Label> || std::is_enum_v<Label>) && sizeof(Label) <= sizeof digest) {
    digest = static_cast<std::uint64_t>(label);
  } else if constexpr (shape_of<Label>() == Shape::parts) {
    std::apply([&](const auto&... part) { (mix(move_digest(part)), ...); }, tie_parts(label));
  } else {
    digest = move_digest(describe(label));
  }
  return digest;
}

/// Follows one state's `emit`s, to tell which outcomes belong together and whether they add up.
class OutcomeTally {
 public:
  /// For any move that is not one of chance.
  void interrupt() { is_open_ = false; }

  /// True if this outcome begins a move.
  bool add(std::uint64_t move, double probability) {
    const bool is_new = !is_open_ || move != move_;
    if (is_new) {
      is_sound_ = is_sound();
      sum_ = 0;
      outcomes_ = 0;
    }
    is_open_ = true;
    move_ = move;
    sum_ += probability;
    // What is left of 1 may come out a little below 0.
    is_sound_ &= probability >= -tolerance;
    return is_new;
  }
  std::uint32_t next_index() { return outcomes_++; }
  bool is_sound() const { return is_sound_ && adds_up(sum_); }

 private:
  std::uint64_t move_ = 0;
  double sum_ = 1;
  std::uint32_t outcomes_ = 0;
  bool is_open_ = false, is_sound_ = true;
};

/// The outcomes of a state whose tally is not sound, listed again by name.
class OutcomeList {
 public:
  void operator()(const auto&... /*child*/) const {}
  void add(std::string move, double probability, bool begins_move);
  /// Throws an `Error` that names the move at fault.
  [[noreturn]] void refuse(const std::string& state) const;

 private:
  struct Move {
    std::string name;
    double sum, least;
  };
  std::vector<Move> moves_;
};

}  // namespace detail

/// As the last argument of `emit`: this is one outcome of the move, and has this probability.
inline detail::Chance chance(double probability) { return {probability}; }

/// In place of the next state in `emit`: the move leaves all these states to be solved. They may also be given as one
/// container.
template <class... Part>
detail::Split<std::common_type_t<Part...>, sizeof...(Part)> split(Part... parts) {
  return {{static_cast<std::common_type_t<Part...>>(std::move(parts))...}};
}

}  // namespace wend
