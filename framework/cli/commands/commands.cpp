#include "commands.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "wend/runtime/error.hpp"

namespace wend::cli {

Command& Command::value(const char* name, const char* type, const char* help,
                        std::function<void(const std::string&)> use) {
  syntax.arguments.push_back({name, type, help, std::move(use)});
  return *this;
}

Command& Command::text(const char* name, const char* type, const char* help, std::string& target) {
  return value(name, type, help, [&target](const std::string& given) { target = given; });
}

Command& Command::flag(const char* name, const char* help, bool& target) {
  value(name, "", help, [&target](const std::string& given) { target = given == "true"; });
  syntax.arguments.back().kind = Argument::Kind::flag;
  return *this;
}

Command& Command::required() {
  syntax.arguments.back().required = true;
  return *this;
}

Command& Command::on_drafts(double seconds) {
  action.draft_seconds = seconds;
  return *this;
}

Command& Command::puzzle() {
  return text("PUZZLE", "", "A name from `wend list`, a built plugin or a .cpp file", invocation_.puzzle);
}

Command& Command::inputs(const char* name, const char* help) {
  value(name, "...", help, [&to = invocation_](const std::string& given) { to.inputs.push_back(given); });
  syntax.arguments.back().kind = Argument::Kind::rest;
  return *this;
}

Command& Command::instances() {
  Invocation& to = invocation_;
  puzzle().required();
  inputs("INPUT", "One or more files, the instance itself, or - for standard input");
  text("--input-encoding", "NAME", "That of the input, such as windows-1252 or utf-16; by default UTF-8",
       to.input_encoding);
  value("--option", "KEY[=VALUE]", "One of the puzzle's own options; may be repeated", [&to](const std::string& pair) {
    const std::size_t equals = pair.find('=');
    to.puzzle_options[pair.substr(0, equals)] = equals == std::string::npos ? "" : pair.substr(equals + 1);
  });
  syntax.arguments.back().kind = Argument::Kind::repeated;
  return beginnings();
}

Command& Command::beginnings() {
  Invocation& to = invocation_;
  const auto walks = [&to]() -> Walks& { return to.walks ? *to.walks : to.walks.emplace(); };
  value("--after", "MOVES", "Begin at the position after these moves",
        [&to](const std::string& moves) { to.after = words_in(moves); });
  value("--walks", "N", "Make N instances of each, at the ends of random walks",
        [walks](const std::string& n) { walks().count = parse_count(n, "--walks", 1); });
  value("--walk-length", "N", "The moves of a walk; by default 20",
        [walks](const std::string& n) { walks().length = parse_count(n, "--walk-length", 0); });
  return value("--seed", "N", "Chooses the walks, by default 1; in play, the dice too",
               [&to](const std::string& n) { to.seed = parse_count(n, "--seed", 0); });
}

Command& Command::format(const std::vector<Format>& formats) {
  constexpr std::array every_name{"text", "json", "judge", "csv", "latex"};
  std::vector<std::string> names;
  for (const Format format : formats) names.emplace_back(every_name[static_cast<std::size_t>(format)]);
  const std::string list = fmt::format("{} or {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
  return value("--format", "NAME", list.c_str(), [&to = invocation_, formats, names, list](const std::string& given) {
    const auto found = std::ranges::find(names, given);
    if (found == names.end())
      throw Error("--format: there is no format '" + given + "' here; " + did_you_mean(given, names, "try " + list));
    to.format = formats[static_cast<std::size_t>(found - names.begin())];
  });
}

Command& Command::choices() {
  Options& to = invocation_.options;
  text("--strategy", "NAME",
       "A name, a plugin or a .cpp file, with any parameters, as in beam:width=10. By default wend chooses an exact "
       "one; default+mine.cpp gives your own a role in it",
       to.strategy);
  text("--encoding", "NAME", "text, bytes, packed, ranked or the puzzle's own", to.encoding);
  return text("--heuristic", "NAME", "One that `wend list PUZZLE` shows", to.heuristic);
}

Command& Command::limits() {
  Options& to = invocation_.options;
  value("--threads", "N", "By default every core",
        [&to](const std::string& n) { to.threads = static_cast<unsigned>(parse_count(n, "--threads", 1, 1024)); });
  value("--max-memory", "SIZE", "For each instance, such as 2G",
        [&to](const std::string& size) { to.max_memory = detail::parse_bytes(size, "--max-memory"); });
  value("--timeout", "TIME", "For each instance, such as 30s",
        [&to](const std::string& time) { to.timeout.emplace(detail::parse_seconds(time, "--timeout")); });
  return value("--max-states", "N", "States generated for each instance",
               [&to](const std::string& n) { to.max_states = parse_count(n, "--max-states", 0); });
}

Command& Command::cpu_timeout() {
  Options& to = invocation_.options;
  return value(
      "--cpu-timeout", "TIME", "The same in processor time, which a busy machine does not use up",
      [&to](const std::string& time) { to.cpu_timeout.emplace(detail::parse_seconds(time, "--cpu-timeout")); });
}

Command& Command::search() {
  Options& to = invocation_.options;
  action.divides_work = true;
  on_drafts(0.1).instances().format().choices().limits().cpu_timeout();
  text("--disk", "DIR", "Keep states on disk, and resume from there", to.disk);
  flag("--adopt-checkpoint", "Bind a checkpoint of version 1 to today's rules, and go on", to.adopt_checkpoint);
  return distinct();
}

Command& Command::strategy_list(const char* type, const char* help) {
  action.takes_strategy_list = true;
  return text("--strategy", type, help, invocation_.options.strategy);
}

Command& Command::report(const char* help) {
  return value("--report", "FILE", help, [&to = invocation_](const std::string& file) { to.report = file; });
}

Command& Command::summary() {
  flag("--all-rows", "Show every encoding of each strategy, and not only its best", invocation_.all_rows);
  return report("Also write a page of HTML");
}

Command& Command::distinct() {
  return flag("--distinct", "Count those that are symmetric once", invocation_.options.distinct);
}

Command& Command::max_depth() {
  Options& to = invocation_.options;
  return value("--max-depth", "N", "Look so many moves ahead in a game, then evaluate", [&to](const std::string& n) {
    to.max_depth = static_cast<unsigned>(parse_count(n, "--max-depth", 1, 254));
  });
}

Command& Command::max_solutions() {
  Options& to = invocation_.options;
  return value("--max-solutions", "N", "Stop after so many",
               [&to](const std::string& n) { to.max_solutions = parse_count(n, "--max-solutions", 1); });
}

}  // namespace wend::cli
