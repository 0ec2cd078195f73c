#pragma once

// Telling the words around an instance from the instance.

#include <string>
#include <string_view>

namespace wend::detail {

/// A line such as `# note`, `// note`, `; note`, `% note` or a rule of dashes.
bool is_comment(std::string_view line);

/// Whether the text opens with what a spreadsheet puts in a cell that has no value, such as `#N/A`. That is no comment.
bool is_error_cell(std::string_view text);

/// `#sizes`: a comment unless it can be data, as in a maze.
bool is_one_word_comment(std::string_view line);

/// Whether text that follows a value, and begins with `#` or `//`, reads as a comment. `#3` and `#.#` do not.
bool is_trailing_comment(std::string_view text);

/// A comment, or a line of words such as `Grid 01`. Data with a slip in it, such as `x 1 2 3` or `#a$.#`, is neither.
bool is_title(std::string_view line);

/// A title such as `Example 2:`, which ends the rows above it as an empty line would.
bool is_heading(std::string_view line);

/// Equal but for letter case, spaces, hyphens and underscores.
bool same_name(std::string_view a, std::string_view b);

/// Text as a message shows it: in quotes, and shortened.
std::string in_quotes(std::string_view text);

/// "1 row", "2 rows".
std::string counted(std::size_t count, std::string_view noun);

/// At most `bytes` of `text`, cut between characters, with "..." if any is left out.
std::string shortened(std::string_view text, std::size_t bytes);

}  // namespace wend::detail
