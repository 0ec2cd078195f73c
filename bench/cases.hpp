#pragma once

#include <memory>
#include <string>
#include <vector>

#include "course.hpp"
#include "wend/space/instance.hpp"

namespace wend::bench {

struct Example {
  std::string puzzle, text;
  std::shared_ptr<const detail::Instance> instance;
};

/// The example of each plugin that `wend list` shows.
std::vector<Example> examples();

/// A case for every example, strategy, encoding and heuristic.
void register_example_cases(const Settings& settings);

}  // namespace wend::bench
