#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wend::cli {

/// The 128-bit XXH3 hash in hexadecimal. Stored data holds these, so it must never change.
std::string digest_of(std::string_view bytes);

/// None if the file cannot be read.
std::optional<std::string> content_of(const std::string& path);

}  // namespace wend::cli
