#pragma once

// Quantities as people write and read them.

#include <cstdint>
#include <string>

namespace wend::cli {

/// "1,234,567"
std::string grouped(std::uint64_t number);
/// "1.2 MB", in powers of 1024.
std::string in_bytes(std::uint64_t bytes);
/// "12.3 ms"
std::string in_time(double seconds);

// Each throws an `Error` that names `option`.
std::uint64_t parse_bytes(const std::string& text, const std::string& option);
double parse_seconds(const std::string& text, const std::string& option);
std::uint64_t parse_count(const std::string& text, const std::string& option, std::uint64_t least,
                          std::uint64_t most = ~std::uint64_t{0});

}  // namespace wend::cli
