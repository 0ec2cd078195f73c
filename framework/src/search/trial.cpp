#include "trial.hpp"

#include <sys/resource.h>

#include <new>
#include <utility>

namespace wend::detail {
namespace {

void catch_limits(Budget& budget, Work work, Outcome& outcome) {
  try {
    work(budget, outcome);
  } catch (const LimitReached& reached) {
    // One worker may reach a limit just after another has finished.
    if (outcome.status == Status::limit) {
      outcome.limit = reached.limit;
      outcome.bytes_wanted = reached.bytes_wanted;
    }
  } catch (const std::bad_alloc&) {
    outcome.status = Status::limit;
    outcome.limit = Limit::memory;
  }
  outcome.stats = budget.counts();
}

/// Mapping a stack takes longer than a small search, so each thread keeps its last.
thread_local std::unique_ptr<StackMemory> spare_stack;

/// Hooks get as much as they would on the main thread, within reason.
std::unique_ptr<StackMemory> take_stack() {
  if (spare_stack) return std::move(spare_stack);
  rlimit limit{};
  getrlimit(RLIMIT_STACK, &limit);
  return std::make_unique<StackMemory>(std::clamp<rlim_t>(limit.rlim_cur >> 20, 8, 256) << 20);
}

}  // namespace

Outcome run_within(Budget& budget, Work work) {
  Outcome outcome;
  catch_limits(budget, work, outcome);
  return outcome;
}

Outcome run_within(const Request& request, Work work) {
  Budget budget(request.options);
  if (request.listener != &no_listener)
    budget.on_progress() = [&](const Stats& now) { request.listener->progress(now); };
  Outcome outcome = run_within(budget, work);
  outcome.stats = budget.stats();
  return outcome;
}

void Trial::Body::operator()() const { catch_limits(trial.budget_, trial.work_, trial.outcome_); }

Trial::~Trial() {
  if (!coroutine_) return;
  if (!coroutine_->has_ended()) abandon();
  coroutine_.reset();
  spare_stack = std::move(stack_);
}

Outcome Trial::abandon() {
  is_abandoned_ = true;
  try {
    advance(0);
  } catch (...) {
    return {};  // Nobody wants its answer, nor to know why it failed.
  }
  return std::move(outcome_);
}

bool Trial::advance(std::uint64_t states) {
  if (!coroutine_) {
    stack_ = take_stack();
    thread_ = std::this_thread::get_id();
    budget_.on_pause_ = [this] { pause(); };
    coroutine_.emplace(*stack_, body_);
  }
  budget_.pause_at_ = states;
  coroutine_->resume();
  return !coroutine_->has_ended();
}

void Trial::pause() {
  if (std::this_thread::get_id() != thread_) return;
  if (!is_abandoned_) coroutine_->pause();
  if (is_abandoned_) budget_.stop(Limit::cancelled);
}

Outcome Trial::finish() {
  if (!coroutine_) body_();
  while (coroutine_ && !coroutine_->has_ended()) advance(no_limit);
  return std::move(outcome_);
}

bool finishes_within(Search& search, std::uint64_t states, FunctionRef<void(Search&)> work) {
  const auto attempt = [&](Budget& budget, Outcome& ending) {
    Search part = search.under(budget, search.outcome);
    work(part);
    budget.rethrow_limit();
    ending.status = Status::solved;
  };
  const Outcome ended = Trial(search.budget, {.states = states}, attempt).finish();
  search.budget.rethrow_limit();
  if (ended.status != Status::limit) return true;
  if (ended.limit != Limit::states) search.budget.stop(ended.limit, ended.bytes_wanted);
  return false;
}

}  // namespace wend::detail
