// The states nearest the start as Graphviz DOT. Nodes are numbered, so a puzzle's text only ever stands in a label.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "commands.hpp"
#include "output/result.hpp"
#include "output/text.hpp"
#include "wend/inspect/state_graph.hpp"

namespace wend::cli {
namespace {

using detail::StateGraph;
using Id = StateGraph::Id;
using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// Beyond this Graphviz takes minutes, and nobody can read the result.
constexpr std::uint64_t most_to_draw = 1000;
constexpr Seconds time_to_solve(2), no_limit(1e8);

constexpr const char* marked = ", color=red, penwidth=2.5";

/// In quotes. Graphviz gives a meaning to backslashes and to entities such as `&lt;`, and needs valid UTF-8.
std::string label(std::string text) {
  while (text.ends_with('\n')) text.pop_back();
  if (text.find('\n') != std::string::npos) text += '\n';
  std::ranges::replace_if(text, [](unsigned char c) { return (c < ' ' && c != '\n') || c == 127; }, ' ');
  // DOT shares JSON's escapes for a quote and a backslash; `\l` ends a line flush left.
  const std::string quoted = json::quoted(text);
  std::string dot;
  for (std::string_view rest = quoted; !rest.empty();) {
    const std::string_view piece = rest.substr(0, rest.starts_with("\\u") ? 6 : rest[0] == '\\' ? 2 : 1);
    dot += piece == "&" ? "&amp;" : piece == "\\n" ? "\\l" : piece.size() == 6 ? "\uFFFD" : piece;
    rest.remove_prefix(piece.size());
  }
  return dot;
}

class Drawing {
 public:
  explicit Drawing(const Task& task)
      : task_(task),
        traits_(task.instance.traits()),
        graph_(task.instance,
               {.view = traits_.kind == detail::Kind::tree ? detail::View::searched : detail::View::legal,
                .for_drawing = true}),
        end_(Clock::now() +
             std::chrono::duration_cast<Clock::duration>(std::min(task.options.timeout.value_or(no_limit), no_limit))),
        memory_(task.options.max_memory.value_or(detail::default_memory_limit())) {
    const Options& options = task.options;
    const std::uint64_t most = options.max_states.value_or(most_to_draw);
    // The text takes as much memory again, and the search the rest.
    graph_.spread({most, memory_ / 4, Clock::now() + time_left() / 2});
    if (graph_.trouble()) throw Error(graph_.trouble()->what);
    if (graph_.size() > most && !options.max_states)
      throw Error(fmt::format("the graph has more than {} states, too many to draw; --max-states N draws the nearest N",
                              grouped(most)));
    print_states(std::min<std::uint64_t>(graph_.size(), most));
    is_cut_ = !graph_.is_whole() || shown_ < graph_.size();
    mark_solution();
  }

  bool is_cut() const { return is_cut_; }
  bool is_as_asked() const { return !is_cut_ || task_.options.max_states == shown_; }

  std::string caption() const {
    const std::string place = task_.invocation.inputs.size() > 1 ? ", " + task_.place.text() : "";
    return fmt::format("{}{}: {}; {}", task_.plugin->name, place,
                       is_cut_ ? fmt::format("cut to the {} states nearest the start", grouped(shown_))
                               : fmt::format("all {} states", grouped(shown_)),
                       solution_);
  }

  std::string dot() const {
    std::string text = fmt::format("digraph {} {{\n  label={};\n  node [shape=box, fontname=monospace];\n",
                                   label(task_.plugin->name), label(caption()));
    for (Id id = 0; id < shown_; ++id) text += node(id);
    for (Id id = 0; id < shown_; ++id) text += edges_from(id);
    text += "}\n";
    return text;
  }

 private:
  Clock::duration time_left() const {
    return detail::interrupted() ? Clock::duration() : std::max(end_ - Clock::now(), Clock::duration());
  }

  /// Out of time, it goes on for a moment, so that what is known can still be drawn.
  void print_states(std::uint64_t wanted) {
    const Clock::time_point least_end = Clock::now() + std::chrono::milliseconds(50);
    const Clock::duration spare = time_left() / 2;
    for (std::uint64_t bytes = 0; shown_ < wanted && bytes <= memory_ / 16; ++shown_) {
      if (Clock::now() > least_end && time_left() <= spare) return;
      texts_.push_back(text_of(shown_));
      bytes += texts_.back().size();
    }
  }

  bool is_end(Id id) const {
    return traits_.kind == detail::Kind::game && graph_[id].is_expanded && graph_[id].edge_count == 0;
  }

  std::string text_of(Id id) const {
    const StateGraph::Node& state = graph_[id];
    std::string text = state.position->print();
    while (text.ends_with('\n')) text.pop_back();
    if (is_end(id) || (state.is_goal && traits_.has(Hook::objective)))
      text += "\nworth " + detail::to_text(state.position->worth(), task_.instance.decimals());
    return label(text);
  }

  void mark_solution() {
    detail::Request request = request_for(task_, Job::solve);
    request.options.max_states.reset();
    request.options.max_memory = memory_ / 2;
    if (request.options.timeout)
      request.options.timeout = time_left() / 2;
    else if (is_cut_)
      request.options.timeout = time_to_solve;
    const detail::Outcome outcome = detail::run(task_.instance, request);
    solution_ =
        outcome.status == Status::unsolvable ? "there is no solution" : "no solution was found within the limits";
    if (outcome.status != Status::solved || !outcome.line) return;
    const detail::Line& line = *outcome.line;
    marked_nodes_.insert(graph_.find(*task_.instance.starts(line.view).at(line.start)));
    for_each_move_of(task_.instance, line, [&](const detail::Position& from, const detail::Position::Move& move) {
      if (time_left() == Clock::duration()) {
        marked_nodes_.insert(StateGraph::none);
        return false;
      }
      for (const detail::Position::Step& step : move) mark_move(graph_.find(from), step);
      return true;
    });
    const bool leaves = *marked_nodes_.rbegin() >= shown_;
    solution_ = fmt::format("{} of value {} is marked{}", line.is_policy ? "the first move of a policy" : "a solution",
                            value_text(task_.instance, Job::solve, outcome), leaves ? " as far as it is drawn" : "");
  }

  /// A node holds one of the states that share a normal form, and its moves may have other names.
  void mark_move(Id from, const detail::Position::Step& step) {
    const Id to = graph_.find(*step.next);
    marked_nodes_.insert(to);
    if (from == StateGraph::none) return;
    for (const StateGraph::Edge& edge : graph_.edges_from(from))
      if (edge.to == to && edge.link.index == step.link.index && edge.weight == detail::worth_of(step.weight))
        return void(marked_edges_.insert(&edge));
  }

  std::string node(Id id) const {
    const StateGraph::Node& state = graph_[id];
    const auto edges = graph_.edges_from(id);
    std::string style;
    if (traits_.kind == detail::Kind::game && !edges.empty() && !state.position->maximizing()) style += ",rounded";
    if (std::ranges::count(graph_.starts(), id, &StateGraph::Start::id) != 0) style += ",filled";
    if (!state.is_expanded || std::ranges::any_of(edges, [&](const auto& edge) { return edge.to >= shown_; }))
      style += ",dashed";
    return fmt::format(
        "  n{} [label={}{}{}{}];\n", id, texts_[id], state.is_goal || is_end(id) ? ", peripheries=2" : "",
        style.empty() ? "" : ", style=\"" + style.substr(1) + '"', marked_nodes_.contains(id) ? marked : "");
  }

  static std::string role_of(const detail::Link& link) {
    if (link.kind == detail::Link::part) return fmt::format(", part {}", link.index + 1);
    return link.kind == detail::Link::outcome ? fmt::format(", chance {:.3g}", link.probability) : "";
  }

  std::string edges_from(Id id) const {
    std::string text;
    for (const StateGraph::Edge& edge : graph_.edges_from(id)) {
      if (edge.to >= shown_) continue;
      const detail::Amount amount = traits_.real ? detail::Amount(static_cast<double>(edge.weight))
                                                 : detail::Amount(static_cast<std::int64_t>(edge.weight));
      const bool has_weight = (traits_.weighted && (edge.link.kind != detail::Link::part || edge.link.index == 0)) ||
                              (traits_.kind == detail::Kind::game && edge.weight != 0);
      const std::string weight = has_weight ? " (" + detail::to_text(amount, task_.instance.decimals()) + ")" : "";
      text += fmt::format("  n{} -> n{} [label={}{}];\n", id, edge.to,
                          label(graph_.word(edge) + role_of(edge.link) + weight),
                          marked_edges_.contains(&edge) ? marked : "");
    }
    return text;
  }

  const Task& task_;
  const detail::Traits& traits_;
  StateGraph graph_;
  Clock::time_point end_;
  std::uint64_t memory_;
  std::vector<std::string> texts_;
  Id shown_ = 0;
  bool is_cut_ = false;
  std::string solution_;
  std::set<Id> marked_nodes_;
  std::set<const StateGraph::Edge*> marked_edges_;
};

Exit graph(const Invocation& invocation) {
  return for_each_instance(invocation, Order::one_by_one, [](const Task& task) -> Answer {
    const Drawing drawing(task);
    return {drawing.dot(), drawing.is_as_asked() ? Exit::answered : Exit::limit,
            drawing.is_cut() ? drawing.caption() : ""};
  });
}

}  // namespace

Command graph_command(Invocation& to) {
  return Command(to, "graph", graph, "The states and moves as Graphviz DOT, with a solution marked",
                 "  wend graph n-queens 4 | dot -Tsvg > queens.svg\n  wend graph n-queens 8 --max-states 50")
      .on_drafts()
      .instances()
      .choices()
      .limits();
}

}  // namespace wend::cli
