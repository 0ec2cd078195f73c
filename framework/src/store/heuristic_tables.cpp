#include "wend/store/heuristic_tables.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "wend/runtime/error.hpp"

namespace wend::detail {
namespace {

[[noreturn]] void throw_outside_table(Word entry, const CostTable& table) {
  throw Error("a state was mapped to rank " + std::to_string(entry) + " of a smaller puzzle that has " +
              std::to_string(table.entries));
}

}  // namespace

double HeuristicTables::look_up(const TableLookUp& term, const void* state) const {
  constexpr std::uint32_t only = 0;
  const CostTable& table = *tables[term.table];
  Word entry = 0;
  term.find({state, 0, &only, 1}, &entry);
  if (entry >= table.entries) throw_outside_table(entry, table);
  return table.cost(entry);
}

double HeuristicTables::estimate(const void* state) const {
  double best = 0;
  for (const TableEstimate& one : estimates) {
    double sum = 0;
    for (const TableLookUp& term : one.terms) sum += look_up(term, state);
    best = std::max(best, sum);
  }
  return best;
}

std::size_t HeuristicTables::sift(const void* states, std::size_t stride, std::uint32_t* live, std::size_t count,
                                  double enough, double* raised) const {
  std::array<Word, TableLookUp::batch> entries;
  std::array<double, TableLookUp::batch> sums;
  for (const TableEstimate& one : estimates) {
    std::size_t kept = 0;
    for (std::size_t done = 0; done < count; done += TableLookUp::batch) {
      const std::size_t size = std::min(TableLookUp::batch, count - done);
      std::fill_n(sums.begin(), size, 0.0);
      for (const TableLookUp& term : one.terms) {
        const CostTable& table = *tables[term.table];
        term.find({states, stride, live + done, size}, entries.data());
        for (std::size_t i = 0; i < size; ++i) {
          if (entries[i] >= table.entries) [[unlikely]]
            throw_outside_table(entries[i], table);
          table.prefetch(entries[i]);
        }
        for (std::size_t i = 0; i < size; ++i) sums[i] += table.cost(entries[i]);
      }
      for (std::size_t i = 0; i < size; ++i) {
        const std::uint32_t state = live[done + i];
        raised[state] = std::max(raised[state], sums[i]);
        live[kept] = state;
        kept += raised[state] <= enough ? 1 : 0;
      }
    }
    count = kept;
  }
  return count;
}

}  // namespace wend::detail
