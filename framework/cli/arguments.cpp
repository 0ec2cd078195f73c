// The only file that includes CLI11, which is slow to compile.

#include <CLI/CLI.hpp>

#include "commands.hpp"
#include "console.hpp"
#include "figures.hpp"
#include "wend/engine/catalog.hpp"
#include "wend/plugin/interface.hpp"
#include "wend/runtime/error.hpp"
#include "wend/text/nearest.hpp"

namespace wend::cli {
namespace {

std::string or_nearest(const std::string& word, const std::vector<std::string>& choices, const std::string& otherwise) {
  const std::string close = detail::nearest(word, choices);
  return close.empty() ? otherwise : "did you mean " + close + "?";
}

/// Adds arguments to one command.
class Command {
 public:
  Command(CLI::App& parent, Invocation& invocation, const char* name, Exit (*run)(const Invocation&), const char* about,
          const char* examples)
      : app_(*parent.add_subcommand(name, about)), invocation_(invocation) {
    app_.footer(std::string("Examples:\n") + examples);
    app_.allow_extras();
    app_.callback([&invocation, run] { invocation.command = run; });
  }

  Command& value(const std::string& name, const char* type, const char* help,
                 const std::function<void(const std::string&)>& use) {
    app_.add_option_function<std::string>(name, use, help)
        ->type_name(type)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    return *this;
  }
  Command& text(const char* name, const char* type, const char* help, std::string& target) {
    return value(name, type, help, [&target](const std::string& given) { target = given; });
  }
  Command& flag(const char* name, const char* help, bool& target) { return app_.add_flag(name, target, help), *this; }
  /// Makes the argument just added required.
  Command& required() { return app_.get_options().back()->required(), *this; }

  Command& puzzle() {
    app_.add_option("PUZZLE", invocation_.puzzle, "A name from `wend list`, a built plugin or a .cpp file")
        ->type_name("");
    return *this;
  }

  Command& instances() {
    Invocation& to = invocation_;
    puzzle().required();
    app_.add_option_function<std::string>(
            "INPUT", [&to](const std::string& given) { to.input = given; },
            "A file, the instance itself, or - for standard input")
        ->type_name("");
    app_.add_option_function<std::vector<std::string>>(
            "--option",
            [&to](const std::vector<std::string>& pairs) {
              for (const std::string& pair : pairs) {
                const std::size_t equals = pair.find('=');
                if (equals == std::string::npos) throw Error("--option: '" + pair + "' is not KEY=VALUE");
                to.puzzle_options[pair.substr(0, equals)] = pair.substr(equals + 1);
              }
            },
            "One of the puzzle's own options; may be repeated")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    return *this;
  }

  Command& format(bool with_csv = false) {
    Invocation& to = invocation_;
    return value("--format", "NAME", with_csv ? "text, json, judge or csv" : "text, json or judge",
                 [&to, with_csv](const std::string& given) {
                   std::vector<std::string> names{"text", "json", "judge"};
                   if (with_csv) names.emplace_back("csv");
                   const auto found = std::find(names.begin(), names.end(), given);
                   if (found == names.end())
                     throw Error("--format: there is no format '" + given + "' here; " +
                                 or_nearest(given, names, "try text, json or judge"));
                   to.format = static_cast<Format>(found - names.begin());
                 });
  }

  Command& choices() {
    Options& to = invocation_.options;
    text("--strategy", "NAME", "By default the fastest that gives an exact answer", to.strategy);
    text("--encoding", "NAME", "text, bytes, packed, ranked or the puzzle's own", to.encoding);
    return text("--heuristic", "NAME", "One that `wend list PUZZLE` shows", to.heuristic);
  }

  Command& limits() {
    Options& to = invocation_.options;
    value("--threads", "N", "By default every core",
          [&to](const std::string& n) { to.threads = static_cast<unsigned>(parse_count(n, "--threads", 1, 1024)); });
    value("--max-memory", "SIZE", "For each instance, such as 2G",
          [&to](const std::string& size) { to.max_memory = parse_bytes(size, "--max-memory"); });
    value("--timeout", "TIME", "For each instance, such as 30s",
          [&to](const std::string& time) { to.timeout.emplace(parse_seconds(time, "--timeout")); });
    return value("--max-states", "N", "States generated for each instance",
                 [&to](const std::string& n) { to.max_states = parse_count(n, "--max-states", 0); });
  }

  Command& search() { return instances().format().choices().limits(); }
  Command& disk() {
    return text("--disk", "DIR", "Keep states on disk, and resume from there", invocation_.options.disk);
  }
  Command& distinct() {
    return flag("--distinct", "Count those that are symmetric once", invocation_.options.distinct);
  }

  Command& max_depth() {
    Options& to = invocation_.options;
    return value("--max-depth", "N", "Look so many moves ahead in a game, then evaluate", [&to](const std::string& n) {
      to.max_depth = static_cast<unsigned>(parse_count(n, "--max-depth", 1, 254));
    });
  }
  Command& max_solutions() {
    Options& to = invocation_.options;
    return value("--max-solutions", "N", "Stop after so many",
                 [&to](const std::string& n) { to.max_solutions = parse_count(n, "--max-solutions", 1); });
  }

 private:
  CLI::App& app_;
  Invocation& invocation_;
};

void add_commands(CLI::App& app, Invocation& to) {
  Command(app, to, "list", list, "The puzzles, or all about one", "  wend list\n  wend list sliding-tiles")
      .puzzle()
      .format();
  Command(app, to, "solve", solve, "An optimal solution, or a game's value and best play",
          "  wend solve sliding-tiles '[[4,1,2],[5,0,3]]' --show\n  wend solve n-queens 6 --all")
      .search()
      .disk()
      .distinct()
      .max_depth()
      .max_solutions()
      .flag("--all", "Stream every solution, or every optimal path", to.all)
      .flag("--show", "Draw each step", to.show)
      .flag("--each-move", "Give the value of every legal move of a game", to.each_move);
  Command(app, to, "count", count, "The number of solutions, or of optimal paths",
          "  wend count n-queens 12\n  wend count n-queens 8 --distinct")
      .search()
      .disk()
      .distinct()
      .max_solutions();
  Command(app, to, "explore", explore, "How many states lie at each depth",
          "  wend explore sliding-tiles '1 2 3 4 5 6 7 8 0'")
      .search()
      .disk()
      .distinct();
  Command(app, to, "verify", verify, "Replay moves, which must be legal and reach the end",
          "  wend verify n-queens 4 --moves '2 4 1 3'")
      .search()
      .text("--moves", "WORDS", "The moves, with spaces between", to.moves)
      .required();
  Command(app, to, "compare", compare, "Every strategy and encoding that applies, side by side",
          "  wend compare sliding-tiles '8 6 7 2 5 4 3 0 1' --report tiles.html\n"
          "  wend compare sliding-tiles boards.txt --strategy astar,idastar --timeout 1s --format csv\n"
          "Limits hold for each run. By default a run has 2 to 10 seconds and 1G.")
      .instances()
      .format(true)
      .text("--strategy", "LIST", "Only these, with commas between", to.options.strategy)
      .text("--encoding", "LIST", "Only these", to.options.encoding)
      .text("--heuristic", "LIST", "Only these", to.options.heuristic)
      .limits()
      .distinct()
      .flag("--explore", "Compare exploring in place of solving", to.explores)
      .flag("--count", "Compare counting in place of solving", to.counts)
      .value("--report", "FILE", "Also write a page of HTML", [&to](const std::string& file) { to.report = file; });
  Command(app, to, "encodings", encodings, "The size and speed of each encoding",
          "  wend encodings sliding-tiles '1 2 3 4 5 6 7 8 0'")
      .instances()
      .format()
      .text("--encoding", "LIST", "Only these, with commas between", to.options.encoding)
      .limits()
      .value("--sample", "N", "How many states to measure; by default 200k",
             [&to](const std::string& n) { to.sample = parse_count(n, "--sample", 1, 1'000'000'000); });
  Command(app, to, "check", check, "Look for mistakes in a puzzle's rules, encodings and claims",
          "  wend check sliding-tiles\n  wend check hanoi.cpp 5 --timeout 60s")
      .instances()
      .format()
      .limits();
  Command(app, to, "graph", graph, "The states and moves as Graphviz DOT, with a solution marked",
          "  wend graph n-queens 4 | dot -Tsvg > queens.svg\n  wend graph n-queens 8 --max-states 50")
      .instances()
      .choices()
      .limits();
  Command(app, to, "play", play, "Play a game against the solver", "  wend play kill-pawns '0 2 [[1,1],[2,2],[3,3]]'")
      .instances()
      .choices()
      .limits()
      .max_depth()
      .flag("--second", "Let the solver move first", to.second);
  Command(app, to, "new", new_puzzle, "Write NAME.cpp, a working puzzle to edit",
          "  wend new hanoi\n  wend new nim --kind game")
      .text("NAME", "", "Letters, digits, - and _", to.puzzle)
      .required()
      .text("--kind", "KIND", "path (the default), game or backtrack", to.kind);
}

void reject_extras(const CLI::App& command) {
  for (const std::string& extra : command.remaining()) {
    if (extra == "--") continue;
    const std::string help = "see `wend " + command.get_name() + " --help`";
    if (!extra.starts_with('-'))
      throw Error("unexpected argument '" + extra + "'; if it is part of the instance, put all of that in quotes");
    std::vector<std::string> known;
    for (const CLI::Option* option : command.get_options())
      if (option->nonpositional()) known.push_back(option->get_name());
    const std::string name = extra.substr(0, extra.find('='));
    throw Error(command.get_name() + " has no option " + name + "; " + or_nearest(name, known, help));
  }
}

void check_strategy_names(const std::string& given) {
  std::vector<std::string> known;
  for (const detail::Strategy* const strategy : detail::strategies()) known.emplace_back(strategy->about.name);
  std::istringstream names(given);
  for (std::string name; std::getline(names, name, ',');) {
    if (std::find(known.begin(), known.end(), name) == known.end())
      throw Error("there is no strategy '" + name + "'; " +
                  or_nearest(name, known, "`wend list PUZZLE` shows those that apply"));
  }
}

}  // namespace

Invocation parse_arguments(int argc, char** argv) {
  Invocation invocation;
  invocation.words.assign(argv + 1, argv + argc);
  CLI::App app("State-space search: solve puzzles, compare strategies and benchmark encodings.", "wend");
  app.set_version_flag("--version", std::string("wend ") + detail::version);
  app.footer("`wend COMMAND --help` gives a command's options, with examples.");
  app.require_subcommand(0, 1);
  add_commands(app, invocation);
  std::vector<std::string> names;
  for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  if (argc < 2) throw Error("a command is needed\n\n" + app.help());
  if (const std::string word = argv[1]; word == "help")
    return print(app.help()), Invocation();
  else if (!word.starts_with('-') && std::find(names.begin(), names.end(), word) == names.end())
    throw Error("there is no command '" + word + "'; " + or_nearest(word, names, "see `wend --help`"));
  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    return print(app.help()), Invocation();
  } catch (const CLI::CallForVersion& version) {
    return print(std::string(version.what()) + '\n'), Invocation();
  } catch (const CLI::ParseError& error) {
    throw Error(std::string(error.what()) + "; see `wend " + (argv[1][0] == '-' ? "" : argv[1] + std::string(" ")) +
                "--help`");
  }
  if (invocation.command == nullptr) throw Error("a command is needed; see `wend --help`");
  reject_extras(*app.get_subcommands().front());
  check_strategy_names(invocation.options.strategy);
  return invocation;
}

}  // namespace wend::cli
