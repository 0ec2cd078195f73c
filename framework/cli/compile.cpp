// The cache of compiled puzzles. Each source file has a folder for each compiler, set of flags and processor:
//
//   compiled/v1/NAME-HASH/inputs     the files that the last build read, each ended by a zero byte
//                         HASH.so    a build, named by the content of all of them
//                         log        what the compiler last said

#include "compile.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <ctime>
#include <filesystem>
#include <fstream>

#include "compile_errors.hpp"
#include "compiler.hpp"
#include "console.hpp"
#include "digest.hpp"
#include "source_digest.hpp"
#include "wend/runtime/budget.hpp"
#include "wend/text/nearest.hpp"

namespace wend::cli {
namespace {

namespace fs = std::filesystem;
using Paths = std::vector<std::string>;

/// Empty if an input cannot be read.
std::string build_name(const Paths& inputs) {
  std::string hashes;
  for (const std::string& input : inputs) {
    const auto content = content_of(input);
    if (!content) return {};
    hashes += input + digest_of(*content);
  }
  return inputs.empty() ? "" : digest_of(hashes) + ".so";
}

bool any_changed_since(const Paths& inputs, const timespec& began) {
  const auto instant = [](const timespec& time) { return std::pair(time.tv_sec, time.tv_nsec); };
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  return std::ranges::any_of(inputs, [&](const std::string& input) {
    struct stat facts{};
    return stat(input.c_str(), &facts) != 0 ||
           (instant(facts.st_ctim) >= instant(began) && instant(facts.st_ctim) <= instant(now));
  });
}

/// One source's folder, held by one process at a time. Where the cache cannot be written it is a temporary one.
class Entry {
 public:
  explicit Entry(const std::string& name) {
    if (const std::string cache = detail::cache_folder(); !cache.empty()) {
      std::error_code ignored;
      folder_ = fs::absolute(cache) / "compiled/v1" / name;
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
  Entry(const Entry&) = delete;
  Entry& operator=(const Entry&) = delete;
  ~Entry() {
    std::error_code ignored;
    if (lasts())
      close(lock_);
    else
      fs::remove_all(folder_, ignored);
  }

  bool lasts() const { return lock_ >= 0; }
  std::string file(const std::string& name) const { return folder_ / name; }

  Paths last_inputs() const {
    Paths inputs;
    std::ifstream list(file("inputs"));
    for (std::string input; std::getline(list, input, '\0');) inputs.push_back(input);
    return inputs;
  }

  std::optional<detail::Plugin> find(const Paths& inputs) const {
    const std::string name = build_name(inputs);
    if (name.empty()) return std::nullopt;
    try {
      return detail::Plugin::open(file(name));
    } catch (const Error&) {
      return std::nullopt;  // Absent or damaged: it is built again.
    }
  }

  /// Files `built` under the content of its inputs, and returns where it now is.
  std::string keep(const std::string& built, const Paths& inputs, const timespec& began) const {
    const std::string name = build_name(inputs);
    if (name.empty() || any_changed_since(inputs, began)) return built;
    fs::rename(built, file(name));
    std::ofstream list(file("inputs"));
    for (const std::string& input : inputs) list << input << '\0';
    return file(name);
  }

  void remove_old_builds() const {
    const auto yesterday = fs::file_time_type::clock::now() - std::chrono::hours(24);
    std::error_code ignored;
    for (const fs::directory_entry& old : fs::directory_iterator(folder_, ignored))
      if (old.path().extension() == ".so" && old.last_write_time(ignored) < yesterday) fs::remove(old, ignored);
  }

 private:
  fs::path folder_;
  int lock_ = -1;
};

void require_file(const std::string& source) {
  std::error_code ignored;
  if (fs::is_regular_file(source, ignored)) {
    if (access(source.c_str(), R_OK) != 0) throw Error(source + ": " + std::strerror(errno));
    return;
  }
  Paths others;
  for (const fs::directory_entry& other : fs::directory_iterator(fs::absolute(source).parent_path(), ignored))
    if (other.is_regular_file(ignored) && is_source(other.path())) others.push_back(other.path().filename());
  const std::string close = detail::nearest(fs::path(source).filename().string(), others);
  throw Error(source + ": no such file; " + (close.empty() ? "`wend new` writes one" : "did you mean " + close + "?"));
}

}  // namespace

bool is_source(const std::string& puzzle) {
  return puzzle.ends_with(".cpp") || puzzle.ends_with(".cc") || puzzle.ends_with(".cxx");
}

Compiled load_source(const std::string& source) {
  require_file(source);
  const Compiler compiler;
  const fs::path whole = fs::absolute(source);
  const std::string place = fs::canonical(whole.parent_path()) / whole.filename();
  const Entry entry(whole.stem().string().substr(0, 64) + "-" + digest_of(compiler.identity() + place));
  const auto digest = [&](const Paths& inputs) {
    return source_digest(inputs, Compiler::users_flags(), compiler.headers());
  };
  const Paths last_inputs = entry.last_inputs();
  const std::string last_digest = digest(last_inputs);
  if (const auto cached = entry.find(last_inputs))
    return {*cached, digest(last_inputs) == last_digest ? last_digest : ""};

  if (isatty(STDERR_FILENO) != 0) complain("compiling " + source);
  entry.remove_old_builds();
  timespec began{};
  clock_gettime(CLOCK_REALTIME, &began);
  // A compiler that outlives an earlier wend may still be writing, so the name is this process's own.
  const std::string built = entry.file(fmt::format("new-{}.so", getpid())), log = entry.file("log");
  const std::optional<Paths> inputs = compiler.compile(source, built, log);
  if (!inputs) {
    const std::string said = content_of(log).value_or("");
    throw Error(explain_compile_errors(said, source, compiler.headers(), entry.lasts() ? log : ""));
  }
  const std::string warning = explain_compile_warning(content_of(log).value_or(""), source, compiler.headers());
  if (!warning.empty()) complain(warning);
  const std::string new_digest = digest(*inputs);
  const std::string kept = entry.keep(built, *inputs, began);
  return {detail::Plugin::open(kept, source), kept != built ? new_digest : ""};
}

}  // namespace wend::cli
