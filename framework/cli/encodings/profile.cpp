#include "profile.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <limits>
#include <random>

#include "wend/store/key_table.hpp"

namespace wend::cli {
namespace {

using detail::Budget;
using detail::Keys;
using detail::KeyTable;
using detail::KeyView;
using Clock = std::chrono::steady_clock;
using Batches = std::vector<Keys>;

/// Breadth first, with the table's own numbering as the queue. True if it reached every state.
bool sample(detail::Space& space, KeyTable& table, const SampleLimits& limits) {
  const auto deadline = Clock::now() + std::chrono::duration<double>(limits.seconds);
  detail::Children children;
  Keys parents;
  std::uint64_t bytes = 0;
  space.roots(children);
  for (KeyTable::Id next = 0;; space.expand(parents.run(), children)) {
    bool is_cut = false;
    for_each_key(children.keys.run(), space.format, [&](KeyView key) {
      if (table.size() >= limits.states || bytes > limits.bytes)
        is_cut = is_cut || table.find(key) == KeyTable::none;
      else if (table.insert(key).is_new)
        bytes += key.size_bytes();
    });
    if (is_cut || next == table.size()) return !is_cut;
    if (Clock::now() > deadline || detail::interrupted()) return false;
    for (parents.clear(); next < table.size() && parents.count < detail::batch_size;) parents.add(table.key(next++));
  }
}

/// At least `least` keys, shuffled, since a search does not look states up in the order that it stored them.
Batches shuffled_batches(const KeyTable& table, std::size_t least) {
  std::vector<KeyTable::Id> order(std::max<std::size_t>(table.size(), least));
  for (std::size_t i = 0; i < order.size(); ++i) order[i] = static_cast<KeyTable::Id>(i % table.size());
  std::shuffle(order.begin(), order.end(), std::mt19937());
  Batches batches((order.size() + detail::batch_size - 1) / detail::batch_size);
  for (std::size_t i = 0; i < order.size(); ++i) batches[i / detail::batch_size].add(table.key(order[i]));
  return batches;
}

/// Nanoseconds a key of `timed`, in the best of a few passes. `untimed` comes before it for each batch.
double time_each(const Batches& batches, auto untimed, auto timed) {
  constexpr int most_passes = 7;
  const auto deadline = Clock::now() + std::chrono::milliseconds(40);
  double best = std::numeric_limits<double>::infinity();
  for (int pass = 0; pass < 2 || (pass < most_passes && Clock::now() < deadline); ++pass) {
    std::chrono::duration<double, std::nano> spent{};
    std::size_t keys = 0;
    for (const Keys& batch : batches) {
      untimed(batch);
      const auto began = Clock::now();
      timed(batch);
      spent += Clock::now() - began, keys += batch.count;
    }
    best = std::min(best, spent.count() / static_cast<double>(keys));
  }
  return best;
}

void measure_speed(detail::Space& space, const KeyTable& table, Profile& profile) {
  // Enough keys that reading the clock does not count, unless they are large.
  const Batches batches = shuffled_batches(table, profile.bits < 1 << 12 ? 16 * detail::batch_size : 1);
  const auto nothing = [](const Keys& /*batch*/) {};
  const auto decode = [&](const Keys& batch) { space.decode(batch.run()); };
  volatile detail::Word sink = 0;
  const auto on_each_key = [&](auto work) {
    return [&, work](const Keys& batch) {
      detail::Word sum = 0;
      for_each_key(batch.run(), space.format, [&](KeyView key) { sum += work(key); });
      sink = sum;
    };
  };
  Keys again;
  profile.decode_ns = time_each(batches, nothing, decode);
  profile.encode_ns = time_each(batches, decode, [&](const Keys& /*batch*/) { space.encode_decoded(again); });
  profile.hash_ns = time_each(batches, nothing, on_each_key([](KeyView key) { return detail::hash_key(key); }));
  profile.lookup_ns = time_each(batches, nothing, on_each_key([&](KeyView key) { return table.find(key); }));
  profile.round_trips = std::all_of(batches.begin(), batches.end(), [&](const Keys& batch) {
    decode(batch), space.encode_decoded(again);
    return std::equal(batch.words.begin(), batch.words.end(), again.words.begin(), again.words.end());
  });
}

std::uint64_t bytes_to_store(const KeyTable& table, const detail::KeyFormat& format) {
  Budget budget(Options{});
  const auto store = detail::make_memory_store({.format = format}, budget);
  detail::Children batch;
  for (KeyTable::Id next = 0; next < table.size(); store->advance()) {
    for (batch.keys.clear(); next < table.size() && batch.keys.count < detail::batch_size;)
      batch.keys.add(table.key(next++));
    store->offer(0, batch);
  }
  return budget.stats().peak_bytes;
}

}  // namespace

Profile profile_of(const detail::Instance& instance, detail::Encoding encoding, const SampleLimits& limits) {
  const bool is_tree = instance.traits().kind == detail::Kind::tree;
  const auto space = instance.space({.encoding = encoding,
                                     .view = is_tree ? detail::View::searched : detail::View::legal,
                                     .symmetric = false,
                                     .goals = false});
  Budget budget(Options{});
  KeyTable table(space->format, budget);
  Profile profile{.is_whole = sample(*space, table, limits), .ranks = space->format.ranks};
  profile.sampled = table.size();
  if (table.size() == 0) throw Error("there is no state to sample: the start is a dead end");

  profile.bits = static_cast<double>(space->key_bits);
  if (space->format.words == 0) {
    for (KeyTable::Id id = 0; id < table.size(); ++id) profile.bits += 8 * static_cast<double>(table.key(id)[0]);
    profile.bits /= table.size();
  } else {
    profile.index_space = profile.ranks != 0 ? static_cast<double>(profile.ranks) : std::exp2(profile.bits);
  }
  std::tie(profile.longest_probes, profile.mean_probes) = table.probe_lengths();
  measure_speed(*space, table, profile);
  profile.store_bytes = bytes_to_store(table, space->format);
  return profile;
}

}  // namespace wend::cli
