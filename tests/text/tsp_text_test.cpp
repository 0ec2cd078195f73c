#include "plugins/tsp/text.hpp"

#include <sstream>

#include "support/process.hpp"
#include "transcript.hpp"

using namespace wend::test;
using wend::Reader;
using wend::detail::InstanceInput;
using wend::plugins::read_tsp;
using wend::plugins::TspInstance;

namespace {

/// The cities' names, the matrix, the windows, and the decimal places if there are any.
std::string described(Reader& in) {
  const TspInstance tsp = read_tsp(in);
  std::string text;
  for (const std::string& name : tsp.names) text += name + ' ';
  for (const auto& row : tsp.travel) {
    text += '|';
    for (const auto time : row) text += ' ' + std::to_string(time);
  }
  for (const auto [earliest, latest] : tsp.windows)
    text += " [" + std::to_string(earliest) + ' ' + std::to_string(latest) + ']';
  return tsp.decimals == 0 ? text : text + " e-" + std::to_string(tsp.decimals);
}

std::int64_t shortest_tour(const TspInstance& tsp) {
  const std::size_t others = tsp.travel.size() - 1;
  constexpr std::int64_t none = 1'000'000'000;
  std::vector best(std::size_t{1} << others, std::vector<std::int64_t>(others, none));
  for (std::size_t city = 0; city < others; ++city) best[std::size_t{1} << city][city] = tsp.travel[0][city + 1];
  for (std::size_t seen = 1; seen < best.size(); ++seen) {
    for (std::size_t from = 0; from < others; ++from) {
      for (std::size_t to = 0; to < others && best[seen][from] != none; ++to) {
        std::int64_t& next = best[seen | std::size_t{1} << to][to];
        if ((seen >> to & 1) == 0) next = std::min(next, best[seen][from] + tsp.travel[from + 1][to + 1]);
      }
    }
  }
  std::int64_t shortest = none;
  for (std::size_t last = 0; last < others; ++last)
    shortest = std::min(shortest, best.back()[last] + tsp.travel[last + 1][0]);
  return shortest;
}

TspInstance only_instance(const std::string& file) {
  InstanceInput input(file, {}, {});
  TspInstance tsp;
  REQUIRE(input.next([&](Reader& in) { tsp = read_tsp(in); }));
  CHECK_FALSE(input.next([](Reader& in) { read_tsp(in); }));
  return tsp;
}

const std::string triangle = "| 0 3 5| 3 0 4| 5 4 0";

}  // namespace

TEST_CASE("every layout of a TSPLIB matrix gives the same times") {
  for (const auto& [layout, numbers] :
       std::vector<std::pair<std::string, std::string>>{{"FULL_MATRIX", "9999 1 2 3 1 9999\n4 5 2 4 9999 6 3 5 6 9999"},
                                                        {"UPPER_ROW", "1 2 3\n4 5\n6"},
                                                        {"LOWER_ROW", "1\n2 4\n3 5 6"},
                                                        {"UPPER_DIAG_ROW", "0 1 2 3 0 4 5 0 6 0"},
                                                        {"LOWER_DIAG_ROW", "0 1 0 2 4 0 3 5 6 0"},
                                                        {"UPPER_COL", "1 2 4 3 5 6"},
                                                        {"LOWER_COL", "1 2 3 4 5 6"},
                                                        {"UPPER_DIAG_COL", "0 1 0 2 4 0 3 5 6 0"},
                                                        {"LOWER_DIAG_COL", "0 1 2 3 0 4 5 0 6 0"}}) {
    CAPTURE(layout);
    const std::string text =
        "NAME: four\nTYPE : TSP (anon)\nDIMENSION 4\nEDGE_WEIGHT_TYPE:EXPLICIT\nEDGE_WEIGHT_FORMAT: " + layout +
        "\nEDGE_WEIGHT_SECTION\n" + numbers + "\nDISPLAY_DATA_SECTION\n1 0 0\nEOF\n";
    const std::string expected = "1 2 3 4 | 0 1 2 3| 1 0 4 5| 2 4 0 6| 3 5 6 0";
    CHECK(transcript(text + text, described) == Transcript{expected, expected});
  }
  CHECK(transcript("TYPE: ATSP\nDIMENSION: 2\nEDGE_WEIGHT_SECTION\n0 1\n2 0", described) ==
        Transcript{"1 2 | 0 1| 2 0"});
}

TEST_CASE("each metric rounds as TSPLIB defines it") {
  // The points are 10.198 apart, and ATT divides that by the root of 10.
  for (const auto& [metric, distance] : std::vector<std::pair<std::string, std::string>>{
           {"EUC_2D", "10"}, {"CEIL_2D", "11"}, {"ATT", "4"}, {"MAN_2D", "12"}, {"max_2d", "10"}}) {
    CHECK(transcript("EDGE_WEIGHT_TYPE: " + metric + "\nNODE_COORD_SECTION\n5 0 0\n9 1.0e+01 -2", described) ==
          Transcript{"5 9 | 0 " + distance + "| " + distance + " 0"});
  }
  // A degree and a half of the equator is 166.99 km.
  CHECK(transcript("EDGE_WEIGHT_TYPE: GEO\nNODE_COORD_SECTION\n1 0 -0.30\n2 0 1.00", described) ==
        Transcript{"1 2 | 0 167| 167 0"});
}

TEST_CASE("plain coordinates are read however they were saved") {
  for (const std::string text : {"0 0\n3 0\n3 4", "3\n0 0\n3 0\n3 4\nEOF", "n = 3\n\n0,0\n3,0\n3,4",
                                 "[[0,0],[3,0],[3,4]]", "cities = [(0, 0), (3, 0),\n (3, 4)]", "(0, 0)\n(3, 0)\n(3, 4)",
                                 "x,y\n0,0\n3,0\n3,4", "y,size,x\n0,9,0\n0,9,3\n4,9,3", "0,0;0,0\n3,0;0,0\n3,0;4,0",
                                 "# points\nThree cities (small)\n0 0 # home\n# more\n3 0\n3 4", "0 0 0\n1 3 0\n2 3 4",
                                 "0 3 5\n3 0 4\n5 4 0", "3\n0 3 5\n3 0 4\n5 4 0"}) {
    CAPTURE(text);
    CHECK(transcript(text, described) == Transcript{"0 1 2 " + triangle});
  }
  for (const std::string text : {"1 0 0\n2 3 0\n3 3 4", "3\n1 0 0\n2 3 0\n3 3 4", "x;y;id\n0;0;1\n3,0;0;2\n3;4;3"}) {
    CHECK(transcript(text + "\n\n" + text, described) == Transcript(2, "1 2 3 " + triangle));
  }
}

TEST_CASE("time windows follow a matrix, and decimals are scaled exactly") {
  const std::string expected = "0 1 2 | 0 150 200| 325 0 400| 500 600 0 [0 9900] [50 700] [100 800] e-2";
  for (const std::string text : {"3\n0 1.5 2\n3.25 10 4\n5 6 10\n0 99\n0.5 7\n1 8\n# Sum of service times: 20",
                                 "3\n\n0 1.5 2\n3.25 0 4\n5 6 0\n\n0 99\n0.5 7\n1 8"}) {
    CHECK(transcript(text + "\n" + text, described) == Transcript{expected, expected});
  }
  CHECK(transcript("1\n0\n0 5", described) == Transcript{"0 | 0 [0 5]"});
  CHECK(transcript("2\n0 1\n2 0\n0 9\n1 3", described) == Transcript{"0 1 | 0 1| 2 0 [0 9] [1 3]"});
  CHECK(transcript("TYPE: TSPTW\nDIMENSION: 2\nEDGE_WEIGHT_SECTION\n0 1 2 0\nTIME_WINDOW_SECTION\n1 0 9\n2 1 "
                   "3\nDEPOT_SECTION\n1\n-1",
                   described) == Transcript{"1 2 | 0 1| 2 0 [0 9] [1 3]"});
}

TEST_CASE("cities keep their names, wherever those stand") {
  for (const std::string text :
       {"New York 0 0\nShop 1 3 0\nC 3 4", "0 0 New York\n3 0 Shop 1\n3 4 C", "0,0,New York\n3,0,Shop 1\n3,4,C",
        "1;New York;0;0\n2;Shop 1;3;0\n3;C;3;4", "y,x,City\n0,0,New York\n,,\n0,3,Shop 1\n\n4,3,C",
        "name x y\nNew York 0 0\nShop 1 3 0\nC 3 4",
        "| name | x | y |\n|---|---|---|\n| New York | 0 | 0 |\n| Shop 1 | 3 | 0 |\n| C | 3 | 4 |",
        ",C,New York,Shop 1\nNew York,5,0,3\nShop 1,4,3,0\nC,0,5,4",
        "km;New York;Shop 1;C\nNew York;;3;5\nShop 1;;;4\nC;;;", "New York,Shop 1,C\n0,3,5\n3,0,4\n5,4,0",
        "New York,0,3,5\nShop 1,3,0,4\nC,5,4,0"}) {
    CAPTURE(text);
    CHECK(transcript(text, described) == Transcript{"New_York Shop_1 C " + triangle});
  }
  CHECK(transcript(",7,8,9\n7,0,3,5\n8,3,0,4\n9,5,4,0", described) == Transcript{"7 8 9 " + triangle});
  CHECK(transcript("A 0 0\nB 3 0\nA 3 4", described) == Transcript{"A B A_2 " + triangle});
}

TEST_CASE("a matrix is read as programs write it") {
  for (const std::string text :
       {"int d[3][3] = {\n  {0, 3, 5},\n  {3, 0, 4},\n  {5, 4, 0}\n};", "D = [0 3 5; 3 0 4; 5 4 0];",
        "[[0. 3. 5.]\n [3. 0. 4.]\n [5. 4. 0.]]", "array([[0, 3, 5], [3, 0, 4], [5, 4, 0]], dtype=int32)",
        "[[float('inf'), 3, 5], [3, float('inf'), 4], [5, 4, float('inf')]]"}) {
    CAPTURE(text);
    CHECK(transcript(text, described) == Transcript{"0 1 2 " + triangle});
  }
}

TEST_CASE("a slip is one error, at its place") {
  for (const auto& [text, error] : std::vector<std::pair<std::string, std::string>>{
           {"DIMENSION: 257\nNODE_COORD_SECTION\n1 0 0\nEOF", "1:12: 257 is too large"},
           {"TYPE: CVRP\nNODE_COORD_SECTION\n1 0 0", "1:1: only the types"},
           {"DIMENSION: 3\nNODE_COORD_SECTION\n1 0 0\n2 1 1", "2:1: this section has 6 numbers"},
           {"NODE_COORD_SECTION\n1 0\n2 1 1 1", "2:1: expected a city's number and two more"},
           {"NODE_COORD_SECTION\n1 0 0\n1 1 1", "3:1: city 1 appears twice"},
           {"NAME: a\nEDGE_WIEGHT_TYPE: GEO\nNODE_COORD_SECTION\n1 0 0", "2:1: 'EDGE_WIEGHT_TYPE' is no keyword"},
           {"EDGE_WEIGHT_TYPE: EUC_3D\nNODE_COORD_SECTION\n1 0 0 0", "1:1: this metric is not supported"},
           {"NODE_COORD_SECTION\n1 0 0\nFIXED_EDGES_SECTION\n1 1\n-1", "3:1: this section is not supported"},
           {"DIMENSION: 2\nEDGE_WEIGHT_SECTION\n0 -1 1 0", "3:3: a travel time may not be negative"},
           {"0 5\n5 0", "1:1: these rows may be a matrix or points"},
           {"1 0 0 5\n2 3 0 5\n3 3 4 5\n4 0 4 5", "1:1: these rows may be a matrix or points"},
           {"7 0 0\n3 1 1", "1:1: expected 'X Y'"},
           {"x,y,service\n0,0,0\n1,1,5", "3:5: service times are not supported"},
           {"x,y,Frist\n0,0,9\n1,1,5", "1:5: the column 'Frist' is not known"},
           {"Ort;Breite;Länge\nA;52,5;13,4\nB;48,1;11,6", "1:1: there is no column x among 'Ort', 'Breite'"},
           {"A,0,0\nB,1,1\n\nC,2,2\nD,3,3", "4:1: below the empty line"},
           {"0\t1,234\n5\t6\n7\t8", "1:3: 1,234 may be 1.234 or 1234"},
           {"2\n0 1\n1 0\n0 9\n5 3", "5:3: this window closes before it opens"},
           {"3\n0 0.25 1e15\n1 0 1\n1 1 0", "4:1: beside the largest time"},
           {"NODE_COORD_SECTION\n1 0 0", "1:1: with no EDGE_WEIGHT_TYPE"},
           {"NAME: a\nDISTANCE: 5\nNODE_COORD_SECTION\n1 0 0", "2:1: 'DISTANCE' is no keyword"},
           {"4\n0 0\n1 1", "1:1: this line announces 4 cities, but fewer"},
           {"0 0\n1 x\n2 2", "2:3: a coordinate must be a number"},
           {"0 0\n1 1 1\n2 2", "2:5: this row has 3 values"},
           {"3\n0 1 2\n1 0\n2 1 0\n0 9\n0 9\n0 9", "4:1: expected 3 travel times in each row"},
           {"3\n0 1 2\n1 0 1\n2 1 0\n0 9\n0 9", "1:1: 3 cities need 6 times of windows"},
           {"x,y,z\n0,0,0\n1,1,1", "3:5: points in three dimensions"}}) {
    CAPTURE(text);
    const Transcript results = transcript(text, described);
    CAPTURE(results);
    CHECK((results.size() == 1 && results[0].starts_with(error)));
  }
}

TEST_CASE("the public files are read, and the smallest has its published optimum") {
  for (const std::string collection : {"tsplib", "tsptw"}) {
    const std::string answers = public_case(collection + "/answers");
    if (answers.empty()) return;
    std::istringstream lines(read_file(answers));
    for (std::string name, value; lines >> name >> value;) {
      CAPTURE(name);
      const TspInstance tsp = only_instance(public_case(collection + '/' + name));
      CHECK(tsp.names.at(0) == (collection == "tsplib" ? "1" : "0"));
      CHECK(tsp.windows.size() == (collection == "tsplib" ? 0 : tsp.travel.size()));
      CHECK((tsp.decimals > 0) == contains(value, "."));
      if (tsp.travel.size() <= 14 && tsp.windows.empty()) CHECK(std::to_string(shortest_tour(tsp)) == value);
    }
  }
}
