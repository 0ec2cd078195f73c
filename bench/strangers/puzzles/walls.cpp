// The fewest steps across a grid, from corner to corner, breaking through at most so many walls.
#include <wend/plugin.hpp>

struct Walls {
  int hammers;
  wend::Grid grid;

  struct State { int row, column, used; };

  int height() const { return grid.height(); }
  int width() const { return grid.width(); }
  State start() const { return {0, 0, 0}; }
  bool is_goal(State s) const { return s.row == height() - 1 && s.column == width() - 1; }
  void successors(State s, auto emit) const {
    const auto step = [&](const char* name, int row, int column) {
      if (row < 0 || column < 0 || row >= height() || column >= width()) return;
      const int used = s.used + (grid[row][column] == '#');
      if (used <= hammers) emit(name, {row, column, used});
    };
    step("up", s.row - 1, s.column);
    step("down", s.row + 1, s.column);
    step("left", s.row, s.column - 1);
    step("right", s.row, s.column + 1);
  }
  auto fields() const {
    return wend::fields(wend::field(&State::row, 0, height() - 1), wend::field(&State::column, 0, width() - 1),
                        wend::field(&State::used, 0, hammers));
  }

  static Walls read(wend::Reader& in) { return {in.number("hammers", 0, 1000), in.grid("grid", ".#")}; }
};

WEND_PLUGIN(Walls, "walls", "Cross a grid, breaking some walls");
