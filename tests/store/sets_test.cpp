#include <doctest/doctest.h>

#include <map>
#include <random>
#include <set>

#include "framework/src/store/rank_bits.hpp"
#include "framework/src/store/word_set.hpp"
#include "wend/store/key_table.hpp"
#include "wend/store/open_list.hpp"

using namespace wend::detail;

TEST_CASE("a word set keeps what std::set keeps, as it grows in place") {
  Budget budget({});
  for (unsigned seed = 0; seed < 300; ++seed) {
    std::mt19937_64 random(seed);
    WordSet set(budget);
    std::set<Word> model;
    for (int round = 0; round < (seed == 0 ? 4000 : 60); ++round) {
      std::vector<Word> words(random() % 30), expected;
      for (Word& word : words)
        if (word = random() % (seed == 0 ? 90000 : 1500); model.insert(word).second) expected.push_back(word);
      words.resize(set.keep_new(words.data(), words.size()));
      REQUIRE(words == expected);
    }
  }
}

TEST_CASE("bits by rank keep what std::set keeps, before and after widening") {
  constexpr Word ranks = 300'001;
  for (const unsigned workers : {1, 2}) {
    Budget budget({});
    RankBits bits(ranks, workers, budget);
    std::mt19937_64 random(workers);
    std::set<Word> seen, marked;
    // Every length of batch up to several blocks. Each ends with a repeat, if it is long enough.
    for (std::size_t count = 0; count < 400; ++count) {
      if (count == 200) bits.widen();
      std::vector<Word> batch(count), expected;
      for (Word& rank : batch) rank = random() % ranks;
      if (count > 1) batch.back() = batch.front();
      for (const Word rank : batch)
        if (seen.insert(rank).second) expected.push_back(rank);
      if (bits.is_wide()) marked.insert(expected.begin(), expected.end());
      batch.resize(bits.keep_new(batch.data(), count, bits.is_wide() ? 2 : RankBits::done));
      REQUIRE(batch == expected);
    }
    for (Word rank = 0; rank < ranks; rank += 7) REQUIRE(bits.has_seen(rank) == seen.contains(rank));

    std::vector<Word> taken, room(100 + 40);
    RankBits::Cursor cursor;
    bits.rewind();
    while (const std::size_t count = bits.take(cursor, 2, room.data(), 100))
      taken.insert(taken.end(), room.data(), room.data() + count);
    CHECK(taken == std::vector(marked.begin(), marked.end()));
    bits.rewind();
    CHECK(bits.take(cursor, 2, room.data(), 100) == 0);
  }
}

TEST_CASE("a layer of bits is what was offered and not seen") {
  Budget budget({});
  RankBits offered(70, 1, budget), seen(70, 1, budget), layer(70, 1, budget);
  offered.insert(std::vector<Word>{69, 3, 64, 3}.data(), 4);
  seen.insert(std::vector<Word>{64, 66}.data(), 2);
  CHECK(layer.take_new(offered, seen) == 2);
  CHECK(layer.word(0) == 0b1000);
  CHECK(layer.word(1) == 0b100000);
  std::vector<Word> unseen(64);
  unseen.resize(RankBits::list(seen.absent(1), 1, unseen.data()));
  CHECK(unseen == std::vector<Word>{65, 67, 68});
}

TEST_CASE("a key table numbers keys as they come, and forgets the newest") {
  Budget budget({});
  for (const KeyFormat format : {KeyFormat{1}, {3}, {0}, {1, 3000}, {1, 5'000'000}}) {
    std::mt19937_64 random(format.ranks);
    KeyTable table(format, budget), second(format, budget);
    std::map<Key, KeyTable::Id> model;
    for (int step = 0; step < 20000; ++step) {
      Key key(format.words, random() % 3000);
      if (format.words == 0) key.assign(1 + step % 3, random() % 1000), key[0] = 8 * (key.size() - 1);
      const auto [known, is_new] = model.try_emplace(key, static_cast<KeyTable::Id>(model.size()));
      REQUIRE(table.find(key) == (is_new ? KeyTable::none : known->second));
      REQUIRE(table.insert(key).id == known->second);
      REQUIRE(equal_keys(second.key(second.insert(key).id), key));
      if (random() % 4 != 0) continue;
      const KeyView newest = table.key(table.size() - 1);
      model.erase(Key(newest.begin(), newest.end()));
      table.pop_back();
    }
  }
}

TEST_CASE("an open list gives the least priority first, as buckets, as a heap and across the change") {
  Budget budget({});
  for (const Word range : {10, 4100, 1 << 30}) {
    std::mt19937_64 random(range);
    OpenList<std::int64_t> open(budget);
    std::vector<Word> priorities;
    std::multiset<Word> model;
    for (int step = 0; step < 20000; ++step) {
      if (model.empty() || random() % 5 < 3) {
        model.insert(priorities.emplace_back(random() % range));
        open.push(static_cast<std::int64_t>(priorities.back()), 0, static_cast<std::uint32_t>(priorities.size() - 1));
      } else {
        REQUIRE(priorities[open.top()] == *model.begin());
        open.pop(), model.erase(model.begin());
      }
    }
  }
}

TEST_CASE("a buffer is charged to its budget, keeps its contents as it grows, and gives the memory back") {
  Budget budget({.max_memory = 32 << 20});
  {
    Buffer<Word> buffer(&budget);
    for (Word i = 0; i < 2'000'000; ++i) buffer.push_back(i);
    CHECK((buffer[1] == 1 && buffer[20'000] == 20'000 && buffer.back() == 1'999'999));
    CHECK(budget.memory_left() <= (32 << 20) - 16'000'000);
    CHECK_THROWS_AS(buffer.resize(5'000'000), LimitReached);
  }
  CHECK(budget.memory_left() == 32 << 20);
}
