#pragma once

#include <string>

namespace wend::detail {

/// The folder that holds wend's library, from which its other files are found.
std::string library_folder();

/// `$XDG_CACHE_HOME/wend` or `~/.cache/wend`; empty if there is neither. A relative path counts as none.
std::string cache_folder();

}  // namespace wend::detail
