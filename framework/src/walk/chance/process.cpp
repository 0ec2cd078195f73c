#include "process.hpp"

#include <algorithm>
#include <numeric>

#include "walk/components.hpp"

namespace wend::detail {

Process::Process(Budget& given)
    : budget(&given),
      maximizing(budget),
      first_moves(budget, 1),
      first_outcomes(budget, 1),
      targets(budget),
      costs(budget),
      probabilities(budget),
      exits(budget, 1) {}

void Process::add_move(double cost) {
  if (targets.size() >= none / 2) throw LimitReached{Limit::memory};
  costs.push_back(cost);
  first_outcomes.push_back(static_cast<Id>(targets.size()));
}

void Process::add_state(bool is_maximizing) {
  maximizing.push_back(is_maximizing);
  first_moves.push_back(move_count());
}

Process Process::part(const Part& wanted) const {
  Process made(*budget);
  std::size_t most_outcomes = 0;
  for (const Id member : wanted.members) most_outcomes += first_outcome_of(member + 1) - first_outcome_of(member);
  made.targets.reserve(most_outcomes);
  made.probabilities.reserve(most_outcomes);
  made.exits[0] = size();
  const Id end = wanted.numbers[wanted.members.back()] + 1;
  const auto number_of = [&](Id target) {
    if (target < size() && wanted.numbers[target] != none) return wanted.numbers[target];
    if (target == size()) return end;
    made.exits.push_back(target);
    return end + static_cast<Id>(made.exits.size() - 1);
  };
  Poller poller(budget);
  for (std::size_t i = 0; i < wanted.members.size(); ++i) {
    poller.poll_if_due();
    const Id member = wanted.members[i];
    for (const Id move : moves(member)) {
      if (!wanted.kept.empty() && !wanted.kept[move]) continue;
      for (Id outcome = first_outcomes[move]; outcome < first_outcomes[move + 1]; ++outcome)
        made.add_outcome(number_of(targets[outcome]), probabilities[outcome]);
      if (wanted.discount != 0) made.add_outcome(end, wanted.discount);
      made.add_move(costs[move]);
    }
    if (i + 1 < wanted.members.size() && wanted.numbers[wanted.members[i + 1]] == wanted.numbers[member]) continue;
    if (!wanted.may_stay.empty() && wanted.may_stay[member]) {
      made.add_outcome(end, 1);
      made.add_move(0);
    }
    made.add_state(maximizing[member]);
  }
  return made;
}

Backward::Backward(const Process& process)
    : process_(process),
      firsts_(process.budget, process.value_count() + 2),
      moves_(process.budget, process.targets.size()),
      owners_(process.budget, process.move_count()) {
  for (const Id target : process.targets) ++firsts_[target + 2];
  std::partial_sum(firsts_.begin(), firsts_.end(), firsts_.begin());
  Poller poller(process.budget);
  for (Id state = 0; state < process.size(); ++state) {
    poller.poll_if_due();
    for (const Id move : process.moves(state)) {
      owners_[move] = state;
      for (const Id target : process.targets_of(move)) moves_[firsts_[target + 1]++] = move;
    }
  }
}

void Backward::attract(std::span<const bool> usable, std::span<Id> awaited, std::span<const Id> given,
                       FunctionRef<void(Id, Id, Id)> settle) const {
  Buffer<Id> settled(process_.budget, process_.exits.size());
  std::iota(settled.begin(), settled.end(), process_.size());
  settled.append(given.data(), given.size());
  Buffer<bool> is_counted(process_.budget, process_.move_count());
  Poller poller(process_.budget);
  for (std::size_t next = 0; next < settled.size(); ++next) {
    poller.poll_if_due();
    for (const Id move : moves_into(settled[next])) {
      const Id state = owners_[move];
      if (!usable[move] || awaited[state] == 0 || std::exchange(is_counted[move], true) || --awaited[state] != 0)
        continue;
      settle(state, move, settled[next]);
      settled.push_back(state);
    }
  }
}

void Backward::prune(std::span<bool> kept) const {
  Buffer<Id> left(process_.budget, process_.size()), stuck(process_.budget);
  for (Id move = 0; move < process_.move_count(); ++move) left[owners_[move]] += kept[move] ? 1 : 0;
  for (Id state = 0; state < process_.size(); ++state)
    if (left[state] == 0) stuck.push_back(state);
  Poller poller(process_.budget);
  for (std::size_t next = 0; next < stuck.size(); ++next) {
    poller.poll_if_due();
    for (const Id move : moves_into(stuck[next]))
      if (std::exchange(kept[move], false) && --left[owners_[move]] == 0) stuck.push_back(owners_[move]);
  }
}

Buffer<bool> flags(Budget& budget, std::size_t count, bool value) {
  Buffer<bool> all(&budget, count);
  std::ranges::fill(all, value);
  return all;
}

Buffer<bool> sure_moves(const Process& process) {
  using Id = Process::Id;
  const Backward backward(process);
  Buffer<bool> kept = flags(*process.budget, process.move_count(), true);
  Buffer<Id> awaited(process.budget, process.size());
  for (bool has_dropped = true; std::exchange(has_dropped, false);) {
    backward.prune(kept);
    std::ranges::fill(awaited, 1);
    backward.attract(kept, awaited, {}, [](Id /*state*/, Id /*move*/, Id /*outcome*/) {});
    for (Id state = 0; state < process.size(); ++state) {
      if (awaited[state] == 0) continue;
      for (const Id move : process.moves(state)) has_dropped |= std::exchange(kept[move], false);
    }
  }
  return kept;
}

Buffer<Process::Id> end_components(const Process& process, std::span<bool> kept) {
  using Id = Process::Id;
  Buffer<Id> component(process.budget, process.size());
  const auto drop_those_that_leave = [&] {
    bool has_dropped = false;
    for (Id state = 0; state < process.size(); ++state) {
      const auto leaves = [&](Id target) { return target >= process.size() || component[target] != component[state]; };
      for (const Id move : process.moves(state))
        if (kept[move] && std::ranges::any_of(process.targets_of(move), leaves))
          has_dropped |= std::exchange(kept[move], false);
    }
    return has_dropped;
  };
  drop_those_that_leave();
  const Backward backward(process);
  do {
    backward.prune(kept);
    std::iota(component.begin(), component.end(), 0);
    if (std::ranges::none_of(kept, std::identity())) break;
    Buffer<Id> targets(process.budget, process.targets.size());
    for (Id move = 0; move < process.move_count(); ++move) {
      for (Id outcome = process.first_outcomes[move]; outcome < process.first_outcomes[move + 1]; ++outcome)
        targets[outcome] = kept[move] ? process.targets[outcome] : Process::none;
    }
    Components components(
        *process.budget, process.size(), [&](Id state) { return process.first_outcome_of(state); },
        [&](std::size_t outcome) { return targets[outcome]; });
    const auto name = [&](std::span<const Id> members) {
      for (const Id member : members) component[member] = members.back();
    };
    for (Id state = 0; state < process.size(); ++state) components.from(state, name);
  } while (drop_those_that_leave());
  return component;
}

}  // namespace wend::detail
