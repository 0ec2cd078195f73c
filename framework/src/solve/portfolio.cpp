// The default strategy: a portfolio, whose order comes from the hooks and is corrected as it runs.
//
// The first candidate leads. Each time that its work has doubled it is paused for a review, and loses the lead if
//   - it expands the same states over and over,
//   - it has done as much work as a rival needs at the very most, or
//   - a rival's trial, on a small share of the work, proves a bound that the leader was much slower to prove.
// A trial that finishes gives the answer. Work is counted in states and never timed, so on one thread the course is the
// same in every run.
//
// One rival may be a companion, whose search goes on in turns with the leader's and gets as much work.
//
// A rival that fails is only dropped. If it has taken the lead by then, the one that it overtook begins again.

#include <algorithm>
#include <utility>

#include "attempt.hpp"
#include "default_order.hpp"
#include "search/estimate_check.hpp"
#include "search/trial.hpp"

namespace wend::detail {
namespace {

class Portfolio {
 public:
  Portfolio(const Instance& instance, const Request& request, Budget& budget, Incumbent& incumbent)
      : instance_(instance),
        traits_(instance.traits()),
        request_(request),
        budget_(budget),
        incumbent_(incumbent),
        candidates_(candidates(instance, request)) {}

  Outcome run() {
    for (;; budget_.set_stored(0)) {
      try {
        if (std::optional<Outcome> outcome = lead()) return std::move(*outcome);
      } catch (const UnsuitedToNegativeCost&) {
        if (!keep_those_that_take_negative_costs()) throw;
      } catch (const NegativeCost&) {
        throw;
      } catch (const Unsuited&) {
        if (candidates_.size() == 1) throw;
        candidates_.erase(candidates_.begin());
      } catch (const FalseEstimate&) {
        throw;
      } catch (...) {
        if (!hand_back()) throw;
      }
    }
  }

 private:
  /// Beside a leader that `outlasts_rivals`, trials end after so many states.
  static constexpr double last_blind_trial = 1 << 22, last_guided_trial = 1 << 24;
  /// The part of the leader's work for a trial that may find solutions before a limit on time, where the leader does
  /// not.
  static constexpr double improving_share = 1.0 / 4;
  /// The unit of `heuristic_effort`, in that of `Place::cost`.
  static constexpr double cost_of_stored_state = 10;

  /// What a review decides: nothing, that a trial has the answer, or that a rival takes the lead.
  struct Verdict {
    std::optional<Outcome> answer{};
    const Strategy* new_leader = nullptr;

    explicit operator bool() const { return answer || new_leader != nullptr; }
  };

  /// What is known of the leader's search.
  struct Lead {
    /// What it had proven after so much work.
    struct Milestone {
      double work;
      Amount bound;
    };

    const Search* search = nullptr;
    /// One that stores nothing is slow only until its tables have grown, while a rival with no heuristic is quick only
    /// until it has filled the memory. So in a vast space that rival may finish an easy instance, but not take the
    /// lead.
    bool outlasts_rivals = false;
    HeuristicChoice heuristic{};
    std::uint64_t heuristic_since = 0;  // In states generated.
    std::vector<Milestone> milestones{};
    unsigned reviews = 0;
    double effort = 0;
  };

  /// A rival's search, under part of the limits.
  struct RivalSearch {
    RivalSearch(Portfolio& whole, const Candidate& given, const Quota& quota)
        : portfolio(whole),
          rival(given),
          request{.job = whole.request_.job,
                  .options = whole.request_.options,
                  .listener = whole.request_.listener,
                  .checks_estimates = whole.request_.checks_estimates,
                  .may_guess = whole.request_.may_guess},
          trial(whole.budget_, quota, *this) {}

    void operator()(Budget& budget, Outcome& outcome) const {
      Search search = portfolio.prepare(rival, request, budget, outcome);
      outcome.has_negative_estimate |= portfolio.lead_.search->outcome.has_negative_estimate;
      search.threads = 1;
      portfolio.choose_rival_heuristic(search);
      portfolio.attempt(search, run_and_confirm);
    }

    Portfolio& portfolio;
    Candidate rival;
    Request request;
    Trial trial;
  };

  const Candidate& leader() const { return candidates_.front(); }

  /// None if another is to lead.
  std::optional<Outcome> lead() {
    lead_ = {.effort = effort_of(leader())};
    const auto work = [&](Budget& budget, Outcome& outcome) {
      Search search = prepare(leader(), request_, budget, outcome);
      lead_.search = &search;
      lead_.heuristic = search.spec.heuristic;
      const bool has_tables = search.spec.heuristic.kind == HeuristicChoice::pdb;
      lead_.outlasts_rivals = has_tables && !leader().strategy->about.uses_encoding() && is_vast();
      attempt(search, carry_out);
    };
    Trial leading(budget_, {}, work);
    const bool has_rivals =
        candidates_.size() > 1 && !leader().place->is(Place::unchallenged) && may_restart(traits_, request_);
    std::optional<RivalSearch> companion;
    std::uint64_t due = request_.pace.first_review;
    for (std::uint64_t pause = next_pause({}, due); has_rivals && leading.advance(pause);) {
      const Stats done = leading.counts();
      Verdict verdict = take_turn(companion, work_of(leader(), done, lead_.effort));
      if (!verdict && done.generated >= due) {
        due = 2 * done.generated;
        verdict = review(done);
      }
      pause = next_pause(done, due);
      if (!verdict) continue;
      companion.reset();
      incumbent_.update(leading.abandon(), traits_);
      if (verdict.answer) return std::move(verdict.answer);
      former_.push_back(leader().strategy);
      put_first(verdict.new_leader);
      return std::nullopt;
    }
    Outcome outcome = leading.finish();
    if (!has_run_out(outcome)) return outcome;
    incumbent_.update(outcome, traits_);
    // It begins again, with the memory that its companion took.
    if (companion) fail(companion->rival);
    if (companion || hand_back() || drop_inexact_leader()) return std::nullopt;
    return outcome;
  }

  double effort_of(const Candidate& candidate) const {
    if (!traits_.has(Hook::heuristic_effort)) return 0;
    const NamedHeuristic heuristic = plan_with(*candidate.strategy, instance_, request_).heuristic;
    const bool is_own =
        heuristic.choice.kind == HeuristicChoice::own || heuristic.choice.kind == HeuristicChoice::listed;
    return is_own ? instance_.heuristic_effort(heuristic.name) * cost_of_stored_state : 0;
  }

  /// A state is estimated when it is stored.
  static double work_of(const Candidate& candidate, const Stats& done, double effort) {
    return static_cast<double>(done.generated) * candidate.place->cost + static_cast<double>(done.stored) * effort;
  }

  const Candidate* find_companion() const {
    const auto found = std::ranges::find_if(candidates_.begin() + 1, candidates_.end(),
                                            [&](const Candidate& rival) { return rival.place->is(Place::alongside); });
    return found == candidates_.end() || has_failed(*found) ? nullptr : &*found;
  }

  /// In states generated.
  static std::uint64_t end_of_turn(const Stats& done) { return done.generated + done.generated / 8 + 16; }
  std::uint64_t next_pause(const Stats& done, std::uint64_t review) const {
    return find_companion() != nullptr ? std::min(end_of_turn(done), review) : review;
  }

  /// Lets the companion catch up with the leader's work.
  Verdict take_turn(std::optional<RivalSearch>& companion, double work) {
    const Candidate* const rival = find_companion();
    if (rival == nullptr || work < static_cast<double>(request_.pace.first_review) * cost_of_stored_state) return {};
    if (!companion) companion.emplace(*this, *rival, Quota{.bytes = budget_.memory_left() / 4 * 3});
    Trial& trial = companion->trial;
    const double effort = effort_of(*rival);
    bool has_ended = true;
    Outcome outcome = guard(*rival, [&]() -> Outcome {
      while (work_of(*rival, trial.counts(), effort) < work)
        if (!trial.advance(end_of_turn(trial.counts()))) return trial.finish();
      has_ended = false;
      return {};
    });
    if (!has_ended) return {};
    companion.reset();
    fail(*rival);
    return is_answer(outcome) ? Verdict{.answer = std::move(outcome)} : Verdict();
  }

  /// Otherwise what it has found is kept.
  bool is_answer(const Outcome& outcome) {
    if (outcome.status != Status::limit && !outcome.has_overflowed) return true;
    incumbent_.update(outcome, traits_);
    return outcome.limit == Limit::observer || outcome.limit == Limit::solutions;
  }

  Search prepare(const Candidate& candidate, const Request& request, Budget& budget, Outcome& outcome) {
    Search search = prepare_search(*candidate.strategy, instance_, request, budget, outcome);
    search.incumbent = &incumbent_;
    search.is_tentative = candidate.place->is(Place::tentative);
    outcome.has_negative_estimate = has_negative_estimate_;
    return search;
  }

  /// A negative estimate that one search has met allows those after it to meet negative costs.
  void attempt(Search& search, void (*strategy)(Search&)) {
    try {
      strategy(search);
    } catch (...) {
      has_negative_estimate_ |= search.outcome.has_negative_estimate;
      throw;
    }
  }

  Verdict review(const Stats& done) {
    note_milestone(done.generated);
    const Place& place = *leader().place;
    const auto generated = static_cast<double>(done.generated), expanded = static_cast<double>(done.expanded + 1);
    const bool repeats =
        place.is(Place::may_repeat) && done.stored != 0 && expanded > 3 * static_cast<double>(done.stored);
    const bool repeats_work = lead_.search->outcome.repeats_work;
    const bool has_trials = lead_.reviews++ % 2 == 0 || repeats_work;
    for (const Candidate& rival : std::span(candidates_).subspan(1)) {
      if (has_failed(rival) || rival.place->is(Place::alongside)) continue;
      if (may_overtake(rival) && (repeats || expanded * place.cost >= most_work(rival)))
        return {.new_leader = rival.strategy};
      if (lead_.outlasts_rivals && generated > (is_outlasted(rival) ? last_blind_trial : last_guided_trial)) continue;
      if (!has_trials || !(rival.place->is(Place::tried) || repeats_work)) continue;
      if (Verdict verdict = give_trial(rival, work_of(leader(), done, lead_.effort) * share_for(rival))) return verdict;
    }
    return {};
  }

  void note_milestone(std::uint64_t generated) {
    const HeuristicChoice& heuristic = lead_.search->spec.heuristic;
    if (heuristic.kind != lead_.heuristic.kind || heuristic.tables != lead_.heuristic.tables) {
      // It has begun again with a better one.
      lead_.heuristic = heuristic;
      lead_.heuristic_since = generated;
      lead_.milestones.clear();
    }
    if (const std::optional<Amount>& bound = lead_.search->outcome.bound)
      lead_.milestones.push_back(
          {static_cast<double>(generated - lead_.heuristic_since) * leader().place->cost, *bound});
  }

  /// In expansions, weighed by their cost.
  double most_work(const Candidate& rival) const {
    if (!rival.place->is(Place::within_ranks)) return INFINITY;
    return static_cast<double>(instance_.encoding_facts().ranks) * rival.place->cost;
  }

  /// Of the leader's work.
  double share_for(const Candidate& rival) const {
    const double usual = request_.pace.trial_share;
    if (lead_.search->outcome.repeats_work) return std::max(usual, 1.0);
    const bool alone_improves = rival.strategy->about.improves && !leader().strategy->about.improves;
    return alone_improves && request_.options.time_limit() ? std::max(usual, improving_share) : usual;
  }

  Verdict give_trial(const Candidate& rival, double work) {
    const Quota quota{.states = static_cast<std::uint64_t>(work / (rival.place->cost + effort_of(rival))),
                      .bytes = budget_.memory_left() / 4};
    Outcome outcome = guard(rival, [&] { return RivalSearch(*this, rival, quota).trial.finish(); });
    if (is_answer(outcome)) return {.answer = std::move(outcome)};
    if (outcome.limit == Limit::memory) fail(rival);
    const bool compares_bounds = !rival.place->is(Place::loose_bound) && !leader().place->is(Place::loose_bound);
    const bool wins = compares_bounds && !is_outlasted(rival) && may_overtake(rival) && !budget_.has_stopped() &&
                      outcome.bound && was_slower_to_prove(*outcome.bound, work);
    return {.new_leader = wins ? rival.strategy : nullptr};
  }

  /// Only a fault of the rules that would mislead the leader too is passed on.
  Outcome guard(const Candidate& rival, FunctionRef<Outcome()> search) {
    try {
      return search();
    } catch (const UnsuitedToNegativeCost&) {
      if (has_negative_estimate_) lead_.search->note_negative_estimate();
      return fail(rival);
    } catch (const NegativeCost&) {
      throw;
    } catch (const FalseEstimate&) {
      throw;
    } catch (...) {
      // The leader may never call the hook that has failed.
      return fail(rival);
    }
  }

  /// It gets no more trials, but may still be handed the lead.
  Outcome fail(const Candidate& rival) {
    failed_.push_back(rival.strategy);
    return {};
  }

  void choose_rival_heuristic(Search& rival) const {
    NamedHeuristic chosen;
    if (traits_.kind == Kind::tree)
      chosen = {};  // A tree is searched by its bound, of which `heuristic` may be only a helper.
    else if (rival.spec.heuristic.kind != HeuristicChoice::pdb)
      return;
    else if (lead_.search->spec.heuristic.tables != nullptr)
      chosen = {lead_.search->outcome.heuristic, lead_.search->spec.heuristic};
    else
      chosen = traits_.plain_heuristic();  // A trial builds no table.
    rival.spec.heuristic = chosen.choice;
    rival.outcome.heuristic = chosen.name;
    if (chosen.choice.tables != nullptr) rival.outcome.add_tables(*chosen.choice.tables);
  }

  bool has_failed(const Candidate& rival) const { return std::ranges::count(failed_, rival.strategy) != 0; }
  bool may_overtake(const Candidate& rival) const {
    return !has_failed(rival) && !has_handed_back_ && std::ranges::count(former_, rival.strategy) == 0;
  }
  bool is_outlasted(const Candidate& rival) const {
    return lead_.outlasts_rivals && !rival.strategy->about.uses_heuristic();
  }

  bool is_vast() const {
    const std::uint64_t ranks = instance_.encoding_facts().ranks;
    return traits_.has(Hook::fields) && (ranks == 0 || ranks >> 32 != 0);
  }

  bool was_slower_to_prove(const Amount& bound, double work) const {
    return std::ranges::any_of(lead_.milestones, [&](const Lead::Milestone& milestone) {
      return milestone.work >= 1.5 * work && traits_.is_better(milestone.bound, bound) &&
             !equal_amounts(milestone.bound, bound);
    });
  }

  /// False if the leader was one of them, or there is none.
  bool keep_those_that_take_negative_costs() {
    const auto cannot = [](const Candidate& one) {
      return one.place->sound == Sound::if_no_negative_cost || !one.strategy->about.takes_any_sign();
    };
    if (!cannot(leader())) return false;
    std::erase_if(candidates_, cannot);
    return !candidates_.empty();
  }

  /// Drops a leader that has failed, for the last one that lost the lead. False if there is none.
  bool hand_back() {
    const auto rivals = std::span(candidates_).subspan(1);
    std::erase_if(former_,
                  [&](const Strategy* one) { return std::ranges::count(rivals, one, &Candidate::strategy) == 0; });
    if (former_.empty()) return false;
    candidates_.erase(candidates_.begin());
    put_first(former_.back());
    former_.pop_back();
    has_handed_back_ = true;
    return true;
  }

  /// One that only looks for some solution has run out of memory. False if the leader is another kind, or the last.
  bool drop_inexact_leader() {
    if (leader().strategy->about.exact || candidates_.size() == 1) return false;
    candidates_.erase(candidates_.begin());
    return true;
  }

  void put_first(const Strategy* strategy) {
    const auto place = std::ranges::find(candidates_, strategy, &Candidate::strategy);
    std::rotate(candidates_.begin(), place, place + 1);
  }

  const Instance& instance_;
  const Traits& traits_;
  const Request& request_;
  Budget& budget_;
  Incumbent& incumbent_;
  std::vector<Candidate> candidates_;
  std::vector<const Strategy*> former_;  // Those that have lost the lead.
  std::vector<const Strategy*> failed_;
  Lead lead_;
  bool has_handed_back_ = false, has_negative_estimate_ = false;
};

}  // namespace

bool may_restart(const Traits& traits, const Request& request) {
  return !traits.observed && request.job != Job::list && request.extra == Extra::none && request.cluster == nullptr;
}

Outcome run_portfolio(const Instance& instance, const Request& request, Budget& budget, Incumbent& incumbent) {
  return Portfolio(instance, request, budget, incumbent).run();
}

}  // namespace wend::detail
