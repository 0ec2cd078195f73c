#pragma once

#include <optional>
#include <string>
#include <vector>

namespace wend::cli {

/// Turns one source file into a plugin for this processor. It is `WEND_CXX`, or else the compiler that built wend, or
/// else `c++`; the words of `WEND_CXXFLAGS` follow wend's own flags. No shell is involved.
class Compiler {
 public:
  /// Throws an `Error` if there is no compiler, or wend's headers are missing.
  Compiler();

  /// The folder of wend's headers.
  const std::string& headers() const { return headers_; }

  /// The words of `WEND_CXXFLAGS`.
  static std::vector<std::string> users_flags();

  /// All that shapes a build, but for the files that it reads.
  std::string identity() const;

  /// Gives the absolute path of every file that was read, or nothing if `source` does not compile.
  /// What the compiler says goes to the file `log`.
  std::optional<std::vector<std::string>> compile(const std::string& source, const std::string& plugin,
                                                  const std::string& log) const;

 private:
  std::string program_, headers_;
  std::vector<std::string> flags_;
};

}  // namespace wend::cli
