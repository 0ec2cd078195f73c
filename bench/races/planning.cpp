// Planning tasks, against the figures of Fast Downward that come with them. Its times include its translator, and are
// in units of the time that the baseline takes to count 16 queens.

#include <algorithm>
#include <cmath>

#include "../inputs.hpp"
#include "../races.hpp"

namespace wend::bench {
namespace {

/// The columns of the answers.
enum Figure : std::uint8_t { task = 0, least_cost = 2, blind_time, blind_mebibytes, lmcut_time, lama_time, lama_cost };

/// Those with an optimal cost, or the others. A smoke run takes the first.
std::vector<Words> planning_tasks(const Course& course, bool are_optimal) {
  std::vector<Words> rows;
  for (const std::string& line : split(public_lines("pddl/answers"), '\n')) {
    const Words row = split(line, '\t');
    if (row.size() > lama_cost && row[task] != "task" && (row[least_cost] != "-") == are_optimal) rows.push_back(row);
  }
  rows.resize(course.size<std::size_t>(rows.size(), 1));
  return rows;
}

/// A lap for each task, and last that of the queens.
std::vector<Lap> time_plans(Course& course, const std::vector<Words>& rows, const Words& options) {
  std::vector<Side> sides;
  for (const Words& row : rows) {
    Words arguments{"solve", "pddl", public_path("pddl/" + row[task]), "--max-memory", "2G", "--format", "json"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    sides.push_back(wend_side(row[task], arguments));
  }
  sides.push_back(baseline("queens", {course.size("16", "8")}));
  return course.time(sides);
}

/// Against the quickest of the `rivals` on each task. Returns the laps.
std::vector<Lap> race_optimal(Course& course, const Words& options, const std::vector<Figure>& rivals, double target) {
  const std::vector<Words> rows = planning_tasks(course, true);
  std::vector<Lap> laps = time_plans(course, rows, options);
  double logarithms = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    require_same(rows[i][task], {member(laps[i].out, "value")}, {rows[i][least_cost]});
    double rival = INFINITY;
    for (const Figure figure : rivals) rival = std::min(rival, std::stod(rows[i][figure]));
    logarithms += std::log(laps[i].seconds / laps.back().seconds / rival);
  }
  course.at_most("time / Fast Downward's", std::exp(logarithms / static_cast<double>(rows.size())), target,
                 "geometric mean");
  return laps;
}

void pddl_blind(Course& course) {
  const std::vector<Lap> laps = race_optimal(course, {"--strategy", "dijkstra"}, {blind_time}, 0.2);
  const std::vector<Words> rows = planning_tasks(course, true);
  double worst = 0;
  for (std::size_t i = 0; i < rows.size(); ++i)
    worst = std::max(worst, laps[i].megabytes / (1.5 * std::stod(rows[i][blind_mebibytes]) + 16));
  course.at_most("memory / (1.5 times Fast Downward's + 16 MB)", worst, 1, "the worst task");
}

void pddl_lmcut(Course& course) {
  race_optimal(course, {"--strategy", "astar", "--heuristic", "lmcut"}, {lmcut_time}, 0.6);
}
void pddl_default(Course& course) { race_optimal(course, {}, {blind_time, lmcut_time}, 0.4); }

void pddl_any(Course& course) {
  const std::vector<Words> rows = planning_tasks(course, false);
  const std::vector<Lap> laps = time_plans(course, rows, {"--any"});
  double seconds = 0, costs = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    seconds += laps[i].seconds;
    costs += std::stod(member(laps[i].out, "value")) / std::stod(rows[i][lama_cost]);
  }
  course.at_most("time / Q", seconds / laps.back().seconds, 5, "all tasks");
  course.at_most("cost / lama-first's", costs / static_cast<double>(rows.size()), 1.2, "mean");
}

}  // namespace

std::vector<Race> planning_races() {
  return {
      {"pddl-blind", pddl_blind}, {"pddl-lmcut", pddl_lmcut}, {"pddl-default", pddl_default}, {"pddl-any", pddl_any}};
}

}  // namespace wend::bench
