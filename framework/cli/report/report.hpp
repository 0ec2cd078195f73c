#pragma once

// A comparison as one page that needs no other file and no network.

#include "../compare/comparison.hpp"

namespace wend::cli {

class Report {
 public:
  /// Throws an `Error` if the file may not be written, before any time is spent on comparing.
  explicit Report(const Invocation& invocation);

  void add(const Task& task, const Comparison& comparison);
  /// `totals` are ranked and in order.
  void write(const std::vector<Row>& totals, const std::string& verdict) const;

 private:
  struct Times {
    Choice choice;
    std::vector<double> seconds;  // For each instance that it answered.
  };

  std::string solved_within(const std::vector<Row>& totals) const;

  const Invocation& invocation_;
  std::string puzzle_, about_;
  std::size_t instances_ = 0;
  bool has_disagreement_ = false;
  std::vector<Times> times_;
  std::vector<std::pair<std::string, std::string>> details_;  // A title and a body for some instances.
};

}  // namespace wend::cli
