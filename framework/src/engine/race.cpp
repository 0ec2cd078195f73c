// The default strategy. The hooks give an order, and the run corrects it.
//
// The first claimant leads. Each time that its work has doubled it is reviewed, and loses the lead if
//   - it expands the same states over and over (`most_repeats`),
//   - it has done as much work as another needs at the very most (`most_states`), or
//   - another, on a small share of the work, finishes or proves a bound that the leader was much slower to prove.
// Work is counted in states and never timed, so on one thread the course is the same in every run.

#include <algorithm>

#include "attempt.hpp"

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
        request_(request),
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
      } catch (const Unsuited&) {
        if (field_.size() == 1) throw;
        field_.erase(field_.begin());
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
        // One that was only slower may need less memory.
        if (reached.limit == Limit::memory && !former_.empty() && is_in_field(former_.back())) {
          field_.erase(field_.begin());
          put_first(former_.back());
          field_.front().claim.is_sure = true;
          former_.pop_back();
        } else {
          if (known_.value) outcome_.line = std::move(known_.line);
          outcome_.value = known_.value;
          outcome_.bound = known_.bound;
          throw;
        }
      }
      outcome_ = {};
      budget_.set_stored(0);
    }
  }

 private:
  static constexpr std::uint64_t never = ~std::uint64_t{0}, first_review = 1 << 13;
  /// Beside a leader that `outlasts_rivals_`, trials end after so many states.
  static constexpr double last_blind_trial = 1 << 22, last_guided_trial = 1 << 24;
  /// A trial has this part of the leader's work, at every other review. One that may find solutions before a limit on
  /// time has more.
  static constexpr double trial_share = 1.0 / 24, improving_share = 1.0 / 4;

  /// What the leader had proven after so much work.
  struct Milestone {
    double work;
    std::optional<Amount> bound;
  };

  void lead() {
    budget_.review_at = never;
    Search search = prepare_search(*field_.front().strategy, instance_, request_, budget_, outcome_);
    // An observer or a listener must see one search, and the ranks of a cluster must all run the same.
    const bool is_alone = instance_.traits().observed || request_.job == Job::list || request_.cluster != nullptr;
    if (field_.size() > 1 && !field_.front().claim.is_sure && !is_alone) {
      began_ = guided_from_ = budget_.counts();
      guide_ = search.spec.heuristic;
      outlasts_rivals_ =
          guide_.kind == HeuristicChoice::patterns && !field_.front().strategy->uses_encoding && is_vast();
      milestones_.clear();
      reviews_ = 0;
      budget_.on_review = [this, &search] { return review(search); };
      budget_.review_at = began_.generated + first_review;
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
    const bool has_trials = reviews_++ % 2 == 0;
    for (Candidate& rival : std::span(field_).subspan(1)) {
      if (rival.claim.priority == 0 || std::ranges::count(former_, rival.strategy) != 0) continue;
      const double most_work = static_cast<double>(rival.claim.most_states) * generated / expanded * rival.claim.cost;
      if (repeats || (most_work != 0 && generated * claim.cost >= most_work)) throw Overtaken{rival.strategy};
      if (outlasts_rivals_ && generated > (is_outlasted(rival) ? last_blind_trial : last_guided_trial)) continue;
      if (has_trials && rival.claim.wants_trials) try_beside(leader, rival, generated * claim.cost);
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

  void try_beside(const Search& leader, Candidate& rival, double leaders_work) {
    const bool is_improving = rival.strategy->about.improves && request_.options.timeout;
    const double work = leaders_work * (is_improving ? improving_share : trial_share);
    const std::uint64_t states = std::min(static_cast<std::uint64_t>(work / rival.claim.cost), budget_.states_left());
    Budget budget(budget_, states, budget_.memory_left() / 4);
    const Request request{.job = request_.job, .options = request_.options};
    Outcome outcome;
    try {
      Search trial = prepare_search(*rival.strategy, instance_, request, budget, outcome);
      trial.threads = 1;
      if (trial.spec.heuristic.kind == HeuristicChoice::patterns) {
        // It builds no table, and takes the leader's if there is one.
        trial.spec.heuristic = leader.spec.heuristic;
        outcome.heuristic = outcome_.heuristic;
      }
      rival.strategy->search(trial);
    } catch (const Unsuited&) {
      rival.claim.priority = 0;
    } catch (const LimitReached& reached) {
      if (reached.limit == Limit::memory) rival.claim.priority = 0;
    }
    const Stats done = budget.counts();
    budget_.record(done.expanded, done.generated);
    if (outcome.status != Status::limit && !outcome.has_overflowed)
      throw FinishedByTrial{std::move(outcome), done.stored};
    keep_what_is_known(outcome);
    budget_.check_time();
    if (is_outlasted(rival)) return;
    if (rival.claim.priority != 0 && outcome.bound && was_slower_to_prove(*outcome.bound, work))
      throw Overtaken{rival.strategy};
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

  bool is_in_field(const Strategy* strategy) const {
    return std::ranges::count(std::span(field_).subspan(1), strategy, &Candidate::strategy) != 0;
  }

  void put_first(const Strategy* strategy) {
    const auto place = std::ranges::find(field_, strategy, &Candidate::strategy);
    std::rotate(field_.begin(), place, place + 1);
  }

  const Instance& instance_;
  const Request& request_;
  Budget& budget_;
  Outcome& outcome_;
  std::vector<Candidate> field_;
  std::vector<const Strategy*> former_;  // Those that have lost the lead.
  Outcome known_;
  Stats began_, guided_from_;
  HeuristicChoice guide_;
  std::vector<Milestone> milestones_;
  unsigned reviews_ = 0;
  bool outlasts_rivals_ = false;
};

}  // namespace

void run_race(const Instance& instance, const Request& request, Budget& budget, Outcome& outcome) {
  Race(instance, request, budget, outcome).run();
}

}  // namespace wend::detail
