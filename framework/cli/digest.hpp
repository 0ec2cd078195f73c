#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wend::cli {

/// The 128-bit XXH3 hash in hexadecimal. Stored data holds these, so it must never change.
std::string digest_of(std::string_view bytes);

bool is_ordinary_file(const std::string& path);

/// None if the file cannot be read.
std::optional<std::string> content_of(const std::string& path);

/// Differs after any change to a file, whatever its clock says, and is had without reading it. Empty if there is none.
std::string stamp_of(const std::string& path);

}  // namespace wend::cli
