#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "wend/search/search.hpp"
#include "wend/space/table_plan.hpp"

namespace wend::detail {

/// The memory that the entries take, at the least, and what building takes beside them.
std::uint64_t bytes_to_hold(const TableSource& source);
std::uint64_t bytes_to_build(const TableSource& source);

/// Gives each rank its cost, a layer of equal costs at a time from the goals, on all the search's threads. Adds each
/// layer's size to `layers`. The table is charged to the budget only while it is built.
CostTable spread_from_goals(Search& search, const TableSource& source, std::vector<std::uint64_t>& layers);

}  // namespace wend::detail
