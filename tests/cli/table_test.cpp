// `wend table`, and the commands that answer from what it saves.

#include <filesystem>

#include "support/process.hpp"

using namespace wend::test;
using Words = std::vector<std::string>;

namespace {

// Max can win at once by Now, or slowly by Slow. After Loop nobody need ever end the game, and Trap loses.
constexpr const char* game =
    "start R; max R Slow Now Loop Trap; min Now 1; min Slow A; max A Now; min Loop R2; "
    "max R2 Loop; min Trap -1 1";

Json answer(Words arguments) {
  arguments.insert(arguments.end(), {"--format", "json"});
  return wend_cli(arguments).json().at(0);
}

std::string each_move(const Json& result) {
  Words words;
  for (const Json& move : result["each_move"].items())
    words.push_back(move["move"].text() + "=" + move["value"].text() + "/" + move["distance"].text());
  return join(words);
}

}  // namespace

TEST_CASE("one table of the 8-puzzle serves every board, with no search") {
  const Folder folder;
  const std::string path = folder.path() + "/eight";
  const Json made = answer({"table", "sliding-tiles", "8 6 7 2 5 4 3 0 1", "--output", path});
  CHECK(made["value"].text() == "181440");
  CHECK(made["layers"].text() == answer({"explore", "sliding-tiles", "1 2 3 4 5 6 7 8 0"})["layers"].text());
  CHECK(made["bits"].number() == 6);
  CHECK(std::filesystem::file_size(path) < 362'880 * 6 / 8 + 2000);

  const Json far = answer({"solve", "sliding-tiles", "6 4 7 8 5 0 3 2 1", "--table", path});
  CHECK(far["value"].text() == "31");
  CHECK(far["stats"]["generated"].number() == 0);
  Words moves;
  for (const Json& move : far["moves"].items()) moves.push_back(move.text());
  CHECK(wend_cli({"verify", "sliding-tiles", "6 4 7 8 5 0 3 2 1", "--moves", join(moves)}).status == 0);
  CHECK(answer({"solve", "sliding-tiles", "2 1 3 4 5 6 7 8 0", "--table", path})["status"].text() == "unsolvable");
  CHECK(each_move(answer({"solve", "sliding-tiles", "1 2 3 4 5 6 7 0 8", "--table", path, "--each-move"})) ==
        "5=3/3 7=3/3 8=1/1");

  const Finished other = wend_cli({"solve", "sliding-tiles", "[[4,1,2],[5,0,3]]", "--table", path});
  CHECK(other.status == 2);
  CHECK(contains(other.err, "for another instance"));
  CHECK(contains(wend_cli({"solve", "game-graph", game, "--table", path}).err, "by other rules"));
  CHECK(wend_cli({"solve", "sliding-tiles", "1 2 3 4 5 6 7 0 8", "--table", path, "--all"}).status == 2);
}

TEST_CASE("each move has a distance, from one search or from a table") {
  const Folder folder;
  const std::string path = folder.path() + "/game", wanted = "Slow=1/4 Now=1/2 Loop=0/null Trap=-1/2";
  CHECK(each_move(answer({"solve", "game-graph", game, "--each-move"})) == wanted);
  CHECK(answer({"table", "game-graph", game, "--output", path})["values"].items().size() == 3);
  CHECK(each_move(answer({"solve", "game-graph", game, "--each-move", "--table", path})) == wanted);
  CHECK(answer({"solve", "game-graph", game, "--table", path, "--after", "Trap"})["value"].text() == "-1");
  const Finished played = wend_cli({"play", "game-graph", game, "--table", path, "--second"}, "1\n");
  CHECK(contains(played.out, "wend plays Now"));
  CHECK(contains(played.out, "with value 1"));
}

TEST_CASE("all the moves share one limit") {
  const Json result =
      answer({"solve", "connect-four", "empty", "--each-move", "--max-states", "20000", "--threads", "1"});
  CHECK(result["limit"].text() == "states");
  CHECK(result["each_move"].items().size() == 7);
  CHECK(result["stats"]["generated"].number() < 25'000);
}

TEST_CASE("a limit leaves the old file, and a bad place is refused") {
  const Folder folder;
  const std::string path = folder.path() + "/table";
  answer({"table", "sliding-tiles", "1 2 3 0", "--output", path});
  const std::string old = read_file(path);
  CHECK(wend_cli({"table", "sliding-tiles", "1 2 3 4 5 6 7 8 0", "--output", path, "--max-states", "99"}).status == 3);
  CHECK(read_file(path) == old);
  CHECK(contains(wend_cli({"solve", "sliding-tiles", "1 2 3 0", "--table", folder.write("notes", "mine")}).err,
                 "is not a table"));
  CHECK(contains(wend_cli({"table", "sliding-tiles", "1 2 3 0", "--output", path + "x/y"}).err, "is missing"));
}

TEST_CASE("tables of format version 1 open") {
  const std::string formats = WEND_SOURCE_DIR "/tests/formats/";
  CHECK(answer({"solve", "sliding-tiles", "[[4,1,2],[5,0,3]]", "--table", formats + "table-1-ranks"})["value"].text() ==
        "5");
  CHECK(answer({"solve", "game-graph", game, "--table", formats + "table-1-keys"})["moves"].items().size() == 2);
}

TEST_CASE("a table from when plain coordinates were rounded opens under the option that rounds them, and no other") {
  const std::string cities = "0 0\n10 1\n11 12\n1 10\n5 4", table = WEND_SOURCE_DIR "/tests/formats/table-1-rounded";
  CHECK(answer({"solve", "tsp", cities, "--option", "distance=rounded", "--table", table})["value"].text() == "43");
  CHECK(contains(wend_cli({"solve", "tsp", cities, "--table", table}).err, "option"));
}
