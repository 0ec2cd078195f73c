// A puzzle for the tests of `compare` and `encodings`. Its words look like markup and formulas, and its input
// chooses a way for its own encoding, or its rules, to go wrong.

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <thread>
#include <vector>
#include <wend/plugin.hpp>

namespace {

/// Endless, though the compiler cannot know that.
int recurse(volatile const int* above) {
  volatile const int here = *above | 1;
  return here == 0 ? 0 : recurse(&here) + here;
}

/// Work that is handed to a thread, which clears it.
std::atomic<bool> errand = false;

void start_errand_runner() {
  std::thread([] {
    for (;; usleep(200)) errand = false;
  }).detach();
}

void misbehave(const std::string& fault) {
  volatile const int one = 1;
  volatile const int* volatile nowhere = nullptr;
  const bool is_aside = gettid() != getpid();
  if (fault == "collapse") std::abort();
  if (fault == "null") recurse(nowhere);
  if (fault == "recurse" || (fault == "recurse-aside" && is_aside)) recurse(&one);
  if (fault == "recurse-aside") usleep(1000);
  if (fault == "delegate")
    for (errand = true; errand;) usleep(100);
}

struct Unruly {
  std::string fault;
  std::vector<char> ballast{};
  struct State {
    int at;
  };
  static constexpr auto encoding_name = "=own<b>";

  State start() const { return {0}; }
  bool is_goal(State s) const { return s.at == 3; }
  void successors(State s, auto emit) const {
    misbehave(fault);
    if (s.at < 7) emit("</script><img/src=x>", State{s.at + 1});
  }
  std::optional<std::string> unsolvable() const {
    return fault == "lie" ? std::optional<std::string>("it says so") : std::nullopt;
  }
  std::string print(State s) const { return "<script>alert(\"" + std::to_string(s.at) + "'&\")</script>"; }

  std::uint64_t encode(State s) const {
    static std::vector<std::vector<char>> hoard;
    static bool has_slept = false;
    if (fault == "crash") std::raise(SIGSEGV);
    if (fault == "throw") throw std::runtime_error("=1+1, \"quoted\"");
    if (fault == "doze") usleep(10'000);
    if (fault == "sleep" && !std::exchange(has_slept, true)) usleep(400'000);
    if (fault == "quit") std::exit(0);
    if (fault == "chatter" && std::puts("noise") >= 0) std::fflush(stdout);
    if (fault == "hoard" && hoard.empty()) hoard.emplace_back(60 << 20, 1);
    while (fault == "leak") hoard.emplace_back(1 << 20, 1);
    for (volatile bool hangs = fault == "hang"; hangs;) {
    }
    return static_cast<std::uint64_t>(fault == "merge" ? s.at / 2 : s.at);
  }
  State decode(std::uint64_t key) const { return {static_cast<int>(fault == "merge" ? 2 * key : key)}; }

  static Unruly read(wend::Reader& in) {
    Unruly puzzle{in.word("fault")};
    if (puzzle.fault == "heavy") puzzle.ballast.assign(40 << 20, 1);
    if (puzzle.fault == "delegate") start_errand_runner();
    return puzzle;
  }
};

}  // namespace

WEND_PLUGIN(Unruly, "unruly", "<script>alert('about')</script>");
