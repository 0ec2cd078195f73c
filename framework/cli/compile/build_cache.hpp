#pragma once

// The cache of what wend compiles. Each source has an entry for each compiler, set of flags and processor:
//
//   compiled/v2/NAME-HASH.inputs    the last build's `Inputs`: each path ends with a zero byte, and so does each list
//               NAME-HASH-HASH.*    a build, named by the state of all of them
//               NAME-HASH.log       what the compiler last said

#include <optional>
#include <string>

#include "compiler.hpp"
#include "user_sources.hpp"
#include "wend/runtime/cache.hpp"

namespace wend::cli {

/// It is held by one process at a time. Where there is no cache to use, it lies in a temporary folder.
class CacheEntry {
 public:
  /// `identity` is all that tells it from others of this `name` and compiler. Builds end with `suffix`.
  CacheEntry(const Compiler& compiler, const std::string& name, const std::string& identity, const char* suffix);
  CacheEntry(const CacheEntry&) = delete;
  CacheEntry& operator=(const CacheEntry&) = delete;
  ~CacheEntry();

  bool lasts() const { return lock_ != nullptr; }
  const std::string& folder() const { return folder_; }
  std::string file(const std::string& ending) const { return folder_ + "/" + name_ + ending; }

  Inputs last_inputs() const;
  /// The build of these files as they now are, which then stays in the cache until wend ends.
  std::optional<std::string> find(const Inputs& inputs) const;

  /// Where the compiler is to write the next build. It is removed with this object, unless it is kept.
  std::string new_build() const;
  /// Files that build, and returns where it now is. None if an input has changed since `text` was read.
  std::optional<std::string> keep(const Inputs& inputs, const UserSources& text) const;

 private:
  std::string place_for(const Inputs& inputs) const;

  std::string folder_, name_, headers_, suffix_;
  detail::HeldFile lock_;
};

/// Keeps a file in the cache until wend ends. False if it is null.
bool hold_until_exit(detail::HeldFile file);

/// A precompiled header, and the files that went into it.
struct PrecompiledHeader {
  std::string header;
  Paths inputs;
};

/// One of wend's headers, precompiled now unless the cache holds it. None if that cannot be done. `folders` are the
/// compiler's `include_folders`.
std::optional<PrecompiledHeader> precompiled_header(const std::string& header, const Paths& folders,
                                                    const Compiler& compiler);

}  // namespace wend::cli
