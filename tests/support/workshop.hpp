#pragma once

#include <string>
#include <vector>

#include "process.hpp"

namespace wend::test {

/// An author's folder, with an empty cache of its own. Puzzles compile without optimisation, which is quicker.
class Workshop : public Folder {
 public:
  /// The command that runs `wend` in the folder.
  std::vector<std::string> command(const std::vector<std::string>& arguments) const {
    std::vector<std::string> words{"env", "-C", path(), "XDG_CACHE_HOME=" + path() + "/cache", "WEND_CXXFLAGS=-O0"};
    words.insert(words.end(), settings.begin(), settings.end());
    words.emplace_back(WEND_PROGRAM);
    words.insert(words.end(), arguments.begin(), arguments.end());
    return words;
  }

  Finished wend(const std::vector<std::string>& arguments, const std::string& input = "") const {
    return Process(command(arguments), input).wait();
  }

  /// All that is printed under `--format judge`, errors included.
  std::string judge(std::vector<std::string> arguments, const std::string& input = "") const {
    arguments.insert(arguments.end(), {"--format", "judge"});
    const Finished finished = wend(arguments, input);
    return finished.out + finished.err;
  }

  std::vector<std::string> settings;  ///< Each is `NAME=value`.
};

}  // namespace wend::test
