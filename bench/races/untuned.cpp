// Plainly written puzzles that nothing in wend has been tuned on. They have no targets, so that they stay a fair
// sample.

#include <fmt/format.h>

#include "../dice.hpp"
#include "../pairing.hpp"
#include "../races.hpp"

namespace wend::bench {
namespace {

void edit_distance(Course& course) {
  Dice dice;
  std::string input;
  for (int word = 0; word < 2; ++word) {
    for (int letter = 0; letter < course.size(10'000, 40); ++letter) input += "acgt"[dice.between(0, 3)];
    input += '\n';
  }
  race(course, {"edit-distance", {"solve"}, input});
}

void walls(Course& course) {
  Dice dice;
  const int side = course.size(700, 20);
  std::string input = course.size("60\n", "5\n");
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) input += dice.between(1, 10) <= 4 ? '#' : '.';
    input += '\n';
  }
  race(course, {"walls", {"solve"}, input});
}

void coupons(Course& course) {
  constexpr int flights_a_city = 4, reach = 200;
  Dice dice;
  const int cities = course.size(100'000, 1000);
  std::string input = fmt::format("{} {} 20\n", cities, cities * flights_a_city);
  for (int flight = 0; flight < cities * flights_a_city; ++flight) {
    const int from = flight / flights_a_city;
    const int to = dice.between(std::max(0, from - reach), std::min(cities - 1, from + reach));
    input += fmt::format("{} {} {}\n", from, flight % flights_a_city == 0 ? (from + 1) % cities : to,
                         dice.between(1, 1'000'000'000));
  }
  race(course, {"coupons", {"solve"}, input});
}

void knight_tours(Course& course) { race(course, {"knight-tours", {"count"}, course.size("5 6\n", "3 4\n")}); }

void reach_total(Course& course) { race(course, {"reach-total", {"solve"}, course.size("26 250\n", "10 40\n")}); }

void collector(Course& course) {
  const int cards = course.size(20, 5);
  race(course, {"collector", {"solve"}, fmt::format("{}\n{}", cards, Dice().rows(3, cards + 1, 1, 100, " "))});
}

}  // namespace

std::vector<Race> untuned_races() {
  return {{"untuned-edit-distance", edit_distance},
          {"untuned-walls", walls},
          {"untuned-coupons", coupons},
          {"untuned-knight-tours", knight_tours},
          {"untuned-reach-total", reach_total},
          {"untuned-collector", collector}};
}

}  // namespace wend::bench
