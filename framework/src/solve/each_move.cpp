// The value of every legal move of a game: by one search that values them all, or else by one for each.

#include <algorithm>

#include "attempt.hpp"
#include "search/trial.hpp"
#include "wend/solve/solve.hpp"

namespace wend::detail {
namespace {

class EachMove {
 public:
  EachMove(const Instance& instance, const Request& request, Budget& budget)
      : instance_(instance), request_(request), budget_(budget), start_(instance.starts(View::legal)[0]) {}

  Outcome run() {
    std::optional<Outcome> outcome = value_all_at_once();
    if (!outcome) outcome = search_all_moves();
    budget_.set_stored(most_stored_);
    return std::move(*outcome);
  }

 private:
  /// Under one of so many equal parts of the time and the states that are left.
  Outcome search(const Instance& instance, const Request& request, unsigned parts, std::uint64_t states = no_limit) {
    const Quota quota{.states = std::min(states, budget_.states_left() / parts),
                      .seconds = budget_.seconds_left() / parts};
    const auto work = [&](Budget& part, Outcome& own) { own = run_under(instance, request, part); };
    Outcome outcome = Trial(budget_, quota, work).finish();
    most_stored_ = std::max(most_stored_, outcome.stats.stored);
    return outcome;
  }

  Limit limit_reached() const {
    if (interrupted()) return Limit::interrupt;
    if (budget_.seconds_left() == 0) return Limit::time;
    return budget_.states_left() == 0 ? Limit::states : Limit::none;
  }

  /// Tries a strategy that values every move in one search. It gets only a short while, unless it is the default
  /// anyway.
  std::optional<Outcome> value_all_at_once() {
    constexpr std::uint64_t short_while = 4'000'000;
    if (!request_.options.strategy.empty() || request_.options.max_depth) return std::nullopt;
    if (plan(instance_, request_).strategy->about.values_each_move) return std::nullopt;
    Request request = request_;
    for (const Strategy* const strategy : strategies())
      if (strategy->about.values_each_move) request.options.strategy = strategy->about.name;
    try {
      Outcome outcome = search(instance_, request, 4, short_while);
      return outcome.status != Status::limit ? std::optional(std::move(outcome)) : std::nullopt;
    } catch (const NotApplicable&) {
      return std::nullopt;
    }
  }

  /// A search for each move that is not yet proven. It knows the value, but not how far the end is. If the searches
  /// `share_out` the limits, each takes an equal part of what is left.
  Limit search_each_move(Request request, bool share_out, std::vector<MoveValue>& moves) {
    request.options.moves = false;
    if (auto& depth = request.options.max_depth) depth = std::max(*depth, 2U) - 1;
    Limit limit = Limit::none;
    start_->for_each_step(View::legal, [&](const Position::Step& step) {
      MoveValue& move = moves.at(step.choice);
      if (move.optimal) return;
      Outcome rest;
      rest.limit = limit_reached();
      const auto parts = static_cast<unsigned>(share_out ? moves.size() - step.choice : 1);
      if (rest.limit == Limit::none) rest = search(*instance_.from(*step.next), request, parts);
      if (rest.status == Status::limit && limit == Limit::none) limit = rest.limit;
      if (rest.value && (rest.optimal || !move.entry.value)) move.entry.value = sum_of(step.weight, *rest.value);
      move.optimal = rest.optimal;
    });
    return limit;
  }

  /// Where a game can be guessed at, every search gets a turn before any may use up the limits on a proof.
  Outcome search_all_moves() {
    std::vector<MoveValue> moves;
    start_->for_each_step(View::legal, [&](const Position::Step& step) { moves.push_back({step.word, {}, false}); });
    const Options& options = request_.options;
    const bool takes_turns = instance_.traits().has(Hook::evaluate) && (options.time_limit() || options.max_states);
    Outcome whole = search(instance_, request_, takes_turns ? 2 : 1);
    if (whole.status != Status::limit && whole.each_move.size() == moves.size()) return whole;
    Request plain = request_;
    plain.extra = Extra::none;
    const auto may_go_on = [&](Limit limit) {
      return takes_turns && (limit == Limit::time || limit == Limit::states) && limit_reached() == Limit::none;
    };
    Limit limit = search_each_move(plain, takes_turns, moves);
    if (may_go_on(limit)) limit = search_each_move(plain, false, moves);
    if (may_go_on(whole.limit)) {
      if (Outcome again = search(instance_, plain, 1); again.optimal) whole = std::move(again);
    }
    if (limit != Limit::none && whole.status != Status::limit) {
      whole.status = Status::limit;
      whole.limit = limit;
    }
    whole.each_move = std::move(moves);
    return whole;
  }

  const Instance& instance_;
  const Request& request_;
  Budget& budget_;
  std::shared_ptr<const Position> start_;
  std::uint64_t most_stored_ = 0;
};

}  // namespace

Outcome run_each_move(const Instance& instance, const Request& request) {
  if (instance.traits().has_chance) return run(instance, request);
  if (instance.traits().kind != Kind::game)
    throw NotApplicable("--each-move is for games and puzzles with chance, or needs --table");
  return run_within(request, [&](Budget& budget, Outcome& own) { own = EachMove(instance, request, budget).run(); });
}

}  // namespace wend::detail
