// `wend check --strategy` holds a user's strategy to what it claims.

#include "support/workshop.hpp"

using namespace wend::test;

namespace {

/// Breadth-first search, with one mistake on request.
constexpr const char* source = R"(#include <wend/strategy.hpp>
struct Mine {
  static constexpr wend::About about{.name = "mine", .exact = EXACT};
  std::string fault = "none";
  void parameters(wend::Parameters& all) { all.add("fault", fault, "the mistake to make"); }

  template <class Run>
  void operator()(Run& run) const {
    auto reached = run.reached();
    auto open = run.template queue<double>();
    for (auto node : reached.starts()) open.push(0, node);
    for (double order = 0; !open.empty() && fault != "despairs";) {
      const auto node = open.pop();
      if (run.is_goal(node)) {
        if (fault == "boasts") run.prove_bound(reached.cost(node));
        run.offer(reached.path_to(node));
        if (EXACT && fault != "shy") run.prove_optimal();
        return;
      }
      // Taken in the order met, the fewest moves are found, and not the cheapest.
      reached.expand(node, [&](auto child, bool is_new) { if (is_new) open.push(++order, child); });
    }
    run.prove_unsolvable();
  }
};
WEND_STRATEGY(Mine);
)";

// From S the fewest moves are the cheapest. From A they are not.
constexpr const char* unit_costs = "start S\ngoal G\nedge S A\nedge A B\nedge B G\nedge A G\n";
constexpr const char* detour = "start S\ngoal G\nedge S G 1\nedge S A 1\nedge A G 9\nedge A B 1\nedge B G 1\n";

}  // namespace

TEST_CASE("a strategy's claims are held against the explicit graph, from every state") {
  const Workshop shop;
  shop.write("exact.cpp", std::string("#define EXACT true\n") + source);
  shop.write("rough.cpp", std::string("#define EXACT false\n") + source);
  const auto says = [&](const std::string& strategy, const char* graph, int status, const char* words) {
    const Finished run = shop.wend({"check", "digraph", "--strategy", strategy, "--timeout", "600s"}, graph);
    INFO(strategy, ": ", run.out, run.err);
    CHECK(run.status == status);
    CHECK(contains(run.out + run.err, words));
  };
  says("exact.cpp", unit_costs, 0, "passed on the whole space");
  says("exact.cpp", detour, 1, "gives 9, but Boost.Graph on the explicit graph gives 2\n  start: S\n  moves: A\n");
  says("exact.cpp:fault=shy", unit_costs, 1, "ends without proving");
  says("rough.cpp,greedy,beam:width=1", detour, 0, "passed on the whole space");
  says("rough.cpp:fault=boasts", detour, 1, "begun here");
  says("rough.cpp:fault=despairs", unit_costs, 1, "gives no solution, but");
  says("alphabeta", unit_costs, 2, "does not apply");
}
