#include <variant>

#include <wend/plugin.hpp>

#include "digraph_text.hpp"

namespace {

using wend::problems::Node;

template <class Cost>
struct Digraph : wend::problems::BasicDigraph<Cost> {
  wend::plugins::NameList names;

  std::string print(Node node) const { return std::string(names[node]); }
  std::string move_name(Node /*node*/, Node move) const { return wend::plugins::without_spaces(names[move]); }
};

struct AnyDigraph {
  static constexpr auto input_help =
      "Lines 'start NODE', 'goal NODE', 'edge FROM TO [COST]' and 'estimate NODE COST'; '#' begins a comment.\n"
      "Or, with the options from and to, a DIMACS .gr file, a CSV file of edges, or lines 'FROM TO [COST]'.";
  static constexpr auto example = "start S\ngoal G\nedge S A 3\nedge S B 1\nedge B A 1\nedge A G 3\nestimate B 4";
  static constexpr std::array options = {wend::Option{"from", "the start, in place of any in the file"},
                                         wend::Option{"to", "the goal, in place of any in the file"}};

  using Either = std::variant<Digraph<std::int64_t>, Digraph<double>>;

  static Either read(wend::Reader& in) {
    return wend::plugins::DigraphText(in).finish([&in](auto graph, wend::plugins::NameList names) -> Either {
      using Cost = decltype(graph.edges[0].cost);
      const auto poll = [&in](std::size_t bytes) { in.poll(bytes); };
      return Digraph<Cost>{wend::problems::BasicDigraph<Cost>(std::move(graph), poll), std::move(names)};
    });
  }
};

}  // namespace

WEND_PLUGIN(AnyDigraph, "digraph", "Find the cheapest path in any directed graph");
