#include "stored_runs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "results_file.hpp"

namespace wend::cli {
namespace {

/// For two names that hold the same instance. They may be from different machines.
bool may_be_one_input(const std::filesystem::path& a, const std::filesystem::path& b) {
  std::error_code ignored;
  if (exists(a, ignored) && exists(b, ignored)) return equivalent(a, b, ignored);
  return a.filename() == b.filename();
}

/// Gathers the records of one setting.
class Gatherer {
 public:
  explicit Gatherer(Setting setting) : stored_{std::move(setting)} {}

  const Setting& setting() const { return stored_.setting; }

  void add(Record record, std::size_t source) {
    std::vector<Run>& runs = comparison_of(record.subject, source).runs;
    Run& run = record.run;
    const auto is_same = [&](const Run& other) {
      return other.row.choice == run.row.choice && other.strategy_version == run.strategy_version;
    };
    if (std::ranges::any_of(runs, is_same)) {
      ++repeated_;
      return;
    }
    std::vector<std::string>& versions = versions_[run.row.choice.strategy];
    if (std::ranges::count(versions, run.strategy_version) == 0) versions.push_back(run.strategy_version);
    run.members = {};
    runs.push_back(std::move(run));
  }

  StoredRuns finish() {
    for (Comparison& comparison : stored_.comparisons) {
      for (Run& run : comparison.runs) number_version(run);
      comparison.settle();
    }
    std::vector<std::string>& remarks = stored_.remarks;
    if (repeated_ != 0)
      remarks.push_back(fmt::format("Left out, as the same was run before: {}.", counted(repeated_, "run")));
    if (shared_ != 0)
      remarks.push_back(
          fmt::format("Counted again, as another input file has the same: {}.", counted(shared_, "instance")));
    for (const auto& [strategy, versions] : versions_)
      if (versions.size() > 1)
        remarks.push_back(fmt::format("The code of {} changed, so its versions are numbered, oldest first.", strategy));
    for (const std::string& file : changed_files_)
      remarks.push_back(
          fmt::format("{} did not give the same instances every time, and all that it gave are counted.", file));
    return std::move(stored_);
  }

 private:
  /// An instance, and the file of results and the input under which it was last met.
  struct Known {
    std::size_t number, source;
    std::string file;
  };

  /// Within one file of results, `compare` has given each instance one name.
  Comparison& comparison_of(const Subject& subject, std::size_t source) {
    const Place& place = subject.place;
    std::vector<Known>& alike = known_[subject.digest];
    const auto is_from_elsewhere = [&](const Known& one) { return one.source != source; };
    const auto is_renamed = [&](const Known& one) {
      return is_from_elsewhere(one) && may_be_one_input(one.file, place.file);
    };
    auto known = std::ranges::find(alike, place.file, &Known::file);
    if (known == alike.end()) known = std::ranges::find_if(alike, is_renamed);
    if (known != alike.end()) {
      *known = {known->number, source, place.file};
      return stored_.comparisons[known->number];
    }
    if (std::ranges::any_of(alike, is_from_elsewhere)) ++shared_;
    if (!places_.emplace(place.file, place.number).second && !place.file.empty()) changed_files_.insert(place.file);
    alike.push_back({stored_.comparisons.size(), source, place.file});
    return stored_.comparisons.emplace_back(Comparison{stored_.setting, subject});
  }

  void number_version(Run& run) const {
    std::string& strategy = run.row.choice.strategy;
    const std::vector<std::string>& versions = versions_.at(strategy);
    if (versions.size() > 1)
      strategy += fmt::format("#{}", std::ranges::find(versions, run.strategy_version) - versions.begin() + 1);
  }

  StoredRuns stored_;
  std::map<std::string, std::vector<Known>> known_;  // By digest.
  std::set<std::pair<std::string, std::size_t>> places_;
  std::set<std::string> changed_files_;
  std::map<std::string, std::vector<std::string>> versions_;  // Of each strategy.
  std::size_t repeated_ = 0, shared_ = 0;
};

}  // namespace

std::vector<StoredRuns> load_runs(const std::vector<std::string>& paths) {
  std::vector<Gatherer> gatherers;
  for (std::size_t source = 0; source < paths.size(); ++source) {
    read_records(paths[source], [&](Record record) {
      auto gatherer = std::ranges::find(gatherers, record.setting, &Gatherer::setting);
      if (gatherer == gatherers.end()) gatherer = gatherers.emplace(gatherer, record.setting);
      gatherer->add(std::move(record), source);
    });
  }
  std::vector<StoredRuns> all;
  for (Gatherer& gatherer : gatherers) all.push_back(gatherer.finish());
  return all;
}

}  // namespace wend::cli
