#pragma once

#include <string>
#include <string_view>

#include "output/text.hpp"

namespace wend::cli::html {

/// Safe between tags and inside a quoted attribute.
std::string escaped(std::string_view text);

/// A table that sorts by any column. Empty if it has no rows.
std::string table(const Table& table);

/// A paragraph in small print.
std::string note(std::string_view text);

/// A card with a heading; `body` is already HTML.
std::string section(std::string_view heading, std::string_view body);

/// As many to a line as fit.
std::string side_by_side(const std::string& sections);

/// The whole document. Its style follows that which all pages have.
std::string page(std::string_view title, std::string_view body, std::string_view own_style, std::string_view script);

/// Whether this is the beginning of such a document, whose title ends so.
bool has_title_ending(std::string_view head, std::string_view ending);

}  // namespace wend::cli::html
