#pragma once

#include <string_view>

namespace wend::detail {

/// Whether the text spells a decimal number, of whatever size.
bool is_number(std::string_view text);

}  // namespace wend::detail
