// The travelling salesman on public instances. Times are in units of Q, which the plain count of 16 queens takes.

#include <fmt/core.h>

#include <algorithm>

#include "../inputs.hpp"
#include "../races.hpp"

namespace wend::bench {
namespace {

double time_of_q(Course& course) { return course.run(baseline("queens", {course.size("16", "10")})).seconds; }

std::string best_known(const std::string& folder, const std::string& name) {
  const std::string lines = public_lines(folder + "/answers");
  const Words names = column(lines, 0);
  return column(lines, 1).at(static_cast<std::size_t>(std::ranges::find(names, name) - names.begin()));
}

Side tour_side(const std::string& folder, const std::string& name, const Words& options = {}) {
  Words arguments{"solve", "tsp", public_path(folder + "/" + name)};
  arguments.insert(arguments.end(), options.begin(), options.end());
  return wend_side(name, arguments);
}

double time_to_prove(Course& course, const std::string& folder, const std::string& name, const Words& options = {}) {
  const Lap lap = course.time({tour_side(folder, name, options)})[0];
  require_same(name, answers(lap), {best_known(folder, name)});
  return lap.seconds;
}

void tsptw_proofs(Course& course) {
  const Words names =
      course.size<Words>({"n40w100.001.txt", "n60w100.001.txt", "n80w80.001.txt", "n100w60.001.txt", "n150w60.001.txt",
                          "n20w200.001.txt", "n40w120.001.txt", "n40w160.001.txt", "rbg041a.tw", "rbg132.tw"},
                         {"n20w20.001.txt", "rbg010a.tw"});
  double strong = 0, plain = 0;
  for (const std::string& name : names) {
    strong += time_to_prove(course, "tsptw", name);
    plain += time_to_prove(course, "tsptw", name, {"--option", "model=plain"});
  }
  const double q = time_of_q(course);
  course.at_most("Q for all", strong / q, 0.8, fmt::format("{:.3g} s", strong));
  course.note("Q for all, with RPID's model", plain / q, "RPID: 3.4");
}

void tsptw_hard(Course& course) {
  const double q = time_of_q(course);
  for (const std::string& name :
       course.size<Words>({"n60w120.001.txt", "n80w100.001.txt", "rbg021.9.tw"}, {"rbg010a.tw"})) {
    const auto within = [&](double share) {
      const std::string seconds = fmt::format("{:.3f}", std::max(share * q, course.size(0.0, 5.0)));
      Side side = tour_side("tsptw", name, {"--timeout", seconds, "--max-memory", "1G", "--format", "json"});
      side.allowed_status = 3;
      return course.run(side);
    };
    const double best = std::stod(best_known("tsptw", name));
    course.at_most(name + ": % above the best known after 0.3 Q",
                   100 * (std::stod(member(within(0.3).out, "value")) / best - 1), 1);
    if (!course.may_take_minutes()) continue;
    const Lap lap = within(15);
    course.note(name + ": Q until proven or stopped", lap.seconds / q,
                member(lap.out, "optimal") == "true" ? "proven" : "not proven");
  }
}

void tsplib(Course& course) {
  double slowest = 0;
  for (const std::string name :
       {"burma14", "ulysses16", "gr17", "gr21", "ulysses22", "gr24", "fri26", "bayg29", "bays29"})
    slowest = std::max(slowest, time_to_prove(course, "tsplib", name + ".tsp"));
  course.at_most("Q for the slowest", slowest / time_of_q(course), 1, fmt::format("{:.3g} s", slowest));
}

void beam_threads(Course& course) {
  const std::string name = course.size("n40w160.001.txt", "n20w20.001.txt");
  Side two = tour_side("tsptw", name, {"--option", "model=plain", "--threads", "2"});
  two.name = "two threads";
  const auto laps = course.contest({two, tour_side("tsptw", name, {"--option", "model=plain"})});
  course.faster_at_least("two threads' speed / one's", laps[0], laps[1], 1.6);
}

}  // namespace

std::vector<Race> tour_races() {
  return {
      {"tsptw-proofs", tsptw_proofs}, {"tsptw-hard", tsptw_hard}, {"tsplib", tsplib}, {"beam-threads", beam_threads}};
}

}  // namespace wend::bench
