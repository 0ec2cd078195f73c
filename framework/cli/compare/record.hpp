#pragma once

// One run as a line of JSON. Every table, plot and format is made from these, whether the run has just ended or was
// read from a file.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "input/json_value.hpp"
#include "instances.hpp"
#include "measurement.hpp"
#include "standings.hpp"

namespace wend::cli {

/// Files of results are stored data, so a change of meaning needs a new version that still reads this one.
inline constexpr std::uint64_t record_version = 1;

/// What must be the same for runs to be compared.
struct Setting {
  std::string puzzle, rules;
  std::map<std::string, std::string> options{};
  std::string job = "solve";  ///< Or "count" or "explore".
  bool distinct = false;
  std::optional<double> timeout{}, cpu_timeout{};
  std::uint64_t max_memory = 0;
  std::optional<std::uint64_t> max_states{};
  std::uint64_t threads = 1;

  bool operator==(const Setting&) const = default;
  static Setting from(const json::Value& object);
  std::string json() const;

  bool times_by_cpu() const;
  double Timing::* clock() const { return times_by_cpu() ? &Timing::cpu : &Timing::wall; }
  /// "processor time" or "elapsed time"
  const char* clock_name() const;
  /// "10.0 s and 1.0 GB"
  std::string limits_text() const;
  /// The job, options and limits, as they are typed.
  std::string flags() const;
};

/// What makes one answer better than another.
enum class Aim : std::uint8_t {
  least,
  most,
  any,    ///< Every solution is as good as another.
  value,  ///< A count or a game's value: one that is not proven may lie on either side of the truth.
};

/// An instance, as far as results know it.
struct Subject {
  Place place{};
  /// Of all that it was made from. Repeats within an input are numbered.
  std::string digest{};
  std::string input{}, after{};  ///< Its text, shortened, and the moves after which it began.
  std::string proof{};           ///< The puzzle's own reason why there is no solution.
  Aim aim = Aim::least;
  bool is_real = false;  ///< Values are floating, so they agree within a tolerance.

  /// The instance, and any moves.
  std::string title() const;
};

struct Run {
  /// What a search knew at some time. Either figure may be empty.
  struct Progress {
    double seconds;
    std::string value, bound;
  };

  Row row;
  std::string strategy_version{};  ///< Empty for a built-in.
  std::string status{};            ///< "solved", "unsolvable", "limit", "crashed" or "error".
  std::string limit{}, error{}, judge{};
  std::string value{}, bound{};  ///< In full digits.
  std::optional<double> gap{};
  std::uint64_t repeats = 1;
  std::vector<HeuristicTable> tables{};
  std::vector<std::uint64_t> layers{};
  std::vector<Progress> progress{};
  std::string processor{}, wend{};
  json::Object members{};  ///< All but those that `line_of` works out.

  // Only if this process had it run.
  std::optional<detail::Line> line{};
  std::vector<std::uint64_t> finished_layers{};  ///< Of any job, where `layers` are only an exploration's.

  bool failed() const { return status == "crashed" || status == "error"; }
  bool is_optimal() const { return row.optimal.value_or(false); }
};

struct Record {
  Setting setting;
  Subject subject;
  Run run;

  /// Throws an `Error` that says what is wrong with it.
  static Record from(const json::Value& object);
};

/// A choice's first measurement, or the first that went wrong, and the time of each repeat.
struct Series {
  Choice choice;
  std::string strategy_version;
  Measurement measured{};
  std::vector<Timing> times{};
  double spent = 0;  ///< Seconds, by all its processes.
};

Run run_of(const Task& task, Job job, const Setting& setting, const Subject& subject, const Series& series);

/// `disagreement` is none while the other runs are not known, and all that depends on them is then null.
std::string line_of(const Run& run, const Place& place, std::optional<bool> disagreement);

}  // namespace wend::cli
