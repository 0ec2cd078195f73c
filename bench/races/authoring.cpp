// From saving a .cpp file to its answer, beside compiling a hand-written solver.

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "../inputs.hpp"
#include "../races.hpp"

namespace wend::bench {
namespace {

void edit_loop(Course& course) {
  if (course.settings().smoke) throw Skipped{"it checks no answer that the tests do not"};
  const std::string solver = WEND_STRANGERS "/hand/tsp.cpp";
  const Side by_hand{"g++", {"g++", "-std=c++20", "-O2", solver, "-o", course.path("by-hand")}};
  const auto race = [&](const std::string& name, const Words& arguments, const std::string& answer) {
    Side side = wend_side(name, arguments);
    side.command.insert(side.command.begin(), {"env", "XDG_CACHE_HOME=" + course.path("cache")});
    course.run(side);  // The first compile of all precompiles wend's headers.
    Lap ours{1e9, 0, "", ""}, theirs = ours;
    for (int round = 0; round < course.settings().rounds; ++round) {
      std::ofstream(course.path(name + ".cpp"), std::ios::app) << "// An edit.\n";
      const Lap lap = course.run(side);
      require_same(name, answers(lap), {answer});
      ours.seconds = std::min(ours.seconds, lap.seconds);
      theirs.seconds = std::min(theirs.seconds, course.run(by_hand).seconds);
    }
    course.slower_at_most(name + ": time / g++'s", ours, theirs, 0.6);
  };
  const auto new_file = [&](const std::string& kind) {
    const std::string file = course.path(kind + ".cpp");
    course.run({"new", {WEND_PROGRAM, "new", file, "--kind", kind}});
    return file;
  };
  const auto copy_of = [&](const std::string& name) {
    return course.write(name + ".cpp", read_file(fmt::format(WEND_STRANGERS "/puzzles/{}.cpp", name)));
  };
  race("path", {"solve", new_file("path"), "5"}, "3");
  race("game", {"solve", new_file("game"), "5"}, "1");
  race("backtrack", {"count", new_file("backtrack"), "5"}, "44");
  race("strategy", {"solve", "sliding-tiles", "[[4,1,2],[5,0,3]]", "--strategy", new_file("strategy")}, "5");
  race("tsp", {"solve", copy_of("tsp"), "[[0,0],[0,3],[4,3],[4,0]]"}, "14");
  race("stones", {"solve", copy_of("stones"), "[5,3,4,5]"}, "1");
}

}  // namespace

std::vector<Race> authoring_races() { return {{"edit-loop", edit_loop}}; }

}  // namespace wend::bench
