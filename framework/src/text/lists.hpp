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

}  // namespace wend::detail
