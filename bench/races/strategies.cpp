// A user's strategy beside the built-in one, and the strategies that give up a proof.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "../inputs.hpp"
#include "../races.hpp"

namespace wend::bench {
namespace {

struct Board {
  Words shape, tiles;

  std::string text() const {
    const std::size_t columns = std::stoul(shape[1]);
    std::string rows;
    for (std::size_t i = 0; i < tiles.size(); ++i) rows += tiles[i] + ((i + 1) % columns == 0 ? "\n" : " ");
    return rows;
  }
};

Board two_rows(const Course& course) {
  return course.size<Board>({{"2", "5"}, split("0 5 3 2 1 9 4 8 7 6", ' ')}, {{"2", "3"}, split("4 1 2 5 0 3", ' ')});
}

/// A built-in against the same as a user would write it.
void own_against_built_in(Course& course, const std::string& strategy, const Board& board, double as_call,
                          double as_plugin) {
  const auto library = [&](const std::string& which) {
    Words arguments{board.shape[0], board.shape[1], which};
    arguments.insert(arguments.end(), board.tiles.begin(), board.tiles.end());
    Side side = baseline("tiles_direct", arguments);
    side.name = which;
    return side;
  };
  const auto loaded = [&](const std::string& name, const std::string& which) {
    return wend_side(name,
                     {"solve", "sliding-tiles", "--strategy", which, "--heuristic", "manhattan", "--threads", "1"},
                     board.text());
  };
  const auto laps = course.contest({library(strategy), library("own-" + strategy), loaded("built-in", strategy),
                                    loaded("plugin", WEND_BENCH_PROGRAMS "/own-" + strategy + ".so")});
  course.slower_at_most("as a library call / built in", laps[1], laps[0], as_call);
  course.slower_at_most("as a plugin / built in", laps[3], laps[2], as_plugin);
}

void own_astar(Course& course) { own_against_built_in(course, "astar", two_rows(course), 1.3, 2); }

void own_idastar(Course& course) {
  const Board board =
      course.size<Board>({{"4", "4"}, split("10 5 1 0 15 9 13 14 2 8 4 7 6 12 11 3", ' ')}, two_rows(course));
  own_against_built_in(course, "idastar", board, 1.5, 5);
}

void both_ends(Course& course) {
  const auto by = [&](const std::string& strategy) {
    return wend_side(strategy, {"solve", "sliding-tiles", "--strategy", strategy, "--format", "json"},
                     two_rows(course).text());
  };
  const auto laps = course.time({by("bidirectional"), by("bfs")});
  require(member(laps[0].out, "value") == member(laps[1].out, "value"), "the two disagree");
  const auto each_state = [](const Lap& lap) {
    return std::stod(member(lap.out, "seconds")) / std::stod(member(lap.out, "expanded"));
  };
  course.note("time / bfs's", laps[0].seconds / laps[1].seconds);
  course.at_most("time for each state / bfs's", each_state(laps[0]) / each_state(laps[1]), 1);
}

void depth_first(Course& course) {
  if (course.settings().smoke) throw Skipped{"it has no small instance"};
  const auto by = [](const std::string& strategy) {
    const std::string peg = WEND_STRANGERS "/puzzles/peg.cpp";
    return wend_side(strategy, {"solve", peg, "--strategy", strategy, "--format", "json"});
  };
  course.run(by("dfs"));  // The first run compiles.
  const Lap deep = course.run(by("dfs")), wide = course.run(by("bfs"));
  require(member(deep.out, "value") == member(wide.out, "value"), "the two disagree");
  course.at_most("memory / bfs's", deep.megabytes / wide.megabytes, 0.1);
}

/// One that can be solved: on an odd width, that is an even order of the tiles.
std::string random_square(int side, std::mt19937& random) {
  std::vector<int> tiles(static_cast<std::size_t>(side * side));
  std::iota(tiles.begin(), tiles.end(), 0);
  for (;;) {
    for (std::size_t i = tiles.size(); i > 1; --i) std::swap(tiles[i - 1], tiles[random() % i]);
    std::ptrdiff_t inversions = 0;
    for (auto tile = tiles.begin(); tile != tiles.end(); ++tile)
      inversions += std::count_if(tile, tiles.end(), [&](int later) { return later != 0 && later < *tile; });
    if (inversions % 2 == 0) return fmt::format("{}\n", fmt::join(tiles, " "));
  }
}

void hasty(Course& course) {
  std::mt19937 random(1);
  std::vector<double> seconds;
  int unanswered = 0;
  for (int round = 0; round < course.size(11, 1); ++round) {
    const std::string board = random_square(course.size(5, 3), random);
    seconds.push_back(
        course.run(wend_side("weighted", {"solve", "sliding-tiles", "--strategy", "weighted-astar:weight=3"}, board))
            .seconds);
    if (round >= 5) continue;
    Side soon = wend_side(
        "anytime", {"solve", "sliding-tiles", "--strategy", "anytime", "--timeout", "1s", "--format", "json"}, board);
    soon.command.insert(soon.command.begin(), {"/usr/bin/env", "XDG_CACHE_HOME=" + course.path(std::to_string(round))});
    soon.allowed_status = 3;
    unanswered += member(course.run(soon).out, "value") == "null" ? 1 : 0;
  }
  std::ranges::sort(seconds);
  course.at_most("weight 3, median seconds", seconds[seconds.size() / 2], 1);
  course.at_most("boards with no solution from anytime in 1 s", unanswered, 0);
}

}  // namespace

std::vector<Race> strategy_races() {
  return {{"own-astar", own_astar},
          {"own-idastar", own_idastar},
          {"both-ends", both_ends},
          {"depth-first", depth_first},
          {"hasty", hasty}};
}

}  // namespace wend::bench
