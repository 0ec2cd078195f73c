#pragma once

// What papers print of many instances: coverage, and geometric means over those that all solved.

#include <set>
#include <string>
#include <vector>

#include "comparison.hpp"

namespace wend::cli {

/// Of comparisons that share a setting.
class Summary {
 public:
  struct Instance {
    Subject subject;
    Rows rows;

    /// Null if that choice was not run on it.
    const Row* row_of(const Choice& choice) const;
  };

  /// Unless `all_rows`, it shows only the best encoding of each strategy and heuristic.
  explicit Summary(bool all_rows) : shows_all_(all_rows) {}

  /// It must be settled.
  void add(const Comparison& comparison);
  void add_remark(std::string sentence) { further_remarks_.push_back(std::move(sentence)); }
  /// Call it once, after at least one `add`, and before what follows.
  void finish();

  const Setting& setting() const { return setting_; }
  const std::vector<Instance>& instances() const { return instances_; }
  /// Ranked and in order.
  const Rows& rows() const { return rows_; }
  const Rows& shown() const { return shown_; }
  /// How many instances the means are over.
  std::size_t common() const { return common_; }
  const std::vector<std::string>& disputed() const { return disputed_; }
  const std::set<std::string>& processors() const { return processors_; }
  const std::set<std::string>& versions() const { return versions_; }

  /// The row's label, less any part that all the rows share.
  std::string name_of(const Choice& choice) const;

  struct Folder {
    std::string name;
    std::vector<const Instance*> instances{};

    /// With only its counts of instances.
    Row total_of(const Choice& choice) const;
  };
  /// Empty unless the inputs lie in several.
  std::vector<Folder> folders() const;

  /// What the figures mean, and what is missing from them.
  std::vector<std::string> remarks() const;
  /// The advice, or why there is none.
  std::string verdict() const;

 private:
  bool shows_all_;
  Setting setting_;
  std::vector<Instance> instances_;
  Rows rows_, shown_;
  std::size_t common_ = 0, failures_ = 0;
  std::string first_failure_;
  std::vector<std::string> disputed_, further_remarks_;
  std::set<std::string> processors_, versions_;
};

// Tables of the rows that are shown. The last two may be empty.

Table means_table(const Summary& summary);
Table folders_table(const Summary& summary);
/// Every encoding of the best strategy that has one, if some are not shown.
struct EncodingsTable {
  std::string heading;
  Table table;
};
EncodingsTable encodings_table(const Summary& summary);

/// The means and the folders, with the remarks.
std::string means_text(const Summary& summary);
/// Empty if every row is shown.
std::string encodings_text(const Summary& summary);
std::string as_latex(const Summary& summary);
/// A line for every row of each.
std::string as_csv(const std::vector<Summary>& summaries);

}  // namespace wend::cli
