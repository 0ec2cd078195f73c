#pragma once

// Runs every choice on one instance after another.

#include <map>
#include <optional>
#include <string>

#include "comparison.hpp"
#include "results_file.hpp"

namespace wend::cli {

class Experiment {
 public:
  /// Throws an `Error` if the file of results cannot be used.
  explicit Experiment(const Invocation& invocation);

  /// It is settled, unless it has no runs. After Ctrl-C it holds those made so far.
  Comparison compare(const Task& task);

  /// How many runs were taken from the file of results, and how many were added to it.
  std::size_t reused = 0, added = 0;

 private:
  Setting setting_for(const Task& task, std::size_t runs) const;
  Subject subject_of(const Task& task);
  const std::string& version_of(const Choice& choice);

  const Invocation& invocation_;
  Job job_;
  std::optional<ResultsFile> results_;
  bool has_begun_ = false;
  std::map<std::pair<std::string, std::string>, std::size_t> repeats_;  // Of each file and digest.
  std::map<std::string, std::string> versions_;                         // Of each strategy.
};

}  // namespace wend::cli
