#pragma once

// One search's outcome in each format.

#include <string>

#include "console.hpp"
#include "instances.hpp"
#include "json.hpp"

namespace wend::cli {

/// Keeps the progress line up to date.
class ProgressListener : public detail::Listener {
 public:
  void progress(const Stats& so_far) override { show_progress(so_far); }
  void activity(const std::string& line) override { show_activity(line); }
};

/// Also gives each better solution on standard error, if the strategy was asked to improve as it goes.
class ImprovementListener final : public ProgressListener {
 public:
  explicit ImprovementListener(const Task& task) : task_(task) {}
  void improvement(const detail::Outcome& so_far) override;

 private:
  const Task& task_;
};

/// A request for this task, with the progress line.
detail::Request request_for(const Task& task, Job job);

double as_real(const detail::Amount& amount);
/// A cost, value or objective in full digits. Throws an `Error` if it is infinite or no number.
std::string amount_text(const detail::Instance& instance, const detail::Amount& amount);

/// The cost, value or count in full digits; empty if there is none.
std::string value_text(const detail::Instance& instance, Job job, const detail::Outcome& outcome);

/// The members that a solution adds to an object: its start, moves, board and pictures.
void add_solution(json::Object& object, const detail::Transcript& transcript);
std::string solution_text(const detail::Transcript& transcript);

/// "57,657,600 + 43,680 entries, 55.0 MB"; empty if there are none.
std::string tables_text(const std::vector<HeuristicTable>& tables);

/// "interrupted", or "stopped at the limit on memory".
std::string stop_text(Limit limit);

/// The members with which every result begins: the puzzle, any file, and any moves after which the instance began.
json::Object json_about(const detail::Plugin& plugin, const Place& place,
                        const std::optional<std::vector<std::string>>& after);
inline json::Object json_about(const Task& task) { return json_about(task.plugin, task.place, task.loaded.after); }
/// A line that gives the task's place, if there are several inputs, and one for its walk, if it has one.
std::string heading_text(const Task& task);

std::string stats_json(const detail::Outcome& outcome);
json::Object result_json(const Task& task, Job job, const detail::Outcome& outcome);

/// The line of `--format judge`, without its end.
std::string judge_text(const Task& task, Job job, const detail::Outcome& outcome);

/// The outcome in the format that was asked for. `more` is a further member for JSON, or further lines for text.
Answer result_answer(const Task& task, Job job, const detail::Outcome& outcome, const std::string& more = "");

}  // namespace wend::cli
