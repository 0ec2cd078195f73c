// What holds for every plugin that comes with wend, on its own example.

#include <wend/plugin/loader.hpp>
#include <wend/solve/plan.hpp>

#include "support/process.hpp"

using namespace wend::test;
using wend::detail::Plugin;

namespace {

void for_each_plugin(void (*test)(const Plugin&)) {
  std::vector<std::string> problems;
  const std::vector<Plugin> plugins = Plugin::all(problems);
  CHECK(join(problems) == "");
  REQUIRE(!plugins.empty());
  for (const Plugin& plugin : plugins) {
    INFO("plugin ", std::string(plugin->name));
    test(plugin);
  }
}

Finished on_example(const char* command, const Plugin& plugin, std::vector<std::string> options) {
  options.insert(options.begin(), {command, plugin->name, "-", "--format", "json"});
  return wend_cli(options, plugin->example);
}

struct Combination {
  std::vector<std::string> options;
  bool is_exact, may_reach_limit;
};

/// Every strategy that applies, with every encoding if it uses one.
std::vector<Combination> combinations(const wend::detail::Instance& instance) {
  std::vector<Combination> all;
  for (const wend::detail::Strategy* const strategy : wend::detail::strategies()) {
    if (!strategy->applies(instance, wend::Job::solve)) continue;
    const std::string name = strategy->about.name;
    // These two may wander for ever in a space that the others cross at once.
    const bool may_wander = name == "dfs" || name == "iddfs";
    Combination one{{"--strategy", name}, strategy->about.exact, may_wander};
    if (may_wander) one.options.insert(one.options.end(), {"--max-states", "3000"});
    if (!strategy->about.uses_encoding()) all.push_back(one);
    for (const wend::detail::NamedEncoding& encoding : wend::detail::encodings(instance)) {
      if (!strategy->about.uses_encoding() || !encoding.obstacle.empty()) continue;
      all.push_back(one);
      all.back().options.insert(all.back().options.end(), {"--encoding", encoding.name});
    }
  }
  return all;
}

}  // namespace

TEST_CASE("every plugin says what it is and what it reads") {
  for_each_plugin([](const Plugin& plugin) {
    CHECK(std::string(plugin->about) != "");
    CHECK(std::string(plugin->input_help) != "");
    CHECK(std::string(plugin->example) != "");
  });
}

TEST_CASE("check finds no failure in any plugin") {
  for_each_plugin([](const Plugin& plugin) {
    const Finished run = on_example("check", plugin, {"--max-states", "50000"});
    INFO(run.out, run.err);
    CHECK(run.status == 0);
    CHECK(run.json().at(0)["checked"].texts().back() == "strategies");
  });
}

TEST_CASE("every exact strategy and encoding gives one value, and the others no better, with moves that verify") {
  for_each_plugin([](const Plugin& plugin) {
    const std::string expected = on_example("solve", plugin, {}).json().at(0)["value"].text();
    const auto all = combinations(*plugin.parse(plugin->example));
    CHECK(all.size() > 1);
    for (const auto& [choices, is_exact, may_reach_limit] : all) {
      const Finished solved = on_example("solve", plugin, choices);
      const std::string said = join(choices) + ": " + solved.out + solved.err;
      INFO(said);
      if (solved.status == 3 && may_reach_limit) continue;
      // Only running shows that a puzzle is no dynamic program.
      if (solved.status == 2 && contains(said, "a state repeats")) continue;
      REQUIRE(solved.status == 0);
      const Json result = solved.json().at(0);
      CHECK(result["status"].text() == "solved");
      if (is_exact) CHECK(result["value"].text() == expected);
      CHECK(result["value"].number() >= std::stod(expected));
      const Finished verified = on_example("verify", plugin, {"--moves=" + join(result["moves"].texts())});
      REQUIRE(verified.status == 0);
      CHECK(verified.json().at(0)["value"].text() == result["value"].text());
    }
  });
}
