#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "wend/runtime/options.hpp"
#include "wend/store/output_file.hpp"
#include "wend/table/loaded_tables.hpp"

namespace wend::detail {
class Cluster;
}

namespace wend::cli {

enum class Format : std::uint8_t { text, json, judge, csv, latex };

/// In rising order of precedence: over many instances the highest that occurred is returned.
enum class Exit : std::uint8_t { answered, limit, failed, bad_input, interrupted };

struct Walks {
  std::uint64_t count = 1, length = 20;
};

struct Invocation;

/// What a command does.
struct Action {
  Exit (*run)(const Invocation&) = nullptr;
  double draft_seconds = 0;   ///< Of the processor, for `run_on_drafts`; 0 if it needs the tuned build.
  bool divides_work = false;  ///< Under mpirun.
  bool rolls_dice = false;    ///< It has a use of its own for `--seed`.
  bool takes_strategy_list = false;
};

/// What was typed.
struct Invocation {
  Action action;
  std::vector<std::string> words;  ///< The arguments as they came.
  std::string puzzle;
  std::vector<std::string> inputs;  ///< If there are several, each is a file or "-".
  std::string input_encoding;       ///< Empty for UTF-8.
  Options options{.threads = 0};
  std::map<std::string, std::string> puzzle_options;
  std::optional<std::vector<std::string>> after;
  std::optional<Walks> walks;
  std::optional<std::uint64_t> seed;
  Format format = Format::text;
  bool is_silent = false;              ///< On a rank that prints nothing.
  detail::Cluster* cluster = nullptr;  ///< Under mpirun, for a command that can divide its work.
  bool is_input_withheld = false;      ///< From a draft run, which would use standard input up.
  std::shared_ptr<detail::LoadedTables> loaded_tables = std::make_shared<detail::LoadedTables>();

  bool all = false, show = false, each_move = false;  // solve
  std::string table;                                  // solve, play
  std::string table_output;                           // table
  std::string moves;                                  // verify
  bool explores = false, counts = false;              // compare
  std::optional<std::string> results;                 // compare
  std::optional<std::string> report;                  // compare, report, trace
  std::optional<std::uint64_t> max_steps;             // trace
  bool all_rows = false;                              // compare, report
  std::string plot, measure, across, up;              // report
  std::string strategies, encodings, heuristics;      // report
  std::uint64_t setting = 0;                          // report
  std::uint64_t sample = 200'000;                     // encodings
  bool second = false;                                // play
  std::string kind = "path";                          // new

  /// Standard input if none was given.
  std::vector<std::string> inputs_to_read() const;
  bool reads_standard_input() const;
  /// The command line, quoted so that it can be pasted into a shell.
  std::string as_typed() const;
};

/// The words of `--moves` or `--after`.
std::vector<std::string> words_in(const std::string& text);

/// Throws an `Error` for bad usage, and loads no strategy. There is no command to run after `--help` or `--version`.
Invocation parse_arguments(int argc, char** argv);

/// Throws an `Error` if the command reads this file.
void require_unread(const Invocation& invocation, const std::string& path);
/// The same, and if it may not replace it, so that long work is not the way to learn.
void require_output(const Invocation& invocation, const std::string& path, const detail::OutputKind& kind);

}  // namespace wend::cli
