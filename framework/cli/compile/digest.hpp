#pragma once

// What tells one version of a file, or of a puzzle's rules, from another.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wend::cli {

/// The 128-bit XXH3 hash in hexadecimal. Stored data holds these, so it must never change.
std::string digest_of(std::string_view bytes);

bool is_ordinary_file(const std::string& path);

/// None if the file cannot be read.
std::optional<std::string> content_of(const std::string& path);

/// Differs after any change to a file, whatever its clock says, and is had without reading it. Empty if there is none.
std::string stamp_of(const std::string& path);

/// Whether a header comes with wend, the compiler or a library that wend needs. Any other may hold rules.
bool is_provided(const std::string& input, const std::string& headers);

/// Tells one version of a .cpp puzzle's rules from another. Of the `inputs` that the compiler read, the source first,
/// it covers the puzzle's own, and it covers the `flags` that could change their meaning. Neither an upgrade of wend,
/// whose headers lie in `headers`, nor moving the files changes it. Empty if a file cannot be read.
std::string source_digest(const std::vector<std::string>& inputs, const std::vector<std::string>& flags,
                          const std::string& headers);

// Of the loaded library that `address` lies in:

/// The array of characters that it exports by this name, or null.
const char* exported_text(const void* address, const char* symbol);
/// A digest of it and of the libraries that it needs, but for wend's and those that wend needs.
std::string build_digest(const void* address);

}  // namespace wend::cli
