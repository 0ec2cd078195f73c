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

/// Before any work, since a word that is no file is most often part of an instance that lacks its quotes.
void require_files(const std::vector<std::string>& inputs) {
  if (std::ranges::count(inputs, "-") > 1) throw Error("standard input can be read only once");
  for (const std::string& input : inputs) {
    std::error_code ignored;
    if (std::filesystem::is_directory(input, ignored))
      throw Error(input + " is a folder; name the files in it, as in " + (std::filesystem::path(input) / "*").string());
    if (input != "-" && !std::filesystem::exists(input, ignored))
      throw Error("there is no file '" + input + "'; if it is part of the instance, put all of that in quotes");
  }
}

}  // namespace

std::vector<std::string> Invocation::inputs_to_read() const {
  return inputs.empty() ? std::vector<std::string>{"-"} : inputs;
}

bool Invocation::reads_standard_input() const { return inputs.empty() || std::ranges::count(inputs, "-") != 0; }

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
  if (invocation.inputs.size() > 1 && !invocation.puzzle.empty()) require_files(invocation.inputs);
  if (invocation.seed && !invocation.walks && !invocation.action.rolls_dice)
    throw Error("--seed chooses the walks, so it needs --walks; a strategy takes its own as NAME:seed=N");
  if (invocation.options.adopt_checkpoint && invocation.options.disk.empty())
    throw Error("--adopt-checkpoint needs --disk, with the folder that holds the checkpoint");
  return invocation;
}

void require_unread(const Invocation& invocation, const std::string& path) {
  namespace fs = std::filesystem;
  std::vector<fs::path> sources{invocation.puzzle};
  for (const std::string& input : invocation.inputs_to_read()) {
    sources.emplace_back(input == "-" ? "/dev/stdin" : input);
    for (const auto& [key, value] : invocation.puzzle_options)
      sources.insert(sources.end(), {value, fs::path(input).parent_path() / value});
  }
  std::error_code ignored;
  for (const fs::path& source : sources) {
    if (fs::is_regular_file(path, ignored) && fs::equivalent(path, source, ignored))
      throw Error("cannot write " + path + ": this command reads that file");
  }
}

void require_output(const Invocation& invocation, const std::string& path, const detail::OutputKind& kind) {
  require_unread(invocation, path);
  detail::require_replaceable(path, kind);
}

}  // namespace wend::cli
