#pragma once

// Sizes, times and counts as people type them. Each throws an `Error` that names `option`.

#include <cstdint>
#include <string>

namespace wend::detail {

std::uint64_t parse_bytes(const std::string& text, const std::string& option);
double parse_seconds(const std::string& text, const std::string& option);
std::uint64_t parse_count(const std::string& text, const std::string& option, std::uint64_t least,
                          std::uint64_t most = ~std::uint64_t{0});

}  // namespace wend::detail
