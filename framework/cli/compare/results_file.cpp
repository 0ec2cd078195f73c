#include "results_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "output/console.hpp"

namespace wend::cli {
namespace {

/// Whether it is the front of one record, and no more.
bool is_cut_short(std::string_view line) {
  static const std::string front = fmt::format(R"({{"version":{},"puzzle":)", record_version);
  return (line.starts_with(front) || front.starts_with(line)) && json::Value::is_unfinished(line);
}

/// As an editor may have saved it.
std::string_view trimmed_line(std::string_view line) {
  if (line.starts_with("\xef\xbb\xbf")) line.remove_prefix(3);
  return line.substr(0, line.find_last_not_of(" \t\r") + 1);
}

/// Keeps other processes from the file while it lives.
class FileLock {
 public:
  explicit FileLock(int descriptor) : descriptor_(descriptor) { flock(descriptor, LOCK_EX); }
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock() { flock(descriptor_, LOCK_UN); }

 private:
  int descriptor_;
};

}  // namespace

void read_records(const std::string& path, detail::FunctionRef<void(Record)> use) {
  std::ifstream file;
  if (path != "-") file.open(path, std::ios::binary);
  std::istream& lines = path == "-" ? std::cin : file;
  if (!lines) throw Error(fmt::format("cannot read {}: {}", path, std::strerror(errno)));
  std::size_t number = 0;
  for (std::string text; std::getline(lines, text);) {
    ++number;
    const std::string_view line = trimmed_line(text);
    const std::optional<json::Value> object = json::Value::parse(line);
    if (line.empty() || (!object && lines.eof() && is_cut_short(line))) continue;
    try {
      if (!object) throw Error("it is not one line of JSON in UTF-8");
      use(Record::from(*object));
    } catch (const Error& error) {
      throw Error(fmt::format("{}:{}: this is no run of `wend compare --results`: {}", path, number, error.what()));
    }
  }
  if (lines.bad()) throw Error(fmt::format("cannot read {}: {}", path, std::strerror(errno)));
}

ResultsFile::ResultsFile(std::string path) : path_(std::move(path)) {
  std::error_code ignored;
  if (path_ == "-" || std::filesystem::is_other(path_, ignored))
    throw Error("--results needs an ordinary file, since it reads it too; --format json prints the same lines");
  descriptor_ = open(path_.c_str(), O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor_ < 0) throw Error(fmt::format("cannot write {}: {}", path_, std::strerror(errno)));
  const FileLock lock(descriptor_);
  read_records(path_, [&](Record record) { remember(std::move(record)); });
}

ResultsFile::~ResultsFile() { close(descriptor_); }

void ResultsFile::remember(Record record) {
  auto setting = std::ranges::find(settings_, record.setting, &std::pair<Setting, std::size_t>::first);
  if (setting == settings_.end()) setting = settings_.emplace(setting, record.setting, 0);
  ++setting->second;
  const Place& place = record.subject.place;
  std::vector<Stored>& alike = by_digest_[record.subject.digest];
  auto stored = std::ranges::find(alike, place.file, [](const Stored& one) { return one.place.file; });
  if (stored == alike.end()) stored = alike.insert(stored, {place});
  stored->runs.emplace_back(setting - settings_.begin(), std::move(record.run));
}

ResultsFile::Earlier ResultsFile::take(const Setting& setting, const Subject& subject) {
  std::vector<Stored>& alike = by_digest_[subject.digest];
  const auto has_moved_here = [&](const Stored& one) {
    std::error_code ignored;
    return !std::filesystem::exists(one.place.file, ignored) ||
           std::filesystem::equivalent(one.place.file, subject.place.file, ignored);
  };
  auto stored = std::ranges::find(alike, subject.place.file, [](const Stored& one) { return one.place.file; });
  if (stored == alike.end()) stored = std::ranges::find_if(alike, has_moved_here);
  if (stored == alike.end()) return {subject.place};
  Earlier earlier{stored->place};
  for (auto& [number, run] : stored->runs)
    if (settings_[number].first == setting) earlier.runs.push_back(std::move(run));
  alike.erase(stored);
  return earlier;
}

/// A record that lacks its line break gets one, and the front of a record is taken away.
void ResultsFile::end_last_line() const {
  const off_t size = lseek(descriptor_, 0, SEEK_END);
  std::string last;
  for (char byte = 0;
       std::ssize(last) < size && pread(descriptor_, &byte, 1, size - std::ssize(last) - 1) == 1 && byte != '\n';)
    last += byte;
  if (last.empty()) return;
  std::ranges::reverse(last);
  const bool is_torn = is_cut_short(trimmed_line(last));
  if (is_torn ? ftruncate(descriptor_, size - std::ssize(last)) != 0 : write_all(descriptor_, "\n") != 0)
    throw WriteFailed{path_ + ": " + std::strerror(errno)};
}

void ResultsFile::add(const Run& run, const Place& place) {
  const FileLock lock(descriptor_);
  end_last_line();
  if (write_all(descriptor_, line_of(run, place, std::nullopt)) != 0 || fdatasync(descriptor_) != 0)
    throw WriteFailed{path_ + ": " + std::strerror(errno)};
}

std::vector<std::string> ResultsFile::others_than(const Setting& setting) const {
  std::vector<std::string> sentences;
  for (const auto& [other, runs] : settings_) {
    if (other == setting || other.puzzle != setting.puzzle) continue;
    sentences.push_back(fmt::format("{} has {} under {}, which this comparison leaves aside", path_,
                                    counted(runs, "run"),
                                    other.rules != setting.rules ? "other rules" : other.flags()));
  }
  return sentences;
}

}  // namespace wend::cli
