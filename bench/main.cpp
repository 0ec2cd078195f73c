#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <exception>

#include "cases.hpp"
#include "races.hpp"
#include "wend/runtime/budget.hpp"

namespace wend::bench {
namespace {

std::vector<Race> all_races() {
  std::vector<Race> all;
  for (const auto& group : {founding_races(), rival_races(), reading_races(), path_races(), game_races(), large_races(),
                            stranger_races(), recurrence_races(), untuned_races(), strategy_races(), table_races(),
                            tour_races(), twisty_races(), planning_races(), choosing_races(), authoring_races()})
    all.insert(all.end(), group.begin(), group.end());
  return all;
}

void print_usage() {
  std::string names;
  for (const Race& race : all_races()) names += fmt::format(" {}", race.name);
  fmt::print(
      "wend-bench [cases] [races] [RACE...] [--long] [--rounds=N] [--smoke] [--benchmark_...]\n\n"
      "  cases       every puzzle's example under every strategy, encoding and heuristic\n"
      "  races       wend beside its rivals, as whole processes; with neither word, both run\n"
      "  --long      also run what takes minutes\n"
      "  --rounds=N  the best of so many rounds counts; by default 3\n"
      "  --smoke     everything once on small inputs, to check the answers\n\nThe races:{}\n\n",
      names);
  benchmark::PrintDefaultHelp();
}

void register_race(const Race& race, const Settings& settings, std::vector<Finding>& findings) {
  const auto body = [race, &settings, &findings](benchmark::State& state) {
    for ([[maybe_unused]] const auto iteration : state) {
      try {
        if (detail::interrupted()) throw Skipped{"interrupted"};
        Course course(settings, race.name, state, findings);
        race.run(course);
      } catch (const Skipped& skipped) {
        findings.push_back({race.name, "", "", "", skipped.reason, Finding::skipped});
        state.SetLabel("skipped: " + skipped.reason);
      } catch (const std::exception& error) {
        findings.push_back({race.name, "", "", "", error.what(), Finding::wrong});
        return state.SkipWithError(error.what());
      }
    }
  };
  benchmark::RegisterBenchmark(fmt::format("race/{}", race.name).c_str(), body)
      ->Iterations(1)
      ->Unit(benchmark::kSecond);
}

void print_findings(std::vector<Finding> findings, const Settings& settings) {
  constexpr std::array verdicts{"", "met", "MISSED", "skipped", "WRONG"};
  // Figures from small inputs would mislead.
  if (settings.smoke)
    std::erase_if(findings, [](const Finding& finding) { return finding.verdict < Finding::skipped; });
  if (findings.empty()) return;
  findings.insert(findings.begin(), {"race", "figure", "measured", "target", "from", Finding::noted});
  std::size_t race_width = 0, what_width = 0;
  for (const Finding& finding : findings) {
    race_width = std::max(race_width, finding.race.size());
    what_width = std::max(what_width, finding.what.size());
  }
  // Standard output may be Google Benchmark's JSON or CSV.
  std::fflush(stdout);
  std::fputs("\n", stderr);
  for (const auto& [race, what, measured, target, basis, verdict] : findings)
    fmt::print(stderr, "{:{}}  {:{}}  {:>8}  {:8} {:8} {}\n", race, race_width, what, what_width, measured, target,
               verdicts[verdict], basis);
}

int run(int argc, char** argv) {
  Settings settings;
  const std::vector<Race> races = all_races();
  Words chosen, flags{argv[0], "--benchmark_min_time=0.05"};
  for (const std::string& word : Words(argv + 1, argv + argc)) {
    if (word == "--smoke") {
      settings.smoke = true;
      flags.emplace_back("--benchmark_min_time=0");
    } else if (word == "--long") {
      settings.long_runs = true;
    } else if (word.starts_with("--rounds=")) {
      settings.rounds = std::atoi(word.c_str() + word.find('=') + 1);
      require(settings.rounds > 0, "--rounds needs a number above 0");
    } else if (word.starts_with('-')) {
      flags.push_back(word);
    } else {
      const bool is_race = std::any_of(races.begin(), races.end(), [&](const Race& race) { return word == race.name; });
      require(is_race || word == "cases" || word == "races", "there is no race '" + word + "'; see --help");
      chosen.push_back(word == "cases" ? "case/" : word == "races" ? "race/" : "race/" + word + "/");
    }
  }
  std::string filter;
  for (const std::string& pattern : chosen) filter += (filter.empty() ? "" : "|") + pattern;
  if (!filter.empty()) flags.push_back("--benchmark_filter=^(" + filter + ")");

  std::vector<char*> arguments;
  for (std::string& flag : flags) arguments.push_back(flag.data());
  int count = static_cast<int>(arguments.size());
  arguments.push_back(nullptr);
  benchmark::Initialize(&count, arguments.data(), print_usage);
  if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) return 2;

  // Ctrl-C skips what is left, so that the figures so far are still printed.
  std::signal(SIGINT, [](int) { detail::interrupt(); });
  std::vector<Finding> findings;
  register_example_cases(settings);
  for (const Race& race : races) register_race(race, settings, findings);
  const std::size_t matched = benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  print_findings(findings, settings);
  const bool any_wrong =
      std::any_of(findings.begin(), findings.end(), [](const Finding& one) { return one.verdict == Finding::wrong; });
  if (detail::interrupted()) return 130;
  return matched == 0 ? 2 : any_wrong ? 1 : 0;
}

}  // namespace
}  // namespace wend::bench

int main(int argc, char** argv) {
  try {
    return wend::bench::run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "wend-bench: %s\n", error.what());
    return 2;
  }
}
