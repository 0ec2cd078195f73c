// Dynamic programming for one player, against walking every path and against tables filled by hand.

#include <doctest/doctest.h>

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <numeric>
#include <random>
#include <set>
#include <wend/search.hpp>

namespace {

struct Arc {
  int to, cost, ways;
  bool crosses;
};

/// A graph with no cycle, in two mirror copies between which some moves cross.
struct Dag {
  static constexpr int columns = 4, nodes = 12;
  struct State {
    int row, column;
    bool mirrored;
  };
  using Move = int;  ///< An arc's number at its node.

  std::array<std::vector<Arc>, nodes> arcs{};
  std::array<bool, nodes> goal{};
  std::array<int, nodes> worth{}, promise{};
  std::vector<State> roots{};

  static int node_of(State s) { return s.row * columns + s.column; }
  static State at(int node, bool mirrored) { return {node / columns, node % columns, mirrored}; }

  std::vector<State> starts() const { return roots; }
  bool is_goal(State s) const { return goal[node_of(s)]; }
  State canonical(State s) const { return {s.row, s.column, false}; }
  void successors(State s, auto emit) const {
    for (int move = 0; const Arc& arc : arcs[node_of(s)])
      emit(move++, at(arc.to, s.mirrored != arc.crosses), arc.cost, wend::times(arc.ways));
  }
  auto fields() const {
    return wend::fields(wend::field(&State::row, 0, nodes / columns - 1), wend::field(&State::column, 0, columns - 1),
                        wend::field(&State::mirrored, 0, 1));
  }
};

struct Cheapest : Dag {
  using Cost = int;
  static constexpr bool acyclic = true;
  int heuristic(State s) const { return promise[node_of(s)]; }
};

struct Richest : Dag {
  using Cost = double;
  static constexpr bool maximize = true;
  int objective(State s) const { return worth[node_of(s)]; }
  int bound(State s) const { return promise[node_of(s)]; }
};

/// What walking every path finds.
struct Truth {
  bool is_richest;
  std::optional<int> best{};
  long best_ways = 0, best_lines = 0, all_ways = 0;
  std::set<int> best_states{};

  void walk(const Dag& dag, std::vector<Dag::State>& path, int total, long ways) {
    const Dag::State here = path.back();
    const int node = Dag::node_of(here);
    if (dag.goal[node]) {
      end(path, total + (is_richest ? dag.worth[node] : 0), ways);
      if (!is_richest) return;
    }
    for (const Arc& arc : dag.arcs[node]) {
      path.push_back(Dag::at(arc.to, here.mirrored != arc.crosses));
      walk(dag, path, total + arc.cost, ways * arc.ways);
      path.pop_back();
    }
  }

  void end(const std::vector<Dag::State>& path, int total, long ways) {
    all_ways += ways;
    if (!best || (is_richest ? total > *best : total < *best)) *this = {is_richest, total, 0, 0, all_ways};
    if (total != *best) return;
    best_ways += ways;
    ++best_lines;
    for (const Dag::State s : path) best_states.insert(2 * Dag::node_of(s) + (s.mirrored ? 1 : 0));
  }
};

Truth truth_from(const Dag& dag, const std::vector<Dag::State>& roots, bool is_richest) {
  Truth truth{is_richest};
  for (const Dag::State root : roots) {
    std::vector path{root};
    truth.walk(dag, path, 0, 1);
  }
  return truth;
}

/// Its moves raise the rank, lower it, raise it only with the fields swapped, or follow no order of them.
Dag random_dag(unsigned seed, bool is_richest, int least_cost) {
  std::mt19937 random(seed);
  const auto between = [&](int low, int high) { return low + static_cast<int>(random() % (high - low + 1)); };
  std::vector<int> order(Dag::nodes);
  std::iota(order.begin(), order.end(), 0);
  if (seed % 4 == 1) std::ranges::reverse(order);
  if (seed % 4 == 2) std::ranges::stable_sort(order, {}, [](int node) { return node % Dag::columns; });
  if (seed % 4 == 3) std::shuffle(order.begin(), order.end(), random);
  Dag dag;
  for (int i = 0; i < Dag::nodes; ++i) {
    dag.goal[order[i]] = between(0, Dag::nodes) < i / 2;
    dag.worth[order[i]] = between(-3, 3);
    for (int left = i + 1 < Dag::nodes ? between(0, 4) : 0; left > 0; --left) {
      const int to = order[between(i + 1, std::min(i + 4, Dag::nodes - 1))];
      dag.arcs[order[i]].push_back({to, between(least_cost, 2), between(1, 3), between(0, 1) == 1});
    }
  }
  dag.roots = {Dag::at(order[0], true)};
  if (seed % 3 == 0) dag.roots.insert(dag.roots.end(), {Dag::at(order[0], false), Dag::at(order[2], true)});
  for (int node = 0; node < Dag::nodes; ++node) {
    const std::optional<int> rest = truth_from(dag, {Dag::at(node, false)}, is_richest).best;
    const int slack = is_richest ? between(0, 2) : -between(0, 2);
    dag.promise[node] = rest ? *rest + slack : is_richest ? -100 : wend::dead_end<int>;
  }
  return dag;
}

template <class P>
int total_of(const P& dag, const wend::Solution<P>& solution, bool is_richest) {
  REQUIRE(dag.is_goal(solution.states.back()));
  int total = is_richest ? dag.worth[Dag::node_of(solution.states.back())] : 0;
  for (std::size_t i = 0; i < solution.moves.size(); ++i)
    total += dag.arcs[Dag::node_of(solution.states[i])].at(solution.moves[i]).cost;
  return total;
}

template <class P>
void hold_to_truth(const P& dag, const Truth& truth, wend::Options options) {
  CAPTURE(options.strategy);
  CAPTURE(options.encoding);
  const auto solved = wend::solve(dag, options);
  REQUIRE(solved.status == (truth.best ? wend::Status::solved : wend::Status::unsolvable));
  CHECK(wend::count(dag, options).count == std::to_string(truth.best_ways));
  if (!truth.best) return;
  CHECK(*solved.value == *truth.best);
  CHECK(total_of(dag, solved, truth.is_richest) == *truth.best);
  long lines = 0;
  const auto note_line = [&](const auto& line) {
    lines += total_of(dag, line, truth.is_richest) == *truth.best ? 1 : -99;
  };
  wend::for_each_solution(dag, note_line, options);
  CHECK(lines == truth.best_lines);
  std::multiset<int> states;
  const auto note_state = [&](Dag::State s) { states.insert(2 * Dag::node_of(s) + (s.mirrored ? 1 : 0)); };
  wend::for_each_optimal_state(dag, note_state, options);
  CHECK(std::ranges::equal(states, truth.best_states));
  options.moves = false;
  CHECK(*wend::solve(dag, options).value == *truth.best);
  options.modulus = 7;
  CHECK(wend::count(dag, options).count == std::to_string(truth.best_ways % 7));
  if (options.strategy != "dp") return;
  options.every_path = true;
  CHECK(wend::count(dag, options).count == std::to_string(truth.all_ways % 7));
}

/// Walks from (0, 0) by the given steps until x is `length`, at any height from 0 to `height`.
struct Lattice {
  struct Step {
    int dx, dy;
    std::int64_t cost;
  };
  int length, height;
  std::vector<Step> steps;

  struct State {
    int y, x;
  };
  using Cost = std::int64_t;

  State start() const { return {0, 0}; }
  bool is_goal(State s) const { return s.x == length; }
  void successors(State s, auto emit) const {
    for (const auto [dx, dy, cost] : steps)
      if (s.x + dx <= length && s.y + dy >= 0 && s.y + dy <= height) emit({s.y + dy, s.x + dx}, cost);
  }
  auto fields() const { return wend::fields(wend::field(&State::y, 0, height), wend::field(&State::x, 0, length)); }
};

struct AcyclicLattice : Lattice {
  static constexpr bool acyclic = true;
};

using Big = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

/// The least cost and the number of all paths, from a table filled by hand. Every step must raise x.
std::pair<std::int64_t, Big> by_hand(const Lattice& lattice) {
  using Cell = std::pair<std::int64_t, Big>;
  const Cell empty{wend::dead_end<std::int64_t>, 0};
  std::vector table(lattice.length + 1, std::vector(lattice.height + 1, empty));
  table[0][0] = {0, 1};
  const auto merge = [](Cell& into, const Cell& from, std::int64_t cost) {
    if (from.second != 0) into = {std::min(into.first, from.first + cost), into.second + from.second};
  };
  for (int x = 0; x < lattice.length; ++x) {
    for (int y = 0; y <= lattice.height; ++y) {
      for (const auto [dx, dy, cost] : lattice.steps)
        if (x + dx <= lattice.length && y + dy >= 0 && y + dy <= lattice.height)
          merge(table[x + dx][y + dy], table[x][y], cost);
    }
  }
  Cell end = empty;
  for (const Cell& cell : table.back()) merge(end, cell, 0);
  return end;
}

struct Rising {
  std::vector<int> numbers;
  using State = int;  ///< The place of the number last taken.
  static constexpr bool maximize = true, stop_anywhere = true;

  State start() const { return -1; }
  void successors(State s, auto emit) const {
    for (int next = s + 1; next < std::ssize(numbers); ++next)
      if (s < 0 || numbers[next] > numbers[s]) emit(next);
  }
};

/// Items of weight 1 to 30 and worth about the same, so that many packings are nearly the best.
struct Knapsack {
  std::vector<std::pair<int, int>> items;
  int capacity;
  bool is_bounded;
  struct State {
    int next, room;
  };
  using Cost = int;
  static constexpr bool maximize = true;

  State start() const { return {0, capacity}; }
  bool is_goal(State s) const { return s.next == std::ssize(items); }
  void successors(State s, auto emit) const {
    if (is_goal(s)) return;
    const auto [weight, worth] = items[s.next];
    if (weight <= s.room) emit("take", {s.next + 1, s.room - weight}, worth);
    emit("leave", {s.next + 1, s.room}, 0);
  }
  double bound(State s) const {
    if (!is_bounded) return std::numeric_limits<double>::infinity();
    return is_goal(s) ? 0 : 1e-6 + 1.0 * s.room * items[s.next].second / items[s.next].first;
  }
};

}  // namespace

TEST_CASE("dp finds what walking every path finds, with costs of either sign") {
  for (unsigned seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    const Cheapest cheapest{random_dag(seed, false, -2)};
    const Richest richest{random_dag(seed, true, -2)};
    for (const char* const encoding : {"ranked", "text"}) {
      for (const char* const heuristic : {"own", "none"})
        hold_to_truth(cheapest, truth_from(cheapest, cheapest.roots, false), {"dp", encoding, heuristic});
      hold_to_truth(richest, truth_from(richest, richest.roots, true), {"dp", encoding});
    }
    hold_to_truth(cheapest, truth_from(cheapest, cheapest.roots, false), {});
  }
}

TEST_CASE("best-first counts heed moves that stand for several, and are true under symmetry") {
  for (unsigned seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    const Cheapest dag{random_dag(seed, false, 0)};
    for (const char* const strategy : {"dijkstra", "astar"})
      hold_to_truth(dag, truth_from(dag, dag.roots, false), {strategy});
  }
}

TEST_CASE("a free cycle between symmetric states adds its paths to the count") {
  Cheapest dag;
  dag.arcs[0] = {{0, 0, 2, true}, {1, 1, 3, false}};
  dag.goal[1] = true;
  dag.roots = {Dag::at(0, false)};
  CHECK(wend::count(dag).count == "9");
  CHECK_THROWS_WITH(wend::count(dag, {.every_path = true}), doctest::Contains("endless"));
}

TEST_CASE("every order of dp holds totals and counts of any size") {
  const std::vector<Lattice> lattices{
      {300, 40, {{1, 1, 3}, {1, -1, 2}, {1, 0, 5}}},                            // layers
      {900, 9, {{1, 1, -7}, {2, -1, 4}, {3, 0, -1}, {700, 2, 1}}},              // paths of many lengths
      {200, 30, {{1, 1, -(1LL << 28)}, {2, -1, 1LL << 27}, {1, 0, 1LL << 40}}}  // totals beyond four bytes
  };
  for (const Lattice& given : lattices) {
    const AcyclicLattice lattice{given};
    const auto [least, paths] = by_hand(lattice);
    for (const char* const encoding : {"ranked", "bytes"}) {
      CAPTURE(encoding);
      CAPTURE(lattice.length);
      const auto solved = wend::dp(lattice, {.encoding = encoding});
      CHECK(*solved.value == least);
      CHECK(solved.states.back().x == lattice.length);
      CHECK(*wend::dp(lattice, {.encoding = encoding, .moves = false}).value == least);
      CHECK(wend::count(lattice, {.encoding = encoding, .every_path = true}).count == paths.str());
      constexpr std::uint64_t modulus = ~std::uint64_t{0} - 58;
      CHECK(wend::count(lattice, {.encoding = encoding, .every_path = true, .modulus = modulus}).count ==
            Big(paths % modulus).str());
    }
  }
}

TEST_CASE("only the live layers are kept") {
  const Lattice lattice{5000, 60, {{1, 1, 1}, {1, -1, 2}, {1, 0, 3}}};
  for (const char* const encoding : {"ranked", "bytes"}) {
    const auto solved = wend::dp(lattice, {.encoding = encoding, .max_memory = 400 << 10, .moves = false});
    CHECK(solved.value == 60 + 2470 * 3);
  }
}

TEST_CASE("a line of 200,000 moves does not exhaust the stack") {
  const auto solved = wend::dp(Lattice{200'000, 0, {{1, 0, 1}, {2, 0, 3}}}, {.encoding = "bytes"});
  CHECK(solved.value == 200'000);
  CHECK(solved.moves.size() == 200'000);
}

TEST_CASE("dp refuses a cycle, and the default goes on to another strategy") {
  const Lattice circling{6, 3, {{1, 0, 2}, {0, 1, 1}, {0, -1, 1}}};
  CHECK_THROWS_WITH(wend::dp(circling), doctest::Contains("repeats"));
  CHECK(wend::solve(circling).value == 12);
  CHECK(wend::count(circling).count == "1");
  const Lattice gaining{6, 3, {{1, 0, 2}, {0, 1, -2}, {0, -1, 1}}};
  CHECK_THROWS_WITH(wend::solve(gaining), doctest::Contains("may not be negative"));
  CHECK_THROWS_WITH(wend::dp(AcyclicLattice{gaining}), doctest::Contains("repeats"));
}

TEST_CASE("a cycle from which no goal can be reached leaves the paths finite") {
  Cheapest dag;
  dag.arcs[0] = {{1, 1, 2, false}, {1, 5, 1, false}, {2, 1, 1, false}};
  dag.arcs[2] = {{3, 1, 1, false}};
  dag.arcs[3] = {{2, 1, 1, false}};
  dag.goal[1] = true;
  dag.roots = {Dag::at(0, false)};
  CHECK(wend::count(dag, {.every_path = true}).count == "3");
}

TEST_CASE("a total that overflows matters only if the best path has it") {
  constexpr std::int64_t huge = wend::dead_end<std::int64_t> - 1;
  CHECK(wend::dp(Lattice{3, 0, {{1, 0, 2}, {2, 0, huge}}}).value == 6);
  CHECK_THROWS_WITH(wend::dp(Lattice{3, 0, {{1, 0, huge}}}), doctest::Contains("overflows"));
}

TEST_CASE("a path may stop anywhere, and a move with no name is named after its state") {
  const Rising rising{{10, 9, 2, 5, 3, 7, 101, 18}};
  const auto solved = wend::solve(rising);
  CHECK(solved.value == 4);
  CHECK(solved.moves.front() == "2");
  CHECK(wend::count(rising).count == "4");
  CHECK(wend::count(Rising{{1, 2, 3, 4, 5}}, {.every_path = true}).count == "32");
  CHECK_THROWS_WITH(wend::dijkstra(rising), doctest::Contains("try beam, anytime-beam, dp"));
}

TEST_CASE("listing the paths of a wide state lists its moves only now and then") {
  static constexpr int width = 3000;
  long offered = 0;
  const auto fan = wend::make_problem(
      0,
      [&](int s, auto emit) {
        for (int next = 1; s == 0 && next <= width; ++next) emit(next);
        if (s > 0) emit(-1);
        offered += s == 0 ? width : 1;
      },
      [](int s) { return s == -1; });
  std::set<int> middles;
  wend::for_each_solution(fan, [&](const auto& path) { middles.insert(path.states.at(1)); });
  CHECK(middles.size() == width);
  CHECK(offered < 100 * width);
}

TEST_CASE("a bound drops most states and changes no answer") {
  std::mt19937 random(1);
  Knapsack sack{{}, 1500, false};
  for (int item = 0; item < 200; ++item) sack.items.emplace_back(1 + random() % 30, 1 + random() % 50);
  std::ranges::stable_sort(sack.items, [](auto a, auto b) { return a.second * b.first > b.second * a.first; });
  std::vector<int> best(sack.capacity + 1);
  for (const auto& [weight, worth] : sack.items)
    for (int room = sack.capacity; room >= weight; --room)
      best[room] = std::max(best[room], best[room - weight] + worth);
  const auto plain = wend::dp(sack);
  const std::string packings = wend::count(sack).count;
  sack.is_bounded = true;
  const auto bounded = wend::dp(sack);
  CHECK(plain.value == best.back());
  CHECK(bounded.value == best.back());
  CHECK(wend::count(sack).count == packings);
  CHECK(bounded.stats.expanded < plain.stats.expanded / 3);

  const auto stopped = wend::dp(sack, {.max_states = 8000});
  REQUIRE(stopped.status == wend::Status::limit);
  CHECK(*stopped.value <= best.back());
  CHECK(*stopped.bound >= best.back());
  CHECK(stopped.moves.size() == sack.items.size());
}

namespace {

/// It says that it has no cycle, and is one with no goal.
struct DeniedRing {
  using State = int;
  using Cost = unsigned;
  static constexpr bool acyclic = true;

  State start() const { return 0; }
  bool is_goal(State /*s*/) const { return false; }
  Cost heuristic(State /*s*/) const { return 1; }
  void successors(State s, auto emit) const { emit("on", (s + 1) % 5, 2U); }
};

}  // namespace

TEST_CASE("a cycle that the puzzle denies is found, though a heuristic makes dp begin with beams") {
  CHECK_THROWS_WITH(wend::dp(DeniedRing(), {.max_states = 10'000'000}), doctest::Contains("a state repeats"));
}
