// Each kind of field against a plain list of its values, and the fields that would lose part of a state.

#include <bitset>
#include <numeric>

#include "codec_checks.hpp"

using namespace wend::detail;
using namespace wend::test;
using doctest::Contains;

namespace {

struct Cells {
  std::array<std::uint8_t, 9> at;
};

/// Every string of `length` digits below `base` that `is_wanted`, in lexicographic order.
std::vector<Cells> strings(std::size_t length, std::size_t base, auto is_wanted) {
  std::vector<Cells> all;
  for (std::size_t number = 0; number < count_strings(base, length); ++number) {
    Cells cells{};
    for (std::size_t j = length, rest = number; j-- > 0; rest /= base) cells.at[j] = rest % base;
    if (is_wanted(std::span(cells.at).first(length))) all.push_back(cells);
  }
  return all;
}

bool all_differ(std::span<const std::uint8_t> digits) {
  return std::set(digits.begin(), digits.end()).size() == digits.size();
}

/// The ranks must number exactly these states, in this order, and stepping must meet them so.
template <class S>
void check_numbering(const auto& fields, const std::vector<S>& states) {
  REQUIRE(fields.size() == states.size());
  check_fields(fields, states);
  const Ranker ranker(fields, states[0]);
  S stepped = states[0];
  std::size_t faults = 0;
  for (Word rank = 0; rank < states.size(); ranker.step(stepped, ++rank))
    faults += ranker.rank(states[rank]) == rank && same(stepped, states[rank]) ? 0 : 1;
  CHECK(faults == 0);
}

/// Both derived encodings, and a ranker, must refuse `bad` with this cause.
template <class S>
void check_refused(const auto& fields, const S& good, const S& bad, const char* cause) {
  std::vector<S> states(70, good);
  states[41] = bad;
  Keys keys;
  for (const bool ranked : {false, true})
    CHECK_THROWS_WITH(make_field_codec(fields, ranked, good)->encode(states.data(), 70, keys), Contains(cause));
  CHECK_THROWS_WITH(Ranker(fields, good).rank(bad), Contains(cause));
}

struct Pair {
  int a, b;
};

/// A kind that uses only public names: two numbers with `a <= b < n`.
struct OrderedPair {
  int n;
  int slip = 0;

  std::uint64_t size() const { return n * (n + 1) / 2; }
  std::uint64_t rank(const Pair& s) const { return s.b * (s.b + 1) / 2 + s.a + slip * s.a; }
  void unrank(std::uint64_t rank, Pair& s) const {
    s = {static_cast<int>(rank), 0};
    while (s.a > s.b) s.a -= ++s.b;
  }
};
static_assert(wend::Field<OrderedPair, Pair> && !wend::Field<OrderedPair, Cells>);

}  // namespace

TEST_CASE("arrays, placements, multisets and fixed sums number their values in lexicographic order") {
  const auto any = [](auto) { return true; };
  check_numbering(wend::fields(wend::array(&Cells::at, 9, 0, 1)), strings(9, 2, any));
  check_numbering(wend::fields(wend::array(&Cells::at, 5, 0, 2)), strings(5, 3, any));
  for (std::size_t k = 0; k <= 5; ++k)
    check_numbering(wend::fields(wend::placement(&Cells::at, k, 5)), strings(k, 5, all_differ));
  const auto has_counts = [](auto digits) {
    return std::ranges::count(digits, 0) == 2 && std::ranges::count(digits, 2) == 3 &&
           std::ranges::count(digits, 3) == 1;
  };
  check_numbering(wend::fields(wend::multiset(&Cells::at, {2, 0, 3, 1})), strings(6, 4, has_counts));
  for (const int sum : {0, 2, -2}) {
    const auto adds_up = [&](auto digits) { return std::accumulate(digits.begin(), digits.end(), -sum) % 3 == 0; };
    for (const std::size_t length : {1, 5})
      check_numbering(wend::fields(wend::fixed_sum(&Cells::at, length, 3, sum)), strings(length, 3, adds_up));
  }
}

TEST_CASE("a subset numbers its masks in rising order") {
  for (int k = 0; k <= 8; ++k) {
    std::vector<std::uint8_t> masks;
    for (unsigned mask = 0; mask < 256; ++mask)
      if (std::popcount(mask) == k) masks.push_back(static_cast<std::uint8_t>(mask));
    check_numbering(wend::fields(wend::subset(8, k)), masks);
  }
  const auto half = wend::subset(64, 32);
  CHECK(half.size() == 1832624140942590534);
  CHECK(half.rank(~Word{0} << 32) == half.size() - 1);
}

TEST_CASE("a multiset ranks exactly up to 63 bits") {
  struct S {
    short at[64];
  };
  const auto halves = wend::multiset(&S::at, std::vector{32, 32});
  S last{}, decoded{};
  std::fill_n(last.at, 32, 1);
  CHECK(halves.rank(last) == 1832624140942590533);
  halves.unrank(1832624140942590533, decoded);
  CHECK(same(decoded, last));
  CHECK(wend::multiset(&S::at, {21, 21, 22}).size() == 0);
}

TEST_CASE("fields that are chosen at run time may share one array") {
  std::vector<wend::AnyField<Cells>> chosen{wend::permutation(&Cells::at, 3)};
  chosen.emplace_back(wend::fixed_sum(wend::slice(&Cells::at, 3), 2, 3));
  chosen.emplace_back(wend::permutation(wend::slice(&Cells::at, 5), 3));
  chosen.emplace_back(wend::array(wend::slice(&Cells::at, 8), 1, 0, 2));
  check_numbering(wend::fields(chosen), strings(9, 3, [](auto at) {
                    return all_differ(at.first(3)) && (at[3] + at[4]) % 3 == 0 && all_differ(at.subspan(5, 3));
                  }));
}

TEST_CASE("an author's kind of field serves as the built-in ones do, and is not taken on trust") {
  std::vector<Pair> pairs;
  for (int b = 0; b < 6; ++b)
    for (int a = 0; a <= b; ++a) pairs.push_back({a, b});
  check_numbering(wend::fields(OrderedPair{6}), pairs);
  check_refused(wend::fields(OrderedPair{6, 1}), Pair{}, Pair{1, 2}, "does not undo");
  check_refused(wend::fields(OrderedPair{6}), Pair{}, Pair{0, 6}, "the rank 21, which is not below 21");
}

TEST_CASE("masks and numbers of more than 64 bits keep every bit") {
  struct S {
    Uint128 mask;
    std::bitset<200> set;
    Int128 number;
  };
  std::vector<S> states(4);
  states[1].mask = Uint128{1} << 99;
  states[2].set[149] = true;
  states[3].number = -5;
  check_fields(wend::fields(wend::bits(&S::mask, 100), wend::bits(&S::set, 150), wend::field(&S::number, -5, 5)),
               states);
  const auto narrow = wend::fields(wend::bits(&S::mask, 9), wend::bits(&S::set, 9), wend::field(&S::number, -5, 5));
  check_refused(narrow, states[0], states[1], "above its lowest 9");
  check_refused(narrow, states[0], states[2], "above its lowest 9");
  check_refused(narrow, states[0], S{0, 0, Int128{1} << 64}, "holds 18446744073709551616");
}

TEST_CASE("fields that would drop part of a state are errors") {
  check_refused(wend::fields(wend::field(&Pair::a, 0, 3), wend::field(&Pair::a, 0, 3)), Pair{}, Pair{}, "twice");
  check_refused(wend::fields(wend::field(&Pair::a, 0, 3)), Pair{}, Pair{0, 1}, "member 2 of the state varies");
  check_refused(wend::fields(wend::array(&Cells::at, 8, 0, 3)), Cells{}, Cells{{0, 0, 0, 0, 0, 0, 0, 0, 1}}, "varies");
  check_refused(wend::fields(wend::bits(&Pair::a, 33), wend::bits(&Pair::b, 1)), Pair{}, Pair{}, "needs 33 bits");
  CHECK_THROWS_WITH(wend::fields(wend::array(&Cells::at, 2, 0, 256)), Contains("needs 9 bits"));
  CHECK_THROWS_WITH(wend::fields(wend::array(wend::slice(&Cells::at, 8), 2, 0, 1)), Contains("array holds 9"));
  CHECK_THROWS_WITH(wend::bits(&Pair::a, -1), Contains("-1"));
  struct Board {
    std::array<std::uint8_t, 4> tiles;
    int gap;
    std::string note;
  };
  const auto tiles = wend::fields(wend::permutation(&Board::tiles, 4, &Board::gap));
  const Board home{{0, 1, 2, 3}, 0, ""};
  check_refused(tiles, home, Board{{1, 0, 2, 3}, 0, ""}, "stale gap");
  check_refused(tiles, home, Board{{0, 1, 2, 3}, -1, ""}, "stale gap");
  check_refused(tiles, home, Board{{0, 1, 2, 3}, 0, "x"}, "member 3");
}

TEST_CASE("a value that breaks its field's constraint has no rank") {
  CHECK_THROWS_WITH(wend::subset(5, 2).rank(7), Contains("not 2 of the lowest 5"));
  CHECK_THROWS_WITH(wend::subset(5, 2).rank(33), Contains("not 2 of the lowest 5"));
  CHECK_THROWS_WITH(wend::placement(&Cells::at, 2, 5).rank(Cells{}), Contains("two pieces"));
  CHECK_THROWS_WITH(wend::multiset(&Cells::at, {1, 1}).rank(Cells{}), Contains("more often"));
  CHECK_THROWS_WITH(wend::fixed_sum(&Cells::at, 2, 3, 1).rank(Cells{}), Contains("not 1 modulo 3"));
  CHECK_THROWS_WITH(wend::fields(wend::subset(2, 3)), Contains("3 among 2"));
  CHECK_THROWS_WITH(wend::fixed_sum(&Cells::at, 2, 0), Contains("empty"));
}
