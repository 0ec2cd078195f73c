#pragma once

// Gathers a digraph's edges and estimates: exact and scaled by one power of ten while they fit, and floating after.

#include <unordered_map>

#include "../text/decimal.hpp"
#include "problems/digraph.hpp"

namespace wend::plugins {

class DigraphCosts {
 public:
  using Node = problems::Node;
  using Exact = problems::BasicDigraph<std::int64_t>::Description;
  using Floating = problems::BasicDigraph<double>::Description;

  explicit DigraphCosts(Reader& in) : in_(in) {}

  std::size_t edges() const { return exact_.edges.size() + floating_.edges.size(); }

  void add_edge(Node from, Node to, const Word* cost) {
    const Written amount = cost != nullptr ? Written::read(in_, *cost, "a cost") : Written{};
    if (const auto digits = scaled(amount, cost != nullptr ? cost->place : in_.place(), "a cost")) {
      append(exact_.edges, {from, to, *digits}, in_);
    } else {
      append(floating_.edges, {from, to, amount.rough}, in_);
    }
  }

  void add_estimate(Node node, const Word& word, Place place) {
    const Written amount = Written::read(in_, word, "an estimate");
    scaled(amount, word.place, "an estimate");
    const Estimate& known = estimates_.try_emplace(node, Estimate{amount, place.line}).first->second;
    if (known.amount.exact != amount.exact || known.amount.rough != amount.rough) {
      in_.fail(place, "line " + std::to_string(known.line) + " gave this node another estimate");
    }
  }

  /// Calls `make` with the graph's description, of whichever kind it is.
  auto finish(std::size_t nodes, const std::vector<Node>& starts, const std::vector<Node>& goals, auto make) {
    if (!is_floating_ && sums_of_printed_floats_may_overflow()) turn_floating();
    if (too_long_ && !has_fraction_) in_.fail(too_long_->place, too_long_->text);
    const auto completed = [&](auto& graph, auto cost_of) {
      graph.nodes = nodes;
      graph.starts = starts;
      graph.goals = goals;
      if (!estimates_.empty()) graph.estimates.resize(nodes);
      for (const auto& [node, estimate] : estimates_) graph.estimates[node] = cost_of(estimate.amount);
      estimates_.clear();
      return make(std::move(graph));
    };
    if (!is_floating_) return completed(exact_, [&](const Written& amount) { return *scaled(amount, {}, ""); });
    in_.note("the decimals are too long to be kept exactly, so costs are floating numbers");
    return completed(floating_, [](const Written& amount) { return amount.rough; });
  }

 private:
  struct Estimate {
    Written amount;
    std::size_t line;
  };

  /// The amount in the unit that all share, which this may make finer; nothing once costs are floating.
  std::optional<std::int64_t> scaled(const Written& amount, Place place, std::string_view name) {
    // A whole number beyond 63 bits is an error, unless other costs make the graph one of fractions.
    const bool is_whole = amount.exact ? amount.exact->places == 0 : amount.rough > 9e18;
    has_fraction_ = has_fraction_ || !is_whole;
    if (!amount.exact && !too_long_) {
      too_long_ = {std::string(name) + " has too many digits to be kept exactly in 64 bits", place};
    }
    if (is_floating_) return std::nullopt;
    std::optional<Decimal> exact = amount.exact;
    if (!exact || !refine(exact->places) || !exact->widen(exact_.decimals)) {
      turn_floating();
      return std::nullopt;
    }
    largest_ = std::max(largest_, exact->digits);
    return exact->digits;
  }

  /// False if the amounts so far would not fit with so many places.
  bool refine(int places) {
    if (places <= exact_.decimals) return true;
    Decimal largest{largest_, exact_.decimals};
    Decimal factor{1, exact_.decimals};
    if (!largest.widen(places) || !factor.widen(places)) return false;
    for (auto& edge : exact_.edges) edge.cost *= factor.digits;
    largest_ = largest.digits;
    exact_.decimals = places;
    return true;
  }

  /// Costs of seventeen digits each fit 63 bits, but a hundred of them in a row do not.
  bool sums_of_printed_floats_may_overflow() const {
    constexpr std::int64_t sixteen_digits = 1'000'000'000'000'000;
    if (!has_fraction_ || largest_ < sixteen_digits) return false;
    auto total = static_cast<double>(estimates_.empty() ? 0 : largest_);
    for (const auto& edge : exact_.edges) total += static_cast<double>(edge.cost);
    return total > 9e18;
  }

  void turn_floating() {
    is_floating_ = true;
    for (const auto& edge : exact_.edges) {
      append(floating_.edges, {edge.from, edge.to, Decimal{edge.cost, exact_.decimals}.rough()}, in_);
    }
    exact_ = {};
  }

  Reader& in_;
  Exact exact_;
  Floating floating_;
  std::unordered_map<Node, Estimate> estimates_;
  std::int64_t largest_ = 0;
  std::optional<Word> too_long_;  // its text is the complaint
  bool is_floating_ = false, has_fraction_ = false;
};

}  // namespace wend::plugins
