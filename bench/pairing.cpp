#include "pairing.hpp"

namespace wend::bench {

Side prepared_side(Course& course, const Pairing& pairing) {
  Words command = pairing.command;
  command.insert(command.begin() + 1, WEND_STRANGERS "/puzzles/" + pairing.name + ".cpp");
  command.insert(command.end(), {"--max-memory", "4G"});
  Side side = wend_side("wend", command, pairing.input);
  if (course.settings().smoke)
    side.command.insert(side.command.begin(), {"/usr/bin/env", "WEND_CXXFLAGS=-O0"});
  else
    course.run(side);  // The first run compiles.
  return side;
}

void race(Course& course, const Pairing& pairing) {
  constexpr double six_places = 1e-6;
  const auto laps =
      course.time({prepared_side(course, pairing), baseline("hand_" + pairing.rival, pairing.by_hand, pairing.input)});
  const Words got = answers(laps[0]);
  Words wanted = answers(laps[1]);
  // A hand-written solver may end with a total of its own.
  if (wanted.size() == got.size() + 1) wanted.pop_back();
  require_same("wend against the hand-written solver", got, wanted, six_places);

  const double excess = laps[0].megabytes - 2 * laps[1].megabytes;
  if (!pairing.target) {
    course.note("time / hand-written", laps[0].seconds / laps[1].seconds, both(laps[0], laps[1]));
    return course.note("MB beyond twice the hand-written", excess);
  }
  course.slower_at_most("time / hand-written", laps[0], laps[1], *pairing.target);
  if (pairing.megabytes)
    course.at_most("MB", laps[0].megabytes, *pairing.megabytes);
  else
    course.at_most("MB beyond twice the hand-written", excess, pairing.spare_megabytes);
}

}  // namespace wend::bench
