#include "build_cache.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <utility>

#include "digest.hpp"
#include "source_digest.hpp"
#include "wend/runtime/budget.hpp"
#include "wend/runtime/error.hpp"
#include "wend/runtime/folders.hpp"

namespace wend::cli {
namespace {

namespace fs = std::filesystem;

/// The hundreds of headers that come with wend and the compiler would take longer to read than most searches do.
std::optional<std::string> state_of_file(const std::string& path, bool is_trusted) {
  if (!is_trusted) return content_of(path);
  struct stat facts{};
  if (stat(path.c_str(), &facts) != 0) return std::nullopt;
  return fmt::format("{} {} {} {} {}", facts.st_size, facts.st_mtim.tv_sec, facts.st_mtim.tv_nsec, facts.st_ctim.tv_sec,
                     facts.st_ctim.tv_nsec);
}

}  // namespace

CacheEntry::CacheEntry(const Compiler& compiler, const std::string& name, const std::string& identity,
                       const char* suffix)
    : headers_(compiler.headers()), suffix_(suffix) {
  if (const std::string cache = detail::cache_folder(); !cache.empty()) {
    std::error_code ignored;
    folder_ = fs::absolute(cache) / "compiled/v1" / (name + "-" + digest_of(compiler.identity() + identity));
    fs::create_directories(folder_, ignored);
    lock_ = open((folder_ / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock_ >= 0 && flock(lock_, LOCK_EX) == 0) return;
    if (lock_ >= 0) close(std::exchange(lock_, -1));
    if (detail::interrupted()) throw Error("interrupted");
  }
  std::string pattern = fs::temp_directory_path() / "wend-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw Error("cannot make " + pattern + ": " + std::strerror(errno));
  folder_ = pattern;
}

CacheEntry::~CacheEntry() {
  std::error_code ignored;
  if (lasts())
    close(lock_);
  else
    fs::remove_all(folder_, ignored);
}

Paths CacheEntry::last_inputs() const {
  Paths inputs;
  std::ifstream list(file("inputs"));
  for (std::string input; std::getline(list, input, '\0');) inputs.push_back(input);
  return inputs;
}

std::string CacheEntry::place_for(const Paths& inputs) const {
  std::string hashes;
  for (const std::string& input : inputs) {
    const auto state = state_of_file(input, &input != inputs.data() && is_provided(input, headers_));
    if (!state) return {};
    hashes.append(input).append(digest_of(*state));
  }
  return inputs.empty() ? "" : file(digest_of(hashes) + suffix_);
}

std::string CacheEntry::begin_build() {
  clock_gettime(CLOCK_REALTIME, &began_);
  // A compiler that outlives an earlier wend may still be writing, so the name is this process's own.
  return file(fmt::format("new-{}{}", getpid(), suffix_));
}

bool CacheEntry::has_changed(const std::string& input) const {
  const auto instant = [](const timespec& time) { return std::pair(time.tv_sec, time.tv_nsec); };
  struct stat facts{};
  if (stat(input.c_str(), &facts) != 0) return true;
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  return instant(facts.st_ctim) >= instant(began_) && instant(facts.st_ctim) <= instant(now);
}

std::optional<std::string> CacheEntry::keep(const std::string& built, const Paths& inputs) const {
  const std::string place = place_for(inputs);
  if (place.empty() || std::ranges::any_of(inputs, [&](const std::string& input) { return has_changed(input); }))
    return std::nullopt;
  fs::rename(built, place);
  std::ofstream list(file("inputs"));
  for (const std::string& input : inputs) list << input << '\0';
  return place;
}

void CacheEntry::remove_builds_older_than(std::chrono::hours age) const {
  const auto then = fs::file_time_type::clock::now() - age;
  std::error_code ignored;
  for (const fs::directory_entry& old : fs::directory_iterator(folder_, ignored))
    if (old.path().extension() == suffix_ && old.last_write_time(ignored) < then) fs::remove(old, ignored);
}

}  // namespace wend::cli
