#pragma once

#include <string>
#include <vector>

#include "sorted_run.hpp"

namespace wend::detail {

/// The children of one layer, repeats and all. Each worker gathers its own, and sorts them into a run in a temporary
/// file whenever its share of the memory is full.
class Candidates {
 public:
  Candidates(std::string folder, const StoreSpec& spec, std::uint64_t bytes, Budget& budget);

  void add(unsigned worker, KeyRun keys);

  /// Sorts what is still in memory, and merges runs until at most `most_runs`, which is two or more, are on disk.
  /// Returns how many are.
  std::size_t finish(std::size_t most_runs);
  /// After `finish`: each different child, in order. Several threads may each read their own stream.
  Stream stream() const;
  void clear();

 private:
  struct alignas(64) Worker {
    explicit Worker(Budget& budget) : keys(&budget), scratch(&budget) {}
    Buffer<Word> keys, scratch;
    std::size_t count = 0;
    std::vector<SortedRun> runs;
  };

  void sort(Worker& own) const;
  /// Adds a run to those in one file.
  void write(KeyStream& keys, std::vector<SortedRun>& runs) const;
  std::vector<Stream> readers(std::span<const SortedRun> runs) const;

  std::string folder_;
  std::size_t words_, most_keys_;
  Budget& budget_;
  std::vector<Worker> workers_;
  std::vector<SortedRun> runs_;
};

}  // namespace wend::detail
