// wend beside the general ways to write a search, and its default beside its other choices.

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <limits>

#include "../cases.hpp"
#include "../races.hpp"
#include "wend/solve/lineup.hpp"

namespace wend::bench {
namespace {

void rivals(Course& course) {
  const int columns = course.size(5, 4);
  const Words shape{"2", std::to_string(columns)};
  std::vector<Side> sides{explore_tiles("wend", 2, columns),
                          explore_tiles("packed", 2, columns, {"--encoding", "packed"}),
                          explore_tiles("bytes", 2, columns, {"--encoding", "bytes"}),
                          baseline("tiles_direct", shape),
                          baseline("tiles_textbook", shape),
                          baseline("tiles_explore", shape)};
  const Side boost_side = baseline("tiles_boost", shape);
  const bool has_boost = std::ifstream(boost_side.command[0]).good();
  if (has_boost) sides.push_back(boost_side);
  const auto laps = course.contest(sides);
  const Lap &usual = laps[0], &packed = laps[1], &bytes = laps[2], &direct = laps[3], &textbook = laps[4],
            &tuned = laps[5];
  course.slower_at_most("plugin's time / direct call's", usual, direct, 1.15);
  course.faster_at_least("times faster than the textbook", usual, textbook, 25);
  course.at_most("memory / the textbook's", usual.megabytes / textbook.megabytes, 0.2);
  if (!has_boost) return course.skip("against Boost.Graph", "boost::unordered_flat_map needs Boost 1.81");
  const Lap& boost = laps[6];
  course.faster_at_least("times faster than Boost.Graph", usual, boost, 3.5);
  course.at_most("memory / Boost.Graph's", usual.megabytes / boost.megabytes, 0.2);
  course.faster_at_least("packed, times faster than Boost.Graph", packed, boost, 1.5);
  course.faster_at_least("bytes, times faster than Boost.Graph", bytes, boost, 1);
  course.note("Boost.Graph's time / the specialist's", boost.seconds / tuned.seconds);
}

/// The least of many searches; infinite if one does not finish.
double best_seconds(const detail::Instance& instance, const detail::Request& request, double for_seconds) {
  double best = std::numeric_limits<double>::infinity(), spent = 0;
  try {
    do {
      const detail::Outcome outcome = run(instance, request);
      if (outcome.status == Status::limit) break;
      best = std::min(best, outcome.stats.seconds - outcome.stats.setup_seconds);
      spent += outcome.stats.seconds;
    } while (spent < for_seconds);
  } catch (const NotApplicable&) {
    return best;
  }
  return best;
}

// Within this process, since an example takes far less time than starting one.
void defaults(Course& course) {
  const double for_seconds = course.size(0.005, 0.0);
  const Options limits{.max_memory = detail::default_memory_limit()};
  Options short_limits = limits;
  short_limits.timeout.emplace(0.2);
  for (const Example& example : examples()) {
    const detail::Instance& instance = *example.instance;
    const auto choices = line_up(instance, Job::solve, {}).choices;
    double usual = std::numeric_limits<double>::infinity(), fastest = usual;
    std::string winner;
    for (int round = 0; round < course.size(course.settings().rounds, 1); ++round) {
      usual = std::min(usual, best_seconds(instance, {.options = limits}, for_seconds));
      for (const detail::Choice& choice : choices) {
        // Reading the clock for a limit costs time, so only a first search is given one.
        if (best_seconds(instance, request_to_time(choice, Job::solve, short_limits), 0) > 1) continue;
        const double seconds = best_seconds(instance, request_to_time(choice, Job::solve, limits), for_seconds);
        if (seconds < fastest) {
          fastest = seconds;
          winner = choice.label();
        }
      }
    }
    if (detail::interrupted()) throw Skipped{"interrupted"};
    course.at_most(example.puzzle + ": default / fastest", usual / fastest, 1.5,
                   fmt::format("{:.3g} us against {:.3g} us by {}", 1e6 * usual, 1e6 * fastest, winner));
  }
}

}  // namespace

std::vector<Race> rival_races() { return {{"rivals", rivals}, {"defaults", defaults}}; }

}  // namespace wend::bench
