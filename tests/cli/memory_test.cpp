// The promise on memory, held against the operating system's figure. Sanitizer builds leave this program out.

#include <fstream>

#include "support/process.hpp"

using namespace wend::test;
using Lines = std::vector<std::string>;

TEST_CASE("every strategy stays within its limit plus a tenth and 16 MB, and says what would help") {
  constexpr long limit = 48 << 10, allowed = limit + limit / 10 + (16 << 10);
  const std::string tiles = "14 13 15 7 11 12 9 5 6 0 2 1 4 8 3 10";
  std::string pawns = "0 0 [[1,1]";
  for (int i = 2; i <= 22; ++i) pawns += ",[" + std::to_string(i * 17 % 50) + "," + std::to_string(i * 29 % 47) + "]";
  pawns += "]";
  std::vector<Lines> commands{{"count", "sliding-tiles", tiles, "--heuristic", "manhattan"},
                              {"solve", "kill-pawns", pawns, "--strategy", "minimax", "--encoding", "packed"},
                              {"solve", "kill-pawns", pawns, "--strategy", "minimax", "--encoding", "ranked"},
                              {"solve", "kill-pawns", pawns, "--strategy", "retrograde"}};
  for (const char* encoding : {"text", "bytes", "packed", "ranked"})
    commands.push_back({"explore", "sliding-tiles", tiles, "--encoding", encoding});
  for (const char* strategy : {"bfs", "dijkstra", "astar", "bidirectional", "anytime"})
    commands.push_back({"solve", "sliding-tiles", tiles, "--strategy", strategy, "--heuristic", "manhattan"});
  const Folder cache;
  for (Lines& command : commands) {
    CAPTURE(join(command));
    command.insert(command.begin(), {"XDG_CACHE_HOME=" + cache.path(), WEND_PROGRAM});
    command.insert(command.end(), {"--max-memory", "48M"});
    const Finished run = Process(command).wait();
    CHECK(run.status == 3);
    CHECK(contains(run.err, "the next step needed"));
    CHECK(run.peak_kilobytes <= allowed);
  }

  // Tables are chosen to fit.
  const Finished fitted = Process({"XDG_CACHE_HOME=" + cache.path(), WEND_PROGRAM, "solve", "sliding-tiles", tiles,
                                   "--heuristic", "pdb", "--max-memory", "48M"})
                              .wait();
  CHECK(fitted.status == 0);
  CHECK(fitted.peak_kilobytes <= allowed);
}

TEST_CASE("listing every solution takes no more memory than listing a few") {
  const auto peak = [](const char* n) {
    return Process({"bash", "-c", R"(exec "$0" solve n-queens $1 --all --format json > /dev/null)", WEND_PROGRAM, n})
        .wait()
        .peak_kilobytes;
  };
  CHECK(peak("13") <= peak("6") + 2048);
}

TEST_CASE("one long line stays within the limit on memory, whichever puzzle reads it") {
  constexpr long limit = 30 << 10, allowed = limit + limit / 10 + (16 << 10);
  const Folder folder;
  for (const std::string piece : {"R U ", "1,", "#"}) {
    for (const std::size_t bytes : {3'000'000U, 14'000'000U}) {
      // A child's peak counts this process's own memory, so the line is never held here.
      const std::string path = folder.path() + "/line";
      std::ofstream file(path);
      for (std::size_t size = 0; size < bytes; size += piece.size()) file << piece;
      file.close();
      for (const char* puzzle :
           {"all-keys", "capture-queen", "connect-four", "digraph", "game-graph", "grid-map", "kill-pawns", "n-queens",
            "rush-hour", "sliding-tiles", "sokoban", "sudoku", "tsp", "twisty"}) {
        INFO(std::string(puzzle), " on ", bytes, " bytes of ", piece);
        const Finished run = wend_cli({"solve", puzzle, path, "--max-memory", "30M"});
        CHECK((run.status == 2 || run.status == 3));
        CHECK(run.peak_kilobytes <= allowed);
      }
    }
  }
}

TEST_CASE("a search that no tables let fit ends at the limit, after few tries") {
  const Finished finished = wend_cli({"count", "sliding-tiles", "[[0,5,3,2,1],[9,4,8,7,6]]", "--max-memory", "4M",
                                      "--max-states", "5000000", "--threads", "1", "--format", "json"});
  CHECK(finished.json().at(0)["limit"].text() == "memory");
}
