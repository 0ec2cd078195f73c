#include "course.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "inputs.hpp"
#include "wend/runtime/budget.hpp"

namespace wend::bench {
namespace {

std::string figure(double number) {
  return number >= 1000 ? fmt::format("{:.0f}", number) : fmt::format("{:.3g}", number);
}

}  // namespace

std::string both(const Lap& a, const Lap& b) {
  return fmt::format("{} s, {:.0f} MB against {} s, {:.0f} MB", figure(a.seconds), a.megabytes, figure(b.seconds),
                     b.megabytes);
}

Side wend_side(std::string name, const Words& arguments, std::string input) {
  // Of two values for an option, the last counts.
  Words command{WEND_PROGRAM, arguments.at(0), "--threads", "1", "--format", "judge"};
  command.insert(command.end(), arguments.begin() + 1, arguments.end());
  return {std::move(name), command, std::move(input)};
}

Side baseline(const std::string& name, const Words& arguments, std::string input) {
  Words command{WEND_BENCH_PROGRAMS "/" + name};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return {name, command, std::move(input)};
}

// The folder is beside the programs since /tmp may be in memory, where a disk race would mean nothing.
Course::Course(const Settings& settings, std::string race, benchmark::State& state, std::vector<Finding>& findings)
    : settings_(settings),
      race_(std::move(race)),
      folder_(WEND_BENCH_PROGRAMS "/race-XXXXXX"),
      state_(state),
      findings_(findings) {
  require(mkdtemp(folder_.data()) != nullptr, "cannot make " + folder_);
}

Course::~Course() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

void Course::takes_minutes() const {
  if (!may_take_minutes()) throw Skipped{"it takes minutes; add --long"};
}

std::string Course::write(const std::string& name, const std::string& content) const {
  std::ofstream file(path(name), std::ios::binary);
  require(static_cast<bool>(file << content << std::flush), "cannot write " + path(name));
  return path(name);
}

Lap Course::run(const Side& side) const {
  Words command{WEND_BENCH_PROGRAMS "/stopwatch", write("figures", "")};
  command.insert(command.end(), side.command.begin(), side.command.end());
  std::vector<char*> arguments;
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, 0, write("in", side.input).c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, 1, write("out", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&files, 2, write("err", "").c_str(), O_WRONLY, 0);
  pid_t child = 0;
  const int error = posix_spawn(&child, arguments[0], &files, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  require(error == 0 && waitpid(child, nullptr, 0) == child, "cannot run " + command[0]);
  if (detail::interrupted()) throw Skipped{"interrupted"};

  Lap lap{.out = read_file(path("out")), .err = read_file(path("err"))};
  int status = -1;
  std::ifstream(path("figures")) >> lap.seconds >> lap.megabytes >> status;
  lap.megabytes /= 1024;
  require(status == 0 || status == side.allowed_status,
          fmt::format("{} ended with status {}: {}", side.name, status, lap.err.substr(0, lap.err.find('\n'))));
  return lap;
}

std::vector<Lap> Course::time(const std::vector<Side>& sides) {
  constexpr double enough_seconds = 45;
  std::vector<Lap> best(sides.size());
  double spent = 0;
  for (int round = 0; round < size(settings_.rounds, 1) && spent < enough_seconds; ++round) {
    for (std::size_t i = 0; i < sides.size(); ++i) {
      Lap lap = run(sides[i]);
      spent += lap.seconds;
      if (round == 0 || lap.seconds < best[i].seconds) best[i] = std::move(lap);
    }
  }
  for (std::size_t i = 0; i < sides.size(); ++i) {
    state_.counters[sides[i].name + " s"] = best[i].seconds;
    state_.counters[sides[i].name + " MB"] = best[i].megabytes;
  }
  return best;
}

std::vector<Lap> Course::contest(const std::vector<Side>& sides) {
  std::vector<Lap> laps = time(sides);
  for (std::size_t i = 1; i < sides.size(); ++i)
    require_same(sides[0].name + " against " + sides[i].name, answers(laps[0]), answers(laps[i]), 1e-9);
  return laps;
}

void Course::at_most(const std::string& what, double measured, double target, const std::string& basis) {
  findings_.push_back({race_, what, figure(measured), "<= " + figure(target), basis,
                       measured <= target ? Finding::met : Finding::missed});
}

void Course::at_least(const std::string& what, double measured, double target, const std::string& basis) {
  findings_.push_back({race_, what, figure(measured), ">= " + figure(target), basis,
                       measured >= target ? Finding::met : Finding::missed});
}

void Course::note(const std::string& what, double measured, const std::string& basis) {
  findings_.push_back({race_, what, figure(measured), "", basis, Finding::noted});
}

void Course::skip(const std::string& what, const std::string& reason) {
  findings_.push_back({race_, what, "", "", reason, Finding::skipped});
}

void Course::slower_at_most(const std::string& what, const Lap& a, const Lap& b, double target) {
  at_most(what, a.seconds / b.seconds, target, both(a, b));
}

void Course::faster_at_least(const std::string& what, const Lap& a, const Lap& b, double target) {
  at_least(what, b.seconds / a.seconds, target, both(a, b));
}

std::string member(const std::string& line, const std::string& key) {
  const std::size_t at = line.find('"' + key + "\":");
  require(at != std::string::npos, "there is no '" + key + "' in " + line.substr(0, 200));
  const std::size_t from = at + key.size() + 3;
  if (line[from] != '[' && line[from] != '"') return line.substr(from, line.find_first_of(",}", from) - from);
  return line.substr(from + 1, line.find(line[from] == '[' ? ']' : '"', from + 1) - from - 1);
}

Words answers(const Lap& lap) {
  if (!lap.out.starts_with('{')) return column(lap.out, 0);
  require(split(lap.out, '\n').size() == 1, "there is more than one result");
  return split(member(lap.out, "layers"), ',');
}

void require_same(const std::string& what, const Words& got, const Words& wanted, double tolerance) {
  require(!got.empty() && got.size() == wanted.size(),
          fmt::format("{}: {} answers, not {}", what, got.size(), wanted.size()));
  for (std::size_t i = 0; i < got.size(); ++i) {
    const double a = std::strtod(got[i].c_str(), nullptr), b = std::strtod(wanted[i].c_str(), nullptr);
    const bool is_decimal = (got[i] + wanted[i]).find('.') != std::string::npos;
    require(got[i] == wanted[i] || (is_decimal && std::fabs(a - b) <= tolerance * std::fabs(b) + 1e-8),
            fmt::format("{}: answer {} is {}, not {}", what, i + 1, got[i], wanted[i]));
  }
}

void require(bool holds, const std::string& otherwise) {
  if (!holds) throw std::runtime_error(otherwise);
}

}  // namespace wend::bench
