#include <doctest/doctest.h>

#include <map>
#include <random>
#include <set>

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
