// States per depth of a ROWS x COLS sliding puzzle, as a textbook has it: a queue and a hash set of strings.
#include <cstdio>
#include <cstdlib>
#include <queue>
#include <string>
#include <unordered_set>

int main(int argc, char** argv) {
  if (argc != 3) return std::fputs("use: tiles_textbook ROWS COLS\n", stderr), 2;
  const int rows = std::atoi(argv[1]), columns = std::atoi(argv[2]);
  std::string goal;
  for (int cell = 1; cell <= rows * columns; ++cell) goal += static_cast<char>('0' + cell % (rows * columns));

  std::unordered_set<std::string> seen{goal};
  std::queue<std::string> open({goal});
  while (!open.empty()) {
    std::printf("%zu\n", open.size());
    for (std::size_t left = open.size(); left > 0; --left, open.pop()) {
      std::string board = std::move(open.front());
      const int blank = static_cast<int>(board.find('0'));
      const auto slide = [&](int from) {
        std::swap(board[blank], board[from]);
        if (seen.insert(board).second) open.push(board);
        std::swap(board[blank], board[from]);
      };
      if (blank >= columns) slide(blank - columns);
      if (blank + columns < rows * columns) slide(blank + columns);
      if (blank % columns > 0) slide(blank - 1);
      if (blank % columns < columns - 1) slide(blank + 1);
    }
  }
}
