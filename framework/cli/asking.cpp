#include "asking.hpp"

#include "wend/solve/solve.hpp"

namespace wend::cli {

using detail::Outcome;
using detail::Request;

std::optional<detail::WholeTable> open_given_table(const Invocation& invocation) {
  if (invocation.table.empty()) return std::nullopt;
  const Options& options = invocation.options;
  if (!options.strategy.empty() || !options.encoding.empty() || !options.heuristic.empty() || options.max_depth ||
      !options.disk.empty() || options.max_solutions || invocation.all)
    throw Error(
        "--table answers with no search, so it takes no --strategy, --encoding, --heuristic, --max-depth, --disk, "
        "--all "
        "or --max-solutions");
  return detail::WholeTable::open(invocation.table);
}

Outcome ask(const detail::Instance& instance, const Request& request, const std::optional<detail::WholeTable>& table) {
  if (table) return solve_by_table(instance, request, *table, table->spec_for(instance, request));
  return request.extra == detail::Extra::each_move ? run_each_move(instance, request) : run(instance, request);
}

}  // namespace wend::cli
