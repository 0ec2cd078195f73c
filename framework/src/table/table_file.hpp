#pragma once

// A table as it is stored: little-endian words. After the header come four sections, each followed by a checksum of
// every block of it, so that a question need read and test only the blocks that it touches.
//
//   header | rows | sums | codes | sums | offsets | sums | keys | sums
//
// A row is three words: a value, a distance, and how many states have the two. A code is the number of a row, and 0 is
// for a state that the table lacks. Codes are indexed by rank; or else they follow the keys, which are sorted, and
// which if they vary in size are found by their offsets.

#include <array>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "wend/encoding/keys.hpp"
#include "wend/search/request.hpp"

namespace wend::detail {

/// Digests of all that a table was made from.
struct TableIdentity {
  Word rules = 0, options = 0, files = 0, instance = 0, encoding = 0;

  bool operator==(const TableIdentity&) const = default;
};

Word table_digest(std::string_view text);

/// What the rules of a request are known by. The instance and the encoding are left for the caller.
TableIdentity identity_of_rules(const Request& request);

struct TableHeader {
  enum Kind : Word { heuristic, path, game, total, expected };
  enum Flag : Word { real = 1, by_rank = 2, every_start = 4, symmetric = 8, searched = 16 };

  Word magic = 0, version = 0;
  TableIdentity identity{};
  Word kind = heuristic, flags = 0;
  Word ranks = 0, key_words = 0;  ///< The encoding's `KeyFormat`.
  Word entries = 0, bits = 0;
  std::array<Word, 4> sizes{};  ///< Of the sections, in words.
  Word checksum = 0;

  bool has(Flag flag) const { return (flags & flag) != 0; }
};

class StoredWords;

/// Some words in memory, or in a file, where each block is copied and tested when it is first read. So a change to the
/// file gives an error, and never other words. Any thread may read.
class TableSection {
 public:
  static constexpr std::size_t block = 2048;

  TableSection() = default;
  explicit TableSection(std::span<const Word> words) : words_(words) {}
  explicit TableSection(std::shared_ptr<StoredWords> stored);

  std::size_t size() const { return words_.size(); }
  /// Throws an `Error` if they are damaged, or are not all there.
  std::span<const Word> read(std::size_t first, std::size_t count) const;
  Word operator[](std::size_t at) const { return read(at, 1)[0]; }
  // For a section in a file. Neither keeps a copy.
  void test() const;
  void copy_to(Word* target, Budget& budget) const;

 private:
  std::span<const Word> words_;
  std::shared_ptr<StoredWords> stored_;
};

struct TableImage {
  static constexpr std::size_t row_words = 3;

  TableHeader header;
  TableSection rows{}, codes{}, offsets{}, keys{};
  std::shared_ptr<const void> owner{};  ///< Keeps the memory of sections that are not in a file.
  std::string path{};                   ///< Where it was opened from, if it was.
};

/// Opens a file, and tests its header and its length. Throws an `Error` with the cause.
TableImage open_table_file(const std::string& path);

/// Atomic: the path holds the old file or the whole new one. Throws an `Error` with the cause.
void save_table_file(const std::string& path, const TableImage& image, Budget& budget);

[[noreturn]] void throw_damaged_table(const std::string& path, const std::string& cause);

}  // namespace wend::detail
