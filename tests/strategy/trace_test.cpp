// Traced searches in library calls, against the textbook's algorithms.

#include <doctest/doctest.h>

#include <cmath>
#include <deque>
#include <random>
#include <set>
#include <wend/search.hpp>

namespace {

using wend::EventKind;

/// A game tree of equal depth and width. A position is its number in breadth-first order.
struct GameTree {
  using State = int;
  using Move = int;
  int width, first_leaf;
  std::vector<int> outcomes;

  static State start() { return 0; }
  bool maximizing(State s) const { return s == 0 || !maximizing((s - 1) / width); }
  int outcome(State s) const { return outcomes.at(static_cast<std::size_t>(s - first_leaf)); }
  void successors(State s, auto emit) const {
    for (int move = 1; s < first_leaf && move <= width; ++move) emit(move, s * width + move);
  }
};

GameTree random_game(unsigned seed) {
  std::mt19937 dice(seed);
  GameTree game{2 + static_cast<int>(dice() % 3), 0, {0}};
  for (unsigned depth = 1 + dice() % 5; depth-- > 0;) {
    game.first_leaf += static_cast<int>(game.outcomes.size());
    game.outcomes.resize(game.outcomes.size() * static_cast<std::size_t>(game.width));
  }
  for (int& outcome : game.outcomes) outcome = static_cast<int>(dice() % 15) - 7;
  return game;
}

struct Visit {
  EventKind kind;
  int state;
  long double alpha, beta;

  bool operator==(const Visit&) const = default;
};

long double textbook_alphabeta(const GameTree& game, int s, long double alpha, long double beta,
                               std::vector<Visit>& visits) {
  if (s >= game.first_leaf) return game.outcome(s);
  visits.push_back({EventKind::expand, s, alpha, beta});
  const bool is_max = game.maximizing(s);
  long double best = is_max ? -INFINITY : INFINITY;
  for (int child = s * game.width + 1; child <= (s + 1) * game.width; ++child) {
    if (alpha >= beta) {
      visits.push_back({EventKind::prune, child, alpha, beta});
      continue;
    }
    const long double value = textbook_alphabeta(game, child, alpha, beta, visits);
    best = is_max ? std::max(best, value) : std::min(best, value);
    (is_max ? alpha : beta) = is_max ? std::max(alpha, best) : std::min(beta, best);
  }
  return best;
}

/// From 1 to the target, in a space that is large enough for batches, ranks and threads.
struct Doubling {
  using State = int;
  int target;

  static State start() { return 1; }
  bool is_goal(State n) const { return n == target; }
  void successors(State n, auto emit) const {
    if (n + 1 <= target) emit("add", n + 1);
    if (n * 2 <= target) emit("double", n * 2);
  }
  auto fields() const { return wend::fields(wend::field(1, target)); }
};

/// The cheapest way to cut a rod into units, where a cut costs the length that is cut.
struct Rod {
  using State = int;
  using Move = int;
  using Cost = int;
  int length;

  State start() const { return length; }
  static bool is_goal(State n) { return n == 1; }
  static void successors(State n, auto emit) {
    for (int left = 1; 2 * left <= n; ++left) emit(left, wend::split(left, n - left), n);
  }
};

/// One move a state, and so many that no stack holds them.
struct Countdown {
  using State = int;
  static constexpr bool acyclic = true;
  int from;

  State start() const { return from; }
  static bool is_goal(State n) { return n == 0; }
  static void successors(State n, auto emit) { emit("down", n - 1); }
};

/// Takes the greatest number first.
struct Greatest {
  static constexpr wend::About about{.name = "greatest"};

  template <class Run>
  void operator()(Run& run) const {
    auto reached = run.reached();
    auto open = run.template queue<int>();
    const auto push = [&](wend::Node node) { open.push(-run.own_state(run.state(node)), node); };
    for (const wend::Node start : reached.starts()) push(start);
    while (!open.empty()) {
      const wend::Node node = open.pop();
      if (run.is_goal(node)) return run.offer(reached.path_to(node));
      reached.close(node);
      reached.expand(node, [&](wend::Node child, bool is_new) { is_new ? push(child) : void(); });
    }
  }
};

}  // namespace

TEST_CASE("traced alpha-beta expands and prunes just what the textbook's does, in the same windows") {
  std::size_t pruned = 0;
  for (unsigned seed = 0; seed < 300; ++seed) {
    const GameTree game = random_game(seed);
    std::vector<Visit> expected, traced;
    const long double value = textbook_alphabeta(game, 0, -INFINITY, INFINITY, expected);
    const auto result = wend::alphabeta(game, {}, [&](const wend::TraceEvent<GameTree>& event) {
      if (event.kind == EventKind::expand || event.kind == EventKind::prune)
        traced.push_back({event.kind, *event.state, *event.alpha, *event.beta});
      pruned += event.reason == wend::PruneReason::cutoff ? 1 : 0;
    });
    INFO("seed ", seed);
    CHECK(result.value == value);
    CHECK(traced == expected);
  }
  CHECK(pruned > 1000);
}

TEST_CASE("traced breadth-first search is first in, first out, whatever the threads, and stops at the first goal") {
  constexpr int target = 40'001;
  std::vector<int> expected, traced;
  std::set<int> seen{1};
  for (std::deque<int> queue{1}; !seen.contains(target); queue.pop_front()) {
    expected.push_back(queue.front());
    for (const int next : {queue.front() + 1, queue.front() * 2})
      if (next <= target && seen.insert(next).second) queue.push_back(next);
  }
  const auto result = wend::bfs(Doubling{target}, {.threads = 3}, [&](const wend::TraceEvent<Doubling>& event) {
    if (event.kind == EventKind::expand) traced.push_back(*event.state);
  });
  CHECK(traced == expected);
  CHECK(result.stats.expanded == expected.size());
  CHECK(result.value == wend::bfs(Doubling{target}).value);
}

TEST_CASE("an event names its parent and its move, and an observer that says so stops the search") {
  int events = 0;
  const auto result = wend::dijkstra(Doubling{1'000'000}, {}, [&](const wend::TraceEvent<Doubling>& event) {
    if (event.parent != nullptr) CHECK(*event.state == (event.move == "add" ? *event.parent + 1 : *event.parent * 2));
    return ++events < 50;
  });
  CHECK(events == 50);
  CHECK(result.limit == wend::Limit::observer);
  CHECK_THROWS_AS(wend::count(Doubling{9}, {}, [](const wend::TraceEvent<Doubling>&) {}), wend::NotApplicable);
}

TEST_CASE("the tree of a trace counts towards the memory") {
  const auto result = wend::bfs(Doubling{1'000'000}, {.max_memory = 1 << 20}, [](const wend::TraceEvent<Doubling>&) {});
  CHECK(result.limit == wend::Limit::memory);
}

TEST_CASE("a strategy of one's own is traced with the priorities that it gives") {
  std::vector<int> expanded;
  const auto result = wend::solve(Doubling{12}, Greatest{}, {}, [&](const wend::TraceEvent<Doubling>& event) {
    if (event.kind == EventKind::expand) expanded.push_back(*event.state);
    if (event.kind == EventKind::reach) CHECK(event.f == -*event.state);
    CHECK(event.reason != wend::PruneReason::dropped);
  });
  CHECK(expanded == std::vector{1, 2, 4, 8, 9, 10, 11});
  CHECK(result.value == 7);
}

TEST_CASE("dp values each part once, and prunes the moves to those that it knows") {
  constexpr int length = 12;
  std::vector<int> least(length + 1);
  for (std::size_t n = 2; n <= length; ++n) {
    least[n] = 1000;
    for (std::size_t left = 1; left < n; ++left)
      least[n] = std::min(least[n], static_cast<int>(n) + least[left] + least[n - left]);
  }
  std::multiset<int> valued;
  wend::dp(Rod{length}, {}, [&](const wend::TraceEvent<Rod>& event) {
    if (event.kind == EventKind::value) valued.insert(*event.state);
    if (event.kind == EventKind::prune) CHECK(valued.contains(*event.state));
    if (event.kind == EventKind::prune || event.kind == EventKind::value)
      CHECK(event.value == least.at(static_cast<std::size_t>(*event.state)));
  });
  CHECK(valued == std::multiset{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12});
}

TEST_CASE("a very deep search has each step once") {
  constexpr int depth = 60'000;
  for (const char* const strategy : {"dp", "dfs"}) {
    int expanded = 0, reached = 0;
    const auto result =
        wend::solve(Countdown{depth}, {.strategy = strategy}, [&](const wend::TraceEvent<Countdown>& event) {
          expanded += event.kind == EventKind::expand ? 1 : 0;
          reached += event.kind == EventKind::reach ? 1 : 0;
        });
    CHECK(result.value == depth);
    CHECK(expanded == depth);
    CHECK(reached == depth + 1);
  }
}
