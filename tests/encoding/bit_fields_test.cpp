#include <random>

#include "codec_checks.hpp"

using doctest::Contains;

namespace {

struct Words {
  std::array<std::uint64_t, 4> words;
  int tail;
};

auto fields_of(const std::vector<wend::BitField>& numbers) {
  return wend::fields(wend::bit_fields(&Words::words, numbers), wend::field(&Words::tail, 0, 4));
}

void encode(const std::vector<wend::BitField>& numbers, bool ranked, const Words& state) {
  wend::detail::Keys keys;
  wend::detail::make_field_codec(fields_of(numbers), ranked, Words{})->encode(&state, 1, keys);
}

}  // namespace

TEST_CASE("numbers at random places in some words keep their states apart") {
  std::mt19937_64 random(1);
  for (int round = 0; round < 200; ++round) {
    std::vector<wend::BitField> numbers;
    for (std::size_t offset = random() % 8, end = random() % 240; offset < end; offset += random() % 20) {
      const std::uint64_t size = 1 + random() % 40;
      const auto width = static_cast<std::size_t>(std::bit_width(size - 1));
      if (offset % 64 + width <= 64) numbers.push_back({offset, size});
      offset += width;
    }
    std::ranges::shuffle(numbers, random);
    std::vector<Words> states(40);
    for (Words& state : states) {
      for (const auto& [offset, size] : numbers) state.words[offset / 64] |= random() % size << offset % 64;
      state.tail = static_cast<int>(random() % 5);
    }
    wend::test::check_fields(fields_of(numbers), states);
  }
  CHECK(fields_of({{0, 3}, {64, 7}}).size() == 3 * 7 * 5);
  CHECK(fields_of({{0, 3}, {64, 7}}).bits() == 67 + 3);
}

TEST_CASE("places that cannot be right, and bits that no number has, are errors") {
  CHECK_THROWS_WITH(fields_of({{0, 4}, {1, 2}}), Contains("overlap"));
  CHECK_THROWS_WITH(fields_of({{63, 4}}), Contains("in one word"));
  CHECK_THROWS_WITH(fields_of({{0, 0}}), Contains("a size from 1"));
  CHECK_THROWS_WITH(fields_of({{256, 2}}), Contains("uses 5 words"));
  for (const bool ranked : {false, true}) {
    CHECK_THROWS_WITH(encode({{1, 3}}, ranked, {{1}, 0}), Contains("none of its numbers"));
    CHECK_THROWS_WITH(encode({{1, 3}}, ranked, {{8}, 0}), Contains("none of its numbers"));
    CHECK_THROWS_WITH(encode({{1, 3}}, ranked, {{0, 1}, 0}), Contains("would share a key"));
  }
  CHECK_THROWS_WITH(encode({{1, 3}}, true, {{6}, 0}), Contains("3"));
}
