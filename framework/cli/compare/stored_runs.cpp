#include "stored_runs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "results_file.hpp"

namespace wend::cli {
namespace {

/// Gathers the records of one setting.
class Gatherer {
 public:
  explicit Gatherer(Setting setting) : stored_{std::move(setting)} {}

  const Setting& setting() const { return stored_.setting; }

  void add(Record record) {
    std::vector<Run>& runs = comparison_of(record.subject).runs;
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
    for (const auto& [strategy, versions] : versions_)
      if (versions.size() > 1)
        remarks.push_back(fmt::format("The code of {} changed, so its versions are numbered, oldest first.", strategy));
    for (const std::string& file : changed_files_)
      remarks.push_back(
          fmt::format("The runs of {} are of instances that changed, and each form counts as an instance.", file));
    return std::move(stored_);
  }

 private:
  Comparison& comparison_of(const Subject& subject) {
    const Place& place = subject.place;
    const auto [entry, is_new] = numbers_.try_emplace({place.file, subject.digest}, stored_.comparisons.size());
    if (!is_new) return stored_.comparisons[entry->second];
    if (!places_.emplace(place.file, place.number).second && !place.file.empty()) changed_files_.insert(place.file);
    return stored_.comparisons.emplace_back(Comparison{stored_.setting, subject});
  }

  void number_version(Run& run) const {
    std::string& strategy = run.row.choice.strategy;
    const std::vector<std::string>& versions = versions_.at(strategy);
    if (versions.size() > 1)
      strategy += fmt::format("#{}", std::ranges::find(versions, run.strategy_version) - versions.begin() + 1);
  }

  StoredRuns stored_;
  std::map<std::pair<std::string, std::string>, std::size_t> numbers_;  // Of each file and digest.
  std::set<std::pair<std::string, std::size_t>> places_;
  std::set<std::string> changed_files_;
  std::map<std::string, std::vector<std::string>> versions_;  // Of each strategy.
  std::size_t repeated_ = 0;
};

}  // namespace

std::vector<StoredRuns> load_runs(const std::vector<std::string>& paths) {
  std::vector<Gatherer> gatherers;
  for (const std::string& path : paths) {
    read_records(path, [&](Record record) {
      auto gatherer = std::ranges::find(gatherers, record.setting, &Gatherer::setting);
      if (gatherer == gatherers.end()) gatherer = gatherers.emplace(gatherer, record.setting);
      gatherer->add(std::move(record));
    });
  }
  std::vector<StoredRuns> all;
  for (Gatherer& gatherer : gatherers) all.push_back(gatherer.finish());
  return all;
}

}  // namespace wend::cli
