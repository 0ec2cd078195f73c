// A puzzle for the tests of `compare` and `encodings`. Its words look like markup and formulas, and its input
// chooses a way for its own encoding, or its rules, to go wrong.

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <vector>
#include <wend/plugin.hpp>

namespace {

struct Unruly {
  std::string fault;
  struct State {
    int at;
  };
  static constexpr auto encoding_name = "=own<b>";

  State start() const { return {0}; }
  bool is_goal(State s) const { return s.at == 3; }
  void successors(State s, auto emit) const {
    if (fault == "collapse") std::abort();
    if (s.at < 7) emit("</script><img/src=x>", State{s.at + 1});
  }
  std::optional<std::string> unsolvable() const {
    return fault == "lie" ? std::optional<std::string>("it says so") : std::nullopt;
  }
  std::string print(State s) const { return "<script>alert(\"" + std::to_string(s.at) + "'&\")</script>"; }

  std::uint64_t encode(State s) const {
    static std::vector<std::vector<char>> hoard;
    if (fault == "crash") std::raise(SIGSEGV);
    if (fault == "throw") throw std::runtime_error("=1+1, \"quoted\"");
    if (fault == "quit") std::exit(0);
    if (fault == "chatter") std::puts("noise"), std::fflush(stdout);
    if (fault == "hoard" && hoard.empty()) hoard.emplace_back(60 << 20, 1);
    while (fault == "leak") hoard.emplace_back(1 << 20, 1);
    for (volatile bool hangs = fault == "hang"; hangs;) {
    }
    return static_cast<std::uint64_t>(fault == "merge" ? s.at / 2 : s.at);
  }
  State decode(std::uint64_t key) const { return {static_cast<int>(fault == "merge" ? 2 * key : key)}; }

  static Unruly read(wend::Reader& in) { return {in.word("fault")}; }
};

}  // namespace

WEND_PLUGIN(Unruly, "unruly", "<script>alert('about')</script>");
