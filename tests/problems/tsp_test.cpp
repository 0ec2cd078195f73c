#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <random>
#include <sstream>

#include "answers.hpp"

using namespace wend::test;

namespace {

struct Cities {
  std::vector<std::vector<long>> travel;
  std::vector<std::pair<long, long>> windows;

  std::string text() const {
    std::string lines = std::to_string(travel.size()) + "\n";
    for (const auto& row : travel) {
      for (const long time : row) lines += std::to_string(time) + " ";
      lines += "\n";
    }
    for (const auto& [earliest, latest] : windows)
      lines += std::to_string(earliest) + " " + std::to_string(latest) + "\n";
    return lines + "\n";
  }

  /// -1 if the tour is late.
  long length_of(const std::vector<std::size_t>& tour) const {
    long time = 0, length = 0;
    std::size_t at = 0;
    for (const std::size_t city : tour) {
      length += travel[at][city];
      time += travel[at][city];
      if (!windows.empty() && time > windows[city].second) return -1;
      if (!windows.empty()) time = std::max(time, windows[city].first);
      at = city;
    }
    return length;
  }

  /// The least length, or -1, and how many tours have it.
  std::pair<long, int> by_trial() const {
    std::vector<std::size_t> tour(travel.size());
    std::iota(tour.begin(), tour.end() - 1, 1);
    std::pair<long, int> best{-1, 0};
    do {
      const long length = length_of(tour);
      if (length >= 0 && (best.first < 0 || length < best.first)) best = {length, 0};
      best.second += length >= 0 && length == best.first ? 1 : 0;
    } while (std::next_permutation(tour.begin(), tour.end() - 1));
    return best;
  }
};

/// The times obey no triangle inequality, and some are 0.
Cities random_cities(std::mt19937& random, std::size_t size) {
  const auto below = [&](std::size_t limit) { return static_cast<long>(random() % limit); };
  Cities cities{std::vector(size, std::vector<long>(size)), {}};
  const bool is_symmetric = below(2) == 0;
  for (std::size_t from = 0; from < size; ++from) {
    for (std::size_t to = 0; to < from; ++to) {
      cities.travel[from][to] = below(20);
      cities.travel[to][from] = is_symmetric ? cities.travel[from][to] : below(20);
    }
  }
  if (below(4) == 0) return cities;
  cities.windows.emplace_back(0, static_cast<long>(8 * size) + below(8 * size));
  while (cities.windows.size() < size) {
    const long earliest = below(7 * size);
    cities.windows.emplace_back(earliest, earliest + below(8 * size));
  }
  return cities;
}

/// Cities in a plane with times of service. The day is barely long enough for a tour that no reversal shortens, and
/// every sixth city has a window round its time on that tour.
Cities tight_day(std::mt19937& random, std::size_t size) {
  const auto below = [&](std::size_t limit) { return static_cast<long>(random() % limit); };
  std::vector<std::array<long, 2>> points(size);
  for (auto& point : points) point = {below(100), below(100)};
  const auto apart = [&](std::size_t a, std::size_t b) {
    return std::lround(std::hypot(points[a][0] - points[b][0], points[a][1] - points[b][1]));
  };
  std::vector<std::size_t> tour(size + 1);
  std::iota(tour.begin(), tour.end() - 1, 0);
  for (std::size_t round = 0; round < size; ++round)
    for (auto first = tour.begin() + 1; first != tour.end(); ++first)
      for (auto last = first + 1; last != tour.end(); ++last)
        if (apart(first[-1], last[-1]) + apart(*first, *last) < apart(first[-1], *first) + apart(last[-1], *last))
          std::reverse(first, last);
  Cities cities{std::vector(size, std::vector<long>(size)), {}};
  for (std::size_t from = 0; from < size; ++from) {
    const long service = below(10);
    for (std::size_t to = 0; to < size; ++to) cities.travel[from][to] = to == from ? 0 : service + apart(from, to);
  }
  const long day = cities.length_of(tour) + 5;
  cities.windows.assign(size, {0, day});
  long time = 0;
  for (std::size_t i = 1; i < size; ++i) {
    time += cities.travel[tour[i - 1]][tour[i]];
    if (tour[i] % 6 == 0) cities.windows[tour[i]] = {std::max(time - 60, 0L), time + 60};
  }
  return cities;
}

void check_public(const std::string& folder, const std::vector<std::string>& names) {
  const std::string path = public_case(folder + "/answers");
  if (path.empty()) return;
  std::istringstream known(read_file(path));
  std::size_t checked = 0;
  std::string name;
  for (double length = 0; known >> name >> length;) {
    if (std::ranges::count(names, name) == 0) continue;
    INFO(name);
    CHECK(std::abs(std::stod(answers({"solve", "tsp", public_case(folder + "/" + name)}).at(0)) - length) < 0.006);
    ++checked;
  }
  CHECK(checked == names.size());
}

}  // namespace

TEST_CASE("tours and their counts agree with brute force, under each model") {
  std::mt19937 random(1);
  std::string input;
  std::vector<std::string> lengths, counts;
  for (std::size_t round = 0; round < 300; ++round) {
    const Cities cities = random_cities(random, 3 + round % 6);
    const auto [length, count] = cities.by_trial();
    input += cities.text();
    lengths.push_back(std::to_string(length));
    counts.push_back(std::to_string(count));
  }
  CHECK(std::ranges::count(lengths, "-1") > 20);
  CHECK(std::ranges::count(lengths, "-1") < 200);
  for (const char* const model : {"model=strong", "model=plain"}) {
    for (const char* const strategy : {"anytime-beam", "astar", "dijkstra", "dp"}) {
      INFO(std::string(model), " ", std::string(strategy));
      CHECK(join(answers({"solve", "tsp", "--option", model, "--strategy", strategy}, input)) == join(lengths));
    }
    CHECK(join(answers({"count", "tsp", "--option", model}, input)) == join(counts));
  }
}

TEST_CASE("check finds no fault in the bounds, the pruning or the dominance") {
  std::mt19937 random(2);
  std::string input;
  for (int round = 0; round < 20; ++round) input += random_cities(random, 6).text();
  const Finished run = wend_cli({"check", "tsp"}, input);
  CHECK_MESSAGE(run.status == 0, run.out, run.err);
}

TEST_CASE("a planted tour is found at each size of state") {
  for (const std::size_t size : {64U, 65U, 128U, 129U, 256U}) {
    // Only the legs from each city to the one numbered below it cost 1.
    Cities cities{std::vector(size, std::vector<long>(size, 2)), {}};
    std::vector<std::string> tour;
    for (std::size_t city = 0; city < size; ++city) {
      const auto due = static_cast<long>(size - city);
      cities.travel[city][(city + size - 1) % size] = 1;
      cities.windows.emplace_back(city == 0 ? 0 : std::max(due - 2, 0L), due + 3);
      tour.push_back(std::to_string(size - 1 - city));
    }
    const Json result = wend_cli({"solve", "tsp", "--format", "json"}, cities.text()).json().at(0);
    CHECK(result["value"].text() == std::to_string(size));
    CHECK(result["moves"].texts() == tour);
  }
}

TEST_CASE("a tour is soon found where the day is barely long enough") {
  std::mt19937 random(3);
  for (int round = 0; round < 8; ++round) {
    CAPTURE(round);
    const Cities cities = tight_day(random, 46);
    const Json result =
        wend_cli({"solve", "tsp", "--max-states", "300000", "--threads", "1", "--format", "json"}, cities.text())
            .json()
            .at(0);
    std::vector<std::size_t> tour;
    for (const std::string& city : result["moves"].texts()) tour.push_back(std::stoul(city));
    REQUIRE(tour.size() == 46);
    CHECK(std::to_string(cities.length_of(tour)) == result["value"].text());
  }
}

TEST_CASE("preparing an instance heeds the limit on time") {
  std::string lattice;
  for (int city = 0; city < 256; ++city)
    lattice += std::to_string(city % 16 * 10) + " " + std::to_string(city / 16 * 10) + "\n";
  CHECK(contains(wend_cli({"solve", "tsp", "--timeout", "1ms"}, lattice).err, "time while reading"));
}

TEST_CASE("a tour waits where it is early, is never late, and ends at home") {
  const std::string cities = "3\n0 1 5\n1 0 1\n9 1 0\n0 30\n10 12\n0 10\n";
  CHECK(join(answers({"solve", "tsp"}, cities)) == "7");
  CHECK(replays("tsp", cities, {"2", "1", "0"}));
  CHECK(!replays("tsp", cities, {"1", "2", "0"}));
  CHECK(!replays("tsp", cities, {"2", "1"}));
  CHECK(join(answers({"solve", "tsp"}, "1\n0\n0 5\n")) == "0");
  CHECK(contains(wend_cli({"solve", "tsp", "--option", "model=best"}, cities).err, "use strong or plain"));
}

TEST_CASE("the public instances have their published lengths") {
  check_public("tsplib",
               {"burma14.tsp", "ulysses16.tsp", "gr17.tsp", "gr21.tsp", "gr24.tsp", "fri26.tsp", "bays29.tsp"});
  check_public("tsptw", {"n20w20.001.txt", "n40w100.001.txt", "n100w60.001.txt", "n150w60.001.txt", "rbg010a.tw",
                         "rc_201.1.txt", "rc_203.1.txt"});
}
