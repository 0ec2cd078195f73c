// Heuristics that are the tables of smaller puzzles.

#include <filesystem>
#include <wend/check.hpp>
#include <wend/search.hpp>

#include "../../framework/src/table/cost_layers.hpp"
#include "problems/sliding_tiles.hpp"
#include "roads.hpp"
#include "support/process.hpp"

using namespace wend::test;
namespace detail = wend::detail;

namespace {

detail::CostTable build(const detail::TableSource& source, unsigned threads) {
  const Map nowhere(0, 1, 0, {1}, true);
  const Walker walker{&nowhere};
  wend::Silent silent;
  const detail::RulesInstance<Walker> instance(walker, silent);
  const detail::Request request;
  detail::Budget budget(request.options);
  detail::Outcome outcome;
  detail::Search search{instance, request, budget, outcome, {}, threads};
  std::vector<std::uint64_t> layers;
  return spread_from_goals(search, source, layers);
}

template <class Small>
void holds_true_costs(const Map& map, const wend::TableFacts& facts, unsigned threads) {
  const detail::CostTable table = build(detail::source_of(std::make_shared<const Small>(Small{&map}), facts), threads);
  const std::vector<double> truth = map.distances();
  std::size_t wrong = 0;
  for (std::size_t town = 0; town < truth.size(); ++town) {
    const bool is_cut = truth[town] >= facts.horizon && table.cost(town) == facts.horizon;
    wrong += is_cut || table.cost(town) == truth[town] ? 0 : 1;
  }
  CHECK(wrong == 0);
  CHECK(table.costs.back() < facts.horizon);
}

/// Two travellers on one map, of whom one moves at a time; or with `together`, perhaps both for the price of one.
struct Pair {
  using State = std::array<int, 2>;
  using Cost = int;
  const Map* map;
  State from;
  std::string fault{};
  const Map* believed = map;

  State start() const { return from; }
  bool is_goal(const State& s) const { return s == State{}; }
  void successors(const State& s, auto emit) const {
    if (fault == "nested") CHECK(wend::astar(Pair{map, {1, 2}}, {.heuristic = "pdb"}).status != wend::Status::limit);
    for (const Map::Road& road : map->out[s[0]]) {
      emit("a" + std::to_string(road.town), State{road.town, s[1]}, static_cast<int>(road.cost));
      if (fault == "together" && s[0] == s[1])
        emit("c" + std::to_string(road.town), State{road.town, road.town}, static_cast<int>(road.cost));
    }
    for (const Map::Road& road : map->out[s[1]])
      emit("b" + std::to_string(road.town), State{s[0], road.town}, static_cast<int>(road.cost));
  }

  void smaller_puzzles(wend::SmallerPuzzles<State>& all) const {
    const auto alone = all.add(Traveller<int>{believed}, {.name = "alone"});
    all.estimate(alone.at([](const State& s) { return s[0]; }) + alone.at_rank([](const State& s) { return s[1]; }));
    all.symmetry([this](const State& s) { return State{s[1], fault == "symmetry" ? s[1] : s[0]}; });
  }
};

/// The same with a heuristic of its own: half of what the first traveller has to go, or if it is `tight` the whole
/// truth at some states. Its table is of the first traveller alone.
struct GuidedPair : Pair {
  bool tight = false;
  std::vector<double> distances = map->distances();
  static constexpr bool tables_beat_heuristic = true;  // No hook, and so not believed.

  int heuristic(const State& s) const {
    const double alone = distances[s[0]], both = alone + distances[s[1]];
    return static_cast<int>(tight ? (s[0] % 4 == 0 ? both : 0) : alone / 2);
  }
  void smaller_puzzles(wend::SmallerPuzzles<State>& all) const {
    all.estimate(all.add(Traveller<int>{map}).at([](const State& s) { return s[0]; }));
  }
};

std::string complaint(const Pair& pair) {
  const wend::CheckReport report = wend::check(pair);
  return report.passed() ? "" : report.text();
}

}  // namespace

TEST_CASE("a table holds each state's cost, whatever the costs and the threads") {
  for (unsigned seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    const int towns = seed < 9 ? 2 + 37 * static_cast<int>(seed) : 40'000;
    const unsigned threads = 1 + seed % 3;
    holds_true_costs<Traveller<int>>(Map(seed, towns, 3 * towns, {0, 1, 1, 1, 2, 7, 300}, false), {}, threads);
    holds_true_costs<Traveller<int>>(Map(seed, towns, 3 * towns, {0, 1, 1, 3}, false), {.horizon = 5}, threads);
    holds_true_costs<Traveller<double>>(Map(seed, towns, 3 * towns, {0, 0.25, 1, 2.5}, false), {}, threads);
    const Map even(seed, towns, 2 * towns, {1}, true);
    holds_true_costs<Walker>(even, {.every_rank_is_a_state = true}, threads);
    holds_true_costs<Walker>(even, {.every_rank_is_a_state = true, .horizon = 2.0 + seed}, threads);
  }
}

TEST_CASE("entries widen as costs multiply") {
  Map line(0, 70'000, 0, {1}, true);
  for (int town = 1; town <= line.last(); ++town) line.join(town, town - 1, 1);
  holds_true_costs<Traveller<int>>(line, {}, 1);
}

TEST_CASE("a few tiles' regions give what following the blank gives") {
  // The same tables as a projection, which tries every step of the blank.
  struct Plain : wend::problems::SlidingTiles<12> {
    using SlidingTiles::SlidingTiles;
    wend::Shift shift(const State& s, Move m) const {
      return {s.tiles[m.from], static_cast<int>(m.from), static_cast<int>(m.to)};
    }
    int place(const State& s, int tile) const {
      return tile == 0 ? s.blank : static_cast<int>(std::ranges::find(s.tiles, tile) - s.tiles.begin());
    }
    static State with_only(wend::Placement kept) {
      State s{{}, static_cast<Cell>(kept[0].place)};
      s.tiles.fill(99);
      for (const auto [tile, cell] : kept) s.tiles[cell] = static_cast<std::uint8_t>(tile);
      return s;
    }
    void smaller_puzzles(wend::SmallerPuzzles<State>& all) const {
      all.add_projections(*this, {.places = 12, .groups = {{7, 5, 2, 1}}, .context = {0}}, with_only);
    }
  };
  for (const int columns : {1, 2, 3, 4, 6}) {
    CAPTURE(columns);
    const Plain plain(12 / columns, columns, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 0});
    detail::TablePlan plain_plan;
    detail::plan_tables(plain_plan, plain, 0);
    const detail::CostTable wanted = build(plain_plan.sources.at(0), 1);
    const auto few =
        std::make_shared<const wend::problems::FewTiles>(12 / columns, columns, std::vector{0, 1, 4, 6}, 11);
    detail::TableSource source = detail::source_of(few, {});
    source.hidden = 5;
    const detail::CostTable got = build(source, 2);
    REQUIRE(got.entries == wanted.entries);
    std::size_t wrong = 0;
    for (std::uint64_t entry = 0; entry < got.entries; ++entry) wrong += got.cost(entry) == wanted.cost(entry) ? 0 : 1;
    CHECK(wrong == 0);
  }
}

TEST_CASE("summed and symmetric look-ups find the cheapest path, and no call meets another's tables") {
  for (unsigned seed = 0; seed < 30; ++seed) {
    const Map map(seed, 12, 30, {1, 2, 5}, false);
    const double truth = map.distances()[5] + map.distances()[9];
    for (const char* strategy : {"astar", "idastar"}) {
      const auto result = wend::solve(Pair{&map, {5, 9}}, {.strategy = strategy, .heuristic = "pdb"});
      CHECK(result.heuristic == "pdb");
      CHECK((result.value ? static_cast<double>(*result.value) : no_way) == truth);
    }
  }
}

TEST_CASE("the default drops the puzzle's own heuristic only where the tables are never lower") {
  Map line(0, 200, 0, {1}, true);
  for (int town = 1; town <= line.last(); ++town) {
    line.join(town, town - 1, 1);
    line.join(town - 1, town, 1);
  }
  const auto heuristic_of = [&](bool tight, const char* named) {
    const auto result = wend::astar(GuidedPair{{&line, {150, 150}}, tight}, {.heuristic = named});
    CHECK(result.value == 300);
    return result.heuristic;
  };
  CHECK(heuristic_of(false, "") == "pdb");
  CHECK(heuristic_of(true, "") == "pdb+own");
  CHECK(heuristic_of(false, "pdb+own") == "pdb+own");
  CHECK(heuristic_of(true, "pdb") == "pdb");
}

TEST_CASE("a search with tables may run within another") {
  const Map map(3, 6, 20, {1, 2}, true);
  CHECK(wend::astar(Pair{&map, {5, 4}, "nested"}, {.heuristic = "pdb"}).value ==
        map.distances()[5] + map.distances()[4]);
}

TEST_CASE("a library call keeps tables only under a folder and a name") {
  const Folder folder;
  const Map map(3, 6, 20, {1, 2}, true);
  const auto files_after = [&](const std::string& name) {
    CHECK(wend::astar(Pair{&map, {5, 4}}, {.heuristic = "pdb", .table_folder = folder.path(), .rules_name = name})
              .solved());
    return std::distance(std::filesystem::directory_iterator(folder.path()), {});
  };
  CHECK(files_after("") == 0);
  CHECK(files_after("first") == 1);
  CHECK(files_after("first") == 1);
  CHECK(files_after("second") == 2);
}

TEST_CASE("check tells a false map, a false sum and a false symmetry apart") {
  const Map map(3, 8, 14, {1, 2}, true), dearer(3, 8, 14, {2, 4}, true);
  CHECK(complaint({&map, {5, 4}}) == "");
  CHECK(contains(complaint({&map, {5, 4}, "", &dearer}), "table 1 is not of a smaller puzzle"));
  CHECK(contains(complaint({&map, {5, 4}, "together"}), "the tables are summed"));
  CHECK(contains(complaint({&map, {5, 4}, "symmetry"}), "a symmetry leads"));
}
