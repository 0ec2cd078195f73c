#pragma once

// wend runs what its cache holds, and believes it. So it takes nothing from a place where another user could write.

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>

namespace wend::detail {

/// The folder `part` of `$XDG_CACHE_HOME/wend` or `~/.cache/wend`, which is made, and closed to other users. A relative
/// path counts as none. Empty if there is none, or if another user could change it; standard error is told that once.
std::string cache_folder(const std::string& part);

/// While it lives, `trim_cache` spares the file, in every process.
using HeldFile = std::shared_ptr<std::FILE>;

/// Counts as a use. Null if there is no such file, or if another user could have written it.
HeldFile hold_cached(const std::string& path);
/// The same for a file that this process has just written.
HeldFile admit_to_cache(const std::string& path);
/// Makes the file if need be, and waits until nobody else holds it. Null if that fails or is interrupted.
HeldFile hold_alone(const std::string& path);

/// Removes files that nobody holds, those used longest ago first, until all under `folder` come to at most
/// `most_bytes`.
void trim_cache(const std::string& folder, std::uint64_t most_bytes);

/// The folder that holds wend's library, from which its other files are found.
std::string library_folder();

}  // namespace wend::detail
