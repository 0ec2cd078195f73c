// The quick ways to count a tree's solutions, by `first_move_weight` and in vector lanes, agree with the plain one.

#include <algorithm>
#include <cmath>

#include "audit.hpp"

namespace wend::detail {
namespace {

using Id = Audit::Id;

/// Counts are not numbers where they are unknown, which carries through any sum.
class Counts {
 public:
  explicit Counts(Audit& audit) : audit_(audit), below_(audit.graph.size(), NAN), sizes_(audit.graph.size(), 1) {
    for (const Id id : audit.routes.children_first()) {
      const StateGraph::Node& node = audit.graph[id];
      if (node.is_goal || node.is_expanded) below_[id] = node.is_goal ? 1 : 0;
      for (const Audit::Edge& edge : audit.graph.edges_from(id)) {
        if (!ends_at(id)) below_[id] += below_[edge.to];
        sizes_[id] += sizes_[edge.to];
      }
    }
  }

  void check() {
    Worth plain = 0, weighted = 0;
    for (const StateGraph::Start& start : audit_.graph.starts()) {
      plain += through_first_moves(start.id, false);
      weighted += through_first_moves(start.id, !audit_.instance.follows_moves());
    }
    if (std::isnan(plain)) {
      audit_.report.unfinished.emplace_back("counts: the tree is too large to count plainly");
      if (audit_.traits.has(Hook::move_mask)) check_largest_known_subtree();
    } else if (weighted != plain) {
      audit_.fail(
          "first_move_weight", Line(),
          "first_move_weight makes the count " + text(weighted) + ", but there are " + text(plain) + " solutions");
    } else {
      compare(Line(), run_count(audit_.instance, true), plain);
    }
  }

 private:
  static std::string text(Worth count) { return to_text(static_cast<std::int64_t>(count)); }

  bool ends_at(Id id) const { return audit_.graph[id].is_goal && !audit_.traits.has(Hook::stop_anywhere); }

  Worth run_count(const Instance& instance, bool quickly) const {
    Request request = audit_.request(Job::count, 0.5);
    // A limit on solutions makes the search meet each one.
    if (!quickly) request.options.max_solutions = ~std::uint64_t{0};
    const Outcome outcome = run(instance, request);
    return outcome.status == Status::limit ? NAN : std::stold(outcome.count);
  }

  Worth through_first_moves(Id id, bool weighted) {
    if (ends_at(id) || !audit_.graph[id].is_expanded) return below_[id];
    Worth sum = audit_.graph[id].is_goal ? 1 : 0;
    for (const Audit::Edge& edge : audit_.graph.edges_from(id)) {
      audit_.look();
      if (std::isnan(below_[edge.to]) && !gave_up_)
        below_[edge.to] = run_count(*audit_.instance.from(audit_.at(edge.to)), false);
      gave_up_ = gave_up_ || std::isnan(below_[edge.to]);
      sum += below_[edge.to] * (weighted ? audit_.inspector->first_move_weight(audit_.at(id), edge.choice) : 1);
    }
    return sum;
  }

  /// A count from any state weighs its first moves.
  void check_largest_known_subtree() {
    Id largest = StateGraph::none;
    for (const Id id : audit_.routes.nearest_first()) {
      if (!(below_[id] > 0) || (largest != StateGraph::none && sizes_[id] <= sizes_[largest])) continue;
      if (through_first_moves(id, true) > 0) largest = id;
    }
    if (largest != StateGraph::none)
      compare(audit_.routes.line_to(largest), run_count(*audit_.instance.from(audit_.at(largest)), true),
              through_first_moves(largest, true));
  }

  void compare(const Line& where, Worth quick, Worth plain) {
    if (std::isnan(quick))
      audit_.report.unfinished.emplace_back("counts: count reached a limit");
    else if (quick != plain)
      audit_.fail(audit_.traits.has(Hook::move_mask) ? "lanes" : "strategies", where,
                  std::string(audit_.traits.has(Hook::move_mask) ? "counting in vector lanes" : "count") + " gives " +
                      text(quick) + " from here, and taking one state at a time gives " + text(plain));
  }

  Audit& audit_;
  std::vector<Worth> below_, sizes_;
  bool gave_up_ = false;
};

}  // namespace

void check_counts(Audit& audit) { Counts(audit).check(); }

}  // namespace wend::detail
