#include "candidates.hpp"

#include <algorithm>
#include <utility>

#include "radix_sort.hpp"
#include "wend/runtime/workers.hpp"

namespace wend::detail {
namespace {

/// A longer sort would keep a time limit or Ctrl-C waiting.
constexpr std::uint64_t longest_sort_bytes = 256 << 20;
constexpr std::size_t parallel_sort = 1 << 12;

}  // namespace

Candidates::Candidates(std::string folder, const StoreSpec& spec, std::uint64_t bytes, Budget& budget)
    : folder_(std::move(folder)),
      words_(spec.format.words),
      most_keys_(
          std::max(batch_size, std::min(bytes / spec.workers / 2, longest_sort_bytes) / (words_ * sizeof(Word)))),
      budget_(budget) {
  for (unsigned worker = 0; worker < spec.workers; ++worker) gatherers_.emplace_back(budget);
}

void Candidates::add(unsigned worker, KeyRun keys) {
  Gatherer& gatherer = gatherers_[worker];
  while (keys.count != 0) {
    if (gatherer.count == most_keys_) {
      sort(gatherer);
      write(*stream_of({gatherer.keys.data(), std::exchange(gatherer.count, 0)}, words_), gatherer.runs);
    }
    const std::size_t count = std::min(keys.count, most_keys_ - gatherer.count), total = gatherer.count + count;
    if (total * words_ > gatherer.keys.size()) gatherer.keys.resize_exactly(std::min(2 * total, most_keys_) * words_);
    std::copy_n(keys.words, count * words_, gatherer.keys.data() + gatherer.count * words_);
    gatherer.count = total;
    keys = {keys.words + count * words_, keys.count - count};
  }
}

std::size_t Candidates::finish(std::size_t most_runs) {
  if (gatherers_.back().count >= parallel_sort || gatherers_[0].count >= parallel_sort)
    in_parallel(static_cast<unsigned>(gatherers_.size()), budget_, [&](unsigned worker) { sort(gatherers_[worker]); });
  else
    for (Gatherer& gatherer : gatherers_) sort(gatherer);
  for (Gatherer& gatherer : gatherers_)
    for (SortedRun& run : std::exchange(gatherer.runs, {})) runs_.push_back(std::move(run));
  while (runs_.size() > most_runs) {
    std::vector<SortedRun> longer;
    for (std::span<const SortedRun> rest = runs_; !rest.empty();) {
      const auto group = rest.first(std::min(most_runs, rest.size()));
      write(*merged(readers(group), words_, budget_), longer);
      rest = rest.subspan(group.size());
    }
    runs_ = std::move(longer);
  }
  return runs_.size();
}

Stream Candidates::stream() const {
  std::vector<Stream> streams = readers(runs_);
  for (const Gatherer& gatherer : gatherers_)
    if (gatherer.count != 0) streams.push_back(stream_of({gatherer.keys.data(), gatherer.count}, words_));
  return merged(std::move(streams), words_, budget_);
}

void Candidates::clear() {
  runs_.clear();
  for (Gatherer& gatherer : gatherers_) gatherer.count = 0;
}

void Candidates::sort(Gatherer& gatherer) const {
  gatherer.scratch.resize_exactly(gatherer.keys.size());
  gatherer.count = sort_distinct(gatherer.keys.data(), gatherer.scratch.data(), gatherer.count, words_);
}

void Candidates::write(KeyStream& keys, std::vector<SortedRun>& runs) const {
  SortedRun run = runs.empty() ? SortedRun::whole(File::temporary(folder_), {words_, 0}) : runs.back();
  run.begin = run.end;
  append(run, keys, budget_);
  runs.push_back(std::move(run));
}

std::vector<Stream> Candidates::readers(std::span<const SortedRun> runs) const {
  std::vector<Stream> streams;
  for (const SortedRun& run : runs) streams.push_back(std::make_unique<RunReader>(run, budget_));
  return streams;
}

}  // namespace wend::detail
