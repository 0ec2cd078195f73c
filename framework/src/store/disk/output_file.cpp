// An output is written with no name, where the file system allows, and named once it is whole. While it has a
// temporary name its writer holds a lock on it, so one that nobody holds was left by a writer that died.

#include "wend/store/output_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <optional>
#include <random>
#include <utility>

#include "file.hpp"
#include "wend/runtime/error.hpp"

namespace wend::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view partial_prefix = ".wend-partial-";

bool is_same_file(int descriptor, const fs::path& path) {
  struct stat held{}, named{};
  return fstat(descriptor, &held) == 0 && stat(path.c_str(), &named) == 0 && held.st_dev == named.st_dev &&
         held.st_ino == named.st_ino;
}

/// Standard output or error, if it goes to the ordinary file that the path names.
std::optional<int> standard_stream_at(const std::string& path) {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) return std::nullopt;
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
    if (is_same_file(stream, path)) return stream;
  return std::nullopt;
}

/// Where the links lead, though nothing may be there yet.
fs::path target_of(const std::string& path) {
  constexpr int most_links = 40;
  std::error_code ignored;
  fs::path target = fs::absolute(path, ignored);
  for (int links = 0; links < most_links && fs::is_symlink(target, ignored); ++links)
    target = target.parent_path() / fs::read_symlink(target, ignored);
  return target;
}

/// Whether it is there, but no file can be renamed into its place.
bool is_stream(const std::string& path) {
  std::error_code ignored;
  if (!fs::exists(path, ignored)) return false;
  return !fs::is_regular_file(path, ignored) || standard_stream_at(path) || !fs::exists(target_of(path), ignored);
}

bool is_empty_or_own(const std::string& path, const OutputKind& kind) {
  std::array<char, 4096> head{};
  const File file(path, open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK), "read");
  const std::size_t size = file.read(0, std::as_writable_bytes(std::span(head))).size();
  return size == 0 || kind.is_own({head.data(), size});
}

void remove_abandoned(const fs::path& folder) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (!name.starts_with(partial_prefix) || name.find_first_not_of("0123456789", partial_prefix.size()) != name.npos)
      continue;
    const int descriptor = open(entry->path().c_str(), O_RDWR | O_NOFOLLOW | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) continue;
    struct stat facts{};
    const bool is_ours = fstat(descriptor, &facts) == 0 && S_ISREG(facts.st_mode) && facts.st_uid == geteuid();
    if (is_ours && flock(descriptor, LOCK_EX | LOCK_NB) == 0) unlink(entry->path().c_str());
    close(descriptor);
  }
}

/// A file in the making, in the folder of its target.
class Partial {
 public:
  Partial(const std::string& path, fs::path target) : target_(std::move(target)), file_(path, open_locked(), "write") {}
  Partial(const Partial&) = delete;
  Partial& operator=(const Partial&) = delete;
  ~Partial() {
    if (!name_.empty()) unlink(name_.c_str());
  }

  const File& file() const { return file_; }

  void put_in_place() {
    if (struct stat old{}; stat(target_.c_str(), &old) == 0) fchmod(file_.descriptor(), old.st_mode & 0777);
    if (name_.empty()) {
      if (link_as(target_)) return;
      name_ = fresh_name();
      if (!link_as(name_)) file_.fail("write");
    }
    if (rename(name_.c_str(), target_.c_str()) != 0) file_.fail("write");
    name_.clear();
  }

 private:
  fs::path fresh_name() const {
    std::random_device random;
    return target_.parent_path() / (std::string(partial_prefix) + std::to_string(random()) + std::to_string(random()));
  }

  bool link_as(const fs::path& name) const {
    const std::string self = "/proc/self/fd/" + std::to_string(file_.descriptor());
    return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
  }

  int open_locked() {
    const bool can_link = access("/proc/self/fd", F_OK) == 0;
    int descriptor = can_link ? open(target_.parent_path().c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666) : -1;
    for (;;) {
      if (descriptor < 0) {
        name_ = fresh_name();
        descriptor = open(name_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor < 0) return descriptor;
      }
      flock(descriptor, LOCK_EX);
      // Until it was locked, another writer could take it for abandoned.
      if (name_.empty() || is_same_file(descriptor, name_)) return descriptor;
      close(std::exchange(descriptor, -1));
    }
  }

  fs::path target_, name_;
  File file_;
};

}  // namespace

void require_replaceable(const std::string& path, const OutputKind& kind) {
  const auto refusal = [&](const std::string& cause) { return Error("cannot write " + path + ": " + cause); };
  if (path.empty()) throw Error("the file to write has no name");
  std::error_code error;
  const fs::file_type type = fs::status(path, error).type();
  if (type == fs::file_type::none) throw refusal(error.message());
  if (type == fs::file_type::directory) throw refusal("it is a folder");
  const bool streams = is_stream(path);
  if (type == fs::file_type::block || (streams && !kind.may_stream)) throw refusal("it is no ordinary file");
  if (standard_stream_at(path)) return;
  if (type == fs::file_type::regular && !is_empty_or_own(path, kind))
    throw Error(path + " exists, and is left as it is, since it is not " + kind.replaceable + "; choose another name");
  if (type != fs::file_type::not_found && access(path.c_str(), W_OK) != 0) throw refusal("it is write-protected");
  const fs::path folder = target_of(path).parent_path();
  if (!streams && access((folder / ".").c_str(), W_OK) != 0)
    throw refusal("the folder " + folder.string() + " is missing, or cannot be written");
}

void write_output(const std::string& path, const OutputKind& kind, FunctionRef<void(AppendBytes)> fill) {
  const auto write_to = [&](const File& file) {
    fill([&](std::string_view bytes) { file.append(std::as_bytes(std::span(bytes))); });
    file.flush();
  };
  require_replaceable(path, kind);
  if (is_stream(path)) {
    const std::optional<int> stream = standard_stream_at(path);
    return write_to({path, stream ? dup(*stream) : open(path.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC), "write"});
  }
  const fs::path target = target_of(path);
  remove_abandoned(target.parent_path());
  Partial partial(path, target);
  write_to(partial.file());
  if (kind.is_durable) partial.file().sync();
  // Writing may have taken long enough for another file to appear.
  require_replaceable(path, kind);
  partial.put_in_place();
  if (kind.is_durable) sync_folder(target.parent_path());
}

}  // namespace wend::detail
