#include "candidates.hpp"

#include <algorithm>
#include <utility>

#include "key_order.hpp"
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
  for (unsigned worker = 0; worker < spec.workers; ++worker) workers_.emplace_back(budget);
}

void Candidates::add(unsigned worker, KeyRun keys) {
  Worker& own = workers_[worker];
  while (keys.count != 0) {
    if (own.count == most_keys_) {
      sort(own);
      write(*stream_of({own.keys.data(), std::exchange(own.count, 0)}, words_), own.runs);
    }
    const std::size_t count = std::min(keys.count, most_keys_ - own.count), total = own.count + count;
    if (total * words_ > own.keys.size()) own.keys.resize_exactly(std::min(2 * total, most_keys_) * words_);
    std::copy_n(keys.words, count * words_, own.keys.data() + own.count * words_);
    own.count = total;
    keys = after(keys, count, {words_});
  }
}

std::size_t Candidates::finish(std::size_t most_runs) {
  if (workers_.back().count >= parallel_sort || workers_[0].count >= parallel_sort)
    in_parallel(static_cast<unsigned>(workers_.size()), budget_, [&](unsigned worker) { sort(workers_[worker]); });
  else
    for (Worker& own : workers_) sort(own);
  for (Worker& own : workers_)
    for (SortedRun& run : std::exchange(own.runs, {})) runs_.push_back(std::move(run));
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
  for (const Worker& own : workers_)
    if (own.count != 0) streams.push_back(stream_of({own.keys.data(), own.count}, words_));
  return merged(std::move(streams), words_, budget_);
}

void Candidates::clear() {
  runs_.clear();
  for (Worker& own : workers_) own.count = 0;
}

void Candidates::sort(Worker& own) const {
  own.scratch.resize_exactly(own.keys.size());
  own.count = sort_distinct(own.keys.data(), own.scratch.data(), own.count, words_);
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
