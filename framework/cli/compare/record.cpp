#include "record.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "machine.hpp"
#include "output/result.hpp"
#include "wend/plugin/interface.hpp"

namespace wend::cli {
namespace {

constexpr std::array aim_names{"least", "most", "any", "value"};

std::string exact_or_null(std::optional<double> number) { return number ? fmt::format("{}", *number) : "null"; }

double size_in(const json::Value& number) {
  const double size = number.real().value_or(0);
  if (size < 0) throw Error("its `" + number.key() + "` is negative");
  return size;
}

/// The value, "no solution", or what stopped it.
std::string answer_of(const Run& run) {
  if (run.failed()) return run.status;
  if (run.row.answered != 0) return run.value.empty() ? "no solution" : run.value;
  if (run.limit == name(Limit::strategy)) return run.value.empty() ? "gave up" : run.value;
  const std::string stop = run.limit == name(Limit::interrupt) ? "interrupted" : run.limit + " limit";
  return run.value.empty() ? stop : fmt::format("{} at {}", run.value, stop);
}

Subject subject_in(const json::Value& object) {
  const auto* const aim = std::ranges::find(aim_names, object.at("aim").text());
  if (aim == aim_names.end()) throw Error("its `aim` is unknown");
  std::vector<std::string> after;
  for (const json::Value& move : object["after"].items()) after.push_back(move.text());
  return {.place = {object["file"].text(), object["instance"].whole()},
          .digest = object.at("digest").text(),
          .input = object["input"].text(),
          .after = fmt::format("{}", fmt::join(after, " ")),
          .proof = object["proof"].text(),
          .aim = static_cast<Aim>(aim - aim_names.begin()),
          .is_real = object["floating"].flag()};
}

Row row_in(const json::Value& object) {
  const json::Value& choice = object.at("choice");
  const json::Value& stats = object["stats"];
  const std::string& status = object.at("status").text();
  Row row{.choice = {choice.at("strategy").text(), choice["encoding"].text(), choice["heuristic"].text(),
                     object.at("exact").flag(), choice["improves"].flag(), choice["typed"].text()},
          .answered = status == name(Status::solved) || status == name(Status::unsolvable) ? 1U : 0U,
          .seconds = size_in(object.at("search_seconds")),
          .wall_seconds = size_in(object["wall_seconds"]),
          .cpu_seconds = size_in(object["cpu_seconds"]),
          .spread = object["spread_seconds"].real(),
          .setup_seconds = size_in(stats["setup_seconds"]),
          .expanded = size_in(stats["expanded"]),
          .generated = size_in(stats["generated"]),
          .stored = size_in(stats["stored"]),
          .table_bytes = size_in(stats["peak_bytes"]),
          .resident_bytes = size_in(object["resident_bytes"])};
  if (!object["value"].is_null()) row.optimal = object["optimal"].flag();
  for (const json::Value& counter : stats["counters"].members()) row.counters[counter.key()] = size_in(counter);
  return row;
}

Run run_in(const json::Value& object) {
  Run run{.row = row_in(object),
          .strategy_version = object["choice"]["version"].text(),
          .status = object["status"].text(),
          .limit = object["limit"].text(),
          .error = object["error"].text(),
          .judge = object["judge"].text(),
          .value = object["value"].digits(),
          .bound = object["bound"].digits(),
          .gap = object["gap"].real(),
          .repeats = object["repeats"].whole(),
          .processor = object["processor"].text(),
          .wend = object["wend"].text(),
          .members = object.without(
              {"file", "instance", "bytes_a_state", "default", "cost_ratio", "ratio", "ties", "disagreement"})};
  run.row.result = {answer_of(run)};
  if (!run.value.empty()) run.row.result.number = std::strtod(run.value.c_str(), nullptr);
  for (const json::Value& table : object["tables"].items())
    run.tables.push_back({table["name"].text(), table["entries"].whole(), table["bytes"].whole()});
  for (const json::Value& layer : object["layers"].items()) run.layers.push_back(layer.whole());
  for (const json::Value& point : object["progress"].items())
    run.progress.push_back({size_in(point["seconds"]), point["value"].digits(), point["bound"].digits()});
  return run;
}

json::Object failure_json(const Task& task, const Series& series) {
  json::Object object = json_about(task);
  object.text("strategy", series.choice.strategy).text_or_null("encoding", series.choice.encoding);
  if (!series.choice.heuristic.empty()) object.text("heuristic", series.choice.heuristic);
  object.text("status", series.measured.fate == Fate::crashed ? "crashed" : "error");
  return object.raw("value", "null").flag("optimal", false);
}

std::string choice_json(const Series& series) {
  const Choice& choice = series.choice;
  json::Object object;
  object.text("strategy", choice.strategy).text_or_null("encoding", choice.encoding);
  object.text_or_null("heuristic", choice.heuristic).text("typed", choice.typed).flag("improves", choice.improves);
  return object.text_or_null("version", series.strategy_version).str();
}

std::string progress_json(const detail::Instance& instance, const std::vector<Milestone>& milestones) {
  const auto digits = [&](const std::optional<detail::Amount>& amount) {
    return amount && std::isfinite(as_real(*amount)) ? amount_text(instance, *amount) : "";
  };
  return json::array(milestones, [&](const Milestone& milestone) {
    json::Object point;
    point.real("seconds", milestone.seconds).number_or_null("value", digits(milestone.value));
    return point.number_or_null("bound", digits(milestone.bound)).str();
  });
}

void add_timing(json::Object& object, const Series& series, double Timing::* clock) {
  const Timing timing = median(series.times);
  object.real("search_seconds", timing.*clock).real("wall_seconds", timing.wall).real("cpu_seconds", timing.cpu);
  object.real("spread_seconds", spread_of(readings(series.times, clock))).whole("repeats", series.times.size());
}

}  // namespace

Setting Setting::from(const json::Value& object) {
  Setting setting{.puzzle = object.at("puzzle").text(),
                  .rules = object.at("rules").text(),
                  .job = object.at("job").text(),
                  .distinct = object["distinct"].flag(),
                  .timeout = object["timeout"].real(),
                  .cpu_timeout = object["cpu_timeout"].real(),
                  .max_memory = object.at("max_memory").whole(),
                  .threads = object.at("threads").whole()};
  if (!object["max_states"].is_null()) setting.max_states = object["max_states"].whole();
  for (const json::Value& option : object["options"].members()) setting.options[option.key()] = option.text();
  return setting;
}

std::string Setting::json() const {
  json::Object given, object;
  for (const auto& [key, value] : options) given.text(key, value);
  object.text("puzzle", puzzle).text("rules", rules).raw("options", given.str()).text("job", job);
  object.flag("distinct", distinct)
      .raw("timeout", exact_or_null(timeout))
      .raw("cpu_timeout", exact_or_null(cpu_timeout));
  return object.whole("max_memory", max_memory).whole_or_null("max_states", max_states).whole("threads", threads).str();
}

bool Setting::times_by_cpu() const { return threads == 1 || cpu_timeout.has_value(); }

const char* Setting::clock_name() const { return times_by_cpu() ? "processor time" : "elapsed time"; }

std::string Setting::limits_text() const {
  std::vector<std::string> limits;
  if (timeout) limits.push_back(in_time(*timeout));
  if (cpu_timeout) limits.push_back(in_time(*cpu_timeout) + " of the processor");
  if (max_states) limits.push_back(counted(*max_states, "state"));
  return fmt::format("{} and {}", fmt::join(limits, ", "), in_bytes(max_memory));
}

std::string Setting::flags() const {
  std::string text = job == "solve" ? "" : "--" + job + ' ';
  for (const auto& [key, value] : options) text += fmt::format("--option {}={} ", key, value);
  if (distinct) text += "--distinct ";
  if (timeout) text += fmt::format("--timeout {}s ", *timeout);
  if (cpu_timeout) text += fmt::format("--cpu-timeout {}s ", *cpu_timeout);
  if (max_states) text += fmt::format("--max-states {} ", *max_states);
  const std::string memory =
      max_memory % (1 << 20) == 0 ? fmt::format("{}M", max_memory >> 20) : std::to_string(max_memory);
  return text + fmt::format("--max-memory {} --threads {}", memory, threads);
}

std::string Subject::title() const {
  return after.empty() ? input : input + (input.empty() ? "after " : ", after ") + after;
}

Record Record::from(const json::Value& object) {
  if (const std::uint64_t version = object.at("version").whole(); version != record_version)
    throw Error(fmt::format("it has version {}, and this wend reads version {}", version, record_version));
  return {Setting::from(object.at("setting")), subject_in(object), run_in(object)};
}

Run run_of(const Task& task, Job job, const Setting& setting, const Subject& subject, const Series& series) {
  const Measurement& measured = series.measured;
  json::Object object;
  object.whole("version", record_version);
  object.append(measured.failed() ? failure_json(task, series) : result_json(task, job, measured.outcome));
  if (!measured.cause.empty()) object.text("error", measured.cause);
  object.text("judge", measured.failed() ? "invalid" : judge_text(task, job, measured.outcome));
  if (series.choice.improves) object.raw("progress", progress_json(task.instance, measured.milestones));
  object.flag("exact", series.choice.exact).raw("choice", choice_json(series));
  add_timing(object, series, setting.clock());
  object.whole("resident_bytes", measured.resident_bytes);
  object.raw("setting", setting.json()).text("processor", processor_name()).text("wend", detail::version);
  object.text("input", subject.input).text("digest", subject.digest);
  object.text("aim", aim_names[static_cast<std::size_t>(subject.aim)]).flag("floating", subject.is_real);
  if (!subject.proof.empty()) object.text("proof", subject.proof);

  Run run = run_in(json::Value::parse(object.str()).value());
  run.line = measured.outcome.line;
  run.finished_layers = measured.outcome.layers;
  return run;
}

std::string line_of(const Run& run, const Place& place, std::optional<bool> disagreement) {
  json::Object object = run.members;
  if (!place.file.empty()) object.text("file", place.file);
  object.whole("instance", place.number);
  const Row& row = run.row;
  object.real("bytes_a_state", row.bytes_a_state());
  if (disagreement) {
    object.flag("default", row.is_default()).real("cost_ratio", row.cost_ratio()).real("ratio", row.ratio);
    return object.flag("ties", row.ties).flag("disagreement", *disagreement).line();
  }
  for (const char* const key : {"default", "cost_ratio", "ratio", "ties", "disagreement"}) object.raw(key, "null");
  return object.line();
}

}  // namespace wend::cli
