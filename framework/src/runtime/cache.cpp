#include "wend/runtime/cache.hpp"

#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <dlfcn.h>
#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <string_view>
#include <vector>

namespace wend::detail {
namespace {

std::string folder_of_caches() {
  if (const char* const base = std::getenv("XDG_CACHE_HOME"); base != nullptr && *base == '/') return base;
  if (const char* const home = std::getenv("HOME"); home != nullptr && *home == '/')
    return std::string(home) + "/.cache";
  return {};
}

/// Many systems give each user a group of the same name, and let it write. Root's group is often shared.
bool is_personal_group(gid_t id) {
  std::array<char, 4096> user_text{}, group_text{};
  passwd user{}, *found_user = nullptr;
  group team{}, *found_team = nullptr;
  getpwuid_r(geteuid(), &user, user_text.data(), user_text.size(), &found_user);
  getgrgid_r(id, &team, group_text.data(), group_text.size(), &found_team);
  return id != 0 && found_user != nullptr && found_team != nullptr && user.pw_gid == id &&
         std::string_view(user.pw_name) == team.gr_name && *team.gr_mem == nullptr;
}

bool lets_others_write(const std::string& path, const struct stat& facts) {
  if ((facts.st_mode & S_IWOTH) != 0) return true;
  if ((facts.st_mode & S_IWGRP) == 0) return false;
  const bool has_access_list = getxattr(path.c_str(), "system.posix_acl_access", nullptr, 0) > 0;
  return has_access_list || !is_personal_group(facts.st_gid);
}

bool is_users_alone(const std::string& path, const struct stat& facts) {
  return facts.st_uid == geteuid() && !lets_others_write(path, facts);
}

/// The first folder or link on the way to `path` that lets another user replace what follows it; empty if none does.
std::string first_open_step(const std::filesystem::path& path) {
  // In a container, root may appear under another number.
  struct stat top{};
  stat("/", &top);
  std::filesystem::path step;
  for (const std::filesystem::path& name : path) {
    step /= name;
    struct stat facts{};
    if (lstat(step.c_str(), &facts) != 0) break;
    if (facts.st_uid != geteuid() && facts.st_uid != 0 && facts.st_uid != top.st_uid) return step;
    const bool is_sticky = (facts.st_mode & S_ISVTX) != 0;
    if (S_ISDIR(facts.st_mode) && !is_sticky && lets_others_write(step, facts)) return step;
  }
  return {};
}

void make_private_folders(const std::filesystem::path& path) {
  if (mkdir(path.c_str(), S_IRWXU) == 0 || errno != ENOENT) return;
  make_private_folders(path.parent_path());
  mkdir(path.c_str(), S_IRWXU);
}

std::string distrust(const std::string& path) {
  static std::atomic<bool> has_said = false;
  if (!has_said.exchange(true)) {
    const std::string line = "wend: no cache is used, since another user can change " + path +
                             "; set XDG_CACHE_HOME to a folder that is yours alone\n";
    std::fputs(line.c_str(), stderr);
  }
  return {};
}

/// The folder, by a path that has no links, so that it stays the one that was tested.
std::string private_folder(const std::filesystem::path& path) {
  make_private_folders(path);
  std::error_code absent;
  const std::string real = std::filesystem::canonical(path, absent);
  for (const std::string& open : {first_open_step(path), first_open_step(real)})
    if (!open.empty()) return distrust(open);
  struct stat facts{};
  if (stat(real.c_str(), &facts) != 0 || !S_ISDIR(facts.st_mode)) return {};
  if (!is_users_alone(real, facts)) return distrust(real);
  if ((facts.st_mode & (S_IRWXG | S_IRWXO)) != 0) chmod(real.c_str(), facts.st_mode & S_IRWXU);
  return real;
}

/// Null unless it is an ordinary file of the user's alone.
HeldFile open_cached(const std::string& path, int flags) {
  const int lowest = open(path.c_str(), flags | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, S_IRUSR | S_IWUSR);
  if (lowest < 0) return nullptr;
  // It must not take the place of a standard stream that is closed.
  const int descriptor = fcntl(lowest, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  close(lowest);
  struct stat facts{};
  const bool is_sound = fstat(descriptor, &facts) == 0 && S_ISREG(facts.st_mode) && is_users_alone(path, facts);
  std::FILE* const file = is_sound ? fdopen(descriptor, "r") : nullptr;
  if (file != nullptr) return {file, [](std::FILE* opened) { std::fclose(opened); }};
  close(descriptor);
  return nullptr;
}

/// The time of access is set here, since most file systems do not keep it up. False if the file has been dropped.
bool mark_use(const HeldFile& file) {
  const std::array<timespec, 2> times{{{0, UTIME_NOW}, {0, UTIME_OMIT}}};
  futimens(fileno(file.get()), times.data());
  struct stat facts{};
  return fstat(fileno(file.get()), &facts) == 0 && facts.st_nlink != 0;
}

bool remove_unless_held(const std::string& path) {
  const HeldFile file = open_cached(path, O_RDWR);
  if (file && flock(fileno(file.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
  return unlink(path.c_str()) == 0;
}

const char in_the_library = 0;

}  // namespace

std::string cache_folder(const std::string& part) {
  std::string folder = folder_of_caches();
  for (const std::filesystem::path& name : std::filesystem::path("wend") / part)
    if (!folder.empty()) folder = private_folder(folder / name);
  return folder;
}

HeldFile hold_cached(const std::string& path) {
  HeldFile file = open_cached(path, O_RDONLY);
  if (file) flock(fileno(file.get()), LOCK_SH);
  return file && mark_use(file) ? file : nullptr;
}

HeldFile admit_to_cache(const std::string& path) {
  chmod(path.c_str(), S_IRUSR | S_IWUSR);
  return hold_cached(path);
}

HeldFile hold_alone(const std::string& path) {
  while (HeldFile file = open_cached(path, O_RDWR | O_CREAT)) {
    if (flock(fileno(file.get()), LOCK_EX) != 0) break;
    if (mark_use(file)) return file;
  }
  return nullptr;
}

void trim_cache(const std::string& folder, std::uint64_t most_bytes) {
  struct Kept {
    std::pair<std::time_t, long> used;
    std::uint64_t bytes;
    std::string path;
  };
  std::vector<Kept> files;
  std::uint64_t total = 0;
  std::error_code failure;
  for (std::filesystem::recursive_directory_iterator next(folder, failure), end; next != end; next.increment(failure)) {
    struct stat facts{};
    if (lstat(next->path().c_str(), &facts) != 0 || !S_ISREG(facts.st_mode)) continue;
    const auto bytes = static_cast<std::uint64_t>(std::max<off_t>(facts.st_size, 4096));
    files.push_back({{facts.st_atim.tv_sec, facts.st_atim.tv_nsec}, bytes, next->path()});
    total += bytes;
  }
  std::ranges::sort(files, {}, &Kept::used);
  for (const Kept& file : files) {
    if (total <= most_bytes) return;
    if (!remove_unless_held(file.path)) continue;
    total -= file.bytes;
    if (const std::filesystem::path parent = std::filesystem::path(file.path).parent_path(); parent != folder)
      rmdir(parent.c_str());
  }
}

std::string library_folder() {
  Dl_info info{};
  dladdr(reinterpret_cast<const void*>(&in_the_library), &info);
  return std::filesystem::weakly_canonical(std::filesystem::absolute(info.dli_fname)).parent_path();
}

}  // namespace wend::detail
