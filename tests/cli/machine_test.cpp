// The machine round wend: containers, signals, pipes and folders.

#include <fcntl.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <set>
#include <sstream>
#include <thread>

#include "../../framework/src/runtime/machine.hpp"
#include "support/workshop.hpp"

namespace {

using namespace wend::test;
using wend::detail::memory_left_in_group;
using wend::detail::processor_quota;
namespace fs = std::filesystem;
using Words = std::vector<std::string>;

constexpr std::uint64_t mega = 1 << 20;

/// Stands for the root of the file system.
class Machine : public Folder {
 public:
  explicit Machine(const std::string& groups) { put("proc/self/cgroup", groups); }

  void set(const std::string& file, const std::string& content) const { put("sys/fs/cgroup/" + file, content + "\n"); }
  void set(const std::string& file, std::uint64_t number) const { set(file, std::to_string(number)); }

 private:
  void put(const std::string& file, const std::string& content) const {
    fs::create_directories((fs::path(path()) / file).parent_path());
    write(file, content);
  }
};

/// Starts wend in a session of its own, where Ctrl-C is not ignored.
pid_t start(Words arguments, const posix_spawn_file_actions_t& files) {
  arguments.insert(arguments.begin(), WEND_PROGRAM);
  std::vector<char*> words;
  for (std::string& word : arguments) words.push_back(word.data());
  words.push_back(nullptr);
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);
  pid_t child = 0;
  const int error = posix_spawn(&child, words[0], &files, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  REQUIRE(error == 0);
  return child;
}

int status_of(pid_t child) {
  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);
  return status;
}

/// Reads until `wanted` has come, or if that is empty until the end.
std::string read_until(int descriptor, const std::string& wanted = "") {
  std::string text;
  std::array<char, 4096> block{};
  for (ssize_t size = 0;
       (wanted.empty() || !contains(text, wanted)) && (size = read(descriptor, block.data(), block.size())) > 0;)
    text.append(block.data(), static_cast<std::size_t>(size));
  return text;
}

void pause_briefly() { std::this_thread::sleep_for(std::chrono::milliseconds(5)); }

}  // namespace

TEST_CASE("a container's memory is the least that any of its groups has left") {
  const Machine machine("0::/kubepods.slice/pod.slice:cri-containerd:abc\n");
  const std::string own = "kubepods.slice/pod.slice:cri-containerd:abc/";
  CHECK(!memory_left_in_group(machine.path()));
  machine.set(own + "memory.max", 400 * mega);
  machine.set(own + "memory.high", "max");
  CHECK(memory_left_in_group(machine.path()) == 400 * mega);
  machine.set(own + "memory.high", 300 * mega);
  CHECK(memory_left_in_group(machine.path()) == 300 * mega);
  machine.set(own + "memory.current", 200 * mega);
  CHECK(memory_left_in_group(machine.path()) == 100 * mega);
  machine.set(own + "memory.stat", "anon 1\ninactive_file " + std::to_string(50 * mega));
  CHECK(memory_left_in_group(machine.path()) == 150 * mega);
  machine.set("kubepods.slice/memory.max", 1000 * mega);
  machine.set("kubepods.slice/memory.current", 960 * mega);
  CHECK(memory_left_in_group(machine.path()) == 40 * mega);
}

TEST_CASE("the first version of control groups is read too, also where only the container's own is mounted") {
  const Machine machine("5:cpuset:/docker/a:b\n4:memory:/docker/a:b\n3:cpu,cpuacct:/docker/a:b\n");
  machine.set("memory/memory.limit_in_bytes", "9223372036854771712");
  machine.set("cpu/cpu.cfs_quota_us", "-1");
  machine.set("cpu/cpu.cfs_period_us", 100000);
  CHECK(!memory_left_in_group(machine.path()));
  CHECK(!processor_quota(machine.path()));
  machine.set("memory/memory.limit_in_bytes", 256 * mega);
  machine.set("memory/memory.usage_in_bytes", 56 * mega);
  machine.set("cpu/cpu.cfs_quota_us", 300000);
  CHECK(memory_left_in_group(machine.path()) == 200 * mega);
  CHECK(processor_quota(machine.path()) == 3U);
}

TEST_CASE("a quota of processor time is rounded up to whole processors") {
  const Machine machine("0::/jobs/one\n");
  machine.set("jobs/one/cpu.max", "max 100000");
  CHECK(!processor_quota(machine.path()));
  machine.set("jobs/one/cpu.max", "250000 100000");
  CHECK(processor_quota(machine.path()) == 3U);
  machine.set("jobs/cpu.max", "20000 100000");
  CHECK(processor_quota(machine.path()) == 1U);
}

TEST_CASE("Ctrl-C at a terminal prints what is known, and wend then dies of it") {
  const Folder folder;
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
  REQUIRE((terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0));
  const std::string out = folder.write("out", "");
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, ptsname(terminal), O_RDWR, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, out.c_str(), O_WRONLY, 0);
  const Words endless{"count", "n-queens", "30", "--threads", "1", "--timeout", "5m", "--format", "json"};
  for (const bool is_typed : {true, false}) {
    const pid_t child = start(endless, files);
    read_until(terminal, "states generated");
    if (is_typed)
      REQUIRE(write(terminal, "\3", 1) == 1);
    else
      kill(child, SIGINT);
    const int status = status_of(child);
    CHECK((is_typed ? WIFSIGNALED(status) && WTERMSIG(status) == SIGINT
                    : WIFEXITED(status) && WEXITSTATUS(status) == 130));
    CHECK(contains(read_file(out), R"("limit":"interrupt")"));
    read_until(terminal);
    folder.write("out", "");
  }
  posix_spawn_file_actions_destroy(&files);
  close(terminal);
}

TEST_CASE("a SIGINT that is ignored stays ignored") {
  Process process({"env", "--ignore-signal=INT", WEND_PROGRAM, "count", "n-queens", "--threads", "1", "--timeout",
                   "0.5s", "--format", "judge"},
                  "4\n30\n5\n");
  while (process.out().empty()) pause_briefly();
  process.signal(SIGINT);
  const Finished finished = process.wait();
  CHECK(finished.status == 3);
  CHECK(finished.out == "2\nlimit\n10\n");
}

TEST_CASE("a full pipe that does not block is waited for") {
  std::array<int, 2> ends{};
  REQUIRE(pipe2(ends.data(), O_CLOEXEC) == 0);
  fcntl(ends[1], F_SETFL, O_NONBLOCK);
  const int capacity = fcntl(ends[1], F_SETPIPE_SZ, 4096);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, ends[1], STDOUT_FILENO);
  const Words command{"solve", "n-queens", "10", "--all", "--format", "judge"};
  const pid_t child = start(command, files);
  posix_spawn_file_actions_destroy(&files);
  close(ends[1]);
  for (int held = 0; ioctl(ends[0], FIONREAD, &held) == 0 && held == 0;) pause_briefly();
  for (int wait = 0; wait < 20; ++wait) pause_briefly();
  const std::string text = read_until(ends[0]);
  close(ends[0]);
  CHECK(status_of(child) == 0);
  CHECK(text.size() > static_cast<std::size_t>(capacity));
  CHECK(Json(text).items().size() == 724);
}

TEST_CASE("a compile that fails is reported, though SIGCHLD is ignored") {
  Workshop shop;
  shop.write("broken.cpp", "#error not yet written\n");
  shop.settings = {"env", "--ignore-signal=CHLD"};
  const Finished finished = shop.wend({"solve", "broken.cpp", "1"});
  CHECK(finished.status == 2);
  CHECK(contains(finished.err, "not yet written"));
}

TEST_CASE("a relative XDG_CACHE_HOME is ignored") {
  Workshop shop;
  shop.write("broken.cpp", "#error not yet written\n");
  shop.settings = {"XDG_CACHE_HOME=relative", "HOME=" + shop.path() + "/home"};
  shop.wend({"solve", "broken.cpp", "1"});
  CHECK(!fs::exists(shop.path() + "/relative"));
  CHECK(fs::exists(shop.path() + "/home/.cache/wend"));
}

TEST_CASE("a resumed search syncs each layer, its folder and the journal before it removes an older one") {
  if (Process({"sh", "-c", "strace -o /dev/null true"}).wait().status != 0) return skip("strace cannot run here");
  const Folder folder;
  const std::string layers = folder.path() + "/layers";
  const std::string trace = folder.path() + "/trace";
  CHECK(wend_cli({"explore", "sliding-tiles", "123450", "--disk", layers, "--max-states", "50"}).status == 3);
  Process({"ASAN_OPTIONS=detect_leaks=0", "strace", "-y", "-o", trace, "-e",
           "trace=pwrite64,fdatasync,fsync,unlink,unlinkat", WEND_PROGRAM, "explore", "sliding-tiles", "123450",
           "--disk", layers, "--threads", "1"})
      .wait();

  std::set<std::string> unsynced{layers, layers + "/journal.wend"};
  int removed = 0;
  std::istringstream calls(read_file(trace));
  for (std::string call; std::getline(calls, call);) {
    const std::size_t begin = call.find('<') + 1;
    const std::string path = call.substr(begin, call.find('>') - begin);
    if (call.starts_with("unlink") && call.ends_with("= 0")) {
      ++removed;
      CHECK(unsynced.empty());
    } else if (call.starts_with("pwrite") && path.ends_with(".wend")) {
      unsynced.insert(path);
      if (!path.ends_with("journal.wend")) unsynced.insert(layers);
    } else if (call.starts_with("f")) {
      unsynced.erase(path);
    }
  }
  CHECK(removed > 5);
}

TEST_CASE("Slurm's count of tasks alone makes no cluster") {
  for (const Words& settings : {Words{"SLURM_NTASKS=4", "SLURM_STEP_NUM_TASKS=4"},
                                Words{"PMIX_RANK=0", "SLURM_NTASKS=4", "SLURM_STEP_NUM_TASKS=1"}}) {
    Workshop shop;
    shop.settings = settings;
    CHECK(shop.judge({"count", "n-queens", "8"}) == "92\n");
  }
}
