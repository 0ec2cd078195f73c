#pragma once

// Reads a digraph from its own statements, from a DIMACS shortest-path file, or from a list of edges.

#include <limits>

#include "../text/graph.hpp"
#include "costs.hpp"
#include "edge_list.hpp"

namespace wend::plugins {

class DigraphText {
 public:
  explicit DigraphText(Reader& in) : in_(in), costs_(in) {
    constexpr std::size_t any = std::numeric_limits<std::size_t>::max();
    static constexpr Keyword keywords[] = {
        {"edge", 2, 3, "edge FROM TO [COST]"},    {"start", 1, any, "start NODE"}, {"goal", 1, any, "goal NODE"},
        {"estimate", 2, 2, "estimate NODE COST"}, {"a", 3, 3, "a FROM TO COST"},   {"p", 3, 3, "p sp NODES ARCS"}};
    const Place top = in.place();
    const auto take_statement = [this](const Statement& statement) { take(statement); };
    const Line first = in.peek_line().value_or(Line{});
    const bool surely_remark = is_dimacs_comment(first) && first.words().size() > 3;
    if (in.option("columns") || (!surely_remark && EdgeListText::stands_ahead(in))) {
      EdgeListText(in).read(take_statement);
    } else {
      StatementReader(in, keywords, StatementReader::Commas::may_be_in_names).read(take_statement, is_dimacs_comment);
    }
    if (header_ && header_->arcs != costs_.edges()) {
      in.fail(header_->place, "this line announces " + std::to_string(header_->arcs) + " arcs, but the file has " +
                                  std::to_string(costs_.edges()));
    }
    for (const auto& [word, list] : further_ends_) {
      if (!names_.find(word.text)) in.fail(word.place, "unexpected '" + word.text + "', which is a node of no edge");
      list->push_back(*names_.find(word.text));
    }
    require_distinct_moves(top);
    choose_end("from", "start", starts_, top);
    choose_end("to", "goal", goals_, top);
  }

  /// Calls `make(description, names)`. The description's costs are whole or floating.
  auto finish(auto make) && {
    return costs_.finish(names_.size(), starts_, goals_,
                         [&](auto graph) { return make(std::move(graph), std::move(names_).list()); });
  }

 private:
  struct Header {
    std::uint64_t nodes, arcs;
    Place place;
  };

  static bool is_dimacs_comment(const Line& line) {
    return line.text == "c" || line.text.starts_with("c ") || line.text.starts_with("c\t");
  }

  void take(const Statement& statement) {
    const auto& [keyword, place, words] = statement;
    if (keyword == "p") {
      if (header_ || costs_.edges() > 0) in_.fail(place, "a 'p' line comes once, before the arcs");
      if (words[0].text != "sp") in_.fail(words[0].place, "only shortest-path files, 'p sp', are read");
      constexpr std::uint64_t most = std::numeric_limits<Node>::max();
      header_ = {in_.number(words[1], "the number of nodes", 1U, most),
                 in_.number(words[2], "the number of arcs", 0U, most), place};
    } else if (keyword == "edge" || keyword == "a") {
      const Node from = node(words[0]);
      costs_.add_edge(from, node(words[1]), words.size() == 3 ? &words[2] : nullptr);
    } else if (keyword == "estimate") {
      costs_.add_estimate(node(words[0]), words[1], place);
    } else {
      std::vector<Node>& list = keyword == "start" ? starts_ : goals_;
      list.push_back(node(words[0]));
      for (const Word& word : words.subspan(1)) further_ends_.emplace_back(word, &list);
    }
  }

  Node node(const Word& word) {
    if (!header_) return names_.number(word.text, in_);
    return names_.number(std::to_string(in_.number(word, "a node", 0U, header_->nodes)), in_);
  }

  void require_distinct_moves(Place top) {
    for (Node node = 0; node < names_.size(); ++node) {
      const std::string_view name = names_.list()[node];
      if (name.find(' ') == name.npos && name.find('\t') == name.npos) continue;
      const std::string word = without_spaces(name);
      if (!names_.find(word) && spaced_.try_emplace(word, node).second) continue;
      in_.fail(top, "'" + std::string(name) + "' and another node would both be the move '" + word + "'; rename one");
    }
  }

  /// An option takes the place of the file's own starts or goals.
  void choose_end(const std::string& key, const std::string& keyword, std::vector<Node>& list, Place top) {
    const Place place = header_ ? header_->place : top;
    if (const auto name = in_.option(key)) {
      if (const std::optional<Node> known = names_.find(*name)) {
        list = {*known};
      } else if (spaced_.contains(*name)) {
        list = {spaced_.at(*name)};
      } else if (header_) {
        in_.number({*name, place}, "--option " + key, 1U, header_->nodes);
        list = {node({*name, place})};
      } else {
        in_.fail(place, "--option " + key + ": there is no node '" + *name + "'");
      }
    }
    if (list.empty()) {
      in_.fail(place, "the graph has no " + keyword + "; " + (header_ ? "" : "add a line '" + keyword + " NODE' or ") +
                          "give --option " + key + "=NODE");
    }
  }

  Reader& in_;
  NodeNames names_;
  DigraphCosts costs_;
  std::optional<Header> header_;
  std::vector<Node> starts_, goals_;
  std::unordered_map<std::string, Node> spaced_;  // nodes with spaces in their names, by their moves
  /// Names after the first on a `start` or `goal` line: junk, unless they turn out to be nodes.
  std::vector<std::pair<Word, std::vector<Node>*>> further_ends_;
};

}  // namespace wend::plugins
