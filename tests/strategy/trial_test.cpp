// A search under part of a budget.

#include <doctest/doctest.h>

#include <stdexcept>

#include "framework/src/search/trial.hpp"
#include "wend/runtime/call_stack.hpp"
#include "wend/runtime/workers.hpp"

using namespace wend;
using namespace wend::detail;

namespace {

const auto endless = [](Budget& budget, Outcome& outcome) {
  for (CountingPoller counter(budget);; counter.count(1, 1))
    outcome.bound = static_cast<std::int64_t>(counter.generated());
};

}  // namespace

TEST_CASE("a trial that uses up its quota returns what it has found, and the whole goes on") {
  Budget whole({.max_states = 1000});
  const Outcome outcome = Trial(whole, {.states = 100}, endless).finish();
  CHECK(outcome.limit == Limit::states);
  CHECK(outcome.bound == Amount(std::int64_t{100}));
  CHECK(outcome.stats.generated == 101);
  CHECK(!whole.has_stopped());
  CHECK(whole.states_left() == 899);
}

TEST_CASE("the whole's limits hold in a trial, and the whole remembers them") {
  Budget whole({.max_states = 50});
  CHECK(Trial(whole, {.states = 100}, endless).finish().stats.generated == 51);
  CHECK_THROWS_AS(whole.rethrow_limit(), LimitReached);
}

TEST_CASE("a trial that is not counted takes no states from the whole") {
  Budget whole({.max_states = 50});
  CHECK(Trial(whole, {.states = 100, .is_counted = false}, endless).finish().stats.generated == 101);
  CHECK(whole.counts().generated == 0);
}

TEST_CASE("a trial's memory is charged to both, and running out ends only the trial") {
  Budget whole({.max_memory = 1000});
  const auto take_twice = [&](Budget& part, Outcome& /*outcome*/) {
    Charge charge(part);
    charge.add(300);
    CHECK(whole.memory_left() == 700);
    charge.add(300);
  };
  CHECK(Trial(whole, {.bytes = 500}, take_twice).finish().limit == Limit::memory);
  CHECK(whole.memory_left() == 1000);
  CHECK(!whole.has_stopped());
}

TEST_CASE("a paused trial goes on from where it was, with others run in between") {
  Budget whole({});
  Trial paused(whole, {.states = 1000}, endless);
  for (const std::uint64_t states : {10U, 11U, 500U}) {
    REQUIRE(paused.advance(states));
    CHECK(paused.counts().generated == states);
    CHECK(Trial(whole, {.states = 9}, endless).finish().stats.generated == 10);
  }
  CHECK(paused.finish().stats.generated == 1001);
  CHECK(whole.counts().generated == 1031);
}

TEST_CASE("a trial that is dropped while paused is unwound, even if it catches that, and from any depth of stack") {
  Budget whole({});
  const std::uint64_t memory = whole.memory_left();
  int stops = 0;
  const auto stubborn = [&](Budget& budget, Outcome& outcome) {
    CallStack stack(budget);
    for (int round = 0; round < 3; ++round) {
      try {
        stack.extend([&] { endless(budget, outcome); });
      } catch (const LimitReached&) {
        ++stops;
      }
    }
  };
  {
    Trial paused(whole, {}, stubborn);
    REQUIRE(paused.advance(100));
    CHECK(whole.memory_left() < memory);
  }
  CHECK(stops == 3);
  CHECK(whole.memory_left() == memory);
  CHECK(!whole.has_stopped());
}

TEST_CASE("a trial on several threads pauses, and all of them end with it") {
  Budget whole({});
  std::atomic<int> running = 0;
  const auto divided = [&](Budget& budget, Outcome& /*outcome*/) {
    in_parallel(2, budget, [&](unsigned /*worker*/) {
      const std::shared_ptr<void> leave(nullptr, [&](void*) { --running; });
      ++running;
      Outcome own;
      endless(budget, own);
    });
  };
  {
    Trial paused(whole, {}, divided);
    REQUIRE(paused.advance(100'000));
    CHECK(running > 0);
    CHECK(paused.abandon().limit == Limit::cancelled);
  }
  CHECK(running == 0);
}

TEST_CASE("an error in a paused trial reaches whoever resumes it") {
  Budget whole({});
  const auto failing = [](Budget& budget, Outcome& /*outcome*/) {
    budget.pause();
    throw std::domain_error("late");
  };
  Trial paused(whole, {}, failing);
  REQUIRE(paused.advance(no_limit));
  CHECK_THROWS_AS(paused.finish(), std::domain_error);
}
