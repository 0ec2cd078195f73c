#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wend::cli {

using Paths = std::vector<std::string>;

/// A draft is the same plugin unoptimised, which compiles several times sooner.
enum class Grade : std::uint8_t { draft, tuned };

/// A precompiled header, and the files that went into it.
struct Prelude {
  std::string header;
  Paths inputs;
};

/// Turns one source file into a plugin for this processor. It is `WEND_CXX`, or else the compiler that built wend, or
/// else `c++`; the words of `WEND_CXXFLAGS` follow wend's own flags. No shell is involved.
class Compiler {
 public:
  /// Throws an `Error` if there is no compiler, or wend's headers are missing.
  explicit Compiler(Grade grade);

  /// The folder of wend's headers.
  const std::string& headers() const { return headers_; }

  /// The words of `WEND_CXXFLAGS`.
  static std::vector<std::string> users_flags();

  /// All that shapes a build, but for the files that it reads.
  std::string identity() const;

  /// Gives the absolute path of every file that was read, or nothing if `source` does not compile.
  /// What the compiler says goes to the file `log`.
  std::optional<Paths> compile(const std::string& source, const std::optional<Prelude>& prelude,
                               const std::string& plugin, const std::string& log) const;
  /// The same for a header.
  std::optional<Paths> precompile(const std::string& header, const std::string& output, const std::string& log) const;
  /// Whether `source` is sound C++, whatever making code of it may bring.
  bool accepts(const std::string& source, const std::optional<Prelude>& prelude) const;

 private:
  /// `words` follow the program, and come before the flags.
  std::vector<std::string> command(std::vector<std::string> words) const;
  std::optional<Paths> build(std::vector<std::string> words, const std::string& output, const std::string& log) const;

  std::string program_, headers_;
  std::vector<std::string> flags_;
};

}  // namespace wend::cli
