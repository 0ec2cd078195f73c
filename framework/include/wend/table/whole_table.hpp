#pragma once

// A value for every state of an instance, in a form that knows no puzzle.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "wend/engine/search.hpp"
#include "wend/store/output_file.hpp"
#include "wend/table/table_entry.hpp"

namespace wend::detail {

struct TableImage;

extern const OutputKind table_output;

/// Copies share their entries, and any thread may ask. Damage that is found in a file is thrown as an `Error`.
class WholeTable {
 public:
  /// How many states have one value.
  struct Tally {
    std::optional<Amount> value;
    std::uint64_t states = 0;
    std::optional<std::uint64_t> farthest{};  ///< The greatest of their distances.
  };

  explicit WholeTable(std::shared_ptr<const TableImage> image) : image_(std::move(image)) {}

  /// A small file is tested whole, and a large one as it is read.
  static WholeTable open(const std::string& path);
  /// Atomic, and replaces only a table or an empty file. It is marked as belonging to this request's rules.
  void save(const std::string& path, const Instance& instance, const Request& request, Budget& budget) const;

  /// The spec whose keys it has. Throws an `Error` with the cause if it was saved for other rules or another instance.
  SpaceSpec spec_for(const Instance& instance, const Request& request) const;

  /// None if the table does not cover that state.
  std::optional<TableEntry> find(KeyView key) const;
  /// Visits the states that it holds, in the order of their keys.
  void for_each(FunctionRef<void(KeyView, const TableEntry&)> visit) const;
  /// By rising value, and last those that reach no goal.
  std::vector<Tally> tallies() const;

  std::uint64_t valued_states() const;
  bool holds_costs() const;
  unsigned bits_per_entry() const;

 private:
  std::shared_ptr<const TableImage> image_;
};

/// Values every state that can be reached; or if instances share their rules, every one from which a goal can.
/// `outcome` gets the statistics and the number of states that have a value, or the limit that left no table.
/// With a `path`, the table is saved there under the same limits.
std::optional<WholeTable> tabulate(const Instance& instance, const Request& request, Outcome& outcome,
                                   const std::string& path = "");

/// As `run` for `Job::solve`, with no search. The spec is what the table gave for this puzzle.
Outcome solve_by_table(const Instance& instance, const Request& request, const WholeTable& table,
                       const SpaceSpec& spec);

}  // namespace wend::detail
