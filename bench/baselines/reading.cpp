// Reads standard input with wend's reader or with `cin >>`, and prints a sum of it and the seconds that reading took.
// Usage: reading reader|cin list|lines|grid

#include <chrono>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include <wend/text/instance_input.hpp>

namespace {

long long by_reader(const std::string& shape) {
  wend::detail::InstanceInput input("-", {}, {});
  long long sum = 0;
  const auto read = [&](wend::Reader& in) {
    if (shape == "grid") {
      for (const std::string& row : in.grid("map", "123456789")) sum += row.front() + row.back();
      return;
    }
    if (shape == "lines") sum += std::ssize(in.word("row"));
    for (const int value : in.numbers("values", -1000, 1000)) sum += value;
  };
  while (input.next(read)) continue;
  return sum;
}

long long by_stream(const std::string& shape) {
  long long sum = 0;
  if (shape == "grid") {
    std::vector<std::string> rows;
    for (std::string row; std::cin >> row;) rows.push_back(row);
    for (const std::string& row : rows) sum += row.front() + row.back();
  } else if (shape == "lines") {
    for (std::string row, list; std::cin >> row >> list;) {
      sum += std::ssize(row);
      std::istringstream values(list);
      for (int value = 0; values >> value; values.ignore()) sum += value;
    }
  } else {
    std::vector<int> values;
    char separator = 0;
    for (int value = 0; std::cin >> separator >> value;) values.push_back(value);
    for (const int value : values) sum += value;
  }
  return sum;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) return 2;
  const auto began = std::chrono::steady_clock::now();
  const long long sum = std::string(argv[1]) == "reader" ? by_reader(argv[2]) : by_stream(argv[2]);
  std::cout << sum << ' ' << std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count() << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
