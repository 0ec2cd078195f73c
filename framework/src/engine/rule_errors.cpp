// What is said when a puzzle's rules contradict themselves.

#include "wend/engine/registry.hpp"

namespace wend::detail {

RepeatedPosition::RepeatedPosition(const std::string& strategy)
    : Unsuited("a position of this game repeats, which " + strategy + " cannot value; use --strategy retrograde") {}

void throw_lost_path() {
  throw Error(
      "the path that was found does not replay: the moves vary from call to call, or an encoding or a claim is wrong; "
      "run `wend check`");
}

void throw_bad_place(int piece, int place, int places) {
  throw Error("piece " + std::to_string(piece) + " is on place " + std::to_string(place) +
              ", but patterns() has places 0 to " + std::to_string(places - 1));
}

}  // namespace wend::detail
