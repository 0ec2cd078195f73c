#include "world.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <stdexcept>

namespace family {

constexpr int kinds_of_junk = 3;

State World::state(int id, int junk) const {
  State made{.node = id / variants, .junk = junk, .variant = id % variants};
  auto noise = static_cast<std::uint32_t>(made.node);
  for (std::uint32_t& word : made.ballast) {
    noise = noise * 2654435761U + 1;
    word = noise % (most_ballast + 1);
  }
  return made;
}

int World::find_edge(int from, Move move) const {
  for (const int id : node(from).out)
    if (edge(id).label == move) return id;
  return -1;
}

const Edge& World::edge(const State& from, Move move) const {
  const int id = find_edge(id_of(from), move);
  if (id < 0) throw std::logic_error("a hook is asked about a move that is not legal");
  return edge(id);
}

std::vector<Move> World::moves(const State& from, bool only_branches) const {
  std::vector<Move> found;
  for (const int id : node(from).out)
    if (!only_branches || edge(id).is_branch) found.push_back(edge(id).label);
  if (!found.empty()) std::ranges::rotate(found, found.begin() + from.junk % std::ssize(found));
  return found;
}

std::optional<Number> World::promise(const State& from, std::span<const Move> moves) const {
  if (is_extreme || is_large) return std::nullopt;
  const Number sign = (has(hook::game) ? node(from).maximizing : has(hook::maximize)) ? 1 : -1;
  Number gain = -endless;
  for (const Move move : moves) {
    const Edge& made = edge(from, move);
    if (!std::isinf(node(made.to).value)) gain = std::max(gain, sign * (made.weight + node(made.to).value));
  }
  // Of moves that reach no goal, anything may be said.
  if (std::isinf(gain)) gain = -from.node % 7;
  return std::fabs(gain) < 1e15L ? std::optional(sign * (gain + (from.node % 3 == 2 ? 1 : 0))) : std::nullopt;
}

State World::after(const State& from, Move move) const {
  const Edge& made = edge(from, move);
  return state(made.to, (from.junk + made.twist) % kinds_of_junk);
}

State World::before(const State& to, Move move) const {
  for (const int id : node(to).in)
    if (const Edge& made = edge(id); made.label == move)
      return state(made.from, (to.junk + kinds_of_junk - made.twist) % kinds_of_junk);
  throw std::logic_error("a move that was not made is taken back");
}

bool World::for_each_pair(Move first, Move second, const std::function<bool(const Edge&, const Edge&)>& holds) const {
  if (first < 0 || second < 0) return false;
  return std::ranges::all_of(edges_by_label.at(static_cast<std::size_t>(first)), [&](int id) {
    const int next = find_edge(edge(id).to, second);
    return next < 0 || holds(edge(id), edge(next));
  });
}

bool World::undoes(Move later, Move earlier) const {
  return for_each_pair(earlier, later, [&](const Edge& first, const Edge& second) {
    const auto replaces_both = [&](int id) {
      return edge(id).to == second.to && edge(id).weight <= first.weight + second.weight;
    };
    return second.to == first.from || (undoes_shortcuts && std::ranges::any_of(node(first.from).out, replaces_both));
  });
}

bool World::commute(Move a, Move b) const {
  const auto can_swap = [&](const Edge& first, const Edge& second) {
    const int early = find_edge(first.from, second.label),
              late = early < 0 ? -1 : find_edge(edge(early).to, first.label);
    return late >= 0 && edge(late).to == second.to &&
           edge(early).weight + edge(late).weight == first.weight + second.weight;
  };
  return for_each_pair(a, b, can_swap) && for_each_pair(b, a, can_swap);
}

std::string World::text() const {
  constexpr int most_shown = 40;
  std::ostringstream text;
  text.precision(19);
  text << size() << " nodes; starts";
  for (const int start : starts) text << ' ' << start;
  for (int id = 0; id < std::min(size(), most_shown); ++id) {
    const Node& shown = node(id);
    text << '\n' << id << (shown.is_goal ? " goal" : "");
    if (has(hook::game)) text << (shown.maximizing ? " max" : " min");
    if (shown.twin != id) text << " twin " << shown.twin;
    if (shown.worth != 0) text << " worth " << shown.worth;
    text << " value " << shown.value;
    if (has(hook::heuristic)) text << " estimate " << shown.estimates[0];
    if (has(hook::bounds) || has(hook::bound)) text << " in " << shown.low << ".." << shown.high;
    text << (shown.is_given_up ? " given up:" : ":");
    for (const int out : shown.out)
      text << "  #" << edge(out).label << "->" << edge(out).to << " (" << edge(out).weight << ')'
           << (edge(out).ways == 1 ? "" : " x" + std::to_string(edge(out).ways))
           << (edge(out).is_branch ? "" : " no branch") << (out == shown.forced ? " forced" : "");
  }
  return text.str();
}

}  // namespace family
