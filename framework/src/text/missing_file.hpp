#pragma once

#include <string>
#include <string_view>

namespace wend::detail {

/// Whether the text ends as `maze.txt` does.
bool has_extension(std::string_view name);

/// For an argument that names no file and cannot be read as an instance: the error to give if it looks like a
/// file's name, with the nearest that exists. Empty if it does not.
std::string missing_file_message(const std::string& argument);

}  // namespace wend::detail
