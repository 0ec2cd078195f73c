#include <algorithm>
#include <cmath>
#include <map>

#include "support/process.hpp"

using namespace wend::test;

namespace {

constexpr auto unruly = WEND_SOURCE_DIR "/tests/cli/unruly.cpp";

std::map<std::string, Json> encodings(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"encodings", "--format", "json"});
  const Finished finished = wend_cli(arguments);
  CHECK(finished.status == 0);
  std::map<std::string, Json> by_name;
  for (const Json& row : finished.json()) by_name.emplace(row["encoding"].text(), row);
  return by_name;
}

}  // namespace

TEST_CASE("sliding tiles show the ladder from a string to a rank, and an encoding of their own") {
  const auto rows = encodings({"sliding-tiles", "[[1,2,3,4],[5,6,7,0]]"});
  REQUIRE(rows.size() == 5);
  for (const auto& [name, row] : rows) {
    CHECK(row["reachable"].number() == 40320 / 2);
    CHECK(row["sampled"].number() == 40320 / 2);
    CHECK(row["least_bits"].number() == doctest::Approx(std::log2(40320 / 2)));
    CHECK(row["bits"].number() >= row["least_bits"].number());
    for (const char* time : {"encode_ns", "decode_ns", "hash_ns", "lookup_ns"}) CHECK(row[time].number() > 0);
    CHECK(row["longest_probes"].number() >= row["mean_probes"].number());
  }
  const auto figure = [&](const char* name, const char* key) { return rows.at(name)[key].number(); };
  CHECK(figure("text", "bits") > figure("bytes", "bits"));
  CHECK(figure("blankless", "bits") == 64);
  CHECK(figure("packed", "bits") == 8 * 3);
  CHECK(figure("ranked", "bits") == 16);
  CHECK(figure("ranked", "reachable_share") == 0.5);
  CHECK(figure("ranked", "mean_probes") == 1);
  CHECK(figure("ranked", "full_search_bytes") == 40320 / 4);
  CHECK(figure("packed", "mean_probes") > 1);
  CHECK(figure("packed", "full_search_bytes") >= 8 * 40320 / 2);
}

TEST_CASE("each time has a spread, and each encoding does the same real search") {
  const auto rows = encodings({"sliding-tiles", "[[1,2,3,4],[5,6,7,0]]", "--encoding", "packed,ranked"});
  const Json explored = wend_cli({"explore", "sliding-tiles", "[[1,2,3,4],[5,6,7,0]]", "--encoding", "packed",
                                  "--threads", "1", "--format", "json"})
                            .json()
                            .at(0);
  for (const auto& [name, row] : rows) {
    CHECK(row["repeats"].number() >= 3);
    for (const char* spread :
         {"encode_spread_ns", "decode_spread_ns", "hash_spread_ns", "lookup_spread_ns", "search_spread_seconds"})
      CHECK(row[spread].number() >= 0);
    CHECK(row["search_seconds"].number() > 0);
    CHECK(row["search_generated"].number() == explored["stats"]["generated"].number());
  }
  CHECK(rows.at("packed")["search_peak_bytes"].number() == explored["stats"]["peak_bytes"].number());
  const auto& [slower, faster] = std::minmax(rows.at("packed"), rows.at("ranked"), [](const Json& a, const Json& b) {
    return a["search_seconds"].number() > b["search_seconds"].number();
  });
  CHECK(faster["search_ties"].text() == "true");
  if (slower["search_seconds"].number() < 1.1 * faster["search_seconds"].number())
    CHECK(slower["search_ties"].text() == "true");
}

TEST_CASE("the search may be a strategy's, and CSV has a line for each encoding") {
  const std::vector<std::string> astar{"sliding-tiles", "[[4,1,2],[5,0,3]]", "--strategy",
                                       "astar",         "--heuristic",       "manhattan"};
  CHECK(encodings(astar).at("text")["search_generated"].number() < 20);
  std::vector<std::string> sampled = astar;
  sampled.insert(sampled.end(), {"--sample", "10", "--encoding", "packed"});
  CHECK(encodings(sampled).at("packed")["reachable"].number() == 720 / 2);
  CHECK(wend_cli({"encodings", "sliding-tiles", "[[4,1,2],[5,0,3]]", "--strategy", "idastar"}).status == 2);
  const auto lines = wend_cli({"encodings", unruly, "--format", "csv"}, "none\ncrash\n").lines();
  REQUIRE(lines.size() == 1 + 2 * 3);
  CHECK(contains(lines[0], ",search_seconds,"));
  CHECK(contains(lines[3], ",'=own<b>,"));
  for (const std::string& line : lines) CHECK(std::ranges::count(line, ',') == std::ranges::count(lines[0], ','));
}

TEST_CASE("a sample smaller than the space is followed by a count") {
  const Json row =
      encodings({"sliding-tiles", "1 2 3 4 5 6 7 8 0", "--sample", "500", "--encoding", "packed", "--timeout", "10m"})
          .at("packed");
  CHECK(row["sampled"].number() == 500);
  CHECK(row["reachable"].number() == 181440);
  CHECK(row["exact"].text() == "true");
}

TEST_CASE("a space that was not counted gets bounds, and is not passed off as exact") {
  const std::vector<std::string> arguments{"sliding-tiles", "1 2 3 4 5 6 7 8 0", "--sample",
                                           "500",           "--max-states",      "5000"};
  const Json row = encodings(arguments).at("bytes");
  CHECK(row["exact"].text() == "false");
  CHECK(row["reachable"].number() < 181440);
  CHECK(row["full_search_bytes"].number() < row["full_search_bytes_at_most"].number());
  std::vector<std::string> as_text = arguments;
  as_text.insert(as_text.begin(), "encodings");
  CHECK(contains(wend_cli(as_text).out, " to 362,880\n"));
}

TEST_CASE("an encoding that does not apply is listed with what would unlock it") {
  const Finished finished = wend_cli({"encodings", unruly, "none"});
  CHECK(contains(finished.out, "reachable states: 8\n"));
  CHECK(contains(finished.out, "packed, ranked: there is no list of fields; add `fields()`"));
  CHECK(wend_cli({"encodings", unruly, "none", "--encoding", "ranked"}).status == 2);
}

TEST_CASE("an encoding that crashes or loses states is reported, and the others are measured") {
  for (const auto& [fault, cause] :
       std::map<std::string, std::string>{{"crash", "it "}, {"merge", "does not round-trip"}}) {
    const auto rows = encodings({unruly, fault});
    CHECK(contains(rows.at("=own<b>")["error"].text(), cause));
    CHECK(rows.at("bytes")["reachable"].number() == 8);
  }
  CHECK(wend_cli({"encodings", unruly, "collapse"}).status == 2);
}

TEST_CASE("with --distinct, symmetric states are sampled and counted once") {
  const std::string puzzle = WEND_SOURCE_DIR "/tests/cli/mirrored.cpp";
  for (const char* sample : {"1000", "3"}) {
    CHECK(encodings({puzzle, "9 0", "--sample", sample}).at("bytes")["reachable"].number() == 10 * 10);
    CHECK(encodings({puzzle, "9 0", "--sample", sample, "--distinct"}).at("bytes")["reachable"].number() ==
          10 * 11 / 2);
  }
  CHECK(wend_cli({"encodings", "capture-queen", "1 1 1 2 1 3", "--distinct"}).status == 2);
}

TEST_CASE("the sample keeps to the limits on states and memory") {
  const std::string puzzle = WEND_SOURCE_DIR "/tests/cli/mirrored.cpp";
  CHECK(encodings({puzzle, "999 0", "--max-states", "100"}).at("bytes")["sampled"].number() < 200);
  const Json large = encodings({puzzle, "999 100000", "--max-memory", "16M"}).at("bytes");
  CHECK(large["sampled"].number() * 100'000 < (16 << 20) / 3);
}
