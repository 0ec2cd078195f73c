#pragma once

#include <string>

namespace wend::detail {

/// The folder that holds wend's library, from which its other files are found.
std::string library_folder();

}  // namespace wend::detail
