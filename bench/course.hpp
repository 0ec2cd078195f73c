#pragma once

// What a race is run on: it times whole processes, checks their answers and holds the figures against targets.

#include <benchmark/benchmark.h>

#include <string>
#include <vector>

namespace wend::bench {

using Words = std::vector<std::string>;

struct Settings {
  bool smoke = false;      ///< Small inputs, once, for the answers alone.
  bool long_runs = false;  ///< Also what takes minutes.
  int rounds = 3;
};

/// One program's part in a race.
struct Side {
  std::string name;
  Words command;
  std::string input{};
  int allowed_status = 0;  ///< Besides 0.
};

/// The `wend` that was built, on one thread and in the judge's format unless `arguments` say otherwise.
Side wend_side(std::string name, const Words& arguments, std::string input = "");
/// One of the programs in baselines/.
Side baseline(const std::string& name, const Words& arguments = {}, std::string input = "");

struct Lap {
  double seconds = 0, megabytes = 0;
  std::string out, err;
};

/// A line of the closing table.
struct Finding {
  enum Verdict : std::uint8_t { noted, met, missed, skipped, wrong };
  std::string race, what, measured, target, basis;
  Verdict verdict;
};

/// Ends a race that cannot be run here.
struct Skipped {
  std::string reason;
};

class Course {
 public:
  Course(const Settings& settings, std::string race, benchmark::State& state, std::vector<Finding>& findings);
  ~Course();
  Course(const Course&) = delete;
  Course& operator=(const Course&) = delete;

  const Settings& settings() const { return settings_; }
  /// `full`, or in a smoke run `small`.
  template <class T>
  T size(T full, T small) const {
    return settings_.smoke ? small : full;
  }
  bool may_take_minutes() const { return settings_.long_runs || settings_.smoke; }
  /// Skips the race unless long runs were asked for.
  void takes_minutes() const;

  /// A path in a folder that is removed after the race.
  std::string path(const std::string& name) const { return folder_ + "/" + name; }
  std::string write(const std::string& name, const std::string& content) const;

  /// Runs it once, and throws if it fails.
  Lap run(const Side& side) const;
  /// Runs the sides turn about, and returns each one's best round. A slow race gets fewer rounds.
  std::vector<Lap> time(const std::vector<Side>& sides);
  /// The same, and throws unless all give the same answers.
  std::vector<Lap> contest(const std::vector<Side>& sides);

  void at_most(const std::string& what, double measured, double target, const std::string& basis = "");
  void at_least(const std::string& what, double measured, double target, const std::string& basis = "");
  void note(const std::string& what, double measured, const std::string& basis = "");
  void skip(const std::string& what, const std::string& reason);
  /// `a`'s time over `b`'s, and the other way about.
  void slower_at_most(const std::string& what, const Lap& a, const Lap& b, double target);
  void faster_at_least(const std::string& what, const Lap& a, const Lap& b, double target);

 private:
  const Settings& settings_;
  std::string race_, folder_;
  benchmark::State& state_;
  std::vector<Finding>& findings_;
};

/// The time and memory of two laps, as the basis of a finding.
std::string both(const Lap& a, const Lap& b);
/// A member's value in one line of wend's JSON, if that is a number, a word or a flat array.
std::string member(const std::string& line, const std::string& key);
/// The first word of each line, or the layers that `explore` gives as JSON.
Words answers(const Lap& lap);
/// Throws unless the two are the same, or as decimals within `tolerance` of each other, relatively.
void require_same(const std::string& what, const Words& got, const Words& wanted, double tolerance = 0);
void require(bool holds, const std::string& otherwise);

}  // namespace wend::bench
