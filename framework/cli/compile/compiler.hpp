#pragma once

#include <cstdint>
#include <optional>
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

/// A draft is the same plugin unoptimised, which compiles several times sooner. The grades have the same macros, the
/// same assertions and the same rounding.
enum class Grade : std::uint8_t { draft, tuned };

/// Turns one source file into a plugin for this processor. It is `WEND_CXX`, or else the compiler that built wend, or
/// else `c++`; the words of `WEND_CXXFLAGS` follow wend's own flags. No shell reads them.
class Compiler {
 public:
  /// Throws an `Error` if there is no compiler, or wend's headers are missing.
  explicit Compiler(Grade grade);

  /// The folder of wend's headers.
  const std::string& headers() const { return headers_; }
  const UserFlags& user_flags() const { return user_flags_; }

  /// All that shapes a build, but for the files that it reads.
  std::string identity() const;

  /// Where it looks for headers, with the folders that do not exist yet. What it says goes to the file `log`.
  Paths include_folders(const std::string& log) const;

  /// Gives the absolute path of every source and header that was read, or nothing if `source` does not compile.
  /// The `forced` headers are read first.
  std::optional<Paths> compile(const std::string& source, const Paths& forced, const std::string& plugin,
                               const std::string& log) const;
  /// The same for a header.
  std::optional<Paths> precompile(const std::string& header, const std::string& output, const std::string& log) const;

 private:
  /// `words` follow the program, and come before the flags.
  std::vector<std::string> command(std::vector<std::string> words) const;
  /// `given` names the files, and `more` says what to make of them.
  std::optional<Paths> build(const std::vector<std::string>& given, const std::vector<std::string>& more,
                             const std::string& output, const std::string& log) const;

  std::string program_, headers_;
  UserFlags user_flags_;
  std::vector<std::string> flags_;
};

/// Whether a draft may have failed only in making code or linking it, where the optimiser would have found a constant
/// or dropped a call. A false yes costs only time.
bool may_need_optimiser(const std::string& said);

/// What g++ or clang `said` about `source`, cut down to the first few errors, each put at the author's own line.
/// `headers` is the folder of wend's own. `log`, unless empty, is a file that holds all that was said.
std::string explain_compile_errors(const std::string& said, const std::string& source, const std::string& headers,
                                   const std::string& log);

}  // namespace wend::cli
