#include <doctest/doctest.h>

#include <boost/container/flat_map.hpp>
#include <boost/container/small_vector.hpp>
#include <set>
#include <wend/search.hpp>

namespace {

struct Jugs {
  int small, large, wanted;
  struct State {
    int a, b;
  };
  State start() const { return {0, 0}; }
  bool is_goal(State s) const { return s.a == wanted || s.b == wanted; }
  void successors(State s, auto emit) const {
    const int right = std::min(s.a, large - s.b), left = std::min(s.b, small - s.a);
    emit("fill a", {small, s.b});
    emit("fill-b", {s.a, large});
    emit("empty-a", {0, s.b});
    emit("empty-b", {s.a, 0});
    emit("a-to-b", {s.a - right, s.b + right});
    emit("b-to-a", {s.a + left, s.b - left});
  }
  auto fields() const { return wend::fields(wend::field(&State::a, 0, small), wend::field(&State::b, 0, large)); }
};
static_assert(wend::State<Jugs::State> && wend::MoveGenerator<Jugs> && wend::Goal<Jugs> && wend::Ranked<Jugs> &&
              !wend::Game<Jugs>);

struct Leaky : Jugs {
  auto fields() const {
    return wend::fields(wend::field(&State::a, 0, small), wend::field(&State::b, 0, large - 1).named("b"));
  }
};
struct Forgetful : Jugs {
  auto fields() const { return wend::fields(wend::field(&State::a, 0, small)); }
};

/// Moves the letters of a word into a set, and counts them as it goes.
struct Sorter {
  struct State {
    std::string left;
    std::set<char> taken;
    boost::container::flat_map<char, int> tally;
    boost::container::small_vector<bool, 4> unused;
  };
  State start() const { return {"abca", {}, {}, {}}; }
  bool is_goal(const State& s) const { return s.left.empty(); }
  void successors(const State& s, auto emit) const {
    for (std::size_t i = 0; i < s.left.size(); ++i) {
      State next = s;
      next.taken.insert(s.left[i]), ++next.tally[s.left[i]], next.left.erase(i, 1);
      emit(s.left[i], next);
    }
  }
};

/// A square room, which looks the same with x and y exchanged.
struct Room {
  struct State {
    int x, y;
  };
  static constexpr bool reversible = true;
  int side;
  State start() const { return {0, 0}; }
  bool is_goal(State s) const { return s.x + s.y == 3; }
  void successors(State s, auto emit) const {
    for (const State to : {State{s.x + 1, s.y}, {s.x, s.y + 1}, {s.x - 1, s.y}, {s.x, s.y - 1}})
      if (std::min(to.x, to.y) >= 0 && std::max(to.x, to.y) < side) emit(to, to);
  }
  State canonical(State s) const { return {std::min(s.x, s.y), std::max(s.x, s.y)}; }
};

}  // namespace

TEST_CASE("a puzzle is a plain library call, with or without its policies spelt out") {
  const auto result = wend::bfs(Jugs{3, 5, 4});
  CHECK(result.moves == std::vector<std::string>{"fill-b", "b-to-a", "empty-a", "b-to-a", "fill-b", "b-to-a"});
  CHECK(result.states.back().b == 4);
  CHECK(result.encoding == "ranked");
  CHECK(wend::bfs<wend::encoding::Text>(Jugs{3, 5, 4}, {}, wend::Silent()).encoding == "text");
  CHECK(wend::bfs(Jugs{2, 4, 3}).status == wend::Status::unsolvable);
  CHECK(wend::bfs(Jugs{3, 5, 3}).moves == std::vector<std::string>{"fill_a"});
}

TEST_CASE("three lambdas search an infinite space") {
  const auto doubling =
      wend::make_problem([] { return 1L; }, [](long n, auto emit) { emit("+1", n + 1), emit("*2", n * 2); },
                         [](long n) { return n == 100; });
  CHECK(wend::solve(doubling).value == 8);
  const auto endless = wend::explore(doubling, {.max_states = 1000});
  CHECK(endless.limit == wend::Limit::states);
  CHECK(endless.layers.at(2) == 2);
  const auto priced = wend::make_problem<double>(
      0, [](int n, auto emit) { emit(1, n + 1, 0.75), emit(2, n + 2, 2); }, [](int n) { return n == 4; });
  CHECK(wend::solve(priced).value == 3.0);
}

TEST_CASE("states may hold strings and containers") {
  for (const char* encoding : {"text", "bytes"}) {
    CHECK(wend::bfs(Sorter(), {.encoding = encoding}).value == 4);
    CHECK(wend::explore(Sorter(), {.encoding = encoding}).layers == std::vector<std::uint64_t>{1, 4, 6, 3, 1});
  }
}

TEST_CASE("a field out of its range, or a member left out, is an error and not a wrong answer") {
  for (const char* encoding : {"packed", "ranked"}) {
    CHECK_THROWS_WITH(wend::bfs(Leaky{{3, 5, 4}}, {.encoding = encoding}),
                      "the field 'b' holds 5, outside its range of 0 to 4");
    CHECK_THROWS_WITH(wend::bfs(Forgetful{{3, 5, 4}}, {.encoding = encoding}), doctest::Contains("is not in fields()"));
  }
}

TEST_CASE("what does not apply is refused with what does") {
  CHECK_THROWS_WITH(wend::astar(Jugs{3, 5, 4}), doctest::Contains("try bfs, dijkstra"));
  CHECK_THROWS_WITH(wend::bfs(Sorter(), {.encoding = "packed"}), doctest::Contains("try text, bytes"));
}

TEST_CASE("an observer sees each expansion and can stop the search") {
  std::uint64_t seen = 0;
  const auto whole = wend::explore(Jugs{3, 5, 4}, {.threads = 4}, [&](Jugs::State) { ++seen; });
  CHECK(whole.count == "16");
  CHECK(seen == 16);
  const auto stopped = wend::dijkstra(Jugs{3, 5, 4}, {}, [](Jugs::State s) { return s.b != 2; });
  CHECK((stopped.status == wend::Status::limit && stopped.limit == wend::Limit::observer));
}

TEST_CASE("distances gives every state once, with its distance") {
  int states = 0;
  wend::distances(Room{300}, [&](Room::State s, std::size_t distance) {
    states += s.x + s.y == static_cast<int>(distance) ? 1 : -1;
  });
  CHECK(states == 300 * 300);
}

TEST_CASE("symmetry shrinks a search, and leaves counts true unless distinct is asked for") {
  const auto result = wend::bfs(Room{9});
  CHECK(result.stats.stored == 6);
  for (std::size_t i = 0; i < result.states.size(); ++i) CHECK(result.states[i].x + result.states[i].y == i);
  CHECK(wend::count(Room{9}).count == "8");
  CHECK(wend::explore(Room{9}).count == "81");
  CHECK(wend::explore(Room{9}, {.distinct = true}).count == "45");
}

TEST_CASE("exploring with reversible moves keeps only the last layers") {
  const auto result = wend::explore(Room{1000}, {.max_memory = 1 << 20});
  CHECK(result.count == "1000000");
}

TEST_CASE("a search can call another, on threads too") {
  const auto outer = wend::make_problem(
      1, [](int n, auto emit) { emit('+', n + 1); },
      [](int n) { return wend::bfs(Jugs{7, 11, n}, {.threads = 2}).value == 14; });
  CHECK(wend::bfs(outer, {.threads = 2}).states.back() == 2);
}
