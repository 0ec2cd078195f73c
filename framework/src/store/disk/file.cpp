#include "file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "wend/runtime/error.hpp"

namespace wend::detail {
namespace {

constexpr const char* resume_advice = "; make room, and the same command goes on from the last finished layer";

}  // namespace

File::File(std::string path, int descriptor, const char* action, const char* advice_when_full)
    : path_(std::move(path)), descriptor_(descriptor), advice_when_full_(advice_when_full) {
  if (descriptor < 0) fail(action);
}

File::File(File&& other) noexcept
    : path_(std::move(other.path_)),
      descriptor_(std::exchange(other.descriptor_, -1)),
      advice_when_full_(other.advice_when_full_) {}

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

File File::open(const std::string& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0 && errno == ENOENT) throw_damaged(path, "it is missing");
  return {path, descriptor, "read", resume_advice};
}

File File::create(const std::string& path) {
  // Unlinking first means that a link of this name is never written through.
  unlink(path.c_str());
  return {path, ::open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666), "write", resume_advice};
}

File File::lock(const std::string& path) {
  File file(path, ::open(path.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666), "write", resume_advice);
  if (flock(file.descriptor_, LOCK_EX | LOCK_NB) == 0) return file;
  if (errno != EWOULDBLOCK) file.fail("lock");
  throw Error(path + " is in use by another search; wait for that to end, or give --disk another folder");
}

File File::temporary(const std::string& folder) {
  int descriptor = ::open(folder.c_str(), O_RDWR | O_TMPFILE | O_CLOEXEC, 0600);
  if (descriptor < 0) {
    std::string name = folder + "/runs-XXXXXX";
    if (descriptor = mkostemp(name.data(), O_CLOEXEC); descriptor >= 0) unlink(name.c_str());
  }
  return {"a temporary file in " + folder, descriptor, "write", resume_advice};
}

std::uint64_t File::size() const {
  struct stat status{};
  if (fstat(descriptor_, &status) != 0) fail("read");
  return static_cast<std::uint64_t>(status.st_size);
}

std::span<std::byte> File::read(std::uint64_t offset, std::span<std::byte> room) const {
  std::size_t done = 0;
  while (done < room.size()) {
    const ssize_t count = pread(descriptor_, &room[done], room.size() - done, static_cast<off_t>(offset + done));
    if (count == 0) break;
    if (count < 0 && errno != EINTR) fail("read");
    if (count > 0) done += static_cast<std::size_t>(count);
  }
  return room.first(done);
}

void File::write(std::uint64_t offset, std::span<const std::byte> bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count = pwrite(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (count < 0 && errno != EINTR) fail("write");
    if (count > 0) done += static_cast<std::size_t>(count);
  }
}

void File::append(std::span<const std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) fail("write");
    if (count > 0) bytes = bytes.subspan(static_cast<std::size_t>(count));
  }
}

void File::flush() const {
  const int copy = fcntl(descriptor_, F_DUPFD_CLOEXEC, 0);
  if (copy < 0 || (close(copy) != 0 && errno != EINTR)) fail("write");
}

void File::truncate(std::uint64_t size) const {
  if (ftruncate(descriptor_, static_cast<off_t>(size)) != 0) fail("write");
}

void File::sync() const {
  if (fdatasync(descriptor_) != 0 && errno != EINVAL) fail("write");
}

void File::fail(const char* action) const {
  const int cause = errno;
  const bool is_full = cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
  throw Error(std::string("cannot ") + action + " " + path_ + ": " + std::generic_category().message(cause) +
              (is_full ? advice_when_full_ : ""));
}

void sync_folder(const std::string& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;
  const File folder(path, descriptor, "write");
  if (fsync(descriptor) != 0 && errno != EINVAL && errno != EROFS) folder.fail("write");
}

void throw_damaged(const std::string& path, const std::string& cause) {
  throw Error(path + " is damaged: " + cause + "; restore it, or give --disk an empty folder to begin again");
}

}  // namespace wend::detail
