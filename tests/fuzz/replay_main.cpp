// Runs a fuzz target on each file of a folder, with any compiler.

#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

#include "target.hpp"

int main(int count, char** arguments) {
  wend::fuzz::require(count == 2, "the one argument is a corpus folder");
  int files = 0;
  for (const auto& entry : std::filesystem::directory_iterator(arguments[1])) {
    std::fprintf(stderr, "%s\n", entry.path().c_str());
    std::ifstream file(entry.path(), std::ios::binary);
    wend::fuzz::try_input(std::string(std::istreambuf_iterator<char>(file), {}));
    ++files;
  }
  wend::fuzz::require(files > 0, "the corpus has files");
}
