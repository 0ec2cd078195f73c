#include "world.hpp"

#include <algorithm>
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

const Edge& World::edge(const State& from, Move move) const {
  const Edge& found = edge(move * variants + from.variant);
  if (found.from != id_of(from)) throw std::logic_error("a hook is asked about a move that is not legal");
  return found;
}

std::vector<Move> World::moves(const State& from, bool only_branches) const {
  std::vector<Move> found;
  for (const int id : node(from).out)
    if (!only_branches || edge(id).is_branch) found.push_back(id / variants);
  if (!found.empty()) std::ranges::rotate(found, found.begin() + from.junk % std::ssize(found));
  return found;
}

State World::after(const State& from, Move move) const {
  const Edge& made = edge(from, move);
  return state(made.to, (from.junk + made.twist) % kinds_of_junk);
}

State World::before(const State& to, Move move) const {
  const Edge& made = edge(move);
  if (made.to != id_of(to)) throw std::logic_error("a move that was not made is taken back");
  return state(made.from, (to.junk + kinds_of_junk - made.twist) % kinds_of_junk);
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
    if (has(hook::bounds) || has(hook::objective)) text << " in " << shown.low << ".." << shown.high;
    text << (shown.is_given_up ? " given up:" : ":");
    for (const int out : shown.out)
      text << "  #" << out << "->" << edge(out).to << " (" << edge(out).weight << ')'
           << (edge(out).is_branch ? "" : " no branch") << (out == shown.forced ? " forced" : "");
  }
  return text.str();
}

}  // namespace family
