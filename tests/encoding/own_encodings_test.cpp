// A puzzle's own encodings in real searches, against the same puzzle with none.

#include <doctest/doctest.h>

#include <wend/search.hpp>

using doctest::Contains;

namespace {

/// Walk from one corner of a triangle, `x <= y < n`, to another.
struct Triangle {
  struct State {
    int x, y;
  };
  int n;

  State start() const { return {0, 0}; }
  bool is_goal(State s) const { return s.x == n - 1; }
  void successors(State s, auto emit) const {
    if (s.x < s.y) emit("right", State{s.x + 1, s.y});
    if (s.y < n - 1) emit("down", State{s.x, s.y + 1});
  }
};
using Point = Triangle::State;

struct Wide {
  static constexpr auto name = "wide";
  using Key = std::array<std::uint64_t, 3>;
  Key encode(Point s) const { return {std::uint64_t(s.x), 0, std::uint64_t(s.y)}; }
  Point decode(const Key& key) const { return {int(key[0]), int(key[2])}; }
};

struct Tally {
  static constexpr auto name = "tally";
  std::string encode(Point s) const { return std::string(s.x, '|') + ' ' + std::string(s.y, '|'); }
  Point decode(const std::string& key) const { return {int(key.find(' ')), int(key.size() - key.find(' ') - 1)}; }
};

struct Rows {
  static constexpr auto name = "rows";
  int n;
  int ranks() const { return n * (n + 1) / 2; }
  int encode(Point s) const { return s.y * (s.y + 1) / 2 + s.x; }
  Point decode(int rank) const {
    Point s{rank, 0};
    while (s.x > s.y) s.x -= ++s.y;
    return s;
  }
};

struct Encoded : Triangle {
  int ranked_rows = n;
  int x_bits = 16;

  auto own_encodings() const { return std::tuple(Wide{}, Tally{}, Rows{ranked_rows}); }
  std::uint64_t encode(State s) const { return std::uint64_t(s.y) << x_bits | (s.x & ((1 << x_bits) - 1)); }
  State decode(std::uint64_t key) const { return {int(key & ((1 << x_bits) - 1)), int(key >> x_bits)}; }
};
static_assert(wend::Ranked<Encoded> && !wend::Ranked<Triangle>);

/// Its radix is one too small, so that one state of 52,000 shares a key. That state changes no bit for the first time.
struct TooTight {
  static constexpr auto name = "tight";
  int ranks() const { return 53'000; }
  int encode(Point s) const { return s.x * 1000 + s.y; }
  Point decode(int rank) const { return {rank / 1000, rank % 1000}; }
};

struct RareLoss {
  using State = Point;
  State start() const { return {0, 0}; }
  bool is_goal(State /*s*/) const { return false; }
  void successors(State s, auto emit) const {
    if (s.x < 51 && s.y < 1000) emit("x", State{s.x + 1, s.y}, 1);
    if (s.y < 999 || (s.x == 50 && s.y == 999)) emit("y", State{s.x, s.y + 1}, 1);
  }
  using Cost = int;

  std::uint64_t encode(State s) const { return static_cast<std::uint64_t>(TooTight().encode(s)); }
  State decode(std::uint64_t key) const { return TooTight().decode(static_cast<int>(key)); }
  auto own_encodings() const { return std::tuple(TooTight()); }
  auto fields() const {
    struct Field : TooTight {
      std::uint64_t size() const { return static_cast<std::uint64_t>(ranks()); }
      std::uint64_t rank(Point s) const { return static_cast<std::uint64_t>(encode(s)); }
      void unrank(std::uint64_t rank, Point& s) const { s = decode(static_cast<int>(rank)); }
    };
    return wend::fields(Field());
  }
};

/// Counts to 300 in a state whose own key is one byte.
struct Wrapping {
  struct State {
    int count;
    bool operator==(const State&) const = default;
    std::string encode() const { return {static_cast<char>(count)}; }
    static State decode(std::string_view key) { return {static_cast<unsigned char>(key[0])}; }
  };
  State start() const { return {0}; }
  bool is_goal(State s) const { return s.count == 300; }
  void successors(State s, auto emit) const { emit("up", {s.count + 1}); }
};

wend::Options with(const char* encoding) {
  wend::Options options;
  options.encoding = encoding;
  options.threads = 1;
  return options;
}

}  // namespace

TEST_CASE("every one of a puzzle's own encodings gives the same answers") {
  for (const char* encoding : {"own", "wide", "tally", "rows", "bytes"}) {
    CAPTURE(encoding);
    const auto explored = wend::explore(Encoded{{40}}, with(encoding));
    CHECK(explored.encoding == encoding);
    CHECK(explored.count == "820");
    CHECK(wend::dijkstra(Encoded{{40}}, with(encoding)).value == 78);
  }
}

TEST_CASE("a dense encoding is the default where ranks pay, and is refused where it has too many") {
  CHECK(wend::explore(Encoded{{40}}).encoding == "rows");
  CHECK(wend::explore(Encoded{{40}, 0}).encoding == "own");
  CHECK_THROWS_WITH(wend::explore(Encoded{{40}, 0}, with("rows")), Contains("too many"));
}

TEST_CASE("a key that loses bits is an error, however late in the search") {
  CHECK_THROWS_WITH(wend::explore(Encoded{{40}, 39}, with("rows")), Contains("'rows' gives the rank"));
  CHECK_THROWS_WITH(wend::dijkstra(Encoded{{5}, 5, 2}, with("own")), Contains("'own' does not round-trip"));
  // Only the very last of half a million states is too wide.
  CHECK_THROWS_WITH(wend::dijkstra(Encoded{{1025}, 0, 10}, with("own")), Contains("loses member 1"));
}

TEST_CASE("every key is tested, so a loss that is rare is an error too") {
  for (const char* const encoding : {"own", "tight", "ranked", "packed"}) {
    CAPTURE(encoding);
    CHECK_THROWS_WITH(wend::dijkstra(RareLoss{}, with(encoding)), Contains("would share a key"));
    CHECK_THROWS_WITH(wend::dp(RareLoss{}, with(encoding)), Contains("would share a key"));
  }
  CHECK_THROWS_WITH(wend::bfs(Wrapping{}), Contains("would share a key"));
}
