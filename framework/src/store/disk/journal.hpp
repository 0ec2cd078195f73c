#pragma once

// The list of a search's finished layers. It only grows, and every item is a little-endian word:
//
//   "wend-bfs" | version | fingerprint | checksum     and for each layer:     states | checksum
//
// Each checksum is XXH3 of the words since the last one, seeded with that one. Versions 1 and 2 differ only in how
// the fingerprint is made.

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "file.hpp"
#include "wend/encoding/keys.hpp"

namespace wend::detail {

/// What tells one search's checkpoint from another's.
struct Fingerprint {
  Word whole;
  Word of_version_1 = 0;  ///< It leaves out the source of the rules, and the files that the input names.
  /// False where the hash cannot stand for the rules, as in a library call. Earlier layers are then expanded again.
  bool covers_rules = true;
  bool is_vouched_for = false;  ///< The user says that the checkpoint is this search's, where wend cannot tell.

  bool replays() const { return !covers_rules && !is_vouched_for; }
};

inline constexpr Word checkpoint_version = 2;

struct JournalContents {
  Word version = checkpoint_version;
  Word fingerprint = 0;
  std::vector<std::uint64_t> layers{};
};

/// Takes any bytes, and throws an `Error` that names `path` unless they are a journal. A last record that was cut
/// short is of a layer that was never finished.
JournalContents parse_journal(std::span<const std::byte> bytes, const std::string& path);

/// Holding one is what keeps other processes out of the folder.
class Journal {
 public:
  /// Begins one if there is none. Throws, having changed nothing, if it is another search's.
  Journal(const std::string& path, const Fingerprint& fingerprint);

  const std::vector<std::uint64_t>& layers() const { return contents_.layers; }
  Word version() const { return contents_.version; }
  /// The one that its version goes by.
  Word fingerprint() const { return contents_.fingerprint; }
  void add(std::uint64_t states);
  /// Forgets all but the first `count` layers.
  void shorten(std::size_t count);
  void sync() const { file_.sync(); }

 private:
  File file_;
  JournalContents contents_;
};

}  // namespace wend::detail
