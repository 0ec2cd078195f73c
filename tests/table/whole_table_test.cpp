// A value for every state, as a library call: against plain relaxation, and through a file.

#include <filesystem>
#include <fstream>
#include <map>
#include <wend/table.hpp>

#include "../cases/krk.hpp"
#include "roads.hpp"
#include "support/process.hpp"

using namespace wend::test;

namespace {

std::vector<bool> reached_from(const Map& map, int start) {
  std::vector<bool> reached(map.out.size());
  for (std::vector<int> open{start}; !open.empty();) {
    const int town = open.back();
    open.pop_back();
    if (reached[town]) continue;
    reached[town] = true;
    for (const Map::Road& road : map.out[town]) open.push_back(road.town);
  }
  return reached;
}

template <class P>
void holds_true_costs(const wend::Table<P>& table, const Map& map, const std::vector<bool>& covered) {
  const std::vector<double> truth = map.distances();
  std::map<int, double> walked;
  table.for_each([&](int town, auto cost) { CHECK(walked.emplace(town, static_cast<double>(cost)).second); });
  CHECK(walked.size() == table.size());
  for (int town = 0; town <= map.last(); ++town) {
    REQUIRE(table.contains(town) == covered[town]);
    CHECK(walked.contains(town) == (covered[town] && truth[town] != no_way));
    if (!covered[town]) continue;
    const auto value = table.value(town);
    const auto best = table.solve(town);
    CHECK((value ? static_cast<double>(*value) : no_way) == truth[town]);
    CHECK(best.value == value);
    if (value) CHECK(best.states.back() == 0);
  }
}

template <class P>
void saves_true_costs(const P& puzzle, const Map& map, const std::vector<bool>& covered, const wend::Options& options) {
  const Folder folder;
  const wend::Table table = wend::tabulate(puzzle, options);
  holds_true_costs(table, map, covered);
  table.save(folder.path() + "/roads", "roads");
  holds_true_costs(wend::load_table(puzzle, folder.path() + "/roads", "roads"), map, covered);
}

template <class P>
struct AnyStart : P {
  std::string shared_rules() const { return "one map"; }
};

/// The roads lead only to lower towns, and the traveller is paid for them.
struct Collector {
  using State = int;
  using Cost = int;
  static constexpr bool maximize = true;
  const Map* map;

  State start() const { return map->last(); }
  bool is_goal(State town) const { return town == 0; }
  void successors(State town, auto emit) const {
    for (const Map::Road& road : map->out[town])
      if (road.town < town) emit(road.town, road.town, static_cast<int>(road.cost));
  }
};

/// A row of towns, with one shortcut that lies on no best way from the start.
struct Row {
  using State = int;
  int towns, shortcut = -1;

  State start() const { return 1; }
  bool is_goal(State town) const { return town == 0; }
  void successors(State town, auto emit) const {
    if (town > 0) emit(town - 1);
    if (town < towns) emit(town + 1);
    if (town == shortcut) emit(0);
  }
};

template <class P>
std::string refusal(const P& puzzle, const std::string& path, const std::string& name) {
  try {
    wend::load_table(puzzle, path, name);
  } catch (const wend::Error& error) {
    return error.what();
  }
  return "";
}

}  // namespace

TEST_CASE("a table holds the cost of every state that can be reached, by rank or by key") {
  for (unsigned seed = 0; seed < 24; ++seed) {
    CAPTURE(seed);
    const int towns = 2 + 3 * static_cast<int>(seed), start = towns / 2;
    const wend::Options options{.encoding = std::array{"ranked", "bytes", "text"}[seed % 3], .threads = 1 + seed % 2};
    const Map whole(seed, towns, 2 * towns, {0, 0, 1, 2, 700}, false),
        real(seed, towns, 2 * towns, {0, 0.25, 3}, false);
    const Map even(seed, towns, towns, {1}, true);
    saves_true_costs(Traveller<int>{&whole, start}, whole, reached_from(whole, start), options);
    saves_true_costs(Traveller<double>{&real, start}, real, reached_from(real, start), options);
    saves_true_costs(Walker{&even, start}, even, reached_from(even, start), options);
    const std::vector<bool> all(static_cast<std::size_t>(towns), true);
    saves_true_costs(AnyStart<Walker>{{&even, start}}, even, all, options);
    saves_true_costs(AnyStart<Traveller<int>>{{&whole, start}}, whole, all, options);
  }
}

TEST_CASE("a table of best totals agrees with a plain recurrence") {
  for (unsigned seed = 0; seed < 20; ++seed) {
    const Map map(seed, 12, 70, {-4, 0, 3, 9}, false);
    std::vector<std::optional<std::int64_t>> best(12);
    best[0] = 0;
    for (int town = 1; town < 12; ++town)
      for (const Map::Road& road : map.out[town])
        if (road.town < town && best[road.town])
          best[town] = std::max(best[town], std::optional(*best[road.town] + static_cast<int>(road.cost)));
    const wend::Table table = wend::tabulate(Collector{&map});
    CHECK(table.contains(11));
    for (int town = 0; town < 12; ++town) {
      if (!table.contains(town)) continue;
      CHECK(table.value(town) == best[town]);
      CHECK(table.solve(town).value == best[town]);
    }
  }
}

TEST_CASE("a king and rook mate within 16 moves, as the books say") {
  const Krk krk{{0, 9, 18, false}};
  const wend::Table table = wend::tabulate(krk, {.threads = 2});
  std::uint64_t longest = 0;
  table.for_each([&](const Krk::State& state, std::int64_t value) {
    if (value == 1 && !state.black) longest = std::max(longest, table.distance(state).value());
  });
  CHECK(longest == 31);
  CHECK(table.distance(krk.start()) == 31);
  CHECK(table.solve(krk.start()).moves.size() == 31);
}

TEST_CASE("a limit leaves no table") {
  const wend::Table table = wend::tabulate(Krk{{0, 9, 18, false}}, {.max_states = 1000});
  CHECK_FALSE(table.complete());
  CHECK(table.limit() == wend::Limit::states);
  CHECK_THROWS_AS(table.size(), wend::Error);
}

TEST_CASE("a table of other rules, or with any byte changed or missing, is refused with the cause") {
  const Folder folder;
  const Map map(1, 9, 30, {1, 2}, true), dearer(1, 9, 30, {3, 4}, true);
  const Traveller<int> puzzle{&map, 5};
  const std::string path = folder.path() + "/roads";
  wend::tabulate(puzzle).save(path, "first");
  CHECK(refusal(puzzle, path, "first") == "");
  CHECK(contains(refusal(puzzle, path, "second"), "other rules"));
  CHECK(contains(refusal(Traveller<int>{&map, 6}, path, "first"), "another instance"));
  CHECK(contains(refusal(Traveller<int>{&dearer, 5}, path, "first"), "does not agree"));
  const std::string whole = read_file(path);
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string changed = whole;
    changed[at] ^= 4;
    CHECK(contains(refusal(puzzle, folder.write("bad", changed), "first"), at < 8 ? "not a table" : "damaged"));
    CHECK(contains(refusal(puzzle, folder.write("bad", whole.substr(0, at)), "first"),
                   at < 8 ? "not a table" : "cut short"));
  }
}

TEST_CASE("a table is refused for an instance that differs in one distant move") {
  const Folder folder;
  const std::string path = folder.path() + "/row";
  wend::tabulate(Row{50'000}).save(path, "row");
  CHECK(refusal(Row{50'000}, path, "row") == "");
  CHECK(contains(refusal(Row{50'000, 49'000}, path, "row"), "another instance"));
}

TEST_CASE("a table that is overwritten or cut while in use gives its own values or an error") {
  constexpr int towns = 50'000;
  const Folder folder;
  const std::string path = folder.path() + "/row", other = folder.path() + "/other";
  wend::tabulate(Row{towns, 500}).save(other, "row");
  for (const std::string& replacement : {read_file(other), std::string()}) {
    wend::tabulate(Row{towns}).save(path, "row");
    const wend::Table table = wend::load_table(Row{towns}, path, "row");
    std::ofstream(path, std::ios::binary) << replacement;
    CHECK(table.value(1) == 1);
    CHECK_THROWS_WITH_AS(table.value(towns), doctest::Contains("changed while in use"), wend::Error);
  }
}

TEST_CASE("saving replaces no file but a table") {
  const Folder folder;
  const std::string path = folder.write("notes", "mine");
  CHECK_THROWS_AS(wend::tabulate(Row{5}).save(path, "row"), wend::Error);
  CHECK(read_file(path) == "mine");
}
