#pragma once

// A comparison as one page that needs no other file and no network.

#include <string>
#include <utility>
#include <vector>

#include "compare/comparison.hpp"
#include "invocation.hpp"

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

// Sections of the page. Each is empty if it has nothing to say.

std::string quality_against_time(const std::vector<Row>& rows);

/// The best solution and the bound, for each strategy that improves as it goes.
std::string progress_against_time(const detail::Instance& instance, const Comparison& comparison);

/// The fastest run's solution as HTML, with a picture for each step; empty if no run has one.
std::string steps_html(const Task& task, const Comparison& comparison);

/// The command, machine and compiler behind a set of figures, as names and values.
std::vector<std::pair<std::string, std::string>> origin_of(const Invocation& invocation);

}  // namespace wend::cli
