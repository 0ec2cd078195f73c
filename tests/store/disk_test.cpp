// The parts of the disk store, each against the standard library.

#include <algorithm>
#include <filesystem>
#include <random>
#include <set>

#include "../../framework/src/store/disk/disk_store.hpp"
#include "../../framework/src/store/disk/journal.hpp"
#include "../../framework/src/store/disk/key_order.hpp"
#include "../../framework/src/store/disk/sorted_run.hpp"
#include "support/process.hpp"
#include "wend/runtime/error.hpp"

namespace {

using namespace wend::detail;
using wend::test::Folder;

/// Keys with their highest word first, so that the set's order is the store's.
using KeySet = std::set<Key>;

std::vector<Word> flattened(const KeySet& keys) {
  std::vector<Word> words;
  for (const Key& key : keys) words.insert(words.end(), key.rbegin(), key.rend());
  return words;
}

KeySet random_keys(std::mt19937_64& random, std::size_t count, std::size_t words, Word mask) {
  KeySet keys;
  for (Key key(words); count-- > 0; keys.insert(key))
    for (Word& word : key) word = random() & mask;
  return keys;
}

std::vector<Word> drained(KeyStream& stream, std::size_t words) {
  std::vector<Word> all;
  for (KeyRun chunk; (chunk = stream.next()).count != 0;)
    all.insert(all.end(), chunk.words, chunk.words + chunk.count * words);
  return all;
}

SortedRun written(const KeySet& keys, std::size_t words, const Folder& folder, Budget& budget) {
  SortedRun run = SortedRun::whole(File::temporary(folder.path()), {words, 7});
  const std::vector<Word> flat = flattened(keys);
  REQUIRE(append(run, *stream_of({flat.data(), keys.size()}, words), budget) == keys.size());
  return run;
}

/// A graph on numbers in which every move can be taken back, or none need be.
struct Graph {
  bool reversible;
  static constexpr Word nodes = 60'013;

  std::vector<Word> neighbours(Word node) const {
    if (!reversible) return {(node * node + 1) % nodes, (3 * node + 7) % nodes, node / 2};
    return {(node + 1) % nodes, (node + nodes - 1) % nodes, node * 2 % nodes, (node + node % 2 * nodes) / 2};
  }

  std::vector<std::uint64_t> layers() const {
    std::vector<std::uint64_t> sizes;
    std::vector<bool> seen(nodes);
    seen[1] = true;
    for (std::vector<Word> layer{1}, next; !layer.empty(); layer = std::exchange(next, {})) {
      sizes.push_back(layer.size());
      for (const Word node : layer)
        for (const Word other : neighbours(node))
          if (!seen[other]) seen[other] = true, next.push_back(other);
    }
    return sizes;
  }
};

void offer(LayerStore& store, unsigned worker, const std::vector<Word>& nodes, std::size_t words) {
  Children children;
  for (const Word node : nodes) {
    Key key(words, hash_word(node % 5));
    key[0] = node;
    children.keys.add(key);
  }
  store.offer(worker, children);
}

/// The workers take turns.
void expand_layer(LayerStore& store, const Graph& graph, const StoreSpec& spec) {
  for (unsigned worker = 0, idle = 0; idle < spec.workers; worker = (worker + 1) % spec.workers) {
    const KeyRun batch = store.take(worker);
    idle = batch.count == 0 ? idle + 1 : 0;
    for_each_key(batch, spec.format, [&](KeyView key) { offer(store, worker, graph.neighbours(key[0]), key.size()); });
  }
}

}  // namespace

TEST_CASE("the radix sort orders keys and drops repeats, whatever their number and spread") {
  std::mt19937_64 random(1);
  for (const std::size_t words : {1, 2, 5})
    for (const std::size_t count : {0, 1, 20, 700, 40'000})
      for (const Word mask : {Word{0}, Word{0x3ff}, Word{0xf0f00ff0f0f}, Word{1} << 63 | 1, ~Word{0}}) {
        CAPTURE(words);
        CAPTURE(count);
        CAPTURE(mask);
        std::vector<Word> keys(count * words), scratch(keys.size());
        for (Word& word : keys) word = random() & mask;
        KeySet expected;
        for (auto key = keys.rbegin(); key != keys.rend(); key += std::ptrdiff_t(words))
          expected.emplace(key, key + std::ptrdiff_t(words));
        keys.resize(words * sort_distinct(keys.data(), scratch.data(), count, words));
        CHECK(keys == flattened(expected));
      }
}

TEST_CASE("runs on disk merge, subtract and cut as sets do") {
  std::mt19937_64 random(2);
  const Folder folder;
  Budget budget({});
  for (const auto& [words, mask] :
       {std::pair<std::size_t, Word>{1, 0x1ffff}, {1, ~Word{0}}, {3, 0x8000000000000f01}, {300, 1}}) {
    for (const std::size_t count : {std::size_t{0}, std::size_t{9}, 30'000 / words}) {
      CAPTURE(words);
      CAPTURE(count);
      KeySet expected, old = random_keys(random, 60'000 / words, words, mask);
      std::vector<Stream> streams;
      for (int i = 0; i < 3; ++i) {
        const KeySet keys = random_keys(random, count, words, mask);
        if (!keys.empty()) old.insert(*keys.rbegin());
        streams.push_back(std::make_unique<RunReader>(written(keys, words, folder, budget), budget));
        expected.insert(keys.begin(), keys.end());
      }
      const Key low = *std::next(old.begin(), std::ssize(old) / 3), high = *old.rbegin();
      std::erase_if(expected, [&](const Key& key) { return old.contains(key) || key < low || key >= high; });
      const Stream result =
          without(between(merged(std::move(streams), words, budget), flattened({low}), flattened({high}), words),
                  std::make_unique<RunReader>(written(old, words, folder, budget), budget), words, budget);
      CHECK(drained(*result, words) == flattened(expected));
    }
  }
}

TEST_CASE("close keys take under two bytes each") {
  std::mt19937_64 random(3);
  const Folder folder;
  Budget budget({});
  const KeySet keys = random_keys(random, 50'000, 1, 0xfffff);
  CHECK(written(keys, 1, folder, budget).file->size() < 2 * keys.size());
}

TEST_CASE("a change to any byte of a page is noticed") {
  std::mt19937_64 random(4);
  const Folder folder;
  Budget budget({});
  const SortedRun run = written(random_keys(random, 31, 2, 0xffffff), 2, folder, budget);
  std::vector<std::byte> bytes(run.file->size());
  run.file->read(0, bytes);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const std::byte changed = bytes[i] ^ std::byte{0x10};
    run.file->write(i, {&changed, 1});
    CHECK_THROWS_AS(verify(run, 31, budget), wend::Error);
    run.file->write(0, bytes);
  }
  CHECK_NOTHROW(verify(run, 31, budget));
  CHECK_THROWS_AS(verify(run, 32, budget), wend::Error);
}

TEST_CASE("a journal drops a record that was cut short, and refuses one that was changed") {
  const Folder folder;
  const std::string path = folder.path() + "/journal";
  for (const std::uint64_t states : {1, 5, 9}) Journal(path, {42}).add(states);
  std::string bytes = wend::test::read_file(path);
  for (char& byte : bytes) {
    byte ^= 1;
    CHECK_THROWS_AS(parse_journal(std::as_bytes(std::span(bytes)), path), wend::Error);
    byte ^= 1;
  }
  std::filesystem::resize_file(path, bytes.size() - 3);
  Journal(path, {42}).add(7);
  CHECK(Journal(path, {42}).layers() == std::vector<std::uint64_t>{1, 5, 7});
}

TEST_CASE("the disk store finds each layer in little memory, though it is reopened and its last layer taken back") {
  for (const bool reversible : {true, false})
    for (const auto& [words, workers, memory] :
         {std::array<unsigned, 3>{1, 1, 250'000}, {2, 3, 500'000}, {4, 2, 9'000'000}}) {
      CAPTURE(reversible);
      CAPTURE(words);
      const Graph graph{reversible};
      const StoreSpec spec{.format = {words}, .workers = workers, .reversible = reversible};
      const Folder folder;
      Budget budget({.max_memory = memory});
      std::vector<std::uint64_t> layers;
      for (bool finished = false; !finished;) {
        const auto store = make_disk_store(folder.path(), {42}, spec, budget);
        if (!layers.empty()) store->take_back_to(layers.size() - 1);
        offer(*store, 0, {1}, words);
        for (int step = 0; step < 3 && !(finished = store->advance() == 0); ++step) expand_layer(*store, graph, spec);
        layers = store->layers();
      }
      layers.pop_back();
      CHECK(layers == graph.layers());
    }
}
