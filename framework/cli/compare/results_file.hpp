#pragma once

// A file with a record on each line, which only grows.

#include <map>
#include <string>
#include <vector>

#include "record.hpp"

namespace wend::cli {

/// Calls `use` for each record in a file, or for "-" in standard input. A last line that was cut short as it was
/// written is left out. Throws an `Error` that names any other line that is no record.
void read_records(const std::string& path, detail::FunctionRef<void(Record)> use);

/// What `compare --results` goes on from and adds to. Several processes may add to one at once.
class ResultsFile {
 public:
  /// Makes the file if there is none. Throws an `Error`, and changes nothing, if it holds anything but records.
  explicit ResultsFile(std::string path);
  ResultsFile(const ResultsFile&) = delete;
  ResultsFile& operator=(const ResultsFile&) = delete;
  ~ResultsFile();

  struct Earlier {
    Place place;  ///< Under which its further runs are to be added, so that they join these.
    std::vector<Run> runs{};
  };
  /// The runs that the file had of this instance. The same instance in another input file is another, unless that is
  /// this file by another name, or is gone. Ask once for each.
  Earlier take(const Setting& setting, const Subject& subject);

  /// It is on disk when this returns. Throws `WriteFailed`.
  void add(const Run& run, const Place& place);

  /// A sentence for each other setting of the puzzle that the file has runs under.
  std::vector<std::string> others_than(const Setting& setting) const;

 private:
  struct Stored {
    Place place;
    std::vector<std::pair<std::size_t, Run>> runs{};  // Each with the number of its setting.
  };

  void remember(Record record);
  void end_last_line() const;

  std::string path_;
  int descriptor_ = -1;
  std::vector<std::pair<Setting, std::size_t>> settings_;  // With the number of runs.
  std::map<std::string, std::vector<Stored>> by_digest_;
};

}  // namespace wend::cli
