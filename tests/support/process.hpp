#pragma once

#include <doctest/doctest.h>

#include <ostream>
#include <string>
#include <vector>

#include "json.hpp"

namespace wend::test {

/// A folder that is removed with this object.
class Folder {
 public:
  Folder();
  ~Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;

  const std::string& path() const { return path_; }
  /// Writes a file in it, and returns the file's path.
  std::string write(const std::string& name, const std::string& content) const;

 private:
  std::string path_;
};

struct Finished {
  int status;  ///< The exit status, or 128 plus the signal.
  std::string out, err;
  long peak_kilobytes;

  std::vector<std::string> lines() const;
  /// Each line of the output, parsed.
  std::vector<Json> json() const;
};

/// A running program. A leading `NAME=value` in the command sets its environment.
class Process {
 public:
  explicit Process(std::vector<std::string> command, const std::string& input = "");
  void signal(int number) const;
  /// What it has printed so far.
  std::string out() const;
  Finished wait();

 private:
  Folder folder_;
  int pid_ = 0;
};

/// Runs the `wend` that was built.
Finished wend_cli(std::vector<std::string> arguments, const std::string& input = "");

std::string read_file(const std::string& path);
bool contains(const std::string& text, const std::string& part);
std::string join(const std::vector<std::string>& words);

/// Says that something is left untested. Unless a test fails, ctest then shows the whole program as skipped.
void skip(const std::string& reason);

/// The path of a public case. If it is absent, says that the test is skipped and returns an empty string.
std::string public_case(const std::string& name);

}  // namespace wend::test
