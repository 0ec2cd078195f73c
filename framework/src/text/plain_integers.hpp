#pragma once

// The quick way through the commonest large input: digits, minus signs, spaces and commas on one line.
// It decides nothing. Whatever else it meets, errors included, it leaves to the words of lists.hpp.

#include "reading.hpp"

namespace wend::detail {

/// Reads `[1, 2]`, or `1 2` to the end of the line, as row `row`. Gives how many there were, or 0 with the cursor
/// unmoved, in which case `sink` may have been given some of them.
std::size_t read_plain_list(Reading& in, const IntegerSink& sink, std::size_t row = 0);

/// The same for rows of one length, a row a line.
bool read_plain_rows(Reading& in, const IntegerSink& sink, std::size_t lines);

}  // namespace wend::detail
