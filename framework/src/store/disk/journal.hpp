#pragma once

// The list of a search's finished layers. It only grows, and every item is a little-endian word:
//
//   "wend-bfs" | version | fingerprint | checksum     and for each layer:     states | checksum
//
// Each checksum is XXH3 of the words since the last one, seeded with that one.

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "file.hpp"
#include "wend/encoding/keys.hpp"

namespace wend::detail {

struct JournalContents {
  Word fingerprint = 0;
  std::vector<std::uint64_t> layers;
};

/// Takes any bytes, and throws an `Error` that names `path` unless they are a journal. A last record that was cut
/// short is of a layer that was never finished.
JournalContents parse_journal(std::span<const std::byte> bytes, const std::string& path);

/// Holding one is what keeps other processes out of the folder.
class Journal {
 public:
  /// Begins one if there is none. Throws, having changed nothing, if it is another search's.
  Journal(const std::string& path, Word fingerprint);

  const std::vector<std::uint64_t>& layers() const { return layers_; }
  void add(std::uint64_t states);
  /// Forgets all but the first `count` layers.
  void shorten(std::size_t count);
  void sync() const { file_.sync(); }

 private:
  File file_;
  std::vector<std::uint64_t> layers_;
};

}  // namespace wend::detail
