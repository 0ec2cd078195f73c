// A .cpp puzzle is first tried on a draft. Nothing but the time that it takes may show that.

#include <csignal>
#include <filesystem>

#include "support/workshop.hpp"

using namespace wend::test;
namespace fs = std::filesystem;

namespace {

/// Counts to its input. It says so when it is read, keeps the input in a global, and tells how it was compiled.
constexpr const char* counter = R"(#include <cstdio>
#include <wend/plugin.hpp>
static int target;
struct Counter {
  using State = int;
  State start() const { return 0; }
  void successors(State s, auto emit) const { if (s < target) emit("up", s + 1); }
  bool is_goal(State s) const { return s == target; }
  static Counter read(wend::Reader& in) {
    target = in.number("target", 0, 100'000'000);
    int one = 1;
    std::fputs(__builtin_constant_p(one) ? "tuned\n" : "draft\n", stderr);
    return {};
  }
};
WEND_PLUGIN(Counter, "counter", "Count");
)";

/// Its compiler notes the level of each run. All share one cache, since precompiling takes longest.
class Author {
 public:
  Author() {
    const std::string noting = shop.write("noting-c++",
                                          "#!/bin/sh\ncase \"$*\" in *c++-header*) ;;\n"
                                          "*-O0*) printf d >>runs;; *) printf t >>runs;; esac\nexec c++ \"$@\"\n");
    fs::permissions(noting, fs::perms::owner_all);
    shop.settings = {"WEND_CXX=" + noting, "WEND_CXXFLAGS="};
  }

  /// The compiles since the last call: `d` for a draft and `t` for a tuned build.
  std::string compiles() const {
    const std::string runs = fs::exists(shop.path() + "/runs") ? read_file(shop.path() + "/runs") : "";
    shop.write("runs", "");
    return runs;
  }

  Finished solve(const std::string& file, const std::string& input, std::vector<std::string> more = {}) const {
    more.insert(more.begin(), {"solve", file, "--format", "judge", "--threads", "1"});
    return shop.wend(more, input);
  }

  Workshop shop;
};

const Author& author() {
  static const Author only;
  only.compiles();
  return only;
}

std::string edited(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

}  // namespace

TEST_CASE("a short search is answered by a draft, and a long one begins again on the tuned build") {
  const Author& user = author();
  user.shop.write("counter.cpp", counter);
  const auto command = user.shop.command({"solve", "counter.cpp", "6", "--format", "judge"});
  Process first(command), second(command);
  for (const Finished& finished : {first.wait(), second.wait()}) {
    CHECK(finished.out == "6\n");
    CHECK(finished.err == "draft\n");
  }
  CHECK(user.compiles() == "d");

  const Finished bad = user.solve("counter.cpp", "2\n-1\n3\n");
  CHECK(bad.out == "2\ninvalid\n3\n");
  CHECK(bad.status == 2);
  CHECK(user.compiles().empty());

  // Compiling takes longer than the limit, and the instances come through a pipe.
  std::vector<std::string> piped{"sh", "-c", R"(printf '4\n2000000\n5\n' | "$@")", "sh"};
  for (const std::string& word :
       user.shop.command({"solve", "counter.cpp", "--format", "judge", "--threads", "1", "--timeout", "3s"}))
    piped.push_back(word);
  const Finished longer = Process(piped).wait();
  CHECK(longer.out == "4\n2000000\n5\n");
  CHECK(longer.err == "tuned\ntuned\ntuned\n");
  CHECK(user.compiles() == "t");

  CHECK(user.solve("counter.cpp", "6").err == "tuned\n");
  CHECK(user.compiles().empty());
}

TEST_CASE("a pipe that is still being written is left whole for the tuned build") {
  const Author& user = author();
  user.shop.write("patient.cpp", counter);
  // The second instance is written only once the first has been answered.
  std::vector<std::string> piped{
      "sh", "-c", R"(cd "$0"; (echo 4; until [ -s out ]; do sleep 0.1; done; echo 5) | "$@" >out; cat out)",
      user.shop.path()};
  for (const std::string& word : user.shop.command({"solve", "patient.cpp", "--format", "judge"}))
    piped.push_back(word);
  CHECK(Process(piped).wait().out == "4\n5\n");
  CHECK(user.compiles() == "dt");
}

TEST_CASE("an error in a draft is at the author's line, and costs no tuned build") {
  const Author& user = author();
  user.shop.write("wrong.cpp", edited(counter, "s + 1", "s + uno"));
  CHECK(user.solve("wrong.cpp", "5").err.starts_with("wend: wrong.cpp:7:"));
  user.shop.write("wrong.cpp", edited(counter, "start() const", "start()"));
  CHECK(user.solve("wrong.cpp", "5").err.starts_with("wend: wrong.cpp:6: `start` must be"));
  CHECK(user.compiles() == "dd");
}

TEST_CASE("a source that is no plugin costs no tuned build either") {
  const Author& user = author();
  user.shop.write("program.cpp", "int main() {}\n");
  CHECK(user.solve("program.cpp", "5").err.starts_with("wend: program.cpp is no wend plugin"));
  CHECK(user.compiles() == "d");
}

TEST_CASE("a source that a command names twice is compiled once, even with no cache") {
  Author user;
  user.shop.settings.emplace_back("WEND_CXXFLAGS=-O0");
  user.shop.settings.push_back("XDG_CACHE_HOME=" + user.shop.write("no-folder", ""));
  user.shop.write("counter.cpp", counter);
  // `list` first asks whether it is a strategy.
  CHECK(user.shop.judge({"list", "counter.cpp"}) == "counter\n");
  CHECK(user.compiles().size() == 1);
}

TEST_CASE("a source that makes code only when it is optimised is left to the tuned build") {
  const Author& user = author();
  // Each needs `n` to be a constant. That wend finds no puzzle shows that the source was built.
  std::vector<std::string> needs{R"(asm("" : : "i"(n)); return 0;)", "if (n != 1) refused(); return 0;"};
#if defined(__x86_64__) && !defined(__clang__)
  needs.emplace_back("return _mm_cvtsi128_si32(_mm_slli_si128(_mm_set1_epi32(x), n));");
  user.shop.write("wide.hpp", "#include <emmintrin.h>\n");
#else
  user.shop.write("wide.hpp", "");
#endif
  for (const std::string& need : needs) {
    user.shop.write("folded.cpp",
                    "#include \"wide.hpp\"\n[[gnu::error(\"no\")]] void refused();\n"
                    "static int with(int n, int x) { " +
                        need + " }\nint use(int x) { return with(1, x); }\n");
    CHECK_MESSAGE(user.solve("folded.cpp", "5").err.starts_with("wend: folded.cpp is no wend plugin"), need);
    CHECK(user.compiles() == "dt");
  }
}

TEST_CASE("a source that links only when it is optimised still runs") {
  const Author& user = author();
  const std::string undefined = edited(counter, "using State", "static const int most = 3; using State");
  user.shop.write("constant.cpp", edited(undefined, "s == target", "s == std::min(target, most)"));
  CHECK(user.solve("constant.cpp", "5").out == "3\n");
  CHECK(user.compiles() == "dt");
}

TEST_CASE("a table that the tuned build saved serves a draft of the same source") {
  const Author& user = author();
  const std::string rules = edited(counter, "100'000'000", "100");
  user.shop.write("saving.cpp", rules);
  user.shop.write("asking.cpp", rules);
  REQUIRE(user.shop.wend({"table", "saving.cpp", "7", "--output", "seven.table"}).status == 0);
  CHECK(user.solve("asking.cpp", "7", {"--table", "seven.table"}).out == "7\n");
  CHECK(user.compiles() == "td");
}

TEST_CASE("a draft's times are marked, and a tuned build's are not") {
  const Author& user = author();
  user.shop.write("timed.cpp", counter);
  CHECK(contains(user.shop.wend({"solve", "timed.cpp", "3"}).out, "an unoptimised draft)"));
  CHECK(contains(user.shop.wend({"count", "timed.cpp", "3", "--format", "json"}).out, "\"draft\":true"));
  CHECK(!contains(user.shop.wend({"solve", "sliding-tiles", "123450", "--format", "json"}).out, "draft"));
}

TEST_CASE("both grades read the same text, round alike and keep the author's assertions") {
  const Author& user = author();
  // It leans on wend's header, which comes later, and on the effect of an assertion. Unfused, 10 * 0.1 - 1 is 0.
  user.shop.write("debt.hpp", R"(#pragma once
#include <cassert>
struct Debt {
  double balance, rate, fee;
  struct State { double left; };
  State start() const { return {balance}; }
  bool is_goal(State s) const { return s.left <= 0; }
  void successors(State s, auto emit) const {
    std::vector<double> next;
    assert(next.emplace_back(s.left * rate - fee) < 100);
    for (const double left : next) emit("pay", State{left});
  }
};)");
  user.shop.write("debt.cpp",
                  "#include \"debt.hpp\"\n#include <wend/plugin.hpp>\nWEND_PLUGIN(Debt, \"debt\", \"\");\n");
  const auto check_alike = [&] {
    CHECK(user.solve("debt.cpp", "10 0.1 1").out == "1\n");
    for (const char* const command : {"solve", "check"}) {
      const Finished failed = user.shop.wend({command, "debt.cpp", "10 2 1"});
      CHECK(failed.status == 128 + SIGABRT);
      CHECK(failed.out.empty());
      CHECK(contains(failed.err, "fee) < 100' failed"));
    }
  };
  check_alike();
  CHECK(user.compiles() == "d");
  CHECK(user.shop.judge({"explore", "debt.cpp", "0 0 0", "--disk", "debts"}) == "1\n");
  CHECK(user.compiles() == "t");
  check_alike();
}

TEST_CASE("a macro in an earlier header comes before wend's header in a draft too") {
  const Author& user = author();
  user.shop.write("early.hpp", "#ifdef WEND_PLUGIN\n#define STEP 1\n#else\n#define STEP 2\n#endif\n");
  user.shop.write("early.cpp", "#include \"early.hpp\"\n" + edited(counter, "s + 1", "s + STEP"));
  CHECK(user.solve("early.cpp", "4").out == "2\n");
  CHECK(user.compiles() == "d");
}

TEST_CASE("there is no draft where it might be another program") {
  const Author& user = author();
  const auto grades_for = [&](const std::string& text, const std::string& flags) {
    user.shop.write("other.cpp", text + "\n#error enough\n");
    Process({"env", "-C", user.shop.path(), "XDG_CACHE_HOME=" + user.shop.path() + "/cache", user.shop.settings[0],
             "WEND_CXXFLAGS=" + flags, WEND_PROGRAM, "solve", "other.cpp"})
        .wait();
    return user.compiles();
  };
  user.shop.write("options", "-O2");
  CHECK(grades_for("// __OPTIMIZE__", "-fno-rtti") == "d");
  CHECK(grades_for("#ifdef __OPTIMIZE__\n#endif", "") == "t");
  CHECK(grades_for("#pragma GCC optimize(\"Ofast\")", "") == "t");
  CHECK(grades_for("double side(double v) { return cbrt(v); }", "") == "t");
  for (const char* const flag : {"-ffast-math", "-ffp-contract=fast", "@options"}) CHECK(grades_for("", flag) == "t");
}

TEST_CASE("a damaged precompiled header costs only time") {
  const Author& user = author();
  user.shop.write("again.cpp", counter);
  REQUIRE(user.solve("again.cpp", "4").out == "4\n");
  int damaged = 0;
  for (const auto& cached : fs::recursive_directory_iterator(user.shop.path() + "/cache")) {
    if (cached.path().extension() != ".gch") continue;
    fs::resize_file(cached, 100'000);
    ++damaged;
  }
  CHECK(damaged == 1);
  user.shop.write("again.cpp", edited(counter, "s + 1", "s + 2"));
  CHECK(user.solve("again.cpp", "4").out == "2\n");
}

TEST_CASE("a strategy is drafted too") {
  const Author& user = author();
  REQUIRE(user.shop.wend({"new", "hasty", "--kind", "strategy"}).status == 0);
  CHECK(user.solve("sliding-tiles", "[[4,1,2],[5,0,3]]", {"--strategy", "hasty.cpp:weight=1"}).out == "5\n");
  CHECK(user.compiles() == "d");
}
