#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "instances.hpp"
#include "wend/search/trace_step.hpp"

namespace wend::cli {

/// The page that steps through one instance's searches. Its data is described in page/replay.js.
class TracePage {
 public:
  /// Throws an `Error` if the page cannot be written, so that long work is not the way to learn.
  explicit TracePage(const Invocation& invocation);

  /// False if this is one of `runs` searches that has had its share of the page.
  bool has_room(std::size_t runs) const;
  void add(const detail::Instance& instance, const detail::TraceStep& step);
  /// Ends the search whose steps have been added.
  void finish_run(const std::string& label, const std::string& result, const std::string& warning);
  void write(const Task& task) const;

 private:
  struct Run {
    std::vector<std::string> nodes, steps;
    std::uint64_t bytes = 0;
    bool has_open_list = false;
  };

  /// Each gives its number among those of the page.
  std::size_t intern(const std::string& text);
  std::size_t intern_state(const detail::Instance& instance, const detail::TraceStep& step);
  void add_node(const detail::Instance& instance, const detail::TraceStep& step);

  const Invocation& invocation_;
  std::vector<std::string> strings_, states_, runs_;  // As JSON.
  std::unordered_map<std::string, std::size_t> string_numbers_, state_numbers_;
  Run run_;
};

}  // namespace wend::cli
