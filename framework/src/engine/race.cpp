// The default strategy. The hooks give an order, and the run corrects it.
//
// The first claimant leads. Each time that its work has doubled it is reviewed, and loses the lead if
//   - it expands the same states over and over (`most_repeats`),
//   - it has done as much work as another needs at the very most (`most_states`), or
//   - another, on a small share of the work, finishes or proves a bound that the leader was much slower to prove.
// Work is counted in states and never timed, so on one thread the course is the same in every run.
//
// A rival that fails is only dropped, even if it has taken the lead. A leader that runs out of memory hands back to the
// one that it overtook, or else to the plan that less memory would have led to.

#include <algorithm>
#include <exception>

#include "attempt.hpp"
#include "proofs.hpp"

namespace wend::detail {
namespace {

/// Unwinds the leader.
struct Overtaken {
  const Strategy* by;
};
struct FinishedByTrial {
  Outcome outcome;
  std::uint64_t stored;
};

class Race {
 public:
  Race(const Instance& instance, const Request& request, Budget& budget, Outcome& outcome)
      : instance_(instance),
        request_(&request),
        budget_(budget),
        outcome_(outcome),
        field_(candidates(instance, request)) {}

  ~Race() {
    budget_.review_at = never;
    budget_.on_review = nullptr;
  }
  Race(const Race&) = delete;
  Race& operator=(const Race&) = delete;

  void run() {
    for (;;) {
      try {
        return lead();
      } catch (const Overtaken& overtaken) {
        keep_what_is_known(outcome_);
        former_.push_back(field_.front().strategy);
        put_first(overtaken.by);
      } catch (FinishedByTrial& finished) {
        outcome_ = std::move(finished.outcome);
        return budget_.set_stored(finished.stored);
      } catch (const LimitReached& reached) {
        if (outcome_.status != Status::limit) throw;
        keep_what_is_known(outcome_);
        if (reached.limit != Limit::memory) end_at_limit(reached);
        if (!hand_back()) plan_for_less_memory(reached);
      } catch (const NegativeCost& negative) {
        keep_those_that_take(negative);
      } catch (const Unsuited&) {
        if (field_.size() == 1) throw;
        field_.erase(field_.begin());
      } catch (const FalseEstimate&) {
        throw;
      } catch (...) {
        if (!hand_back()) throw;
      }
      const bool has_negative_estimate = outcome_.has_negative_estimate;
      outcome_ = {};
      outcome_.has_negative_estimate = has_negative_estimate;
      budget_.set_stored(0);
      budget_.resume();
    }
  }

 private:
  static constexpr std::uint64_t never = ~std::uint64_t{0};
  /// Beside a leader that `outlasts_rivals_`, trials end after so many states.
  static constexpr double last_blind_trial = 1 << 22, last_guided_trial = 1 << 24;
  /// The part of the leader's work for a trial that may find solutions before a limit on time, where the leader does
  /// not.
  static constexpr double improving_share = 1.0 / 4;

  /// What the leader had proven after so much work.
  struct Milestone {
    double work;
    std::optional<Amount> bound;
  };

  /// A leader that has run out of memory.
  struct Exhausted {
    const Strategy* strategy;
    Outcome outcome;
    LimitReached reached;
  };

  /// An observer or a listener must see one search, and the ranks of a cluster must all run the same.
  bool is_alone() const {
    return instance_.traits().observed || request_->job == Job::list || request_->on_move_value ||
           request_->cluster != nullptr;
  }

  void lead() {
    budget_.review_at = never;
    Search search = prepare_search(*field_.front().strategy, instance_, *request_, budget_, outcome_);
    if (field_.size() > 1 && !field_.front().claim.is_sure && !is_alone()) {
      began_ = guided_from_ = budget_.counts();
      guide_ = search.spec.heuristic;
      outlasts_rivals_ =
          guide_.kind == HeuristicChoice::patterns && !field_.front().strategy->uses_encoding && is_vast();
      milestones_.clear();
      reviews_ = 0;
      budget_.on_review = [this, &search] { return review(search); };
      budget_.review_at = began_.generated + request_->pace.first_review;
    }
    carry_out(search);
  }

  std::uint64_t review(const Search& leader) {
    const Claim& claim = field_.front().claim;
    const Stats now = budget_.counts();
    const auto generated = static_cast<double>(now.generated - began_.generated);
    const auto expanded = static_cast<double>(now.expanded - began_.expanded + 1);
    note_milestone(leader, now);
    const bool repeats =
        claim.most_repeats != 0 && now.stored != 0 && expanded > claim.most_repeats * static_cast<double>(now.stored);
    const bool has_trials = reviews_++ % 2 == 0 || outcome_.repeats_work;
    for (Candidate& rival : std::span(field_).subspan(1)) {
      if (rival.claim.priority == 0) continue;
      const double most_work = static_cast<double>(rival.claim.most_states) * generated / expanded * rival.claim.cost;
      if (may_overtake(rival) && (repeats || (most_work != 0 && generated * claim.cost >= most_work)))
        throw Overtaken{rival.strategy};
      if (outlasts_rivals_ && generated > (is_outlasted(rival) ? last_blind_trial : last_guided_trial)) continue;
      if (has_trials && (rival.claim.wants_trials || outcome_.repeats_work))
        try_beside(leader, rival, generated * claim.cost * share_for(rival));
    }
    // The trials' states are not the leader's.
    const Stats after = budget_.counts();
    for (Stats* const origin : {&began_, &guided_from_}) {
      origin->generated += after.generated - now.generated;
      origin->expanded += after.expanded - now.expanded;
    }
    return after.generated + static_cast<std::uint64_t>(generated);
  }

  void note_milestone(const Search& leader, const Stats& now) {
    const HeuristicChoice& guide = leader.spec.heuristic;
    if (guide.kind != guide_.kind || guide.tables != guide_.tables) {
      // It has begun again with a better heuristic.
      guide_ = guide;
      guided_from_ = now;
      milestones_.clear();
    }
    const auto generated = static_cast<double>(now.generated - guided_from_.generated);
    if (outcome_.bound) milestones_.push_back({generated * field_.front().claim.cost, outcome_.bound});
  }

  /// Of the leader's work.
  double share_for(const Candidate& rival) const {
    const double usual = request_->pace.trial_share;
    if (outcome_.repeats_work) return std::max(usual, 1.0);
    const bool alone_improves = rival.strategy->about.improves && !field_.front().strategy->about.improves;
    return alone_improves && request_->options.timeout ? std::max(usual, improving_share) : usual;
  }

  void try_beside(const Search& leader, Candidate& rival, double work) {
    const std::uint64_t states = std::min(static_cast<std::uint64_t>(work / rival.claim.cost), budget_.states_left());
    Budget budget(budget_, states, budget_.memory_left() / 4);
    Outcome outcome;
    run_trial(leader, rival, budget, outcome);
    const Stats done = budget.counts();
    budget_.record(done.expanded, done.generated);
    if (outcome.status != Status::limit && !outcome.has_overflowed)
      throw FinishedByTrial{std::move(outcome), done.stored};
    keep_what_is_known(outcome);
    budget_.check_time();
    const bool is_race = rival.claim.races_by_bound && field_.front().claim.races_by_bound && !is_outlasted(rival);
    if (is_race && may_overtake(rival) && outcome.bound && was_slower_to_prove(*outcome.bound, work))
      throw Overtaken{rival.strategy};
  }

  /// A rival that fails loses its claim. Only a fault of the rules that would mislead the leader too is passed on.
  void run_trial(const Search& leader, Candidate& rival, Budget& budget, Outcome& outcome) {
    Request request{.job = request_->job,
                    .options = request_->options,
                    .checks_estimates = request_->checks_estimates,
                    .may_guess = request_->may_guess};
    if (request_->on_improvement) request.on_improvement = [this](const Outcome& so_far) { report(so_far); };
    try {
      Search trial = prepare_search(*rival.strategy, instance_, request, budget, outcome);
      trial.threads = 1;
      if (instance_.traits().kind == Kind::tree) {
        // A tree is searched by its bound, of which `heuristic` may be only a helper.
        trial.spec.heuristic = {};
        outcome.heuristic.clear();
      } else if (trial.spec.heuristic.kind == HeuristicChoice::patterns) {
        // It builds no table, and takes the leader's if there is one.
        if (leader.spec.heuristic.tables != nullptr) {
          trial.spec.heuristic = leader.spec.heuristic;
          outcome.heuristic = outcome_.heuristic;
        } else {
          const NamedHeuristic plain = without_tables(instance_.traits());
          trial.spec.heuristic = plain.choice;
          outcome.heuristic = plain.name;
        }
      }
      run_and_confirm(trial);
      return;
    } catch (const LimitReached& reached) {
      if (reached.limit == Limit::observer) throw;
      if (reached.limit == Limit::memory) rival.claim.priority = 0;
      return;
    } catch (const NegativeCost&) {
      if (outcome.has_negative_estimate) leader.note_negative_estimate();
      if (!leader.allows_negative_costs()) throw;
    } catch (const FalseEstimate&) {
      throw;
    } catch (...) {
      outcome = {};
    }
    rival.claim.priority = 0;
  }

  /// Passes on a rival's solution, if it is the best so far.
  void report(const Outcome& so_far) {
    keep_what_is_known(outcome_);
    const std::optional<Amount> before = known_.value;
    keep_what_is_known(so_far);
    if (known_.value == before) return;
    known_.strategy = so_far.strategy;
    known_.stats = budget_.stats();
    request_->on_improvement(known_);
  }

  bool may_overtake(const Candidate& rival) const {
    return rival.claim.priority != 0 && !has_handed_back_ && std::ranges::count(former_, rival.strategy) == 0;
  }

  bool is_vast() const {
    const std::uint64_t ranks = instance_.encoding_facts().ranks;
    return instance_.traits().has_fields && (ranks == 0 || ranks >> 32 != 0);
  }

  /// A leader that stores nothing is slow only until its tables have grown, while a rival with no heuristic is quick
  /// only until it has filled the memory. So in a vast space that rival may finish an easy instance, but not take the
  /// lead.
  bool is_outlasted(const Candidate& rival) const { return outlasts_rivals_ && !rival.strategy->uses_heuristic; }

  bool was_slower_to_prove(const Amount& bound, double work) const {
    return std::ranges::any_of(milestones_, [&](const Milestone& milestone) {
      return milestone.work >= 1.5 * work && is_better(*milestone.bound, bound) &&
             !equal_amounts(*milestone.bound, bound);
    });
  }

  bool is_better(const Amount& a, const Amount& b) const { return instance_.traits().maximizes ? a > b : a < b; }

  /// The best solution and the tightest bound, for a limit.
  void keep_what_is_known(const Outcome& outcome) {
    if (outcome.value &&
        (!known_.value || instance_.traits().kind == Kind::game || is_better(*outcome.value, *known_.value))) {
      known_.value = outcome.value;
      known_.line = outcome.line;
    }
    if (outcome.bound && (!known_.bound || is_better(*known_.bound, *outcome.bound))) known_.bound = outcome.bound;
  }

  [[noreturn]] void end_at_limit(const LimitReached& reached) {
    if (known_.value) outcome_.line = std::move(known_.line);
    outcome_.value = known_.value;
    outcome_.bound = known_.bound;
    throw reached;
  }

  /// Throws if the puzzle may not have this cost, or no strategy is left.
  void keep_those_that_take(const NegativeCost& negative) {
    const Search search{instance_, *request_, budget_, outcome_, {}};
    if (!search.allows_negative_costs()) throw negative;
    const bool is_first = !std::exchange(has_met_negative_cost_, true);
    drop_unsuited(field_);
    if (!is_first || field_.empty()) throw NegativeCost(negative.cost, outcome_.strategy);
  }

  void drop_unsuited(std::vector<Candidate>& field) const {
    if (has_met_negative_cost_)
      std::erase_if(field, [](const Candidate& one) { return !one.strategy->takes_any_sign; });
  }

  /// Drops a leader that has failed, for the last one that lost the lead. False if there is none.
  bool hand_back() {
    std::erase_if(former_, [&](const Strategy* strategy) { return !is_rival(strategy); });
    if (former_.empty()) return false;
    field_.erase(field_.begin());
    put_first(former_.back());
    former_.pop_back();
    has_handed_back_ = true;
    return true;
  }

  /// Strategies and encodings are chosen by how much memory there is, so with less one that fits might have been. If
  /// there is no such plan, the search ends as the first that ran out did.
  void plan_for_less_memory(const LimitReached& reached) {
    exhausted_.push_back({field_.front().strategy, outcome_, reached});
    const bool may_begin_again = !is_alone() && request_->options.disk.empty() && !request_->on_layer;
    Request less = *request_;
    for (std::uint64_t bytes = memory_for(less.options) / 2; may_begin_again && bytes != 0; bytes /= 2) {
      less.options.max_memory = bytes;
      std::vector<Candidate> field = candidates(instance_, less);
      drop_unsuited(field);
      if (field.empty()) continue;
      const Plan other = plan_with(*field.front().strategy, instance_, less);
      const auto is_same = [&](const Exhausted& tried) {
        return tried.strategy == other.strategy &&
               (!other.strategy->uses_encoding || tried.outcome.encoding == other.encoding.name);
      };
      if (std::ranges::any_of(exhausted_, is_same)) continue;
      field_ = std::move(field);
      request_ = &less_memory_.emplace(std::move(less));
      return;
    }
    outcome_ = std::move(exhausted_.front().outcome);
    end_at_limit(exhausted_.front().reached);
  }

  bool is_rival(const Strategy* strategy) const {
    return std::ranges::count(std::span(field_).subspan(1), strategy, &Candidate::strategy) != 0;
  }

  void put_first(const Strategy* strategy) {
    const auto place = std::ranges::find(field_, strategy, &Candidate::strategy);
    std::rotate(field_.begin(), place, place + 1);
  }

  const Instance& instance_;
  const Request* request_;
  std::optional<Request> less_memory_;
  Budget& budget_;
  Outcome& outcome_;
  std::vector<Candidate> field_;
  std::vector<const Strategy*> former_;  // Those that have lost the lead.
  std::vector<Exhausted> exhausted_;
  Outcome known_;
  Stats began_, guided_from_;
  HeuristicChoice guide_;
  std::vector<Milestone> milestones_;
  unsigned reviews_ = 0;
  bool outlasts_rivals_ = false, has_handed_back_ = false, has_met_negative_cost_ = false;
};

}  // namespace

void run_race(const Instance& instance, const Request& request, Budget& budget, Outcome& outcome) {
  Race(instance, request, budget, outcome).run();
}

}  // namespace wend::detail
