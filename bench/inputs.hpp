#pragma once

// The races' instances: seeded, so that they are the same everywhere, or else public.

#include <string>
#include <vector>

namespace wend::bench {

/// The solved sliding puzzle of this shape.
std::string tiles_goal(int rows, int columns);
/// Fifteen-puzzles, one a line, each a random walk from the goal that never steps straight back.
std::string scrambled_tiles(int boards, int steps);

struct Pawns {
  std::string for_wend, for_baseline;
};
Pawns random_pawns(int count);

/// A square maze in which every key can be reached but for the locks.
std::string key_maze(int side, int keys);

/// The path of a public case. Throws `Skipped` if it is absent.
std::string public_path(const std::string& name);
/// At most so many lines of a public case, from its start.
std::string public_lines(const std::string& name, std::size_t most = ~std::size_t{0});

std::string read_file(const std::string& path);
std::vector<std::string> split(const std::string& text, char separator);
/// One word from each line, counted from 0.
std::vector<std::string> column(const std::string& text, std::size_t index);

}  // namespace wend::bench
