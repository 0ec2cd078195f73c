#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>
#include <wend/problem.hpp>

namespace wend::problems {

/// Walk a maze until every key is held. A lock opens to the key of the same letter.
class AllKeys {
 public:
  struct State {
    std::uint32_t keys;  ///< A bit for each key of this maze, in the order that they stand in the grid.
    std::uint32_t cell;
  };
  using Move = char;  ///< `U`, `D`, `L` or `R`.

  // Walls go round the rows, so that no step needs a test:   ####
  //                                                          @.a#
  //                                                          ####
  /// `rows` is a rectangle of `.`, `#`, letters and one `@`, in which no key appears twice.
  explicit AllKeys(const std::vector<std::string>& rows)
      : width_(static_cast<std::uint32_t>(rows.at(0).size()) + 1), grid_(width_, '#') {
    for (const std::string& row : rows) grid_.append(row).push_back('#');
    grid_.append(width_, '#');
    for (const char cell : grid_)
      if (cell >= 'a' && cell <= 'z') gives_[index(cell)] = 1U << key_count_++;
    needs_[index('#')] = never;
    for (char key = 'a'; key <= 'z'; ++key)
      needs_[index(key) - 'a' + 'A'] = gives_[index(key)] != 0 ? gives_[index(key)] : never;
  }

  int key_count() const { return key_count_; }
  /// The grid with its walls, row after row.
  const std::string& grid() const { return grid_; }
  std::uint32_t width() const { return width_; }
  bool holds(State s, char key) const { return (s.keys & gives_[index(key)]) != 0; }

  State start() const { return {0, static_cast<std::uint32_t>(grid_.find('@'))}; }
  bool is_goal(State s) const { return s.keys == (1U << key_count_) - 1; }

  void successors(State s, auto emit) const {
    const auto step = [&](Move move, std::uint32_t to) {
      const std::size_t cell = index(grid_[to]);
      if ((needs_[cell] & ~s.keys) == 0) emit(move, State{s.keys | gives_[cell], to});
    };
    step('U', s.cell - width_);
    step('L', s.cell - 1);
    step('R', s.cell + 1);
    step('D', s.cell + width_);
  }

 private:
  static constexpr std::uint32_t never = 1U << 31;
  static std::size_t index(char cell) { return static_cast<unsigned char>(cell); }

  std::uint32_t width_;
  std::string grid_;
  int key_count_ = 0;
  std::array<std::uint32_t, 256> needs_{}, gives_{};
};

}  // namespace wend::problems
