#pragma once

// Input beyond these is refused, so that no input can take unbounded memory. docs/input.md lists them.

#include <cstddef>

namespace wend::detail {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20;
inline constexpr std::size_t max_line_bytes = 16 * mebibyte;
inline constexpr std::size_t max_instance_bytes = 256 * mebibyte;
inline constexpr std::size_t max_list_values = 2'000'000;
inline constexpr std::size_t max_grid_cells = 64'000'000;
inline constexpr std::size_t max_open_brackets = 32;
inline constexpr std::size_t max_labels_passed = 64;
inline constexpr std::size_t max_titles = 1000;

/// A fraction of a millisecond of reading.
inline constexpr std::size_t values_between_polls = 8192;
/// Copying less than this needs no poll.
inline constexpr std::size_t long_text_bytes = std::size_t{64} * 1024;

}  // namespace wend::detail
