#include <doctest/doctest.h>

#include <set>
#include <wend/search.hpp>

#include "support/random_graph.hpp"

using wend::test::pick;

namespace {

struct RandomGame {
  using State = int;
  using Value = std::int64_t;
  using Move = std::size_t;
  struct Node {
    bool maximizing;
    Value outcome;
    std::vector<std::pair<int, Value>> moves;
  };
  std::vector<Node> nodes;

  /// Without `cycles` each move leads to a later node and may have a reward.
  RandomGame(std::mt19937& random, int size, bool cycles, Value scale = 1) {
    for (int id = 0; id < size; ++id) {
      Node& node = nodes.emplace_back(pick(random, 0, 1) == 0, scale * pick(random, -5, 5));
      for (int left = id + 1 == size ? 0 : pick(random, 0, 3); left > 0; --left)
        node.moves.emplace_back(pick(random, cycles ? 0 : id + 1, cycles ? size - 1 : std::min(size - 1, id + 40)),
                                cycles ? 0 : scale * pick(random, -3, 3));
    }
  }

  int start() const { return 0; }
  bool maximizing(int id) const { return nodes[id].maximizing; }
  Value outcome(int id) const { return nodes[id].outcome; }
  void moves(int id, auto emit) const {
    for (Move move = 0; move < nodes[id].moves.size(); ++move) emit(move);
  }
  int apply(int id, Move move) const { return nodes[id].moves.at(move).first; }
  Value reward(int id, Move move) const { return nodes[id].moves[move].second; }
  auto fields() const { return wend::fields(wend::field(0, nodes.size() - 1)); }

  /// The values when play that outlasts every node counts as 0, which is enough to force any end that can be forced.
  std::vector<Value> values() const {
    std::vector<Value> now(nodes.size()), before;
    for (std::size_t round = 0; round <= nodes.size() && now != before; ++round) {
      before = now;
      for (std::size_t id = 0; id < nodes.size(); ++id) {
        std::set<Value> totals;
        for (const auto& [to, gain] : nodes[id].moves) totals.insert(gain + before[to]);
        now[id] = totals.empty() ? nodes[id].outcome : nodes[id].maximizing ? *totals.rbegin() : *totals.begin();
      }
    }
    return now;
  }
};

/// Its bounds make the default try alpha-beta first.
struct BoundedGame : RandomGame {
  wend::Bounds bounds(int /*id*/) const { return {-5, 5}; }
};

struct StagedGame : RandomGame {
  using RandomGame::RandomGame;
  int stage(int id) const { return id; }
  int stages() const { return static_cast<int>(nodes.size()); }
  void stage_states(int id, auto emit) const { emit(id); }
  Value evaluate(int id) const { return id % 7 - 3; }
};

/// Each move must keep the value, and the line must end the game or be a drawn repetition.
void check_best_play(const RandomGame& game, const std::vector<std::int64_t>& values, const auto& result) {
  REQUIRE(result.value == values[0]);
  std::set<int> passed;
  int id = 0;
  for (const std::size_t move : result.moves) {
    CHECK(passed.insert(id).second);
    CHECK(game.reward(id, move) + values[game.apply(id, move)] == values[id]);
    id = game.apply(id, move);
  }
  CHECK((game.nodes[id].moves.empty() || (passed.contains(id) && values[0] == 0)));
}

std::int64_t look_ahead(const StagedGame& game, int id, unsigned depth) {
  if (game.nodes[id].moves.empty()) return game.outcome(id);
  if (depth == 0) return game.evaluate(id);
  std::set<std::int64_t> totals;
  for (const auto& [to, gain] : game.nodes[id].moves) totals.insert(gain + look_ahead(game, to, depth - 1));
  return game.maximizing(id) ? *totals.rbegin() : *totals.begin();
}

/// Take one or two from either of two piles; whoever takes the last wins. The piles are symmetric.
struct TwoPiles {
  struct State {
    std::array<int, 2> piles;
    bool first_moves;
  };
  using Move = std::pair<int, int>;
  State first;

  State start() const { return first; }
  bool maximizing(const State& s) const { return s.first_moves; }
  int outcome(const State& s) const { return s.first_moves ? -1 : 1; }
  void successors(const State& s, auto emit) const {
    for (const int pile : {0, 1}) {
      for (int take = 1; take <= std::min(2, s.piles[pile]); ++take) {
        State next{s.piles, !s.first_moves};
        next.piles[pile] -= take;
        emit({pile, take}, next);
      }
    }
  }
  State canonical(State s) const { return std::sort(s.piles.begin(), s.piles.end()), s; }
};

/// Nim with two heaps, which are stored in rising order.
struct SortedNim {
  enum Listed { sorted, all, unsorted };
  int a, b;
  Listed listed;
  struct State {
    int a, b;
    bool first_moves;
  };

  State start() const { return {a, b, true}; }
  bool maximizing(State s) const { return s.first_moves; }
  int outcome(State s) const { return s.first_moves ? -1 : 1; }
  void successors(State s, auto emit) const {
    for (int left = 0; left < s.a; ++left) emit({left, s.b, !s.first_moves});
    for (int left = 0; left < s.b; ++left) emit({s.a, left, !s.first_moves});
  }
  State normalize(State s) const { return {std::min(s.a, s.b), std::max(s.a, s.b), s.first_moves}; }

  int stage(State s) const { return a + b - s.a - s.b; }
  int stages() const { return a + b + 1; }
  void stage_states(int stage, auto emit) const {
    for (int x = 0; x <= a; ++x) {
      const int y = a + b - stage - x;
      if (y < 0 || y > a || (listed == sorted && x > y) || (listed == unsorted && x < y)) continue;
      for (const bool first_moves : {false, true}) emit(State{x, y, first_moves});
    }
  }
  auto fields() const {
    return wend::fields(wend::field(&State::a, 0, a), wend::field(&State::b, 0, a),
                        wend::field(&State::first_moves, 0, 1));
  }
};

}  // namespace

TEST_CASE("every game strategy gives the value and best play of random games with rewards and extra turns") {
  for (unsigned seed = 0; seed < 500; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    // The larger scales need the sweep's wider cells.
    const StagedGame game(random, pick(random, 1, 25), false,
                          std::array<std::int64_t, 3>{1, 20'000, 1LL << 40}[seed % 3]);
    const auto values = game.values();
    for (const std::string strategy : {"", "minimax", "minimax-plain", "alphabeta", "retrograde"}) {
      CAPTURE(strategy);
      for (const char* encoding : {"text", "bytes", "ranked"})
        check_best_play(game, values, wend::solve(game, {.strategy = strategy, .encoding = encoding}));
    }
  }
}

TEST_CASE("games that repeat are valued by default, and other strategies are right or name retrograde") {
  int refusals = 0;
  for (unsigned seed = 0; seed < 3000; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    const RandomGame game(random, pick(random, 1, 12), true);
    const auto values = game.values();
    check_best_play(game, values, wend::retrograde(game));
    check_best_play(game, values, wend::solve(game));
    check_best_play(game, values, wend::solve(BoundedGame{game}));
    for (const char* strategy : {"minimax", "minimax-plain", "alphabeta"}) {
      try {
        check_best_play(game, values, wend::solve(game, {.strategy = strategy}));
      } catch (const wend::NotApplicable& refusal) {
        CHECK(std::string(refusal.what()).find("retrograde") != std::string::npos);
        ++refusals;
      }
    }
  }
  CHECK(refusals > 0);
}

TEST_CASE("alpha-beta stays exact when its table is too small to keep what it finds") {
  std::uint64_t cramped = 0, roomy = 0;
  for (unsigned seed = 0; seed < 40; ++seed) {
    std::mt19937 random(seed);
    const StagedGame game(random, 700, false);
    const auto result = wend::alphabeta(game, {.max_memory = 12'000});
    check_best_play(game, game.values(), result);
    cramped += result.stats.expanded, roomy += wend::alphabeta(game).stats.expanded;
  }
  CHECK(cramped > roomy);
}

TEST_CASE("with a depth limit the best move so far is given, and is not called proven") {
  int guesses = 0;
  for (unsigned seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    const StagedGame game(random, 200, false);
    const auto result = wend::solve(game, {.max_depth = 2});
    if (result.solved()) {
      check_best_play(game, game.values(), result);
      continue;
    }
    ++guesses;
    CHECK(result.limit == wend::Limit::depth);
    CHECK(!result.optimal);
    CHECK(result.value == look_ahead(game, 0, 2));
    CHECK(result.value == game.reward(0, result.moves.at(0)) + look_ahead(game, result.states.at(1), 1));
  }
  CHECK(guesses > 50);
}

TEST_CASE("symmetry keeps the value, and the moves replay from the real start") {
  for (const char* strategy : {"minimax", "minimax-plain", "alphabeta", "retrograde"}) {
    for (int a = 0; a < 7; ++a) {
      for (int b = 0; b < 7; ++b) {
        const auto result = wend::solve(TwoPiles{{{a, b}, true}}, {.strategy = strategy});
        CHECK(result.value == (a % 3 == b % 3 ? -1 : 1));
        std::array piles{a, b};
        for (const auto& [pile, take] : result.moves) piles[pile] -= take;
        CHECK(piles == std::array{0, 0});
      }
    }
  }
}

TEST_CASE("among equal moves minimax plays as retrograde does: a winner the soonest end, and a loser the latest") {
  int longer = 0;
  for (unsigned seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    StagedGame game(random, pick(random, 5, 25), false, 0);
    for (RandomGame::Node& node : game.nodes) node.outcome = pick(random, -1, 1);
    const auto wanted = wend::retrograde(game).states;
    longer += wanted.size() > 3 ? 1 : 0;
    for (const char* const encoding : {"bytes", "ranked"})
      CHECK(wend::minimax(game, {.encoding = encoding}).states == wanted);
    CHECK(wend::minimax_plain(game).states == wanted);
  }
  CHECK(longer > 30);
}

TEST_CASE("the sweep looks children up by their stored forms, whichever forms the stages list") {
  for (const SortedNim::Listed listed : {SortedNim::sorted, SortedNim::all, SortedNim::unsorted}) {
    for (const int a : {29, 30}) {
      const auto result = wend::minimax(SortedNim{30, a, listed}, {.encoding = "ranked"});
      CHECK(result.value == (a == 30 ? -1 : 1));
      CHECK(result.states.back().a + result.states.back().b == 0);
    }
  }
}

TEST_CASE("a game of a million moves overflows no stack") {
  std::mt19937 random(1);
  RandomGame game(random, 0, false);
  for (int id = 1; id <= 1'000'000; ++id) game.nodes.push_back({id % 2 == 0, 0, {{id, 1}}});
  game.nodes.push_back({true, 5, {}});
  for (const char* strategy : {"minimax", "minimax-plain", "alphabeta", "retrograde"})
    CHECK(wend::solve(game, {.strategy = strategy}).value == 1'000'005);
}

TEST_CASE("a sweep that misses a state is an error, not a wrong value") {
  struct Forgetful : StagedGame {
    using StagedGame::StagedGame;
    void stage_states(int id, std::function<void(int)> emit) const {
      if (id != 1) emit(id);
    }
  };
  std::mt19937 random(1);
  Forgetful game(random, 0, false);
  game.nodes = {{true, 0, {{1, 0}}}, {true, 4, {}}};
  CHECK_THROWS_WITH(wend::minimax(game), doctest::Contains("stage_states"));
}
