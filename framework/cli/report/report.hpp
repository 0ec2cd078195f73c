#pragma once

// Summaries as one page that needs no other file and no network.

#include <string>
#include <utility>
#include <vector>

#include "compare/summary.hpp"
#include "invocation.hpp"

namespace wend::cli {

class Report {
 public:
  using Facts = std::vector<std::pair<std::string, std::string>>;

  /// Throws an `Error` if the file may not be written, before any time is spent on comparing.
  explicit Report(const Invocation& invocation);

  /// The first few are shown one by one. With its `task`, one has its solution and its depths drawn too.
  void add(const Comparison& comparison, const Task* task);
  /// Of the comparisons that were added since the last one.
  void add(const Summary& summary, const std::string& about, const Facts& facts);
  void write() const;

 private:
  struct Detail {
    Comparison comparison;
    std::string depths, steps;  // HTML.
  };

  static std::string html_of(const Detail& detail, const Summary& summary);
  std::string instances_html(const Summary& summary) const;

  const Invocation& invocation_;
  std::vector<Detail> details_;
  std::string title_, body_;
};

// Sections of the page. Each is empty if it has nothing to say. They draw the rows that the summary shows.

std::string cactus_section(const Summary& summary);
std::string scatter_section(const Summary& summary);
std::string quality_against_time(const Summary& summary, const Rows& rows);
std::string time_against_memory(const Summary& summary, const Rows& rows);
/// The best solution and the bound, for each strategy that improves as it goes.
std::string progress_against_time(const Summary& summary, const Comparison& comparison);

/// The layers of the breadth-first run that got furthest, or else of a short exploration.
std::string states_by_depth(const Task& task, const Comparison& comparison);
/// The best run's solution, with a picture for each step.
std::string solution_steps(const Task& task, const Comparison& comparison);

}  // namespace wend::cli
