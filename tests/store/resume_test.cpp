// A library call on a disk, which has nothing but the rules themselves to know its checkpoint by.

#include <filesystem>
#include <wend/search.hpp>

#include "support/process.hpp"

using namespace wend::test;

namespace {

/// A binary tree, whose root is 1. From `jump` there is also a move to the target.
struct Doubling {
  using State = int;
  int target, jump = 0;

  State start() const { return 1; }
  bool is_goal(State n) const { return n == target; }
  void successors(State n, auto emit) const {
    if (n == jump) emit(target);
    if (n >= 1 << 16) return;
    emit(2 * n);
    emit(2 * n + 1);
  }
};

struct Ring {
  using State = int;
  static constexpr bool reversible = true;
  int size;

  State start() const { return 0; }
  bool is_goal(State /*n*/) const { return false; }
  void successors(State n, auto emit) const {
    emit((n + 1) % size);
    emit((n + size - 1) % size);
  }
};

}  // namespace

TEST_CASE("instances that differ only in their goal each get their own answer from one folder") {
  const Folder folder;
  CHECK(wend::bfs(Doubling{100'001}, {.disk = folder.path()}).value == 16);
  CHECK(wend::bfs(Doubling{3001}, {.disk = folder.path()}).value == 11);
}

TEST_CASE("an instance that differs in one move is refused, and the checkpoint still serves its own") {
  const Folder folder;
  const wend::Options options{.disk = folder.path()};
  CHECK(wend::explore(Doubling{100'001}, options).layers.size() == 17);
  CHECK_THROWS_WITH_AS(wend::explore(Doubling{100'001, 3001}, options), doctest::Contains("another search"),
                       wend::Error);
  const auto again = wend::explore(Doubling{100'001}, options);
  CHECK(again.layers.size() == 17);
  CHECK(again.stats.expanded == 0);
}

TEST_CASE("calls that each stop at a limit add up to the whole search") {
  for (const bool adopts : {false, true}) {
    const Folder folder;
    const wend::Options options{.threads = 2, .max_states = 100, .disk = folder.path(), .adopt_checkpoint = adopts};
    int calls = 1;
    while (calls < 20 && wend::explore(Ring{300}, options).status == wend::Status::limit) ++calls;
    CHECK(calls > 3);
    CHECK(wend::explore(Ring{300}, options).layers == wend::explore(Ring{300}).layers);
  }
}

TEST_CASE("a checkpoint with no record of its moves must be adopted") {
  const Folder folder;
  wend::Options options{.disk = folder.path()};
  wend::bfs(Doubling{3001}, options);
  for (const auto& file : std::filesystem::directory_iterator(folder.path()))
    if (file.path().filename().string().starts_with("rules.")) std::filesystem::remove(file);
  CHECK_THROWS_WITH_AS(wend::bfs(Doubling{3001}, options), doctest::Contains("adopt_checkpoint"), wend::Error);
  options.adopt_checkpoint = true;
  CHECK(wend::bfs(Doubling{3001}, options).value == 11);
}
