#include <cmath>
#include <sstream>
#include <variant>

#include <wend/plugin.hpp>

#include "estimates.hpp"
#include "text.hpp"

namespace {

using wend::problems::Node;

template <class Cost>
struct Digraph : wend::problems::BasicDigraph<Cost> {
  using Graph = wend::problems::BasicDigraph<Cost>;
  /// An estimate of a signed type might be negative, which a search that asks for none would have to rule out.
  using Estimate = std::conditional_t<std::is_integral_v<Cost>, std::uint64_t, Cost>;

  wend::plugins::NameList names;
  std::vector<std::optional<Cost>> overestimated{};  ///< By node, its true distance.

  /// A search that never asks for an estimate that is too high is not misled by it.
  Estimate heuristic(Node node) const {
    if (!overestimated.empty() && overestimated[node]) [[unlikely]]
      refuse_estimate(node);
    return static_cast<Estimate>(Graph::heuristic(node));
  }

  [[noreturn]] void refuse_estimate(Node node) const {
    const long double unit = std::pow(10.0L, Graph::decimals());
    std::ostringstream text;
    text.precision(std::is_integral_v<Cost> ? 18 : 12);
    text << "the heuristic 'estimate' overestimates: the estimate is " << Graph::heuristic(node) / unit << " at '"
         << print(node) << "', and the true distance is " << *overestimated[node] / unit;
    throw wend::Error(text.str());
  }

  std::string print(Node node) const { return std::string(names[node]); }
  std::string move_name(Node /*node*/, Node move) const { return wend::plugins::without_spaces(names[move]); }
};

struct AnyDigraph {
  static constexpr auto input_help =
      "Lines 'start NODE', 'goal NODE', 'edge FROM TO [COST]' and 'estimate NODE COST'; '#' begins a comment.\n"
      "Or, with the options from and to, a DIMACS .gr file, a CSV file of edges, or lines 'FROM TO [COST]'.";
  static constexpr auto example = "start S\ngoal G\nedge S A 3\nedge S B 1\nedge B A 1\nedge A G 3\nestimate B 4";
  static constexpr std::array options = {
      wend::Option{"from", "the start, in place of any in the file"},
      wend::Option{"to", "the goal, in place of any in the file"},
      wend::Option{"columns", "which column of a table is which, as in from:1,to:2,cost:km,ignore:year"},
      wend::Option{"decimal", "comma or point: the mark in a number such as 1,234"},
      wend::Option{"first-line", "edge, or counts: the numbers of nodes and edges"}};

  using Either = std::variant<Digraph<std::int64_t>, Digraph<double>>;

  static Either read(wend::Reader& in) {
    return wend::plugins::DigraphText(in).finish([&in](auto graph, wend::plugins::NameList names) -> Either {
      using Cost = decltype(graph.edges[0].cost);
      const auto poll = [&in](std::size_t bytes) { in.poll(bytes); };
      wend::problems::BasicDigraph<Cost> rules(std::move(graph), poll);
      auto overestimated = wend::plugins::find_overestimates(rules, in);
      return Digraph<Cost>{std::move(rules), std::move(names), std::move(overestimated)};
    });
  }
};

}  // namespace

WEND_PLUGIN(AnyDigraph, "digraph", "Find the cheapest path in any directed graph");
