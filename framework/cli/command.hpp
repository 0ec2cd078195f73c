#pragma once

#include <functional>
#include <string>

#include "arguments.hpp"
#include "invocation.hpp"

namespace wend::cli {

/// A command, and the arguments that it takes. Each writes to the invocation when it is parsed.
class Command {
 public:
  using Run = Exit (*)(const Invocation&);

  Command(Invocation& invocation, const char* name, Run action, const char* about, const char* examples)
      : syntax{name, about, examples}, run(action), invocation_(invocation) {}

  Command& value(const char* name, const char* type, const char* help, std::function<void(const std::string&)> use);
  Command& text(const char* name, const char* type, const char* help, std::string& target);
  Command& flag(const char* name, const char* help, bool& target);
  /// Makes the argument just added required.
  Command& required();

  // What several commands take.
  Command& puzzle();
  Command& instances();
  Command& format(bool with_csv = false);
  Command& choices();
  Command& limits();
  Command& search() { return instances().format().choices().limits(); }
  Command& disk();
  Command& distinct();
  Command& max_depth();
  Command& max_solutions();

  /// It writes nothing but its output, so it may be tried on drafts: briefly if its speed is of interest.
  Command& tried_briefly() { return tried_for(0.1); }
  Command& tried_at_length() { return tried_for(1); }

  Syntax syntax;
  Run run;
  double draft_seconds = 0;

 private:
  Command& beginnings();
  Command& tried_for(double seconds);

  Invocation& invocation_;
};

}  // namespace wend::cli
