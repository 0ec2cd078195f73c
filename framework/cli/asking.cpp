#include "asking.hpp"

#include <algorithm>
#include <chrono>

#include "wend/engine/catalog.hpp"

namespace wend::cli {
namespace {

using detail::Outcome;
using detail::Request;

/// One set of limits over several searches.
class SharedLimits {
 public:
  explicit SharedLimits(const Options& options) : whole_(options) {}

  /// Runs the request within this part of the time and states that are left.
  Outcome run(const detail::Instance& instance, Request request, unsigned parts = 1) {
    Options& options = request.options;
    if (whole_.timeout) options.timeout = std::max(*whole_.timeout - elapsed(), Seconds()) / parts;
    if (whole_.max_states) {
      const std::uint64_t left = (*whole_.max_states - std::min(*whole_.max_states, total_.generated)) / parts;
      options.max_states = std::min(left, options.max_states.value_or(left));
    }
    if (request.on_progress) {
      request.on_progress = [this, tell = request.on_progress](const Stats& stats) { tell(with(stats)); };
    }
    Outcome outcome = detail::run(instance, request);
    total_ = with(outcome.stats);
    return outcome;
  }

  Limit reached() const {
    if (detail::interrupted()) return Limit::interrupt;
    if (whole_.timeout && elapsed() >= *whole_.timeout) return Limit::time;
    return whole_.max_states && total_.generated >= *whole_.max_states ? Limit::states : Limit::none;
  }
  const Stats& total() const { return total_; }

 private:
  using Seconds = std::chrono::duration<double>;

  Seconds elapsed() const { return std::chrono::steady_clock::now() - began_; }

  Stats with(Stats more) const {
    more.expanded += total_.expanded;
    more.generated += total_.generated;
    more.stored = std::max(more.stored, total_.stored);
    more.peak_bytes = std::max(more.peak_bytes, total_.peak_bytes);
    more.cpu_seconds += total_.cpu_seconds;
    more.seconds = elapsed().count();
    return more;
  }

  const Options& whole_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  Stats total_;
};

/// Tries a strategy that values every move in one search. It gets only a short while, unless it is the default anyway.
std::optional<Outcome> value_all_at_once(const detail::Instance& instance, Request request, SharedLimits& limits) {
  constexpr std::uint64_t short_while = 4'000'000;
  if (!request.options.strategy.empty() || request.options.max_depth) return std::nullopt;
  if (detail::plan(instance, request).strategy->values_each_move) return std::nullopt;
  for (const detail::Strategy* const strategy : detail::strategies())
    if (strategy->values_each_move) request.options.strategy = strategy->about.name;
  request.options.max_states = short_while;
  try {
    Outcome outcome = limits.run(instance, request, 4);
    if (outcome.status != Status::limit) return outcome;
  } catch (const NotApplicable&) {
    return std::nullopt;
  }
  return std::nullopt;
}

/// A search for each move that is not yet proven. It knows the value, but not how far the end is. If the searches
/// `share_out` the limits, each takes an equal part of what is left.
Limit search_each_move(const detail::Instance& instance, Request request, SharedLimits& limits, bool share_out,
                       std::vector<detail::MoveValue>& moves) {
  request.options.moves = false;
  if (auto& depth = request.options.max_depth) depth = std::max(*depth, 2U) - 1;
  Limit limit = Limit::none;
  instance.starts(detail::View::legal)[0]->for_each_step(detail::View::legal, [&](const detail::Position::Step& step) {
    detail::MoveValue& move = moves.at(step.choice);
    if (move.optimal) return;
    Outcome rest;
    rest.limit = limits.reached();
    const auto parts = static_cast<unsigned>(share_out ? moves.size() - step.choice : 1);
    if (rest.limit == Limit::none) rest = limits.run(*instance.from(*step.next), request, parts);
    if (rest.status == Status::limit && limit == Limit::none) limit = rest.limit;
    if (rest.value && (rest.optimal || !move.entry.value)) move.entry.value = detail::sum_of(step.weight, *rest.value);
    move.optimal = rest.optimal;
  });
  return limit;
}

/// Where a game can be guessed at, every search gets a turn before any may use up the limits on a proof.
Outcome search_all_moves(const detail::Instance& instance, const Request& request, SharedLimits& limits,
                         std::vector<detail::MoveValue>& moves) {
  instance.starts(detail::View::legal)[0]->for_each_step(
      detail::View::legal, [&](const detail::Position::Step& step) { moves.push_back({step.word, {}, false}); });
  const Options& options = request.options;
  const bool takes_turns = instance.traits().evaluates && (options.timeout || options.max_states);
  std::vector<detail::MoveValue> told;
  Request listening = request;
  listening.on_move_value = [&](const detail::MoveValue& move) { told.push_back(move); };
  Outcome whole = limits.run(instance, listening, takes_turns ? 2 : 1);
  if (whole.status != Status::limit && told.size() == moves.size()) {
    moves = std::move(told);
    return whole;
  }
  const auto may_go_on = [&](Limit limit) {
    return takes_turns && (limit == Limit::time || limit == Limit::states) && limits.reached() == Limit::none;
  };
  Limit limit = search_each_move(instance, request, limits, takes_turns, moves);
  if (may_go_on(limit)) limit = search_each_move(instance, request, limits, false, moves);
  if (may_go_on(whole.limit)) {
    if (Outcome again = limits.run(instance, request); again.optimal) whole = std::move(again);
  }
  if (limit != Limit::none && whole.status != Status::limit) {
    whole.status = Status::limit;
    whole.limit = limit;
  }
  return whole;
}

}  // namespace

std::optional<detail::WholeTable> open_given_table(const Invocation& invocation) {
  if (invocation.table.empty()) return std::nullopt;
  const Options& options = invocation.options;
  if (!options.strategy.empty() || !options.encoding.empty() || !options.heuristic.empty() || options.max_depth ||
      !options.disk.empty() || options.max_solutions || invocation.all)
    throw Error(
        "--table answers with no search, so it takes no --strategy, --encoding, --heuristic, --max-depth, --disk, "
        "--all "
        "or --max-solutions");
  return detail::WholeTable::open(invocation.table);
}

Outcome ask(const detail::Instance& instance, const Request& request, const std::optional<detail::WholeTable>& table) {
  return table ? solve_by_table(instance, request, *table, table->spec_for(instance, request)) : run(instance, request);
}

Outcome ask_each_move(const detail::Instance& instance, const Request& request,
                      const std::optional<detail::WholeTable>& table, std::vector<detail::MoveValue>& moves) {
  Request listening = request;
  listening.on_move_value = [&](const detail::MoveValue& move) { moves.push_back(move); };
  if (table) return ask(instance, listening, table);
  if (instance.traits().kind != detail::Kind::game) throw NotApplicable("--each-move is for games, or needs --table");
  SharedLimits limits(request.options);
  std::optional<Outcome> outcome = value_all_at_once(instance, listening, limits);
  if (!outcome) {
    moves.clear();
    outcome = search_all_moves(instance, request, limits, moves);
  }
  outcome->stats = limits.total();
  return std::move(*outcome);
}

}  // namespace wend::cli
