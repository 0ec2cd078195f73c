#include "invocation.hpp"

#include <algorithm>
#include <sstream>

#include "commands.hpp"
#include "console.hpp"
#include "wend/engine/catalog.hpp"
#include "wend/plugin/interface.hpp"
#include "wend/text/nearest.hpp"

namespace wend::cli {
namespace {

void check_strategy_names(const std::string& given) {
  std::vector<std::string> known;
  for (const detail::Strategy* const strategy : detail::strategies()) known.emplace_back(strategy->about.name);
  std::istringstream names(given);
  for (std::string name; std::getline(names, name, ',');) {
    if (std::find(known.begin(), known.end(), name) != known.end()) continue;
    const std::string close = detail::nearest(name, known);
    throw Error("there is no strategy '" + name + "'; " +
                (close.empty() ? "`wend list PUZZLE` shows those that apply" : "did you mean " + close + "?"));
  }
}

}  // namespace

Invocation parse_arguments(int argc, char** argv) {
  Invocation invocation;
  invocation.words.assign(argv + 1, argv + argc);
  std::vector<Syntax> syntaxes;
  std::vector<Command::Run> runs;
  for (const auto describe : all_commands) {
    Command command = describe(invocation);
    syntaxes.push_back(std::move(command.syntax));
    runs.push_back(command.run);
  }
  const Parsed parsed = parse(syntaxes, detail::version, argc, argv);
  if (!parsed.command) {
    print(parsed.reply);
    return {};
  }
  invocation.command = runs[*parsed.command];
  check_strategy_names(invocation.options.strategy);
  return invocation;
}

}  // namespace wend::cli
