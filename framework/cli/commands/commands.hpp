#pragma once

// Each command says in its own file what it takes and what it runs.

#include <array>
#include <functional>
#include <string>

#include "arguments.hpp"
#include "instances.hpp"
#include "invocation.hpp"
#include "wend/runtime/quantities.hpp"
#include "wend/table/whole_table.hpp"

namespace wend::cli {

using detail::parse_count;

/// A command, and the arguments that it takes. Each writes to the invocation when it is parsed.
class Command {
 public:
  Command(Invocation& invocation, const char* name, Exit (*run)(const Invocation&), const char* about,
          const char* examples)
      : syntax{name, about, examples}, action{run}, invocation_(invocation) {}

  Command& value(const char* name, const char* type, const char* help, std::function<void(const std::string&)> use);
  Command& text(const char* name, const char* type, const char* help, std::string& target);
  Command& flag(const char* name, const char* help, bool& target);
  /// Makes the argument just added required.
  Command& required();

  // What several commands take.
  Command& puzzle();
  Command& inputs(const char* name, const char* help);
  Command& instances();
  Command& format(const std::vector<Format>& formats = {Format::text, Format::json, Format::judge});
  Command& choices();
  Command& limits();
  Command& cpu_timeout();
  /// All of those, `--disk` and `--distinct`. Its work can be divided under mpirun.
  Command& search();
  Command& report(const char* help);
  Command& summary();
  Command& distinct();
  Command& strategy_list(const char* type, const char* help);
  Command& max_depth();
  Command& max_solutions();

  /// It writes nothing but its output, or a file that is replaced whole, so it may run on drafts: briefly if its speed
  /// is of interest.
  Command& on_drafts(double seconds = 1);

  Syntax syntax;
  Action action;

 private:
  Command& beginnings();

  Invocation& invocation_;
};

Command list_command(Invocation& to);
Command solve_command(Invocation& to);
Command count_command(Invocation& to);
Command explore_command(Invocation& to);
Command table_command(Invocation& to);
Command verify_command(Invocation& to);
Command compare_command(Invocation& to);
Command report_command(Invocation& to);
Command encodings_command(Invocation& to);
Command check_command(Invocation& to);
Command graph_command(Invocation& to);
Command trace_command(Invocation& to);
Command play_command(Invocation& to);
Command new_command(Invocation& to);

/// In the order of `wend --help`.
inline constexpr std::array all_commands{
    list_command,   solve_command,     count_command, explore_command, table_command, verify_command, compare_command,
    report_command, encodings_command, check_command, graph_command,   trace_command, play_command,   new_command};

// `solve` and `play` get a position's value by a search, or from the table that was given.

/// What `--table` names, if anything. Throws an `Error` if it cannot be used, or another option contradicts it.
std::optional<detail::WholeTable> open_given_table(const Invocation& invocation);
detail::Outcome solve_position(const detail::Instance& instance, const detail::Request& request,
                               const std::optional<detail::WholeTable>& table);

}  // namespace wend::cli
