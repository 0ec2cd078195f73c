// The manual's puzzles, compiled and run as a reader would.

#include <algorithm>
#include <filesystem>
#include <iomanip>
#include <numeric>
#include <random>
#include <sstream>

#include "support/workshop.hpp"

using namespace wend::test;

namespace {

const std::string examples = WEND_SOURCE_DIR "/docs/examples/";

std::vector<std::string> shell_words(const std::string& line) {
  std::vector<std::string> words;
  std::istringstream stream(line);
  for (std::string word; stream >> std::quoted(word, '\'');) words.push_back(word);
  return words;
}

}  // namespace

TEST_CASE("every example has a test here") {
  std::vector<std::string> names;
  for (const auto& file : std::filesystem::directory_iterator(examples)) names.push_back(file.path().stem());
  std::ranges::sort(names);
  CHECK(join(names) ==
        "burnt_pancakes cube four_pegs greenhouse iw jugs knapsack langford maze mcts one_machine plain_astar "
        "plain_idastar rerolls "
        "rising romania sticks stones "
        "tic_tac_toe");
}

TEST_CASE("jugs of 3 and 5 measure 4 in six moves, and even jugs measure nothing odd") {
  CHECK(Workshop().judge({"solve", examples + "jugs.cpp"}, "3 5 4\n2 6 5\n3 5 0\n") == "6\n-1\n0\n");
}

TEST_CASE("the plain A* finds the 31 moves of the hardest 8-puzzle in the default's place for it") {
  const Workshop shop;
  const std::string strategy = "default+" + examples + "plain_astar.cpp";
  const Finished solved =
      shop.wend({"solve", "sliding-tiles", "8 6 7 2 5 4 3 0 1", "--strategy", strategy, "--heuristic", "pdb"});
  CHECK(contains(solved.out, "value: 31"));
  CHECK(contains(solved.out + solved.err, "plain-astar"));
  CHECK(contains(shop.wend({"compare", "sliding-tiles", "[[1,2],[3,0]]", "--strategy", "astar," + strategy}).err,
                 "by itself"));
  CHECK(shop.judge({"solve", "sliding-tiles", "[[1,2],[0,3]]", "--strategy", "default"}) == "1\n");
}

TEST_CASE("the plain IDA* does the work of the built-in one, and ends in spite of moves that cost nothing") {
  const Workshop shop;
  const std::string plain = examples + "plain_idastar.cpp";
  const auto solve = [&](const std::string& strategy) {
    return shop
        .wend({"solve", "sliding-tiles", "8 6 7 2 5 4 3 0 1", "--strategy", strategy, "--heuristic", "manhattan",
               "--threads", "1", "--format", "json"})
        .json()
        .at(0);
  };
  const Json own = solve(plain), built_in = solve("idastar");
  CHECK(own["value"].text() == "31");
  CHECK(own["stats"]["counters"]["passes"].number() == 1 + (31 - 21) / 2 + 1);
  CHECK(own["stats"]["expanded"].number() == doctest::Approx(built_in["stats"]["expanded"].number()).epsilon(0.25));
  CHECK(shop.judge({"solve", "digraph", "start S; goal G; edge S A 0; edge A S 0; edge A G 4; estimate A 1",
                    "--strategy", plain}) == "4\n");
}

TEST_CASE("iterated width needs pairs where no single feature is new, and never says that there is no solution") {
  const Workshop shop;
  shop.write("steps.cpp", R"(#include <wend/plugin.hpp>
struct Steps {
  int x, y;
  struct State { int x, y; };
  State start() const { return {0, 0}; }
  bool is_goal(State s) const { return s.x == x && s.y == y; }
  void successors(State s, auto emit) const {
    if (s.x < 5) emit("right", State{s.x + 1, s.y});
    if (s.y < 5) emit("up", State{s.x, s.y + 1});
  }
  auto fields() const { return wend::fields(wend::field(&State::x, 0, 5), wend::field(&State::y, 0, 5)); }
};
WEND_PLUGIN(Steps, "steps", "");)");
  const auto solve = [&](const char* goal, const char* width) {
    return shop.wend({"solve", "steps.cpp", goal, "--strategy", examples + "iw.cpp:width=" + width, "--format", "json"})
        .json()
        .at(0);
  };
  CHECK(solve("5 0", "1")["value"].text() == "5");
  CHECK(solve("3 3", "2")["value"].text() == "6");
  const Json narrow = solve("3 3", "1");
  CHECK(narrow["limit"].text() == "strategy");
  // Only the two axes are kept. Each of their ten states but the corner has one child off them.
  CHECK(narrow["stats"]["expanded"].number() == 11);
  CHECK(narrow["stats"]["counters"]["pruned"].number() == 10);
}

TEST_CASE("tic-tac-toe has 5,478 positions and is a draw") {
  const Workshop shop;
  CHECK(shop.judge({"explore", examples + "tic_tac_toe.cpp"}) == "5478\n");
  for (const char* const strategy : {"alphabeta", "minimax", "retrograde"})
    CHECK(shop.judge({"solve", examples + "tic_tac_toe.cpp", "--strategy", strategy}) == "0\n");
}

TEST_CASE("Langford's problem has the published counts, doubled by mirror images") {
  CHECK(Workshop().judge({"count", examples + "langford.cpp"}, "3\n4\n5\n7\n8\n") == "2\n2\n0\n52\n300\n");
}

TEST_CASE("the best rising subsequence may end anywhere, or be empty") {
  CHECK(Workshop().judge({"solve", examples + "rising.cpp"}, "1 101 2 3 100 4 5\n10 5 4 3\n-3 -1\n") == "106\n10\n0\n");
}

TEST_CASE("the stick is cut at the published costs, in as many orders as there are binary trees") {
  const Workshop shop;
  const std::string sticks = examples + "sticks.cpp";
  CHECK(shop.judge({"solve", sticks}, "0 1 3 4 5 7\n0 1 2 4 5 6 9\n0 25 50 75 100\n0 9\n") == "16\n22\n200\n0\n");
  CHECK(shop.judge({"count", sticks, "--every-path"}, "0 1 3 4 5 7\n0 1 2 4 5 6 9\n") == "14\n42\n");
  CHECK(contains(shop.wend({"solve", sticks, "0 1 3 4 5 7"}).out, "moves: 3 1 5 4\n"));
}

TEST_CASE("a die is worth its mean if rolling again is dear, and its top face if that is free") {
  CHECK(Workshop().judge({"solve", examples + "rerolls.cpp"}, "6 9\n6 1\n6 0\n") == "3.5\n4\n6\n");
}

TEST_CASE("the knapsack agrees with dynamic programming") {
  std::mt19937 random(1);
  std::string input = "10 [[5,10],[4,40],[6,30],[3,50]]\n", expected = "90\n";
  for (int round = 0; round < 50; ++round) {
    std::vector<unsigned long> best(1 + random() % 100);
    input += std::to_string(best.size() - 1) + " [";
    for (int item = 0; item < 12; ++item) {
      const unsigned long weight = 1 + random() % 30, worth = 1 + random() % 50;
      input += (item == 0 ? "[" : ",[") + std::to_string(weight) + "," + std::to_string(worth) + "]";
      for (std::size_t room = best.size() - 1; room >= weight; --room)
        best[room] = std::max(best[room], best[room - weight] + worth);
    }
    input += "]\n", expected += std::to_string(best.back()) + "\n";
  }
  CHECK(Workshop().judge({"solve", examples + "knapsack.cpp"}, input) == expected);
}

TEST_CASE("the schedule on one machine agrees with trying every order, and its claims hold") {
  struct Job {
    unsigned long release, length, weight;
  };
  std::mt19937 random(1);
  std::string input, expected;
  for (int round = 0; round < 20; ++round) {
    std::vector<Job> jobs;
    for (int count = 0; count < 6; ++count) {
      const Job& job = jobs.emplace_back(Job{random() % 30, random() % 10, random() % 6});
      input += (count == 0 ? "[[" : ",[") + std::to_string(job.release) + "," + std::to_string(job.length) + "," +
               std::to_string(job.weight) + "]";
    }
    input += "]\n";
    std::vector<std::size_t> order(jobs.size());
    std::iota(order.begin(), order.end(), 0);
    unsigned long least = ~0UL;
    do {
      unsigned long time = 0, total = 0;
      for (const std::size_t job : order) {
        time = std::max(time, jobs[job].release) + jobs[job].length;
        total += time * jobs[job].weight;
      }
      least = std::min(least, total);
    } while (std::next_permutation(order.begin(), order.end()));
    expected += std::to_string(least) + "\n";
  }
  const Workshop shop;
  CHECK(shop.judge({"solve", examples + "one_machine.cpp"}, input) == expected);
  CHECK(shop.wend({"check", examples + "one_machine.cpp", "[[0,6,1],[1,2,5],[4,3,2],[9,1,4]]"}).status == 0);
}

TEST_CASE("the sweep over the stones agrees with trying every line of play, and its claims hold") {
  const Workshop shop;
  const std::string stones = examples + "stones.cpp", heaps = "0\n1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n";
  const std::string values = "0\n1\n2\n3\n2\n1\n0\n1\n0\n3\n2\n1\n0\n";
  CHECK(shop.judge({"solve", stones, "--strategy", "minimax-plain"}, heaps) == values);
  CHECK(shop.judge({"solve", stones, "--strategy", "minimax", "--encoding", "ranked"}, heaps) == values);
  const Json result = shop.wend({"solve", stones, "1000", "--format", "json"}).json().at(0);
  CHECK(result["value"].text() == "2");
  CHECK(result["strategy"].text() == "minimax");
  CHECK(shop.wend({"check", stones, "20"}).status == 0);
}

TEST_CASE("burnt pancakes reach every order with every choice of sides, and their claims hold") {
  const Workshop shop;
  const std::string pancakes = examples + "burnt_pancakes.cpp";
  CHECK(shop.judge({"explore", pancakes}, "3\n7\n") == "48\n645120\n");
  CHECK(shop.judge({"solve", pancakes}, "1\n2\n3\n4\n5\n") == "1\n4\n6\n8\n10\n");
  CHECK(shop.wend({"check", pancakes, "4"}).status == 0);
}

TEST_CASE("Hanoi with four pegs takes the Frame-Stewart numbers of moves, guided by its tables") {
  const Workshop shop;
  CHECK(shop.judge({"solve", examples + "four_pegs.cpp"}, "1\n2\n3\n4\n5\n6\n7\n") == "1\n3\n5\n9\n13\n17\n25\n");
  const Json result =
      shop.wend({"solve", examples + "four_pegs.cpp", "11", "--strategy", "astar", "--format", "json"}).json().at(0);
  CHECK(result["value"].text() == "65");
  CHECK(result["heuristic"].text() == "pdb");
}

TEST_CASE("the cube undoes a scramble, and a commutator has order six") {
  const std::string scrambles = "R U F2 L' D\nB F' B'\nR U R' U' R U R' U' R U R' U' R U R' U' R U R' U' R U R' U'\n";
  CHECK(Workshop().judge({"solve", examples + "cube.cpp", "--heuristic", "pdb"}, scrambles) == "5\n1\n0\n");
}

TEST_CASE("each step of the tutorial compiles, and prints what the page shows") {
  const std::string gap = "  // Add the later steps here.\n";
  const Workshop shop;
  std::istringstream page(read_file(WEND_SOURCE_DIR "/docs/tutorial.md"));
  std::string code, block, fence;
  Finished last{};
  int commands = 0;
  for (std::string line; std::getline(page, line);) {
    INFO(line, "\n", last.out, last.err);
    if (line.starts_with("```")) {
      if (fence == "```cpp") shop.write("pancakes.cpp", code.insert(code.empty() ? 0 : code.find(gap), block));
      fence = line, block.clear();
    } else if (fence == "```cpp") {
      block += line + "\n";
    } else if (fence == "```console" && line.starts_with("$ wend ")) {
      last = shop.wend(shell_words(line.substr(7)));
      ++commands;
      CHECK(last.status == (page.peek() == 'w' ? 2 : 0));  // An error begins with "wend:".
    } else if (fence == "```console") {
      CHECK(contains(last.out + last.err, line));
    }
  }
  CHECK(commands == 9);
}
