// The order of the checks, and how the time is shared among them.

#include <algorithm>

#include "audit.hpp"

namespace wend::detail {
namespace {

using Clock = Audit::Clock;
using Seconds = std::chrono::duration<double>;

constexpr Seconds default_time(5), longest_time(1e8);
constexpr std::uint64_t default_states = 250'000, default_memory = std::uint64_t{512} << 20;

// Checking a state costs several times as much as finding it.
constexpr double time_to_explore = 0.3, time_to_search = 0.2;

struct Check {
  const char* topic;
  void (*run)(Audit&);
};

std::vector<Check> checks_for(const Audit& audit) {
  std::vector<Check> wanted;
#define WEND_DETAIL_CHECK(topic, function, applies) \
  if (applies) wanted.push_back({topic, function});
#include "checks.def"
#undef WEND_DETAIL_CHECK
  return wanted;
}

Clock::time_point after(Seconds time) { return Clock::now() + std::chrono::duration_cast<Clock::duration>(time); }

void perform(Audit& audit, const char* topic, void (*run)(Audit&), Seconds time) {
  audit.topic = topic;
  audit.deadline = after(time);
  if (audit.must_stop()) return;
  try {
    run(audit);
  } catch (const OutOfTime&) {
    audit.must_stop();
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    audit.fail("exception", Line{.view = View::legal},
               "checking " + std::string(topic) + ", a hook throws: " + error.what());
  }
  audit.report.checked.emplace_back(topic);
}

/// False if the time ran out.
bool find_values(Audit& audit) {
  const auto look = [&] { audit.look(); };
  try {
    audit.values = audit.traits.has_chance           ? expected_values(audit.graph, audit.routes, audit.traits, look)
                   : audit.traits.kind == Kind::game ? game_values(audit.graph, audit.routes, look)
                   : audit.is_signed                 ? path_losses(audit.graph, audit.routes, audit.traits, look)
                                                     : path_costs(audit.graph, look);
  } catch (const OutOfTime&) {
    audit.must_stop();
    return false;
  }
  // A move of the graph then stands for any number of forced moves too.
  if (audit.traits.has(Hook::propagate))
    for (Range& cost : audit.values) cost.high = std::max<Worth>(cost.high, std::numeric_limits<int>::max());
  return true;
}

StateGraph::Manner manner_for(const Instance& instance) {
  const std::shared_ptr inspector = inspector_of(instance);
  const bool stops_anywhere = instance.traits().has(Hook::stop_anywhere);
  const auto goes_below = [inspector, stops_anywhere](const Position& goal) {
    if (stops_anywhere) return true;
    const Worth gain = worth_of(inspector->claims(goal).bound) - worth_of(goal.worth());
    return goal.maximizing() ? gain > 0 : gain < 0;
  };
  return {.view = instance.traits().kind == Kind::tree ? View::searched : View::legal, .goes_below = goes_below};
}

/// Each check may take up to half of what is left, so that a slow one starves no other.
void check_rules(Audit& audit, Clock::time_point end) {
  const std::vector<Check> wanted = checks_for(audit);
  perform(audit, "moves", check_repeatability, (end - Clock::now()) / 3);
  if (!audit.report.passed()) {
    audit.report.unfinished.emplace_back("the other hooks: they are judged by the moves");
    return;
  }
  audit.topic = "the other hooks";
  audit.deadline = end;
  if (!find_values(audit)) return;
  for (const Check& check : wanted)
    perform(audit, check.topic, check.run, (end - Clock::now()) / (&check == &wanted.back() ? 1 : 2));
}

}  // namespace

CheckReport check_instance(const Instance& instance, const Options& options, const Provenance& provenance) {
  instance.refuse_slips();
  const bool is_default = !options.timeout && !options.max_states;
  const Seconds time = is_default ? default_time : std::min(options.timeout.value_or(longest_time), longest_time);
  const Clock::time_point began = Clock::now();
  // The strategies that a user names get half of the time.
  const double search_share = strategies_named(instance, options).empty() ? time_to_search : 0.5;
  // The graph has half of the memory, and the searches that are held against it the other.
  Options limits = options;
  limits.max_memory = options.max_memory.value_or(is_default ? default_memory : default_memory_limit()) / 2;
  limits.max_states = options.max_states.value_or(is_default ? default_states : ~std::uint64_t{0});

  CheckReport report;
  StateGraph graph(instance, manner_for(instance));
  take_sample(graph, instance, {*limits.max_states, *limits.max_memory, after(time * time_to_explore), options.cancel});
  report.whole_space = graph.is_whole();
  report.states = graph.size();
  report.moves = graph.edges().size();
  // Freeing the graph takes a part of the time that making it did.
  const Seconds left = time - (Clock::now() - began) * 4 / 3;
  const Clock::time_point rules_end = after(left - time * search_share), last_end = after(left);

  Audit audit(instance, limits, graph, report);
  audit.provenance = provenance;
  check_rules(audit, rules_end);
  if (!report.passed()) {
    report.unfinished.emplace_back("strategies: they are compared once the failures are mended");
    return report;
  }
  if (audit.values.size() != graph.size()) return report;
  const Clock::time_point end = std::min(last_end, after((options.timeout ? time : default_time) * search_share));
  if (instance.traits().kind == Kind::tree) perform(audit, "counts", check_counts, (end - Clock::now()) / 2);
  if (instance.traits().kind == Kind::path && !instance.traits().has_chance)
    perform(audit, "counts", check_path_counts, (end - Clock::now()) / 3);
  perform(audit, "strategies", check_strategies, end - Clock::now());
  return report;
}

CheckReport check_instance(const Instance& instance, const Options& options) {
  return check_instance(instance, options, {});
}

}  // namespace wend::detail
