#include <wend/plugin.hpp>

#include "digraph_text.hpp"

namespace {

struct Digraph : wend::problems::Digraph {
  std::vector<std::string> names;

  static constexpr auto input_help =
      "Lines 'start NODE', 'goal NODE', 'edge FROM TO [COST]' and 'estimate NODE COST'; '#' begins a comment.\n"
      "Or a DIMACS .gr file, with the options from and to.";
  static constexpr auto example = "start S\ngoal G\nedge S A 3\nedge S B 1\nedge B A 1\nedge A G 3\nestimate B 4";
  static constexpr std::array options = {wend::Option{"from", "the start, in place of any in the file"},
                                         wend::Option{"to", "the goal, in place of any in the file"}};

  static Digraph read(wend::Reader& in) {
    wend::plugins::DigraphText text(in);
    return {wend::problems::Digraph(std::move(text.graph)), text.names.list()};
  }

  std::string print(State node) const { return names[node]; }
  std::string move_name(State /*node*/, Move move) const { return names[move]; }
};

}  // namespace

WEND_PLUGIN(Digraph, "digraph", "Find the cheapest path in any directed graph");
