#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "commands.hpp"
#include "compare/comparison.hpp"
#include "compare/encoding_survey.hpp"
#include "output/result.hpp"
#include "output/text.hpp"

namespace wend::cli {
namespace {

std::string in_large_bytes(double bytes) {
  return bytes < 0x1p63 ? in_bytes(static_cast<std::uint64_t>(bytes)) : fmt::format("{:.2g} B", bytes);
}

std::string range_text(const Range& range, auto write) {
  if (std::isinf(range.most)) return "over " + write(range.least);
  return write(range.least) == write(range.most) ? write(range.least) : write(range.least) + " to " + write(range.most);
}

/// To remember every state: hashed, at a word each or more, or if that is less in a table of two bits a rank.
Range full_memory(const Profile& profile, const Range& reachable) {
  const double each = std::max(8.0, static_cast<double>(profile.store_bytes) / static_cast<double>(profile.sampled));
  const double table = profile.ranks != 0 ? std::ceil(static_cast<double>(profile.ranks) / 4) : INFINITY;
  return {std::min(each * reachable.least, table), std::min(each * reachable.most, table)};
}

std::string tenths(double number) { return fmt::format("{:.{}f}", number, number < 100 ? 1 : 0); }

std::string in_nanoseconds(double time) { return tenths(time) + " ns"; }

Table::Cell readings_cell(const Readings& readings, std::string (*write)(double)) {
  const std::optional<double> middle = readings.middle();
  if (!middle) return {};
  const std::optional<double> spread = readings.spread();
  return {write(*middle) + (spread && *middle > 0 ? fmt::format(" ±{:.0f}%", 100 * *spread / *middle) : "")};
}

Table sizes_table(const Survey& survey) {
  Table table{{{"encoding", false}, {"bits"}, {"x least"}, {"probes"}, {"longest"}, {"reachable"}, {"full search"}}};
  const Range& reachable = survey.reachable;
  for (const SurveyedEncoding& one : survey.encodings) {
    if (!one.error.empty()) continue;
    const Profile& profile = one.profile;
    const double share = profile.index_space > 0 ? 100 * reachable.least / profile.index_space : 0;
    table.rows.push_back(
        {{one.name},
         {fmt::format("{:.5g}", std::round(profile.bits * 10) / 10)},
         {reachable.is_exact() && reachable.least > 1 ? tenths(profile.bits / std::log2(reachable.least)) : ""},
         {fmt::format("{:.2f}", profile.mean_probes)},
         {std::to_string(profile.longest_probes)},
         {share > 0 ? fmt::format("{}{:.3g}%", reachable.is_exact() ? "" : "over ", share) : ""},
         {range_text(full_memory(profile, reachable), in_large_bytes)}});
  }
  table.drop_empty_columns();
  return table;
}

Table times_table(const Survey& survey) {
  Table table{{{"encoding", false}, {"encode"}, {"decode"}, {"hash"}, {"look up"}, {"search"}, {"its memory"}}};
  for (const SurveyedEncoding& one : survey.encodings) {
    if (!one.error.empty()) continue;
    table.rows.push_back({{one.name},
                          readings_cell(one.encode_ns, in_nanoseconds),
                          readings_cell(one.decode_ns, in_nanoseconds),
                          readings_cell(one.hash_ns, in_nanoseconds),
                          readings_cell(one.lookup_ns, in_nanoseconds),
                          readings_cell(one.search_seconds, in_time),
                          {one.search_seconds.middle() ? in_bytes(one.search.outcome.stats.peak_bytes) : ""}});
  }
  table.drop_empty_columns();
  return table;
}

std::string winner_line(const char* what, const std::vector<std::string>& names) {
  if (names.empty()) return {};
  return fmt::format("Fastest {}: {}{}\n", what, names.size() > 1 ? "a tie of " : "", fmt::join(names, ", "));
}

std::string as_text(const Task& task, const Survey& survey) {
  std::string errors;
  std::uint64_t sampled = 0;
  for (const SurveyedEncoding& one : survey.encodings) {
    if (!one.error.empty()) errors += fmt::format("{}: {}\n", one.name, one.error);
    if (!one.search_error.empty()) errors += fmt::format("{}, in the search: {}\n", one.name, one.search_error);
    if (one.error.empty()) sampled = std::max(sampled, one.profile.sampled);
  }
  const Range& reachable = survey.reachable;
  std::string text = fmt::format("{}{}{}{}\n\n", task.index == 0 ? "" : "\n", heading_text(task), task.plugin->name,
                                 task.loaded.text.empty() ? "" : ": " + task.loaded.text);
  text += fmt::format("reachable states: {}\nleast bits a state: {}\nstates sampled: {}\nsearch: {}\n\n",
                      range_text(reachable, [](double n) { return grouped(nearest_count(n)); }),
                      range_text({std::log2(reachable.least), std::log2(reachable.most)}, tenths), grouped(sampled),
                      survey.search);
  text += sizes_table(survey).text() + '\n' + times_table(survey).text() + '\n' + errors;
  text += winner_line("look-up", survey.fastest(&SurveyedEncoding::lookup_ns));
  text += winner_line("search", survey.fastest(&SurveyedEncoding::search_seconds));
  return text + omissions_text(survey.omissions);
}

/// Each one's name and its digits or truth, which are empty if there are none.
using Figures = std::vector<std::pair<std::string, std::string>>;

Figures figures_of(const Survey& survey, const SurveyedEncoding& one) {
  const Profile& profile = one.profile;
  const Range& reachable = survey.reachable;
  const Range memory = full_memory(profile, reachable);
  const auto truth = [](bool flag) { return flag ? "true" : "false"; };
  Figures figures{{"sampled", std::to_string(profile.sampled)},
                  {"reachable", std::to_string(nearest_count(reachable.least))},
                  {"exact", truth(reachable.is_exact())},
                  {"bits", real_or_empty(profile.bits)},
                  {"least_bits", real_or_empty(std::log2(reachable.least))},
                  {"mean_probes", real_or_empty(profile.mean_probes)},
                  {"longest_probes", std::to_string(profile.longest_probes)},
                  {"reachable_share", real_or_empty(reachable.least / profile.index_space)},
                  {"full_search_bytes", real_or_empty(memory.least)},
                  {"full_search_bytes_at_most", real_or_empty(memory.most)},
                  {"repeats", std::to_string(one.lookup_ns.rounds.size())}};
  const auto add_time = [&](const std::string& name, const char* unit, Readings SurveyedEncoding::* time) {
    const std::vector<std::string> fastest = survey.fastest(time);
    figures.emplace_back(name + unit, real_or_empty((one.*time).middle()));
    figures.emplace_back(name + "_spread" + unit, real_or_empty((one.*time).spread()));
    figures.emplace_back(name + "_ties", truth(std::ranges::count(fastest, one.name) != 0));
  };
  add_time("encode", "_ns", &SurveyedEncoding::encode_ns);
  add_time("decode", "_ns", &SurveyedEncoding::decode_ns);
  add_time("hash", "_ns", &SurveyedEncoding::hash_ns);
  add_time("lookup", "_ns", &SurveyedEncoding::lookup_ns);
  add_time("search", "_seconds", &SurveyedEncoding::search_seconds);
  const auto of_search = [&](std::uint64_t count) { return one.search_seconds.middle() ? std::to_string(count) : ""; };
  figures.emplace_back("search_generated", of_search(one.search.outcome.stats.generated));
  figures.emplace_back("search_peak_bytes", of_search(one.search.outcome.stats.peak_bytes));
  figures.emplace_back("search_resident_bytes", of_search(one.search.resident_bytes));
  return figures;
}

std::string as_json(const Task& task, const Survey& survey, const SurveyedEncoding& one) {
  json::Object object = json_about(task);
  object.whole("instance", task.place.number).text("encoding", one.name);
  if (!one.error.empty()) return object.text("error", one.error).line();
  for (const auto& [name, digits] : figures_of(survey, one)) object.number_or_null(name, digits);
  if (!one.search_error.empty()) object.text("search_error", one.search_error);
  return object.line();
}

std::string as_csv(const Task& task, const Survey& survey, const SurveyedEncoding& one, bool with_heading) {
  const std::string after = fmt::format("{}", fmt::join(task.loaded.after.value_or(std::vector<std::string>()), " "));
  std::vector<std::string> heading{"puzzle", "file", "instance", "input", "after", "encoding", "error", "search_error"};
  std::vector<std::string> cells{task.plugin->name, task.place.file, std::to_string(task.place.number),
                                 task.loaded.text,  after,           one.name,
                                 one.error,         one.search_error};
  for (const auto& [name, digits] : figures_of(survey, one)) {
    heading.push_back(name);
    cells.push_back(one.error.empty() ? digits : "");
  }
  return (with_heading ? csv_line(heading) : "") + csv_line(cells);
}

std::string as_judged(const Survey& survey, const SurveyedEncoding& one) {
  const std::string bits = one.error.empty() ? real_or_empty(one.profile.bits) : "invalid";
  return fmt::format("{}={}{}", one.name, bits, &one == &survey.encodings.back() ? '\n' : ' ');
}

Exit encodings(const Invocation& invocation) {
  note_own_threads();
  bool lacks_heading = true;
  return for_each_instance(invocation, Order::one_by_one, [&](const Task& task) -> Answer {
    const Survey survey = survey_encodings(task);
    if (invocation.format == Format::text && !survey.encodings.empty()) return {as_text(task, survey)};
    Answer answer;
    for (const SurveyedEncoding& one : survey.encodings) {
      if (invocation.format == Format::json) answer.out += as_json(task, survey, one);
      if (invocation.format == Format::csv)
        answer.out += as_csv(task, survey, one, std::exchange(lacks_heading, false));
      if (invocation.format == Format::judge) answer.out += as_judged(survey, one);
    }
    return answer;
  });
}

}  // namespace

Command encodings_command(Invocation& to) {
  return Command(to, "encodings", encodings, "The size and speed of each encoding",
                 "  wend encodings sliding-tiles '1 2 3 4 5 6 7 8 0'")
      .instances()
      .format({Format::text, Format::json, Format::judge, Format::csv})
      .text("--encoding", "LIST", "Only these, with commas between", to.options.encoding)
      .text("--strategy", "NAME", "Time this one solving the instance, in place of an exploration", to.options.strategy)
      .text("--heuristic", "NAME", "For that strategy", to.options.heuristic)
      .limits()
      .distinct()
      .value("--sample", "N", "How many states to measure; by default 200k",
             [&to](const std::string& n) { to.sample = parse_count(n, "--sample", 1, 1'000'000'000); });
}

}  // namespace wend::cli
