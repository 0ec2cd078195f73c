#pragma once

// One search's outcome in each format.

#include <string>

#include "instances.hpp"
#include "json.hpp"

namespace wend::cli {

/// A request for this task, with the progress line.
detail::Request request_for(const Task& task, detail::Job job);

/// The cost, value or count in full digits; empty if there is none.
std::string value_text(const detail::Instance& instance, detail::Job job, const detail::Outcome& outcome);

/// The members that a solution adds to an object: its start, moves, board and pictures.
void add_solution(json::Object& object, const detail::Transcript& transcript);
std::string solution_text(const detail::Transcript& transcript);

json::Object result_json(const Task& task, detail::Job job, const detail::Outcome& outcome);

/// The outcome in the format that was asked for. `more` is a further member for JSON, or further lines for text.
Answer result_answer(const Task& task, detail::Job job, const detail::Outcome& outcome, const std::string& more = "");

}  // namespace wend::cli
