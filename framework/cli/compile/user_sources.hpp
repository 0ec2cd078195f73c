#pragma once

// The author's own files, read before the compiler reads them. Every `#include` is followed, whatever `#if` is round
// it.

#include <ctime>
#include <map>
#include <string>
#include <vector>

#include "compiler.hpp"
#include "tokens.hpp"

namespace wend::cli {

/// What a build was made from.
struct Inputs {
  Paths used;     ///< The source, then each file that went into the build.
  Paths watched;  ///< Places where a file that came or went might change it, as one does that hides a header.
};

class UserSources {
 public:
  /// From the absolute paths `roots`, the source first. `folders` are the compiler's `include_folders`.
  UserSources(const Paths& roots, Paths folders, const Compiler& compiler);

  const std::vector<SourceFile>& files() const { return files_; }

  /// `wend/plugin.hpp` or `wend/strategy.hpp`, if nothing comes before it that could change its meaning; else empty.
  const std::string& leading_header() const { return leading_header_; }
  /// Whether a draft might be another program, as when the text asks how it is optimised, or chooses that itself.
  bool depends_on_optimiser() const;

  /// The author's own files among those that the compiler `read` which were not found here, as macros made their names.
  Paths unforeseen(const Paths& read) const;
  Inputs inputs(Paths read) const;
  /// Whether they are still as they were when this was made.
  bool is_unchanged(const Inputs& inputs) const;

 private:
  struct HeaderName {
    std::string name;
    bool is_quoted;
  };

  static std::vector<HeaderName> header_names(const Tokens& directive);
  void read_file(const std::string& path);
  void follow(const SourceFile& file, const Tokens& directive);
  Paths look_for(const HeaderName& header, const std::string& includer);
  bool note(const std::string& path);
  bool mentions(std::string_view token) const;
  Paths hiding_places(const Paths& read) const;

  Paths folders_;
  const Compiler& compiler_;
  timespec began_{};
  std::vector<SourceFile> files_;
  Paths real_paths_;                           // Of those.
  Paths tested_;                               // What `__has_include` may have found.
  std::map<std::string, std::string> states_;  // Of each place that was looked at.
  std::string leading_header_;
  bool is_leading_ = true;  // Nothing but includes has come yet.
};

}  // namespace wend::cli
