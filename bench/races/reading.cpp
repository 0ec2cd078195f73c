// The shared reader beside `cin >>`, on the shapes that large inputs have.

#include <random>

#include "../inputs.hpp"
#include "../races.hpp"

namespace wend::bench {
namespace {

void reading(Course& course) {
  std::mt19937 random(1);
  std::string list;
  for (int count = course.size(500'000, 500); count > 0; --count) {
    list += (list.empty() ? "[" : ", ") + std::to_string(static_cast<int>(random() % 2001) - 1000);
  }
  std::string lines;
  for (int count = course.size(5000, 50); count > 0; --count) {
    for (auto length = 10 + random() % 11; length > 0; --length) lines += "#.?"[random() % 3];
    lines += " 1," + std::to_string(1 + random() % 9) + ",2,3\n";
  }
  std::string grid;
  const int side = course.size(1000, 10);
  for (int cell = 1; cell <= side * side; ++cell) {
    grid += static_cast<char>('1' + random() % 9);
    if (cell % side == 0) grid += '\n';
  }
  for (const auto& [shape, text] : {std::pair{"list", list + "]\n"}, {"lines", lines}, {"grid", grid}}) {
    const auto laps =
        course.contest({baseline("reading", {"reader", shape}, text), baseline("reading", {"cin", shape}, text)});
    const auto seconds = [](const Lap& lap) { return std::stod(column(lap.out, 1).at(0)); };
    course.at_most(std::string(shape) + ", the reader's time / cin's", seconds(laps[0]) / seconds(laps[1]), 0.7);
  }
}

}  // namespace

std::vector<Race> reading_races() { return {{"reading", reading}}; }

}  // namespace wend::bench
