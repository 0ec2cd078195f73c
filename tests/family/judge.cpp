#include "judge.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <sstream>

#include "wend/solve/registry.hpp"

namespace family {
namespace {

using wend::Job;
using wend::Status;

Number number_of(const wend::detail::Amount& amount) {
  return std::visit([](auto number) { return static_cast<Number>(number); }, amount);
}

void require(bool holds, const char* otherwise, const auto&... figures) {
  if (holds) return;
  std::ostringstream text;
  text.precision(19);
  ((text << figures << ' '), ...);
  throw Objection{otherwise, text.str()};
}

bool has_limit(const wend::Options& options) {
  const bool limits_nodes = options.strategy.find(":nodes=") != std::string::npos;
  return options.max_states || options.max_depth || options.max_memory || limits_nodes;
}

bool is_exact(const wend::detail::Request& request) {
  const std::string& name = request.options.strategy;
  return name.empty() || wend::detail::name_strategy(request.options).strategy->about.exact;
}

}  // namespace

const std::vector<Walk>* Judge::solutions_for(const wend::Options& options) {
  const std::pair key(options.distinct, options.every_path);
  if (!solutions_.contains(key)) solutions_[key] = solutions(world_, options.distinct, options.every_path);
  return solutions_[key] ? &*solutions_[key] : nullptr;
}

Walk Judge::walk_of(const wend::detail::Line& line) const {
  Walk walk{world_.starts.at(line.start), {}};
  State at = world_.state(walk.start, world_.start_junk);
  const auto play = [&](Move move) {
    walk.edges.push_back(world_.find_edge(world_.id_of(at), move));
    require(walk.edges.back() >= 0, "a move is not legal", move);
    at = world_.after(at, move);
  };
  if (world_.has(hook::unnamed))
    for (const std::uint32_t choice : line.choices) play(world_.moves(at, false).at(choice));
  else
    for (const std::string& word : instance_.transcribe(line, false).moves) play(std::stoi(word));
  return walk;
}

void Judge::solution(const Walk& walk, const wend::detail::Amount& value) const {
  const Node& last = world_.node(walk.edges.empty() ? walk.start : world_.edge(walk.edges.back()).to);
  require(last.is_goal, "the moves end at no goal");
  Number total = last.worth;
  for (const int id : walk.edges) total += world_.edge(id).weight;
  require(about_equal(number_of(value), total), "the moves have another value", number_of(value), "for", total);
}

void Judge::best_play(const Walk& walk) const {
  const auto form = [&](int id) { return std::min(id, world_.node(id).twin); };
  std::set<int> passed;
  int at = walk.start;
  for (const int id : walk.edges) {
    const Edge& edge = world_.edge(id);
    require(edge.weight + world_.node(edge.to).value == world_.node(at).value, "a move is not the best", id);
    passed.insert(form(at));
    at = edge.to;
  }
  const bool is_drawn = passed.contains(form(at)) && world_.node(at).value == 0;
  require(world_.node(at).out.empty() || is_drawn, "the play does not end", "at node", at);
}

void Judge::claims(const Request& request, const Outcome& outcome) const {
  if (request.job == Job::explore) return;
  require(outcome.status != Status::unsolvable || std::isinf(best_), "a false 'unsolvable'");
  require(outcome.status != Status::solved || !std::isinf(best_), "a false 'solved'");
  require(outcome.status != Status::limit || !outcome.optimal, "'optimal' at a limit");
  const std::optional<Walk> walk = outcome.line ? std::optional(walk_of(*outcome.line)) : std::nullopt;
  if (!world_.has(hook::game) && walk && outcome.value) solution(*walk, *outcome.value);
  if (world_.has(hook::game) && walk && outcome.optimal) best_play(*walk);
  // Of a plain tree, any solution is as good as another.
  if ((world_.has(hook::tree) && !world_.has(hook::objective)) || request.options.every_path) return;
  if (outcome.value && outcome.optimal)
    require(about_equal(number_of(*outcome.value), best_), "a false 'optimal'", number_of(*outcome.value), "for",
            best_);
  if (world_.has(hook::game)) return;
  if (outcome.value)
    require(!is_better(world_, number_of(*outcome.value), best_), "it beats the best", number_of(*outcome.value));
  if (outcome.bound)
    require(!is_better(world_, best_, number_of(*outcome.bound)), "a false bound", number_of(*outcome.bound));
}

void Judge::count(const Request& request, const Outcome& outcome, std::vector<Walk> listed) {
  const wend::Options& options = request.options;
  const std::vector<Walk>& all = *solutions_for(options);
  std::ranges::sort(listed);
  require(std::ranges::adjacent_find(listed) == listed.end(), "a solution is listed twice");
  if (!options.distinct) require(std::ranges::includes(all, listed), "what is listed is not wanted");
  if (outcome.status == Status::limit && outcome.limit != wend::Limit::solutions) return;
  const std::uint64_t wanted = std::min<std::uint64_t>(all.size(), options.max_solutions.value_or(all.size()));
  if (request.job == Job::list) require(listed.size() == wanted, "a wrong list", listed.size(), "for", wanted);
  const bool meets_each = request.job == Job::list || options.max_solutions;
  const std::string expected = meets_each ? std::to_string(wanted) : count_of(world_, all, options.modulus);
  require(outcome.count == expected, "a wrong count", outcome.count, "for", expected);
}

void Judge::answer(const Request& request, const Outcome& outcome, std::vector<Walk> listed) {
  const wend::Options& options = request.options;
  claims(request, outcome);
  const bool may_stop = has_limit(options) || !is_exact(request) ||
                        (outcome.limit == wend::Limit::solutions && request.job != Job::solve);
  require(outcome.status != Status::limit || may_stop, "a limit where none is set", name(outcome.limit));
  if (request.job == Job::count || request.job == Job::list) return count(request, outcome, std::move(listed));
  if (request.job == Job::explore) {
    std::vector<std::uint64_t> expected = layers(world_, options.distinct);
    if (outcome.status == Status::limit) expected.resize(std::min(expected.size(), outcome.layers.size()));
    const std::string total = std::to_string(std::accumulate(expected.begin(), expected.end(), std::uint64_t{0}));
    require(outcome.layers == expected, "wrong layers", outcome.count, "states for", total);
    require(outcome.status == Status::limit || outcome.count == total, "a wrong number of states", outcome.count);
  } else if (outcome.status == Status::solved) {
    require(outcome.value.has_value(), "'solved' with no value");
    require(outcome.line || !options.moves, "'solved' with no moves");
    const bool wants_any = options.any_solution && !world_.has(hook::game);
    require(outcome.optimal || !is_exact(request) || has_limit(options) || wants_any,
            "an exact strategy proves nothing");
  }
}

}  // namespace family
