#pragma once

// The cache of what wend compiles. Each source has a folder for each compiler, set of flags and processor:
//
//   compiled/v1/NAME-HASH/inputs     the files that the last build read, each ended by a zero byte
//                         HASH.*     a build, named by the state of all of them
//                         log        what the compiler last said

#include <ctime>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "compiler.hpp"

namespace wend::cli {

/// One folder, held by one process at a time. Where the cache cannot be written it is a temporary one.
class CacheEntry {
 public:
  /// `identity` is all that tells it from others of this `name` and compiler. Builds end with `suffix`.
  CacheEntry(const Compiler& compiler, const std::string& name, const std::string& identity, const char* suffix);
  CacheEntry(const CacheEntry&) = delete;
  CacheEntry& operator=(const CacheEntry&) = delete;
  ~CacheEntry();

  bool lasts() const { return lock_ >= 0; }
  const std::filesystem::path& folder() const { return folder_; }
  std::string file(const std::string& name) const { return folder_ / name; }

  Paths last_inputs() const;
  /// Where the build of these files, as they now are, belongs. Empty if one of them cannot be read.
  std::string place_for(const Paths& inputs) const;

  /// Where the compiler is to write the next build.
  std::string begin_build();
  /// Files that build, and returns where it now is. None if an input has changed since it began.
  std::optional<std::string> keep(const std::string& built, const Paths& inputs) const;
  void remove_builds_older_than(std::chrono::hours age) const;

 private:
  bool has_changed(const std::string& input) const;

  std::filesystem::path folder_;
  std::string headers_, suffix_;
  timespec began_{};
  int lock_ = -1;
};

}  // namespace wend::cli
