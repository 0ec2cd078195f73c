#include "invocation.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <iterator>
#include <sstream>

#include "commands/commands.hpp"
#include "output/console.hpp"
#include "wend/plugin/interface.hpp"
#include "wend/runtime/error.hpp"

namespace wend::cli {
namespace {

/// As a shell would need it, so that the command can be pasted.
std::string shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("-_./,=:").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

}  // namespace

std::string Invocation::as_typed() const {
  std::string line = "wend";
  for (const std::string& word : words) line += ' ' + shell_word(word);
  return line;
}

std::vector<std::string> words_in(const std::string& text) {
  std::istringstream words(text);
  return {std::istream_iterator<std::string>(words), {}};
}

Invocation parse_arguments(int argc, char** argv) {
  Invocation invocation;
  invocation.words.assign(argv + 1, argv + argc);
  std::vector<Syntax> syntaxes;
  std::vector<Command> commands;
  for (const auto describe : all_commands) {
    commands.push_back(describe(invocation));
    syntaxes.push_back(std::move(commands.back().syntax));
  }
  const Parsed parsed = parse(syntaxes, detail::version, argc, argv);
  if (!parsed.command) {
    print(parsed.reply);
    return {};
  }
  invocation.action = commands[*parsed.command].action;
  if (invocation.seed && !invocation.walks && !invocation.action.rolls_dice)
    throw Error("--seed chooses the walks, so it needs --walks; a strategy takes its own as NAME:seed=N");
  if (invocation.options.adopt_checkpoint && invocation.options.disk.empty())
    throw Error("--adopt-checkpoint needs --disk, with the folder that holds the checkpoint");
  return invocation;
}

void require_output(const Invocation& invocation, const std::string& path, const detail::OutputKind& kind) {
  namespace fs = std::filesystem;
  const std::string input = invocation.input.value_or("-");
  std::vector<fs::path> sources{invocation.puzzle, input == "-" ? "/dev/stdin" : input};
  for (const auto& [key, value] : invocation.puzzle_options)
    sources.insert(sources.end(), {value, fs::path(input).parent_path() / value});
  std::error_code ignored;
  for (const fs::path& source : sources) {
    if (fs::is_regular_file(path, ignored) && fs::equivalent(path, source, ignored))
      throw Error("cannot write " + path + ": this command reads that file");
  }
  detail::require_replaceable(path, kind);
}

}  // namespace wend::cli
