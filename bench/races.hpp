#pragma once

#include <vector>

#include "course.hpp"

namespace wend::bench {

struct Race {
  const char* name;
  void (*run)(Course&);
};

std::vector<Race> founding_races();
std::vector<Race> rival_races();
std::vector<Race> reading_races();
std::vector<Race> path_races();
std::vector<Race> game_races();
std::vector<Race> large_races();
std::vector<Race> tour_races();
std::vector<Race> stranger_races();
std::vector<Race> recurrence_races();
std::vector<Race> untuned_races();
std::vector<Race> strategy_races();
std::vector<Race> table_races();
std::vector<Race> twisty_races();
std::vector<Race> planning_races();
std::vector<Race> choosing_races();
std::vector<Race> authoring_races();

/// `wend explore` on the solved sliding puzzle of this shape.
Side explore_tiles(const std::string& name, int rows, int columns, const Words& options = {});

}  // namespace wend::bench
