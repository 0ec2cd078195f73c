#include "result.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "compile/compile.hpp"
#include "text.hpp"
#include "wend/search/strategy.hpp"

namespace wend::cli {
namespace {

using detail::Outcome;

bool is_finite(const detail::Amount& amount) { return std::isfinite(as_real(amount)); }

/// An infinite bound says nothing.
bool has_bound(const Outcome& outcome) { return outcome.bound && is_finite(*outcome.bound); }

/// Empty if no finite bound is known.
std::string bound_text(const detail::Instance& instance, const Outcome& outcome) {
  return has_bound(outcome) ? amount_text(instance, *outcome.bound) : "";
}

/// How far an unproven value lies from its bound, as a share of the larger of the two.
std::optional<double> gap_of(const Outcome& outcome) {
  if (!outcome.value || !has_bound(outcome)) return std::nullopt;
  const double value = as_real(*outcome.value);
  const double bound = as_real(*outcome.bound);
  return value == bound ? 0 : std::abs(value - bound) / std::max(std::abs(value), std::abs(bound));
}

std::string with_newline(std::string text) { return text.ends_with('\n') ? std::move(text) : std::move(text) + '\n'; }

std::optional<detail::Transcript> transcript_of(const Task& task, const Outcome& outcome) {
  if (!outcome.line) return std::nullopt;
  return task.instance.transcribe(*outcome.line, task.invocation.show);
}

/// Empty if there is no bound.
std::string gap_text(const detail::Instance& instance, const Outcome& outcome) {
  if (!has_bound(outcome)) return {};
  const std::optional<double> gap = gap_of(outcome);
  return "; no solution is better than " + bound_text(instance, outcome) +
         (gap ? fmt::format(", a gap of {:.3g}%", 100 * *gap) : "");
}

std::string ways_to_save_memory(const Task& task, Job job, const Outcome& outcome) {
  const detail::Strategy* const ran = detail::name_strategy(outcome.strategy, task.options).strategy;
  const bool may_use_disk = ran != nullptr && ran->about.serves_disk && (job == Job::solve || job == Job::explore);
  std::string ways = may_use_disk && task.options.disk.empty() ? ", or --disk DIR" : "";
  const bool has_negative_costs = task.instance.traits().declares_negative_costs || outcome.has_negative_estimate;
  for (const detail::Strategy* const other : detail::strategies()) {
    if (has_negative_costs && !other->about.takes_any_sign()) continue;
    // These go depth first with a guide, and need not remember every state.
    const bool is_frugal =
        (other->about.uses_heuristic() && !other->about.uses_encoding()) || other->about.limits_depth;
    if (other != ran && other->about.exact && is_frugal && other->applies(task.instance, job))
      return ways + ", or --strategy " + other->about.name;
  }
  return ways;
}

/// Empty unless a search that stores states has run out of room or time with no compact key for them.
std::string advice_on_fields(const Task& task, const Outcome& outcome) {
  const detail::Traits& traits = task.instance.traits();
  const bool has_run_out =
      outcome.limit == Limit::memory || outcome.limit == Limit::time || outcome.limit == Limit::states;
  const bool has_keys = traits.has(Hook::fields) || traits.has(Hook::encode) || traits.has(Hook::own_encodings);
  if (!has_run_out || has_keys || outcome.encoding.empty()) return {};
  return "; giving the puzzle `fields` would help, since its states then take less memory and time";
}

/// What stopped the search, how far it got and what would help.
std::string limit_text(const Task& task, Job job, const Outcome& outcome) {
  std::string text = stop_text(outcome.limit);
  text += fmt::format(" after {} states", grouped(outcome.stats.generated));
  if (job == Job::explore && !outcome.layers.empty())
    text += fmt::format(", with every layer to depth {} counted", outcome.layers.size() - 1);
  text += gap_text(task.instance, outcome);
  if (!outcome.count.empty()) text += fmt::format("; {} found so far", outcome.count);
  if (outcome.limit == Limit::width) return text + "; there may still be a solution, so try a larger width";
  if (outcome.limit != Limit::memory) return text + advice_on_fields(task, outcome);
  if (outcome.bytes_wanted != 0) text += fmt::format("; the next step needed {}", in_bytes(outcome.bytes_wanted));
  return text + "; try a larger --max-memory" + ways_to_save_memory(task, job, outcome) +
         advice_on_fields(task, outcome);
}

std::string tables_line(const std::vector<HeuristicTable>& tables) {
  return tables.empty() ? "" : "tables: " + tables_text(tables) + '\n';
}

std::string counters_line(const Outcome& outcome) {
  std::vector<std::string> parts;
  for (const auto& [name, count] : outcome.counters) parts.push_back(name + ' ' + grouped(count));
  return parts.empty() ? "" : fmt::format("counters: {}\n", fmt::join(parts, ", "));
}

std::string stats_text(const Outcome& outcome) {
  std::string text = outcome.strategy;
  for (const std::string& part : {outcome.encoding, outcome.heuristic})
    if (!part.empty()) text += ", " + part;
  const Stats& stats = outcome.stats;
  text += fmt::format(": {} expanded, {} generated, {} stored, {}, {} ({} of processor", grouped(stats.expanded),
                      grouped(stats.generated), grouped(stats.stored), in_bytes(stats.peak_bytes),
                      in_time(stats.seconds), in_time(stats.cpu_seconds));
  if (stats.setup_seconds > 0.001) text += fmt::format(", {} of set-up", in_time(stats.setup_seconds));
  return text + (runs_draft() ? "; an unoptimised draft)\n" : ")\n");
}

std::string headline(const Task& task, Job job, const Outcome& outcome) {
  const std::string value = value_text(task.instance, job, outcome);
  if (outcome.status == Status::limit) {
    const bool has_best = job == Job::solve && !value.empty();
    return fmt::format(
        "limit: {}\n{}", name(outcome.limit),
        has_best ? fmt::format("value: {} (the best so far, not proven{})\n", value, gap_text(task.instance, outcome))
                 : "");
  }
  if (job == Job::explore) return fmt::format("states: {}\n", value);
  if (job == Job::count) return fmt::format("count: {}\n", value);
  if (outcome.status == Status::unsolvable) return "no solution\n";
  if (job == Job::solve && !outcome.optimal)
    return fmt::format("value: {} (not proven optimal{})\n", value, gap_text(task.instance, outcome));
  if (job == Job::solve) return fmt::format("value: {}\n", value);
  return fmt::format("solutions: {}{}\n", outcome.count,
                     outcome.limit == Limit::solutions ? " (there may be more)" : "");
}

std::string result_text(const Task& task, Job job, const Outcome& outcome, const std::string& more) {
  std::string text = task.index == 0 || job == Job::list ? "" : "\n";
  text += heading_text(task);
  if (job == Job::explore) {
    text += "depth  states\n";
    for (std::size_t depth = 0; depth < outcome.layers.size(); ++depth)
      text += fmt::format("{:5}  {}\n", depth, outcome.layers[depth]);
  }
  text += headline(task, job, outcome);
  if (const auto transcript = transcript_of(task, outcome); transcript && job == Job::solve)
    text += solution_text(*transcript);
  return text + more + tables_line(outcome.tables) + counters_line(outcome) + stats_text(outcome);
}

std::string table_json(const HeuristicTable& table) {
  return json::Object()
      .text_or_null("name", table.name)
      .whole("entries", table.entries)
      .whole("bytes", table.bytes)
      .str();
}

}  // namespace

double as_real(const detail::Amount& amount) {
  return std::visit([](auto number) { return static_cast<double>(number); }, amount);
}

std::string judge_text(const Task& task, Job job, const Outcome& outcome) {
  if (outcome.status == Status::limit) return "limit";
  if (outcome.status == Status::unsolvable && job != Job::count) return "-1";
  if (task.instance.traits().has(Hook::answer)) {
    if (const auto transcript = transcript_of(task, outcome); transcript && transcript->answer)
      return *transcript->answer;
  }
  return value_text(task.instance, job, outcome);
}

detail::Request request_for(const Task& task, Job job) {
  static ProgressListener only_progress;
  detail::Request request{.job = job, .options = task.options, .listener = &only_progress};
  request.options.moves = task.invocation.format != Format::judge || task.instance.traits().has(Hook::answer);
  request.origin = task.loaded.origin;
  request.provenance = task.loaded.provenance;
  request.cluster = task.invocation.cluster;
  request.loaded_tables = task.invocation.loaded_tables;
  if (!task.options.disk.empty() && task.index != 0)
    request.options.disk += fmt::format("/instance-{}", task.index + 1);
  return request;
}

std::string amount_text(const detail::Instance& instance, const detail::Amount& amount) {
  if (!is_finite(amount))
    throw Error(fmt::format("the value came to {}; costs and objectives must be finite", std::get<double>(amount)));
  return detail::to_text(amount, instance.decimals());
}

std::string value_text(const detail::Instance& instance, Job job, const Outcome& outcome) {
  if (job == Job::count || job == Job::explore) return outcome.count;
  return outcome.value ? amount_text(instance, *outcome.value) : "";
}

void ImprovementListener::improvement(const Outcome& so_far) {
  const Options& options = task_.options;
  // Under a limit on time the default looks for solutions on the way to the best.
  const bool may_improve =
      options.strategy.empty() && options.time_limit() && task_.instance.traits().kind != detail::Kind::game;
  if (!so_far.value || !(may_improve || detail::improves(options))) return;
  complain(fmt::format("found {} after {:.3f} s{}{}", amount_text(task_.instance, *so_far.value), so_far.stats.seconds,
                       runs_draft() ? " of a draft" : "", gap_text(task_.instance, so_far)));
}

void add_solution(json::Object& object, const detail::Transcript& transcript) {
  if (!transcript.start.empty()) object.text("start", transcript.start);
  object.texts("moves", transcript.moves);
  if (!transcript.board.empty()) object.texts("board", transcript.board);
  if (!transcript.pictures.empty()) object.texts("steps", transcript.pictures);
}

std::string solution_text(const detail::Transcript& transcript) {
  std::string text = transcript.start.empty() ? "" : "start: " + with_newline(transcript.start);
  text += "moves:";
  for (const std::string& move : transcript.moves) text.append(" ").append(move);
  text += transcript.moves.empty() ? " (none)\n" : "\n";
  for (std::size_t i = 0; i < transcript.pictures.size(); ++i)
    text += (i == 0 ? "\nat the start\n" : fmt::format("\nmove {}: {}\n", i, transcript.moves[i - 1])) +
            with_newline(transcript.pictures[i]);
  if (!transcript.pictures.empty()) return text + '\n';
  for (const std::string& row : transcript.board) text += row + '\n';
  return text;
}

std::string tables_text(const std::vector<HeuristicTable>& tables) {
  std::vector<std::string> sizes;
  std::uint64_t bytes = 0;
  for (const HeuristicTable& table : tables) {
    sizes.push_back(grouped(table.entries));
    bytes += table.bytes;
  }
  return tables.empty() ? "" : fmt::format("{} entries, {}", fmt::join(sizes, " + "), in_bytes(bytes));
}

std::string stop_text(Limit limit) {
  if (limit == Limit::interrupt) return "interrupted";
  if (limit == Limit::cancelled) return "cancelled";
  if (limit == Limit::strategy) return "the strategy gave up";
  return fmt::format("stopped at the limit on {}", name(limit));
}

json::Object json_about(const detail::Plugin& plugin, const Place& place,
                        const std::optional<std::vector<std::string>>& after) {
  json::Object object;
  object.text("puzzle", plugin->name);
  if (!place.file.empty()) object.text("file", place.file);
  if (after) object.texts("after", *after);
  return object;
}

std::string heading_text(const Task& task) {
  const std::string place = task.invocation.inputs.size() > 1 ? task.place.text() + '\n' : "";
  if (!task.invocation.walks) return place;
  return place + (task.loaded.after->empty() ? "after: (none)\n"
                                             : fmt::format("after: {}\n", fmt::join(*task.loaded.after, " ")));
}

std::string stats_json(const Outcome& outcome) {
  const Stats& stats = outcome.stats;
  json::Object figures;
  figures.whole("expanded", stats.expanded).whole("generated", stats.generated).whole("stored", stats.stored);
  figures.whole("peak_bytes", stats.peak_bytes).real("seconds", stats.seconds).real("cpu_seconds", stats.cpu_seconds);
  if (stats.setup_seconds > 0) figures.real("setup_seconds", stats.setup_seconds);
  json::Object counters;
  for (const auto& [name, count] : outcome.counters) counters.whole(name, count);
  if (!outcome.counters.empty()) figures.raw("counters", counters.str());
  if (runs_draft()) figures.flag("draft", true);
  return figures.str();
}

json::Object result_json(const Task& task, Job job, const Outcome& outcome) {
  json::Object object = json_about(task);
  object.text("strategy", outcome.strategy).text_or_null("encoding", outcome.encoding);
  if (!outcome.heuristic.empty()) object.text("heuristic", outcome.heuristic);
  if (!outcome.tables.empty()) object.raw("tables", json::array(outcome.tables, table_json));
  object.text("status", name(outcome.status));
  if (outcome.status == Status::limit) object.text("limit", name(outcome.limit));
  const std::string value = value_text(task.instance, job, outcome);
  object.raw("value", value.empty() ? "null" : value).flag("optimal", outcome.optimal);
  if (has_bound(outcome)) object.raw("bound", amount_text(task.instance, *outcome.bound));
  if (const std::optional<double> gap = gap_of(outcome)) object.real("gap", *gap);
  if (job == Job::list)
    object.raw("solutions", outcome.count.empty() ? "0" : outcome.count).flag("complete", outcome.limit == Limit::none);
  if (job == Job::explore) object.wholes("layers", outcome.layers);
  if (const auto transcript = transcript_of(task, outcome))
    add_solution(object, *transcript);
  else if (job == Job::solve || job == Job::list)
    object.raw("moves", "[]");
  if (!outcome.note.empty()) object.text("note", outcome.note);
  return object.raw("stats", stats_json(outcome));
}

Answer result_answer(const Task& task, Job job, const Outcome& outcome, const std::string& more) {
  Answer answer{.out = {},
                .complaint = (outcome.note.empty() || outcome.value ? "" : "no solution: ") + outcome.note,
                .wants_more_memory = outcome.limit == Limit::memory};
  if (outcome.status == Status::limit) {
    answer.exit = Exit::limit;
    answer.complaint = limit_text(task, job, outcome);
  }
  if (task.invocation.format == Format::text) {
    answer.out = result_text(task, job, outcome, more);
  } else if (task.invocation.format == Format::judge) {
    answer.out = judge_text(task, job, outcome) + '\n';
  } else {
    json::Object object = result_json(task, job, outcome);
    answer.out = (more.empty() ? object : object.raw("each_move", more)).line();
  }
  return answer;
}

}  // namespace wend::cli
