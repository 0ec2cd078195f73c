#pragma once

// A value for every state of an instance, in a form that knows no puzzle.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "wend/search/request.hpp"
#include "wend/search/search.hpp"
#include "wend/store/output_file.hpp"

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

}  // namespace wend::detail
