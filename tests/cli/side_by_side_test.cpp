// Instances that the command line solves side by side. ThreadSanitizer runs this, and reports on standard error.

#include <algorithm>
#include <random>

#include "support/workshop.hpp"

using namespace wend::test;

namespace {

/// Half of them have no solution, and some are no boards at all.
std::string shuffled_boards(int count) {
  std::mt19937 random(1);
  std::vector<std::string> tiles{"0", "1", "2", "3", "4", "5", "6", "7", "8"};
  std::string boards;
  for (int made = 0; made < count; ++made) {
    std::ranges::shuffle(tiles, random);
    boards += made % 10 == 9 ? "[[1,1],[2,0]]\n" : join(tiles) + '\n';
  }
  return boards;
}

}  // namespace

TEST_CASE("instances solved side by side get the answers and errors that they get one by one, in order") {
  const std::string boards = shuffled_boards(30);
  const Finished alone = Workshop().wend({"solve", "sliding-tiles", "--threads", "1", "--format", "judge"}, boards);
  REQUIRE(alone.lines().size() == 30);
  for (const std::vector<std::string>& choice :
       std::vector<std::vector<std::string>>{{},
                                             {"--strategy", "idastar", "--heuristic", "pdb"},
                                             {"--strategy", "astar"},
                                             {"--strategy", "bidirectional"}}) {
    INFO(join(choice));
    std::vector<std::string> arguments{"solve", "sliding-tiles", "--threads", "4", "--format", "judge"};
    arguments.insert(arguments.end(), choice.begin(), choice.end());
    // The cache is empty, so the threads also contend for building tables.
    const Finished together = Workshop().wend(arguments, boards);
    CHECK(together.out == alone.out);
    CHECK(together.err == alone.err);
    CHECK(together.status == alone.status);
  }
}
