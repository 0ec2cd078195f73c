#include <cassert>
#include <wend/search.hpp>

// Get from 1 to the target, by adding one or doubling.
struct Doubling {
  int target;
  using State = int;

  State start() const { return 1; }
  bool is_goal(State n) const { return n == target; }
  void successors(State n, auto emit) const {
    if (n + 1 <= target) emit("add", n + 1);
    if (n * 2 <= target) emit("double", n * 2);
  }
  auto fields() const { return wend::fields(wend::field(1, target)); }
};

void first_search() {
  const auto result = wend::solve(Doubling{12});
  assert(result.solved() && result.value == 4);
  assert(result.states == std::vector({1, 2, 3, 6, 12}) && result.moves.back() == "double");
}
void every_answer() {
  assert(wend::bfs<wend::encoding::Ranked>(Doubling{12}).encoding == "ranked");
  assert(wend::count(Doubling{12}).count == "2");  // 1 becomes 2 by either move

  std::vector<std::string> first_moves;
  wend::for_each_solution(Doubling{12}, [&](const auto& solution) { first_moves.push_back(solution.moves[0]); });
  assert(first_moves.size() == 2 && first_moves[0] != first_moves[1]);

  int farthest = 0;
  wend::distances(Doubling{12}, [&](int n, std::size_t /*distance*/) { farthest = n; });
  assert(farthest == 11);
}
void limits_and_refusals() {
  const auto stopped = wend::bfs(Doubling{1'000'000}, {.max_states = 100});
  assert(stopped.status == wend::Status::limit && stopped.limit == wend::Limit::states && !stopped.value);

  std::string reason;
  try {
    wend::astar(Doubling{12});
  } catch (const wend::NotApplicable& refusal) {
    reason = refusal.what();
  }
  assert(reason.find("there is no heuristic") != std::string::npos);
}
void watch() {
  int largest = 0;
  const auto result = wend::bfs(Doubling{1'000'000}, {}, [&](int n) {
    largest = std::max(largest, n);
    return n < 50;
  });
  assert(result.limit == wend::Limit::observer && largest >= 50);
}
void one_off() {
  const auto spelling = wend::make_problem<int>(
      std::string("a"),
      [](const std::string& word, auto emit) {
        emit("append", word + "b", 2);
        emit("repeat", word + word, 3);
      },
      [](const std::string& word) { return word == "abbabb"; });
  assert(wend::dijkstra(spelling).value == 7);
}

int main() {
  first_search();
  every_answer();
  limits_and_refusals();
  watch();
  one_off();
}
