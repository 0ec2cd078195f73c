// wend check and wend verify.

#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>

#include "commands.hpp"
#include "output/console.hpp"
#include "output/result.hpp"
#include "wend/inspect/report.hpp"
#include "wend/inspect/verdict.hpp"

namespace wend::cli {
namespace {

std::string finding_json(const Finding& finding) {
  json::Object object;
  object.text("kind", finding.kind).text("severity", finding.is_failure ? "failure" : "note");
  object.text("message", finding.message);
  if (!finding.start.empty()) object.text("start", finding.start);
  return object.texts("moves", finding.moves).text("state", finding.state).str();
}

std::string report_json(const Task& task, const CheckReport& report) {
  json::Object object = json_about(task);
  object.text("status", report.passed() ? "passed" : "failed");
  object.whole("value", report.failures()).text("coverage", report.whole_space ? "whole" : "sample");
  object.whole("states", report.states).whole("edges", report.moves);
  object.raw("findings", json::array(report.findings, finding_json));
  object.texts("checked", report.checked);
  return object.texts("unfinished", report.unfinished).line();
}

/// Someone who types `wend check PUZZLE` is not about to type an instance.
Invocation with_example(Invocation invocation) {
  if (!invocation.inputs.empty() || isatty(STDIN_FILENO) == 0) return invocation;
  const detail::Plugin plugin = load_plugin(invocation.puzzle);
  if (plugin->takes_input && *plugin->example != '\0') {
    complain("no input was given, so the puzzle's example is checked");
    invocation.inputs = {plugin->example};
  }
  return invocation;
}

Exit check(const Invocation& invocation) {
  return for_each_instance(with_example(invocation), Order::one_by_one, [&](const Task& task) -> Answer {
    const CheckReport report = detail::check_instance(task.instance, task.options, task.loaded.provenance);
    const Exit exit = report.passed() ? Exit::answered : Exit::failed;
    if (invocation.format == Format::json) return {report_json(task, report), exit};
    if (invocation.format == Format::judge) return {std::to_string(report.failures()) + '\n', exit};
    return {(task.index == 0 ? "" : "\n") + heading_text(task) + report.text(), exit};
  });
}

/// What `--moves` says, or the file that it names holds.
std::string given_solution(const Invocation& invocation) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(invocation.moves, ignored)) return invocation.moves;
  std::string text;
  if (std::filesystem::is_empty(invocation.moves, ignored)) return text;
  detail::InstanceInput file(invocation.moves, {}, {});
  file.set_encoding(invocation.input_encoding);
  file.next([&](Reader& in) { text = in.whole_text(); });
  return text;
}

Exit verify(const Invocation& invocation) {
  const std::string solution = given_solution(invocation);
  return for_each_instance(invocation, Order::one_by_one, [&](const Task& task) -> Answer {
    const detail::Verdict verdict =
        detail::verifies_itself(task.instance)
            ? detail::ask_puzzle(task.instance, solution)
            : detail::replay(task.instance, task.plugin->split_into_moves(words_in(solution)));
    const std::string value = verdict.value ? amount_text(task.instance, *verdict.value) : "";
    const Exit exit = verdict.value ? Exit::answered : Exit::failed;
    if (invocation.format == Format::judge) return {verdict.value ? value + '\n' : "invalid\n", exit, verdict.failure};
    if (invocation.format == Format::text)
      return {heading_text(task) + (verdict.value ? fmt::format("verified: value {}\n", value) : "not verified\n"),
              exit, verdict.failure};
    json::Object object = json_about(task);
    object.text("status", verdict.value ? "solved" : "invalid").flag("verified", verdict.value.has_value());
    object.raw("value", verdict.value ? value : "null");
    if (!verdict.value) object.text("error", verdict.failure);
    return {object.line(), exit, verdict.failure};
  });
}

}  // namespace

Command check_command(Invocation& to) {
  return Command(to, "check", check, "Look for mistakes in a puzzle's rules, encodings and claims",
                 "  wend check sliding-tiles\n  wend check hanoi.cpp 5 --timeout 60s\n"
                 "  wend check sliding-tiles --strategy mine.cpp")
      .on_drafts()
      .instances()
      .strategy_list("NAMES", "Test these in place of those that come with wend: names, plugins or .cpp files")
      .format()
      .limits();
}

Command verify_command(Invocation& to) {
  return Command(to, "verify", verify, "Replay moves, which must be legal and reach the end",
                 "  wend verify n-queens 4 --moves '2 4 1 3'")
      .on_drafts()
      .instances()
      .format()
      .choices()
      .limits()
      .text("--moves", "WORDS", "The moves, with spaces between, or a file that holds them", to.moves)
      .required();
}

}  // namespace wend::cli
