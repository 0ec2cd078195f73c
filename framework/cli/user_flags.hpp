#pragma once

#include <string>
#include <vector>

namespace wend::cli {

using Paths = std::vector<std::string>;

/// The value of an environment variable; empty if it is not set.
std::string setting(const char* name);
std::vector<std::string> split_at(const std::string& list, char separator);

/// `WEND_CXXFLAGS`, and what it brings into a build. Paths are absolute.
struct UserFlags {
  UserFlags();

  /// Not if they choose the optimisation, or leave the rounding of arithmetic to the optimiser.
  bool allow_draft() const;
  /// Whether the compiler reads more than the source and what that includes.
  bool add_text() const;

  std::vector<std::string> words;     ///< As they were given.
  std::vector<std::string> expanded;  ///< With the words of each response file after its `@NAME`.
  Paths texts;                        ///< The sources and headers that they name.
  Paths others;  ///< Objects, archives, response files, and each place where a library may be, even if it is not.
};

}  // namespace wend::cli
