// The only file that includes CLI11, which is slow to compile, so it includes nothing that changes often.

#include "arguments.hpp"

#include <CLI/CLI.hpp>

#include "wend/runtime/error.hpp"
#include "wend/text/nearest.hpp"

namespace wend::cli {
namespace {

CLI::Option* add_argument(CLI::App& command, const Argument& argument) {
  if (argument.kind == Argument::Kind::flag) {
    const auto use = [&argument](std::int64_t count) { argument.use(count > 0 ? "true" : "false"); };
    return command.add_flag_function(argument.name, use, argument.help);
  }
  if (argument.kind == Argument::Kind::repeated) {
    const auto use_each = [&argument](const std::vector<std::string>& values) {
      for (const std::string& value : values) argument.use(value);
    };
    return command.add_option_function<std::vector<std::string>>(argument.name, use_each, argument.help)
        ->type_name(argument.type)
        ->allow_extra_args(false);
  }
  CLI::Option* const option = command.add_option_function<std::string>(argument.name, argument.use, argument.help);
  if (option->nonpositional()) option->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  return option->type_name(argument.type);
}

void add_command(CLI::App& app, const Syntax& syntax) {
  CLI::App& command = *app.add_subcommand(syntax.name, syntax.about);
  command.footer("Examples:\n" + syntax.examples);
  command.allow_extras();
  for (const Argument& argument : syntax.arguments) add_argument(command, argument)->required(argument.required);
}

/// CLI11's own lists would split an instance in brackets at its commas, so the words of a list are left over too.
void use_extras(const CLI::App& command, const Syntax& syntax) {
  const auto rest = std::ranges::find(syntax.arguments, Argument::Kind::rest, &Argument::kind);
  bool are_options_over = false;
  for (const std::string& extra : command.remaining()) {
    if (extra == "--" && !std::exchange(are_options_over, true)) continue;
    const std::string help = "see `wend " + command.get_name() + " --help`";
    if (are_options_over || extra == "-" || !extra.starts_with('-')) {
      if (rest == syntax.arguments.end()) throw Error("unexpected argument '" + extra + "'; " + help);
      rest->use(extra);
      continue;
    }
    std::vector<std::string> known;
    for (const CLI::Option* option : command.get_options())
      if (option->nonpositional()) known.push_back(option->get_name());
    const std::string name = extra.substr(0, extra.find('='));
    throw Error(command.get_name() + " has no option " + name + "; " + did_you_mean(name, known, help));
  }
}

}  // namespace

std::string did_you_mean(const std::string& word, const std::vector<std::string>& choices,
                         const std::string& otherwise) {
  const std::string close = detail::nearest(word, choices);
  return close.empty() ? otherwise : "did you mean " + close + "?";
}

Parsed parse(const std::vector<Syntax>& commands, const std::string& version, int argc, char** argv) {
  CLI::App app("State-space search: solve puzzles, compare strategies and benchmark encodings.", "wend");
  app.set_version_flag("--version", "wend " + version);
  app.footer("`wend COMMAND --help` gives a command's options, with examples.");
  app.require_subcommand(0, 1);
  std::vector<std::string> names;
  for (const Syntax& command : commands) {
    add_command(app, command);
    names.push_back(command.name);
  }
  if (argc < 2) throw Error("a command is needed\n\n" + app.help());
  const std::string first = argv[1];
  if (first == "help") return {std::nullopt, app.help()};
  if (!first.starts_with('-') && std::find(names.begin(), names.end(), first) == names.end())
    throw Error("there is no command '" + first + "'; " + did_you_mean(first, names, "see `wend --help`"));
  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    return {std::nullopt, app.help()};
  } catch (const CLI::CallForVersion& call) {
    return {std::nullopt, std::string(call.what()) + '\n'};
  } catch (const CLI::ParseError& error) {
    throw Error(std::string(error.what()) + "; see `wend " + (first.starts_with('-') ? "" : first + " ") + "--help`");
  }
  if (app.get_subcommands().empty()) throw Error("a command is needed; see `wend --help`");
  const CLI::App& chosen = *app.get_subcommands().front();
  const auto index = static_cast<std::size_t>(std::ranges::find(names, chosen.get_name()) - names.begin());
  use_extras(chosen, commands[index]);
  return {index};
}

}  // namespace wend::cli
