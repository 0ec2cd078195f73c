// Puzzles that each make one mistake on request, for `wend check` to find.

#include <variant>
#include <wend/plugin.hpp>

#include "heap.hpp"
#include "hole.hpp"
#include "trees.hpp"
#include "walk.hpp"

namespace {

using namespace wend::test;

struct Broken {
  static constexpr auto input_help = "A puzzle's name, then its mistake or 'sound'.";
  static constexpr auto example = "walk overestimate";

  static std::variant<Walk, Hole, Bits, GreatestBits, LaneQueens, Heap> read(wend::Reader& in) {
    const std::string puzzle = in.word("puzzle");
    const Faulty fault{in.word("mistake")};
    if (puzzle == "walk") return Walk{fault, 8, 6, 3};
    if (puzzle == "endless-walk") return Walk{fault, 500'000'000, 6, 3};
    if (puzzle == "long-walk") return Walk{fault, 500'000'000, 100'000, 3};
    if (puzzle == "hole") return Hole{fault};
    if (puzzle == "bits") return Bits{fault};
    if (puzzle == "greatest-bits") return GreatestBits{{fault}};
    if (puzzle == "queens") return LaneQueens(6);
    if (puzzle == "many-queens") return LaneQueens(18);
    if (puzzle == "heap") return Heap{fault};
    throw wend::Error("there is no puzzle '" + puzzle + "'");
  }
};

}  // namespace

WEND_PLUGIN(Broken, "broken", "Puzzles with mistakes");
