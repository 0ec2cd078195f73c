#pragma once

#include <string>
#include <vector>

namespace wend::cli {

/// Runs `command` in the C locale, with its output and its errors in these files, which may be one. It cannot read
/// standard input, which holds the instances. However wend ends, the command and all that it started end too.
/// Throws an `Error` if it cannot run, is killed, or wend is interrupted.
bool succeeds(std::vector<std::string> command, const std::string& output, const std::string& errors);

}  // namespace wend::cli
