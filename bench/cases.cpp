#include "cases.hpp"

#include <wend/benchmark.hpp>

#include "problems/n_queens.hpp"
#include "wend/plugin/loader.hpp"

// The line that puts a puzzle of your own in a suite.
WEND_BENCHMARK("case/library-call", wend::problems::NQueens(10));

namespace wend::bench {

std::vector<Example> examples() {
  std::vector<std::string> problems;
  std::vector<Example> all;
  for (const detail::Plugin& plugin : detail::Plugin::all(problems))
    if (!plugin->takes_input || *plugin->example != '\0')
      all.push_back({plugin->name, plugin->example, plugin.parse(plugin->example)});
  require(problems.empty(), problems.empty() ? "" : problems[0]);
  require(!all.empty(), "no plugin was found");
  return all;
}

void register_example_cases(const Settings& settings) {
  const Options options{.max_memory = 1 << 30, .timeout = std::chrono::duration<double>(settings.smoke ? 0.2 : 2)};
  for (const Example& example : examples()) detail::register_cases("case/" + example.puzzle, example.instance, options);
}

}  // namespace wend::bench
