#include "trace_page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

#include "output/result.hpp"
#include "page_files.hpp"
#include "report/html.hpp"
#include "steps.hpp"

namespace wend::cli {
namespace {

constexpr std::string_view trace_title_ending = ": wend trace";
/// A browser takes long to open more.
constexpr std::uint64_t most_page_bytes = 64 << 20;

constexpr detail::OutputKind trace_output{
    .replaceable = "a page of `wend trace`",
    .is_own = [](std::string_view head) { return html::has_title_ending(head, trace_title_ending); },
    .may_stream = true};

std::string list_of(const std::vector<std::string>& items) { return fmt::format("[{}]", fmt::join(items, ",\n")); }

/// Within a script, a browser looks for tags even in a string.
std::string without_tags(const std::string& json) {
  std::string safe;
  for (const char c : json) safe += c == '<' ? "\\u003c" : std::string_view(&c, 1);
  return safe;
}

std::string picture_json(const detail::Instance& instance) {
  const auto starts = instance.starts(detail::View::legal);
  if (starts.empty() || !instance.traits().has(Hook::picture_cell)) return "null";
  return json::array(picture_of(*starts.front()),
                     [](const auto& row) { return json::quoted(fmt::format("{}", fmt::join(row, ""))); });
}

}  // namespace

TracePage::TracePage(const Invocation& invocation) : invocation_(invocation) {
  if (*html::tree_layout == '\0')
    throw Error(
        "this wend was built without d3-hierarchy, which lays out the page's tree; install node-d3-hierarchy and build "
        "again");
  require_output(invocation, *invocation.report, trace_output);
  intern("");
}

bool TracePage::has_room(std::size_t runs) const { return run_.bytes < most_page_bytes / runs; }

std::size_t TracePage::intern(const std::string& text) {
  const auto [entry, is_new] = string_numbers_.emplace(text, strings_.size());
  if (is_new) run_.bytes += strings_.emplace_back(json::quoted(text)).size();
  return entry->second;
}

/// The states of a large picture share most of their lines.
std::size_t TracePage::intern_state(const detail::Instance& instance, const detail::TraceStep& step) {
  std::vector<std::string> rows;
  if (step.line != nullptr && instance.traits().kind == detail::Kind::tree)
    rows = instance.transcribe(*step.line, false).board;
  std::istringstream printed(!rows.empty() || step.state == nullptr ? "" : step.state->print());
  for (std::string row; std::getline(printed, row);) rows.push_back(row);
  std::string lines = json::array(rows, [&](const std::string& row) { return std::to_string(intern(row)); });
  const auto [entry, is_new] = state_numbers_.emplace(std::move(lines), states_.size());
  if (is_new) run_.bytes += states_.emplace_back(entry->first).size();
  return entry->second;
}

void TracePage::add_node(const detail::Instance& instance, const detail::TraceStep& step) {
  json::Object node;
  node.whole_or_null("parent", step.parent_node)
      .whole("state", intern_state(instance, step))
      .whole("move", intern(move_text(step)));
  if (const auto cell = step.state != nullptr ? step.state->picture_cell() : std::nullopt)
    node.raw("cell", fmt::format("[{},{}]", cell->row, cell->column));
  if (step.is_backward) node.flag("isBackward", true);
  run_.nodes[*step.node] = node.str();
  run_.bytes += run_.nodes[*step.node].size();
}

void TracePage::add(const detail::Instance& instance, const detail::TraceStep& step) {
  run_.has_open_list |= step.has_open_list;
  if (step.node && *step.node >= run_.nodes.size()) run_.nodes.resize(*step.node + std::size_t{1}, "null");
  if (step.node && run_.nodes[*step.node] == "null") add_node(instance, step);
  json::Object object;
  object.text("event", name(step.kind)).whole_or_null("node", step.node);
  object.whole("figures", intern(fmt::format("{}", fmt::join(figure_texts(instance, step), " "))));
  object.whole("remark", intern(remark_on(instance, step)));
  if (step.kind == EventKind::reach && step.figures.f)
    object.raw("f", fmt::format("{}", std::clamp(as_real(*step.figures.f), -1e308, 1e308)));
  if (step.kind == EventKind::expand && instance.traits().kind == detail::Kind::game)
    object.text("mover", step.state->maximizing() ? "max" : "min");
  if (step.is_reopened) object.flag("isReopened", true);
  if (step.kind == EventKind::solution)
    object.wholes("path", {step.path.begin(), step.path.end()}).whole("state", intern_state(instance, step));
  run_.bytes += run_.steps.emplace_back(object.str()).size();
}

void TracePage::finish_run(const std::string& label, const std::string& result, const std::string& warning) {
  json::Object run;
  run.text("label", label).text("result", result).text("warning", warning).flag("hasOpenList", run_.has_open_list);
  runs_.push_back(run.raw("nodes", list_of(run_.nodes)).raw("steps", list_of(run_.steps)).str());
  run_ = {};
}

void TracePage::write(const Task& task) const {
  json::Object data;
  data.raw("strings", list_of(strings_)).raw("states", list_of(states_)).raw("picture", picture_json(task.instance));
  data.raw("runs", list_of(runs_));
  const std::string body = fmt::format(
      "<header><h1>{}</h1><p><code>{}</code></p></header>\n{}<script type=application/json "
      "id=data>{}</script>\n<script>{}</script>",
      html::escaped(task.plugin->name), html::escaped(invocation_.as_typed()), html::trace_body,
      without_tags(data.str()), html::tree_layout);
  const std::string page =
      html::page(task.plugin->name + std::string(trace_title_ending), body, html::trace_style, html::trace_script);
  detail::write_output(*invocation_.report, trace_output, [&](detail::AppendBytes append) { append(page); });
}

}  // namespace wend::cli
