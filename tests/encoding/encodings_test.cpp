#include <bitset>
#include <chrono>
#include <cmath>
#include <complex>
#include <forward_list>
#include <map>
#include <numeric>
#include <random>
#include <set>
#include <unordered_set>
#include <variant>

#include "codec_checks.hpp"
#include "wend/rules/describe.hpp"

using namespace wend::detail;
using namespace wend::test;

namespace {

template <class T, std::size_t N>
struct Ordered {
  std::int8_t before;
  std::array<T, N> order;
  int gap;
};

template <class T, std::size_t N>
void check_permutations() {
  using S = Ordered<T, N>;
  std::mt19937 random(N);
  for (std::size_t n = 1; n <= N; ++n) {
    CAPTURE(n);
    std::vector<S> states(100 + 7 * n);
    for (S& state : states) {
      state.order.fill(9);
      std::iota(state.order.begin(), state.order.begin() + n, 0);
      std::shuffle(state.order.begin(), state.order.begin() + n, random);
      state.gap = static_cast<int>(std::find(state.order.begin(), state.order.end(), 0) - state.order.begin());
      state.before = static_cast<std::int8_t>(random() % 2 - 1);
    }
    const auto before = wend::field(&S::before, -1, 0);
    check_fields(wend::fields(wend::permutation(&S::order, n, &S::gap), before), states);
    check_fields(wend::fields(before, wend::permutation(&S::order, n), wend::field(&S::gap, 0, n)), states);
  }
}

class Opaque {
 public:
  Opaque() = default;
  explicit Opaque(std::string text) : text_(std::move(text)) {}
  std::string encode() const { return text_; }
  static Opaque decode(std::string_view text) { return Opaque(std::string(text)); }

 private:
  std::string text_;
};

}  // namespace

TEST_CASE("permutations round-trip at every length, in lanes and one at a time") {
  check_permutations<std::uint8_t, 7>();
  check_permutations<std::uint8_t, 16>();
  check_permutations<int, 23>();
}

TEST_CASE("a permutation's rank is its place in lexicographic order") {
  struct S {
    std::array<std::uint8_t, 16> order;
  };
  std::vector<S> states;
  S state{{0, 1, 2, 3, 4, 5, 6}};
  do states.push_back(state);
  while (std::next_permutation(state.order.begin(), state.order.begin() + 7));
  const auto codec = make_field_codec(wend::fields(wend::permutation(&S::order, 7)), true, state);
  Keys keys;
  codec->encode(states.data(), states.size(), keys);
  std::vector<Word> expected(5040);
  std::iota(expected.begin(), expected.end(), 0);
  CHECK(equal_keys(keys.words, expected));

  states[70].order[3] = states[70].order[5];
  CHECK_THROWS_WITH(codec->encode(states.data(), states.size(), keys), doctest::Contains("appears twice"));
  states[70].order[3] = 200;
  CHECK_THROWS_WITH(codec->encode(states.data(), states.size(), keys), doctest::Contains("holds 200"));
}

TEST_CASE("numbers, bits and arrays round-trip across word boundaries") {
  enum class Colour : std::uint8_t { red = 3, green, blue };
  struct S {
    std::uint64_t mask;
    std::array<std::uint8_t, 21> cells;
    std::array<short, 3> offsets;
    Colour colour;
    bool flag;
  };
  std::mt19937_64 random(1);
  for (const unsigned width : {0, 1, 13, 63, 64}) {
    for (const unsigned high : {0, 1, 3, 4, 100, 127, 255}) {
      for (const std::size_t length : {2, 8, 11, 21}) {
        std::vector<S> states(50);
        for (S& state : states) {
          state = {random() & low_bits(width), {}, {}, static_cast<Colour>(3 + random() % 3), random() % 2 == 0};
          for (std::size_t i = 0; i < length; ++i) state.cells[i] = static_cast<std::uint8_t>(random() % (high + 1));
          for (short& offset : state.offsets) offset = static_cast<short>(random() % 7 - 3);
        }
        const auto fields = wend::fields(wend::field(&S::colour, Colour::red, Colour::blue),
                                         wend::bits(&S::mask, width), wend::array(&S::cells, length, 0, high),
                                         wend::array(&S::offsets, 3, -3, 3), wend::field(&S::flag, false, true));
        check_fields(fields, states);
        check_serial(states);
        if (high == 255) continue;
        Keys keys;
        states[9].cells[length - 1] = static_cast<std::uint8_t>(high + 1);
        CHECK_THROWS_WITH(make_field_codec(fields, false, states[0])->encode(states.data(), 50, keys),
                          doctest::Contains("field 3"));
      }
    }
  }
}

TEST_CASE("text and bytes hold any state, and tell apart those that only look alike") {
  struct S {
    std::vector<std::string> words;
    std::map<int, std::optional<double>> marks;
    std::unordered_set<int> seen;
    std::tuple<char, Opaque> pair;
    std::bitset<70> bits;
    int cells[2];
  };
  std::vector<S> states(3);
  states[0].words = {"a,", "b"};
  states[1].words = {"a", ",b"};
  S& full = states[2];
  full.words = {"", std::string(1, '\0')};
  full.marks = {{1, 0.1}, {2, {}}};
  full.seen = {1, 2, 3};
  full.pair = {'x', Opaque("1,2")};
  full.bits.set(67);
  full.cells[0] = -1;
  check_serial(states);
  CHECK(identity_of(std::unordered_set{1, 14, 27, 40}) == identity_of(std::unordered_set{40, 27, 14, 1}));
  CHECK(identity_of(-0.0) == identity_of(0.0));
}

TEST_CASE("no kind of number or member loses a bit in its key") {
  enum class Huge : Uint128 {};
  struct Nibbles {
    unsigned low : 4;
    int high : 4;
  };
  struct S {
    long double real;
    Int128 whole;
    Huge huge;
    Nibbles nibbles;
    std::complex<double> point;
    std::chrono::nanoseconds time;
    std::variant<std::monostate, int, unsigned, std::string> either;
    std::forward_list<char32_t> letters;
    float small;
  };
  std::vector<S> states(1);
  const auto add = [&]() -> S& { return states.emplace_back(); };
  add().real = 1;
  add().real = std::nextafter(1.0L, 2.0L);
  add().real = std::numeric_limits<long double>::max();
  add().real = std::numeric_limits<long double>::denorm_min();
  add().whole = Int128{1} << 100;
  add().whole = -1;
  add().huge = static_cast<Huge>(Uint128{1} << 127);
  add().nibbles.low = 15;
  add().nibbles.high = -8;
  add().point = {0, 1};
  add().time = std::chrono::nanoseconds(1);
  add().either = 0;
  add().either = 0U;
  add().letters = {U'\U0010ffff', U'a'};
  add().small = NAN;
  add().small = std::numeric_limits<float>::denorm_min();
  check_serial(states);
  std::set<std::string> identities;
  for (const S& state : states) identities.insert(identity_of(state));
  CHECK(identities.size() == states.size());
  CHECK(identity_of(-0.0L) == identity_of(0.0L));
  CHECK(identity_of(-NAN) == identity_of(NAN));
  CHECK(describe(-(Int128{1} << 100)) == "-1267650600228229401496703205376");
  CHECK(describe(Nibbles{15, -8}) == "15,-8");
}

TEST_CASE("a type whose own members would be lost behind those of its base is no state") {
  struct Row : std::vector<int> {};
  struct RowAndTurn : std::vector<int> {
    int turn;
  };
  struct WordAndTurn : std::string {
    using std::string::string;
    int turn = 0;
  };
  struct BitsAndTurn : std::bitset<8> {
    int turn;
  };
  CHECK(wend::State<Row>);
  CHECK(!wend::State<RowAndTurn>);
  CHECK(!wend::State<WordAndTurn>);
  CHECK(!wend::State<BitsAndTurn>);
}

TEST_CASE("padding never reaches a key") {
  struct S {
    char small;
    std::int64_t large;
  };
  std::array<S, 2> states{};
  std::memset(states.data(), 0x55, sizeof(S));
  states[0].small = 0;
  states[0].large = 0;
  CHECK(identity_of(states[0]) == identity_of(states[1]));
}

TEST_CASE("a radix divides exactly") {
  std::mt19937_64 random(2);
  for (int trial = 0; trial < 20000; ++trial) {
    const Word base = std::max<Word>(1, random() >> (1 + trial % 63)),
               number = trial % 5 == 0 ? ~Word{0} >> 1 : random() >> 1;
    Word rest = number;
    REQUIRE((Radix(base).pop(rest) == number % base && rest == number / base));
  }
}
