#include "wend/space/table_plan.hpp"

#include <utility>

namespace wend::detail {

std::size_t TablePlan::add(TableSource source) {
  if (source.ranks == 0) throw Error("the smaller puzzle '" + source.name + "' has too many states to rank");
  if (!(source.horizon > 0)) throw Error("the smaller puzzle '" + source.name + "' needs a horizon above 0");
  layout = nullptr;
  source.number = sources.size();
  sources.push_back(std::move(source));
  return sources.size() - 1;
}

void TablePlan::add(TableEstimate estimate) {
  layout = nullptr;
  estimates.push_back(std::move(estimate));
}

void TablePlan::add_patterns(std::shared_ptr<const PatternLayout> patterns, std::vector<TableSource> groups,
                             FunctionRef<decltype(TableLookUp::find)(std::size_t, bool)> finder) {
  const std::size_t first = sources.size();
  bool consistent = true;
  for (std::size_t table = 0; table < groups.size(); ++table) {
    TableSource& source = groups[table];
    if (source.ranks % patterns->sizes[table] != 0)
      throw Error("the ranks of a pattern's smaller puzzle must begin with the places of its pieces");
    source.name = patterns->patterns.name;
    for (const int piece : patterns->patterns.groups[table]) source.name.append("-").append(std::to_string(piece));
    source.hidden = source.ranks / patterns->sizes[table];
    source.least_bits = 8;
    source.horizon = 255;
    consistent = consistent && source.hidden == 1;
    add(std::move(source));
  }
  for (int side = 0; side < (patterns->mirrored() ? 2 : 1); ++side) {
    for (std::size_t table = 0; table < groups.size(); ++table) {
      if (table == 0 || !patterns->additive)
        add(TableEstimate{.terms = {}, .by_symmetry = side == 1, .consistent = consistent && side == 0});
      estimates.back().terms.push_back({first + table, finder(table, side == 1)});
    }
  }
  if (first == 0) layout = std::move(patterns);
}

void throw_bad_place(int piece, int place, int places) {
  throw Error("piece " + std::to_string(piece) + " is on place " + std::to_string(place) +
              ", but the patterns have places 0 to " + std::to_string(places - 1));
}

}  // namespace wend::detail
