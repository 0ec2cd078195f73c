#pragma once

// Lists and rows of words. Each function starts with the cursor on the value.

#include <vector>

#include "reading.hpp"

namespace wend::detail {

using Table = std::vector<std::vector<Word>>;

/// What one pair of brackets held.
struct Bracketed {
  Table rows;
  bool nested = false;
};

/// Reads `[a, b]` or `[[a, b], [c, d]]`, over as many lines as it takes. With `quotations`, quotes hold a word
/// together.
Bracketed read_bracketed(Reading& in, bool quotations);

std::vector<Word> read_list(Reading& in);
Table read_table(Reading& in, std::size_t lines);

/// Moves to the next line if it is another row in the same style. Sets `past_comment` if comments lay between.
bool next_row(Reading& in, bool bracketed, bool& past_comment);

/// Fails if a value would have more than the limit of parts.
void require_room(const Reading& in, std::size_t parts, Place place);

// The quick way through the commonest large input: digits, minus signs, spaces and commas on one line.
// It decides nothing. Whatever else it meets, errors included, it leaves to the functions above.

/// Reads `[1, 2]`, or `1 2` to the end of the line, as row `row`. Gives how many there were, or 0 with the cursor
/// unmoved, in which case `sink` may have been given some of them.
std::size_t read_plain_list(Reading& in, const IntegerSink& sink, std::size_t row = 0);

/// The same for rows of one length, a row a line.
bool read_plain_rows(Reading& in, const IntegerSink& sink, std::size_t lines);

}  // namespace wend::detail
