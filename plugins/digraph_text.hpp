#pragma once

// Reads a digraph from its own statements or from a DIMACS shortest-path file.

#include <charconv>
#include <limits>

#include "graph_text.hpp"
#include "problems/digraph.hpp"

namespace wend::plugins {

/// `digits` divided by ten to the `places`, exactly.
struct Decimal {
  static constexpr std::int64_t most = dead_end<std::int64_t> - 1;
  static constexpr int most_places = 18;

  std::int64_t digits = 1;
  int places = 0;

  bool operator==(const Decimal&) const = default;

  /// Adds zeros until there are `wanted` places; false if the digits would not fit.
  bool widen(int wanted) {
    for (; places < wanted; ++places, digits *= 10) {
      if (digits > most / 10) return false;
    }
    return true;
  }

  static Decimal read(Reader& in, const Word& word, const std::string& name) {
    const double rough = in.number(word, name, -1e300, 1e300);
    if (rough < 0) in.fail(word.place, name + " may not be negative");
    if (rough == 0) return {0, 0};
    const std::size_t mark = word.text.find_first_of("eE");
    std::string text = word.text.substr(0, mark);
    Decimal result;
    if (mark != std::string::npos)
      result.places = -in.number({word.text.substr(mark + 1), word.place}, "an exponent", -999, 999);
    if (const std::size_t point = text.find('.'); point != std::string::npos) {
      result.places += static_cast<int>(text.erase(point, 1).size() - point);
    }
    for (; text.back() == '0' && result.places > 0; --result.places) text.pop_back();
    const char* first = text.data() + (text[0] == '+' ? 1 : 0);
    if (std::from_chars(first, text.data() + text.size(), result.digits).ec != std::errc{} || result.digits > most ||
        result.places > most_places || !result.widen(0)) {
      in.fail(word.place, name + " has too many digits to be kept exactly in 64 bits");
    }
    return result;
  }
};

class DigraphText {
 public:
  problems::Digraph::Description graph;
  NodeNames names;

  explicit DigraphText(Reader& in) : in_(in) {
    constexpr std::size_t any = std::numeric_limits<std::size_t>::max();
    static constexpr Keyword keywords[] = {
        {"edge", 2, 3, "edge FROM TO [COST]"},    {"start", 1, any, "start NODE"}, {"goal", 1, any, "goal NODE"},
        {"estimate", 2, 2, "estimate NODE COST"}, {"a", 3, 3, "a FROM TO COST"},   {"p", 3, 3, "p sp NODES ARCS"}};
    const Place top = in.place();
    StatementReader reader(in, keywords, StatementReader::Commas::may_be_in_names);
    reader.read([this](const Statement& statement) { take(statement); }, is_dimacs_comment);
    if (header_ && header_->arcs != graph.edges.size()) {
      in.fail(header_->place, "this line announces " + std::to_string(header_->arcs) + " arcs, but the file has " +
                                  std::to_string(graph.edges.size()));
    }
    for (const auto& [word, list] : further_ends_) {
      if (!names.contains(word.text)) in.fail(word.place, "unexpected '" + word.text + "', which is a node of no edge");
      list->push_back(names[word.text]);
    }
    choose_end("from", "start", graph.starts, top);
    choose_end("to", "goal", graph.goals, top);
    graph.nodes = names.size();
    scale();
  }

 private:
  struct Header {
    std::uint64_t nodes, arcs;
    Place place;
  };
  struct Weight {
    Decimal amount;
    Place place;
  };

  static bool is_dimacs_comment(const Line& line) {
    return line.text == "c" || line.text.starts_with("c ") || line.text.starts_with("c\t");
  }

  void take(const Statement& statement) {
    const auto& [keyword, place, words] = statement;
    if (keyword == "p") {
      if (header_ || !graph.edges.empty()) in_.fail(place, "a 'p' line comes once, before the arcs");
      if (words[0].text != "sp") in_.fail(words[0].place, "only shortest-path files, 'p sp', are read");
      constexpr std::uint64_t most = std::numeric_limits<Node>::max();
      header_ = {in_.number(words[1], "the number of nodes", 1U, most),
                 in_.number(words[2], "the number of arcs", 0U, most), place};
    } else if (keyword == "edge" || keyword == "a") {
      if (keyword == "a" && !header_) in_.fail(place, "an arc needs a line 'p sp NODES ARCS' above it");
      graph.edges.push_back({node(words[0]), node(words[1])});
      costs_.push_back(words.size() == 3 ? weight(words[2], "a cost") : Weight{{}, place});
    } else if (keyword == "estimate") {
      const Weight estimate = weight(words[1], "an estimate");
      const auto known = estimates_.try_emplace(node(words[0]), estimate).first;
      if (known->second.amount != estimate.amount) {
        in_.fail(place, "line " + std::to_string(known->second.place.line) + " gave this node another estimate");
      }
    } else {
      std::vector<Node>& list = keyword == "start" ? graph.starts : graph.goals;
      list.push_back(node(words[0]));
      for (const Word& word : words.subspan(1)) further_ends_.emplace_back(word, &list);
    }
  }

  Node node(const Word& word) {
    return names[header_ ? std::to_string(in_.number(word, "a node", 1U, header_->nodes)) : word.text];
  }

  Weight weight(const Word& word, const std::string& name) {
    const Decimal amount = Decimal::read(in_, word, name);
    graph.decimals = std::max(graph.decimals, amount.places);
    return {amount, word.place};
  }

  /// An option takes the place of the file's own starts or goals.
  void choose_end(const std::string& key, const std::string& keyword, std::vector<Node>& list, Place top) {
    const Place place = header_ ? header_->place : top;
    if (const auto name = in_.option(key)) {
      if (!header_ && !names.contains(*name)) in_.fail(place, "--option " + key + ": there is no node '" + *name + "'");
      if (header_) in_.number({*name, place}, "--option " + key, 1U, header_->nodes);
      list = {node({*name, place})};
    }
    if (list.empty()) {
      in_.fail(place, "the graph has no " + keyword + "; " + (header_ ? "" : "add a line '" + keyword + " NODE' or ") +
                          "give --option " + key + "=NODE");
    }
  }

  void scale() {
    const auto scaled = [this](Weight weight) {
      if (!weight.amount.widen(graph.decimals)) {
        in_.fail(weight.place, "this has too many digits to be kept exactly in 64 bits with the " +
                                   std::to_string(graph.decimals) + " decimal places that another number needs");
      }
      return weight.amount.digits;
    };
    for (std::size_t i = 0; i < costs_.size(); ++i) graph.edges[i].cost = scaled(costs_[i]);
    graph.estimates.resize(graph.nodes);
    for (const auto& [at, estimate] : estimates_) graph.estimates[at] = scaled(estimate);
  }

  Reader& in_;
  std::optional<Header> header_;
  std::vector<Weight> costs_;
  std::unordered_map<Node, Weight> estimates_;
  /// Names after the first on a `start` or `goal` line: junk, unless they turn out to be nodes.
  std::vector<std::pair<Word, std::vector<Node>*>> further_ends_;
};

}  // namespace wend::plugins
