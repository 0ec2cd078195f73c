#include "encoding_profile.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <random>

#include "measurement.hpp"
#include "wend/store/key_table.hpp"

namespace wend::cli {
namespace {

using detail::Budget;
using detail::Keys;
using detail::KeyTable;
using detail::KeyView;
using Clock = std::chrono::steady_clock;
using Batches = std::vector<Keys>;
using Seconds = std::chrono::duration<double>;

/// Breadth first, with the table's own numbering as the queue. True if it reached every state.
bool sample(detail::Space& space, KeyTable& table, const SampleLimits& limits, Budget& budget) {
  detail::Children children;
  Keys parents;
  detail::KeyRun rest;
  std::uint64_t bytes = 0;
  space.roots(children);
  for (KeyTable::Id next = 0;; space.expand_some(rest, children)) {
    bool is_cut = false;
    for_each_key(children.keys.run(), space.format, [&](KeyView key) {
      // The sample is held three times over, in tables that have room to grow.
      if (table.size() >= limits.states || bytes > limits.bytes / 8)
        is_cut = is_cut || table.find(key) == KeyTable::none;
      else if (table.insert(key).is_new)
        bytes += key.size_bytes();
    });
    if (is_cut || (next == table.size() && rest.count == 0)) return !is_cut;
    budget.spend(0, children.keys.count);
    if (rest.count != 0) continue;
    parents.clear();
    while (next < table.size() && parents.count < detail::batch_size && parents.words.size() < 1 << 16)
      parents.add(table.key(next++));
    rest = parents.run();
  }
}

/// As many states as a search takes at once, unless they are so large or so slow that they would break a limit.
std::size_t states_in_batch(const detail::Instance& instance, double seconds_each) {
  constexpr double most_bytes = 1 << 20, most_seconds = 0.002;
  detail::Children starts;
  instance.space({.view = detail::View::legal, .symmetric = false, .goals = false})->roots(starts);
  const double bytes_each = 8 * static_cast<double>(starts.keys.words.size()) / static_cast<double>(starts.keys.count);
  const double count = std::min(most_bytes / bytes_each, most_seconds / seconds_each);
  return static_cast<std::size_t>(std::clamp<double>(count, 1, detail::batch_size));
}

/// Shuffled, since a search does not look states up in the order that it stored them. A small sample is repeated, so
/// that reading the clock does not count.
Batches shuffled_batches(const KeyTable& table, std::size_t batch_size) {
  const std::size_t least = table.key(0).size_bytes() < 512 ? 16 * batch_size : 1;
  std::vector<KeyTable::Id> order(std::max<std::size_t>(table.size(), least));
  for (std::size_t i = 0; i < order.size(); ++i) order[i] = static_cast<KeyTable::Id>(i % table.size());
  std::shuffle(order.begin(), order.end(), std::mt19937());
  Batches batches((order.size() + batch_size - 1) / batch_size);
  for (std::size_t i = 0; i < order.size(); ++i) batches[i / batch_size].add(table.key(order[i]));
  return batches;
}

/// Nanoseconds a key of `timed`, in the median batch, since a batch that lost the processor says nothing. `untimed`
/// comes before it for each batch. It goes over them all twice or more, unless `most` has gone by.
double time_each(const Batches& batches, Seconds most, auto untimed, auto timed) {
  constexpr int most_passes = 12;
  const auto enough = Clock::now() + std::chrono::milliseconds(5);
  const auto deadline = Clock::now() + most;
  std::vector<double> times;
  bool is_over = false;
  for (int pass = 0; !is_over && (pass < 2 || (pass < most_passes && Clock::now() < enough)); ++pass) {
    for (auto batch = batches.begin(); batch != batches.end() && !is_over; ++batch) {
      untimed(*batch);
      const auto began = Clock::now();
      timed(*batch);
      const auto ended = Clock::now();
      times.push_back(1e9 * Seconds(ended - began).count() / static_cast<double>(batch->count));
      is_over = ended > deadline || detail::interrupted();
    }
  }
  return median(times);
}

void measure_speed(detail::Space& space, const KeyTable& table, const Batches& batches, Seconds most,
                   Profile& profile) {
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
  const auto encode = [&](const Keys& /*batch*/) { space.encode_decoded(again); };
  const auto recode = [&](const Keys& batch) {
    encode(batch);
    profile.round_trips &= std::ranges::equal(batch.words, again.words);
  };
  const Seconds each = most / 5;
  // This comes first, since an encoding tests its first keys more thoroughly than the rest.
  time_each(batches, each, decode, recode);
  profile.decode_ns = time_each(batches, each, nothing, decode);
  profile.encode_ns = time_each(batches, each, decode, encode);
  profile.hash_ns = time_each(batches, each, nothing, on_each_key([](KeyView key) { return detail::hash_key(key); }));
  profile.lookup_ns = time_each(batches, each, nothing, on_each_key([&](KeyView key) { return table.find(key); }));
}

std::uint64_t bytes_to_store(const KeyTable& table, const detail::KeyFormat& format, std::size_t batch_size) {
  Budget budget(Options{});
  const auto store = detail::make_memory_store({.format = format}, budget);
  detail::Children batch;
  for (KeyTable::Id next = 0; next < table.size(); store->advance()) {
    for (batch.keys.clear(); next < table.size() && batch.keys.count < batch_size;) batch.keys.add(table.key(next++));
    store->offer(0, batch);
  }
  return budget.stats().peak_bytes;
}

}  // namespace

Profile profile_of(const detail::Instance& instance, detail::Encoding encoding, bool distinct,
                   const SampleLimits& limits) {
  const bool is_tree = instance.traits().kind == detail::Kind::tree;
  const auto began = Clock::now();
  Budget budget(
      {.max_memory = limits.bytes / 3, .timeout = Seconds(limits.seconds / 4), .max_states = limits.generated});
  detail::SpaceSpec spec{.encoding = encoding,
                         .view = is_tree ? detail::View::searched : detail::View::legal,
                         .symmetric = distinct,
                         .goals = false,
                         .any_sign = true};
  const auto space = instance.space(spec);
  KeyTable table(space->format, budget);
  Profile profile{.ranks = space->format.ranks};
  try {
    spec.budget = &budget;
    profile.is_whole = sample(*instance.space(spec), table, limits, budget);
  } catch (const detail::LimitReached&) {
    if (table.size() == 0 || detail::interrupted()) throw;
  }
  profile.sampled = table.size();
  if (table.size() == 0) throw Error("there is no state to sample: the start is a dead end");
  const auto generated = static_cast<double>(std::max<std::uint64_t>(table.size(), budget.stats().generated));
  const std::size_t batch_size = states_in_batch(instance, Seconds(Clock::now() - began).count() / generated);

  profile.bits = static_cast<double>(space->key_bits);
  if (space->format.words == 0) {
    for (KeyTable::Id id = 0; id < table.size(); ++id) profile.bits += 8 * static_cast<double>(table.key(id)[0]);
    profile.bits /= table.size();
  } else {
    profile.index_space = profile.ranks != 0 ? static_cast<double>(profile.ranks) : std::exp2(profile.bits);
  }
  std::tie(profile.longest_probes, profile.mean_probes) = table.probe_lengths();
  measure_speed(*space, table, shuffled_batches(table, batch_size), Seconds(limits.seconds / 3), profile);
  profile.store_bytes = bytes_to_store(table, space->format, batch_size);
  return profile;
}

}  // namespace wend::cli
