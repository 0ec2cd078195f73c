#pragma once

// One step of a traced search in each format.

#include <string>
#include <vector>

#include "output/json.hpp"
#include "wend/search/trace_step.hpp"

namespace wend::cli {

/// Such as "g=3" or "value≤2", to six digits.
std::vector<std::string> figure_texts(const detail::Instance& instance, const detail::TraceStep& step);
/// Why a move is pruned, that a state is reopened, or a solution's moves. Often empty.
std::string remark_on(const detail::Instance& instance, const detail::TraceStep& step);
/// With the part or the outcome that it leads to.
std::string move_text(const detail::TraceStep& step);

std::string step_line(const detail::Instance& instance, const detail::TraceStep& step, std::uint64_t number);
void add_step(json::Object& object, const detail::Instance& instance, const detail::TraceStep& step);

}  // namespace wend::cli
