#pragma once

// A race between the default, on a puzzle in strangers/puzzles, and its solver in strangers/hand.

#include <optional>
#include <string>

#include "course.hpp"

namespace wend::bench {

struct Pairing {
  std::string name;
  Words command;  ///< wend's, without the puzzle.
  std::string input;
  Words by_hand{};                    ///< The arguments of the hand-written solver.
  std::optional<double> target{};     ///< For wend's time over that solver's.
  double spare_megabytes = 16;        ///< Allowed beyond twice that solver's memory,
  std::optional<double> megabytes{};  ///< unless so many are allowed in all.
  std::string rival = name;
};

/// wend's side, with its puzzle compiled.
Side prepared_side(Course& course, const Pairing& pairing);
void race(Course& course, const Pairing& pairing);

}  // namespace wend::bench
