#pragma once

#include <functional>
#include <string>
#include <string_view>

#include <wend/text/instance_input.hpp>

namespace wend::fuzz {

/// Reads every instance in `bytes`; `read` describes each. Requires that reading ends, that each error is one line
/// that names its source, and that a byte-order mark and CRLF line ends change nothing.
void require_sound_reading(std::string_view bytes, const detail::InstanceInput::Options& options,
                           const std::function<std::string(Reader&)>& read);

}  // namespace wend::fuzz
