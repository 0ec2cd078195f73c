#pragma once

// Asking the built program, for the tests of puzzles that have public collections.

#include <string>
#include <vector>

#include "support/process.hpp"

namespace wend::test {

/// The `judge` line of each instance in `input`.
inline std::vector<std::string> answers(std::vector<std::string> arguments, const std::string& input = "") {
  arguments.insert(arguments.end(), {"--format", "judge"});
  return wend_cli(arguments, input).lines();
}

/// Whether `verify` accepts the moves on the one instance in `input`.
inline bool replays(const std::string& puzzle, const std::string& input, const std::vector<std::string>& moves) {
  const Finished run = wend_cli({"verify", puzzle, "--moves", join(moves)}, input);
  REQUIRE_MESSAGE(run.status <= 1, run.err);
  return run.status == 0;
}

/// What is said about `input`, which must be refused.
inline std::string refusal(const std::string& puzzle, const std::string& input) {
  const Finished run = wend_cli({"solve", puzzle}, input);
  CHECK(run.status == 2);
  return run.err;
}

inline std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  for (std::size_t from = 0, to = 0; from < text.size(); from = to + 1) {
    to = std::min(text.find(separator, from), text.size());
    parts.push_back(text.substr(from, to - from));
  }
  return parts;
}

}  // namespace wend::test
