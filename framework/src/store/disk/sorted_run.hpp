#pragma once

#include <memory>

#include "file.hpp"
#include "key_stream.hpp"
#include "page.hpp"

namespace wend::detail {

/// Different keys in order, on some neighbouring pages of a file. Pages begin at multiples of their size, so a key
/// is found by bisection and no index is kept.
struct SortedRun {
  std::shared_ptr<const File> file;
  PageFormat format;
  std::uint64_t begin = 0, end = 0;  ///< Pages.

  static SortedRun whole(File file, const PageFormat& format);

  /// As the page says, unchecked.
  Key first_key(std::uint64_t page) const;
};

/// Reads a run, checking each page. Polls the budget, since merging may take long.
class RunReader final : public KeyStream {
 public:
  RunReader(SortedRun run, Budget& budget);

  KeyRun next() override;
  void skip_towards(const Word* key) override;
  /// Goes on with other pages of the file.
  void move_to(std::uint64_t begin, std::uint64_t end) { run_.begin = begin, run_.end = end; }

 private:
  SortedRun run_;
  Budget& budget_;
  PageDecoder decoder_;
  Buffer<std::byte> page_;
  Buffer<Word> chunk_;
};

/// Adds all of `keys` to the end of `run`, which is the end of its file, and returns how many there were.
std::uint64_t append(SortedRun& run, KeyStream& keys, Budget& budget);

/// Adds the pages of `rest`, whose keys are higher.
void append(SortedRun& run, const SortedRun& rest, Budget& budget);

/// Throws unless the run is sound and holds `count` rising keys.
void verify(const SortedRun& run, std::uint64_t count, Budget& budget);

/// The most memory that one reader and its place in a merge take; a writer takes less than two such.
std::size_t reader_bytes(std::size_t words);

}  // namespace wend::detail
