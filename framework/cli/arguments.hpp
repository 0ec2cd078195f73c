#pragma once

// Reads a command line against a description of it. It knows nothing of what the commands do.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace wend::cli {

struct Argument {
  enum class Kind : std::uint8_t {
    value,     ///< If it is given twice, the last counts.
    repeated,  ///< Each value is used.
    rest,      ///< Positional, and each word that is left over is used too.
    flag,      ///< `use` gets "true" or "false".
  };

  std::string name;  ///< Positional unless it begins with a dash.
  std::string type, help;
  std::function<void(const std::string&)> use;
  Kind kind = Kind::value;
  bool required = false;
};

struct Syntax {
  std::string name, about, examples;
  std::vector<Argument> arguments{};
};

struct Parsed {
  std::optional<std::size_t> command;
  std::string reply{};  ///< To `--help` or `--version`, after which there is no command to run.
};

/// Suggests the choice that `word` most likely misspells, or says `otherwise` if none is close.
std::string did_you_mean(const std::string& word, const std::vector<std::string>& choices,
                         const std::string& otherwise);

/// Calls `use` for each argument that was given. Throws an `Error` for bad usage.
Parsed parse(const std::vector<Syntax>& commands, const std::string& version, int argc, char** argv);

}  // namespace wend::cli
