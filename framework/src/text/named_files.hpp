#pragma once

#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "source.hpp"

namespace wend::detail {

/// The files that one input and its options have named so far, as a digest of their contents.
///
/// A puzzle may keep what it read from instance to instance, so a file counts for every later instance too.
class NamedFiles {
 public:
  /// Takes in the file as it is now. False if there is none; throws InputError if it cannot be read.
  bool add(const std::string& path, const Poll& poll);

  /// Text that the puzzle was given, and may have opened by its own means. It counts if it is the path of a file.
  void mention(std::string_view path);

  /// In hexadecimal; empty if no file was named.
  const std::string& digest();

 private:
  std::set<std::pair<std::string, std::string>> added_;  // each path, with a digest of what it held
  std::set<std::string, std::less<>> mentioned_;         // since the last digest
  std::string digest_;
};

/// Whether the text ends as `maze.txt` does.
bool has_extension(std::string_view name);

/// For an argument that names no file and cannot be read as an instance: the error to give if it looks like a
/// file's name, with the nearest that exists. Empty if it does not.
std::string missing_file_message(const std::string& argument);

}  // namespace wend::detail
