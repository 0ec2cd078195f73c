// `check` and `graph` keep to their limits whatever the shape of the puzzle. Time is counted in calls of hooks.

#include <atomic>
#include <wend/check.hpp>

#include "support/workshop.hpp"

using namespace wend::test;

namespace {

/// An endless tree with every claim that makes `check` go over moves again. A hook asks it to stop.
struct Cancelling {
  using State = std::uint64_t;
  using Move = int;
  static constexpr int fan = 50;

  std::stop_source* source;
  std::atomic<int>* calls;
  int last_call;

  void count() const {
    if (++*calls == last_call) source->request_stop();
  }
  State start() const { return 0; }
  bool is_goal(State /*state*/) const { return false; }
  void moves(State /*state*/, auto emit) const {
    for (Move move = 1; move <= fan; ++move) emit(move);
  }
  void branches(State state, auto emit) const { moves(state, emit); }
  State apply(State state, Move move) const {
    count();
    return state * fan + static_cast<State>(move);
  }
  State canonical(State state) const { return state; }
  int heuristic(State /*state*/) const {
    count();
    return 0;
  }
  int heuristic_change(State /*state*/, Move /*move*/) const { return 0; }
};

}  // namespace

TEST_CASE("a check stops within a few calls of hooks, wherever it is asked to") {
  for (int last_call = 1; last_call < 40'000; last_call += last_call / 3 + 7) {
    std::stop_source source;
    std::atomic<int> calls = 0;
    const wend::CheckReport report =
        wend::check(Cancelling{&source, &calls, last_call},
                    {.timeout = std::chrono::hours(1), .max_states = 200, .cancel = source.get_token()});
    INFO(last_call, "\n", report.text());
    CHECK(report.passed());
    CHECK(!report.whole_space);
    CHECK(calls >= last_call);
    // A search, or another thread, may finish the state that it has begun.
    CHECK(calls <= last_call + 4 * Cancelling::fan);
  }
}

TEST_CASE("check and graph keep to the memory limit, with many moves or large states") {
  const Workshop shop;
  shop.write("wide.cpp", R"(#include <wend/plugin.hpp>
    struct Wide {
      int fan, bytes;
      struct State { std::uint64_t id; std::string text; };
      State start() const { return {0, std::string(bytes, 'x')}; }
      bool is_goal(const State&) const { return false; }
      void successors(const State& s, auto emit) const {
        for (int i = 1; i <= fan; ++i) emit(i, {s.id * fan + i, s.text});
      }
    };
    WEND_PLUGIN(Wide, "wide", "An endless tree");)");
  // The compiler's memory would count too.
  REQUIRE(shop.wend({"check", "wide.cpp", "0 0"}).status == 0);
  for (const char* const shape : {"20000 0", "3 100000", "20000 100000"}) {
    INFO(shape);
    const Finished checked = shop.wend({"check", "wide.cpp", shape, "--max-memory", "32M", "--timeout", "1s"});
    CHECK(contains(checked.out, "passed on a sample"));
    const Finished drawn =
        shop.wend({"graph", "wide.cpp", shape, "--max-memory", "32M", "--timeout", "1s", "--max-states", "1000"});
    CHECK(contains(drawn.err, "cut to the"));
    if (WEND_IS_SANITIZED) continue;
    CHECK(checked.peak_kilobytes < 52 << 10);
    CHECK(drawn.peak_kilobytes < 52 << 10);
  }
}
