#include "summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

namespace wend::cli {
namespace {

using Sample = std::vector<const Row*>;

/// One zero would make it zero, so each figure counts as at least `least`, unless all are zero.
double geometric_mean(const Sample& sample, double least, auto figure) {
  double logarithms = 0;
  bool are_all_zero = true;
  for (const Row* const row : sample) {
    const double value = std::invoke(figure, *row);
    logarithms += std::log(std::max(value, least));
    are_all_zero = are_all_zero && value == 0;
  }
  return are_all_zero ? 0 : std::exp(logarithms / static_cast<double>(sample.size()));
}

void set_means(Row& total, const Sample& sample) {
  constexpr double nanosecond = 1e-9;
  total.seconds = geometric_mean(sample, nanosecond, &Row::seconds);
  for (const auto count : {&Row::expanded, &Row::generated, &Row::stored, &Row::table_bytes, &Row::resident_bytes})
    total.*count = geometric_mean(sample, 1, count);
  for (const Row* const row : sample)
    for (const auto& [name, count] : row->counters) total.counters[name] = 0;
  for (auto& counter : total.counters) {
    const auto count = [&](const Row& row) {
      return row.counters.contains(counter.first) ? row.counters.at(counter.first) : 0;
    };
    counter.second = geometric_mean(sample, 1, count);
  }
  if (sample.empty() || !std::ranges::all_of(sample, [](const Row* row) { return row->spread && row->seconds > 0; }))
    return;
  double shares = 0;
  for (const Row* const row : sample) shares += *row->spread / row->seconds;
  total.spread = total.seconds * shares / static_cast<double>(sample.size());
}

void add_counts(Row& total, const Row& row) {
  total.attempted += row.attempted;
  total.answered += row.answered;
  total.defaults += row.defaults;
  total.rated += row.rated;
  total.cost_ratios += row.cost_ratios;
  // Tables are kept from one instance to the next, so they are paid for once.
  total.setup_seconds = std::max(total.setup_seconds, row.setup_seconds);
}

bool is_shared(const Rows& rows, std::string Choice::* part, const std::string& value) {
  return std::ranges::all_of(rows,
                             [&](const Row& row) { return (row.choice.*part).empty() || row.choice.*part == value; });
}

/// Takes away the folders that all lie in.
void shorten_names(std::vector<Summary::Folder>& folders) {
  for (;;) {
    const std::size_t slash = folders[0].name.find('/');
    const std::string front = folders[0].name.substr(0, slash + 1);
    const auto is_within = [&](const Summary::Folder& folder) {
      return folder.name.starts_with(front) && folder.name != front;
    };
    if (slash == std::string::npos || !std::ranges::all_of(folders, is_within)) return;
    for (Summary::Folder& folder : folders) folder.name.erase(0, front.size());
  }
}

}  // namespace

const Row* Summary::Instance::row_of(const Choice& choice) const {
  const auto found = std::ranges::find(rows, choice, &Row::choice);
  return found == rows.end() ? nullptr : &*found;
}

Row Summary::Folder::total_of(const Choice& choice) const {
  Row total{.choice = choice, .attempted = 0};
  for (const Instance* const instance : instances)
    if (const Row* const row = instance->row_of(choice)) add_counts(total, *row);
  return total;
}

void Summary::add(const Comparison& comparison) {
  setting_ = comparison.setting;
  instances_.push_back({comparison.subject, comparison.rows()});
  if (!comparison.disagreement.empty()) disputed_.push_back(comparison.subject.place.text());
  for (const Run& run : comparison.runs) {
    auto total = std::ranges::find(rows_, run.row.choice, &Row::choice);
    if (total == rows_.end()) total = rows_.insert(total, {.choice = run.row.choice, .attempted = 0});
    add_counts(*total, run.row);
    if (run.failed() && failures_++ == 0)
      first_failure_ = fmt::format("{} on {}: {}", run.row.choice.label(), comparison.subject.place.text(), run.error);
    processors_.insert(run.processor);
    versions_.insert(run.wend);
  }
}

void Summary::finish() {
  std::vector<const Instance*> common;
  for (const Instance& instance : instances_) {
    const auto solved_it = [&](const Row& total) {
      const Row* const row = instance.row_of(total.choice);
      return row != nullptr && row->answered != 0;
    };
    // A row that solved none would leave the others no means.
    const auto is_no_obstacle = [&](const Row& total) { return total.answered == 0 || solved_it(total); };
    if (std::ranges::any_of(rows_, solved_it) && std::ranges::all_of(rows_, is_no_obstacle))
      common.push_back(&instance);
  }
  common_ = common.size();
  for (Row& total : rows_) {
    total.result = {fmt::format("{}/{}", total.answered, total.attempted), static_cast<double>(total.answered)};
    if (total.answered == 0) continue;
    Sample sample;
    for (const Instance* const instance : common) sample.push_back(instance->row_of(total.choice));
    set_means(total, sample);
  }
  std::ranges::stable_sort(rows_, outranks);
  for (Row& total : rows_) rank(total, rows_[0]);
  shown_ = shows_all_ || !disputed_.empty() ? rows_ : best_encodings(rows_);
}

std::string Summary::name_of(const Choice& choice) const {
  Choice rest = choice;
  for (const auto part : {&Choice::encoding, &Choice::heuristic})
    if (is_shared(rows_, part, choice.*part)) (rest.*part).clear();
  const auto is_namesake = [&](const Row& row) { return row.choice == rest && !(rest == choice); };
  return std::ranges::any_of(rows_, is_namesake) ? choice.label() : rest.label();
}

std::vector<Summary::Folder> Summary::folders() const {
  std::vector<Folder> all;
  for (const Instance& instance : instances_) {
    std::string name = std::filesystem::path(instance.subject.place.file).lexically_normal().parent_path();
    if (name.empty()) name = instance.subject.place.file.empty() ? "(no file)" : ".";
    auto folder = std::ranges::find(all, name, &Folder::name);
    if (folder == all.end()) folder = all.insert(folder, {name});
    folder->instances.push_back(&instance);
  }
  if (all.size() < 2) return {};
  shorten_names(all);
  return all;
}

std::vector<std::string> Summary::remarks() const {
  std::vector<std::string> all;
  const bool has_idle_row = rows_.back().answered == 0;
  if (instances_.size() > 1 && common_ == 0)
    all.emplace_back(
        "No instance was solved by every row, so there are no means; --strategy, --encoding and --heuristic narrow the "
        "rows.");
  else if (instances_.size() > 1)
    all.push_back(fmt::format("Times and counts are geometric means over the {} that every row solved{}.",
                              counted(common_, "instance"), has_idle_row ? ", but for rows that solved none" : ""));
  all.push_back(fmt::format("Time is {} on {}, without set-up. Each run was allowed {}.", setting_.clock_name(),
                            counted(setting_.threads, "thread"), setting_.limits_text()));
  if (std::ranges::any_of(rows_, [&](const Row& row) { return row.attempted < instances_.size(); }))
    all.emplace_back("Some rows were not run on every instance.");
  if (failures_ != 0)
    all.push_back(counted(failures_, "run") + " crashed or ended in an error. The first was " + first_failure_);
  if (processors_.size() > 1)
    all.push_back(fmt::format("The runs were timed on different processors: {}.", fmt::join(processors_, "; ")));
  if (versions_.size() > 1)
    all.push_back(fmt::format("The runs were made by different versions of wend: {}.", fmt::join(versions_, ", ")));
  all.insert(all.end(), further_remarks_.begin(), further_remarks_.end());
  return all;
}

std::string Summary::verdict() const {
  if (!disputed_.empty())
    return fmt::format("Exact strategies disagree on {}, so no flags are advised.", fmt::join(disputed_, "; "));
  return detail::interrupted() ? "Interrupted, so some runs may be missing." : advice(rows_);
}

}  // namespace wend::cli
