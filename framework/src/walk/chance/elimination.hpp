#pragma once

#include <limits>
#include <vector>

#include "process.hpp"

namespace wend::detail {

/// Solves the Markov chain that a policy makes of a process, by taking its states out one by one, as Grassmann, Taksar
/// and Heyman do. Nothing is ever subtracted, so the result keeps its digits however slowly the chain moves.
class Elimination {
 public:
  using Id = Process::Id;
  using Real = long double;

  /// `policy` has a move for each state, and must be sure to reach an exit. Its steps are taken from `steps_left`; if
  /// those run out it is not `complete`.
  Elimination(const Process& process, std::span<const Id> policy, std::uint64_t& steps_left);

  bool is_complete() const { return pivots_.size() == rows_.size(); }

  /// Turns what each state adds, each time that it is left, into the total that is expected from it.
  void solve(std::span<Real> amounts) const;

  /// Unless something underflows, `solve` errs by at most this share of what it would give for the amounts' magnitudes.
  /// A relative error in one row of a chain changes each total by at most twice as much.
  Real relative_error() const { return 4 * static_cast<Real>(roundings_) * std::numeric_limits<Real>::epsilon(); }

 private:
  struct Entry {
    Real weight;
    Id state;
  };
  struct Row {
    std::vector<Entry> entries;  ///< To the other states that are left. A state's loop to itself is left out.
    std::vector<Id> sources;     ///< The states with an entry to this, some of which have gone.
    Real exit = 0;
    Id sources_left = 0;
    bool is_gone = false;
  };
  struct Pivot {
    Real leaving;
    Id state;
    std::size_t shares_end;
  };

  void add_row(const Process& process, Id state, Id move);
  void add_entry(Id from, Id to, Real weight);
  std::uint64_t fill_of(Id state) const {
    return std::uint64_t{rows_[state].sources_left} * rows_[state].entries.size();
  }
  /// Returns the steps that it took.
  std::uint64_t eliminate(Id state);

  Budget& budget_;
  Charge memory_;
  std::vector<Row> rows_;
  Buffer<Pivot> pivots_;
  Buffer<Entry> shares_;  ///< For each pivot, the share of its amount that each of its sources takes on.
  Buffer<Id> places_;     ///< While a row is changed, one more than where each state is in it.
  std::uint64_t roundings_ = 0, entries_ = 0;
};

}  // namespace wend::detail
