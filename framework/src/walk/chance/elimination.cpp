#include "elimination.hpp"

#include <algorithm>

namespace wend::detail {

Elimination::Elimination(const Process& process, std::span<const Id> policy, std::uint64_t& steps_left)
    : budget_(*process.budget),
      memory_(budget_),
      pivots_(&budget_),
      shares_(&budget_),
      places_(&budget_, process.size()) {
  memory_.add(process.size() * sizeof(Row));
  rows_.resize(process.size());
  Poller poller(&budget_);
  for (Id state = 0; state < process.size(); ++state) {
    poller.poll_if_due();
    add_row(process, state, policy[state]);
  }
  // The state that adds the fewest entries goes first, by Markowitz's rule. A place in the heap is brought up to date
  // only when it comes to the top.
  struct Candidate {
    std::uint64_t fill;
    Id state;
  };
  const auto goes_later = [](Candidate a, Candidate b) {
    return a.fill != b.fill ? a.fill > b.fill : a.state > b.state;
  };
  Buffer<Candidate> heap(&budget_);
  const auto offer = [&](Id state) {
    heap.push_back({fill_of(state), state});
    std::push_heap(heap.begin(), heap.end(), goes_later);
  };
  for (Id state = 0; state < process.size(); ++state) offer(state);
  while (!is_complete() && steps_left != 0) {
    poller.poll_if_due();
    std::pop_heap(heap.begin(), heap.end(), goes_later);
    const Candidate next = heap.back();
    heap.pop_back();
    if (rows_[next.state].is_gone) continue;
    if (fill_of(next.state) > next.fill) {
      offer(next.state);
      continue;
    }
    steps_left -= std::min(steps_left, eliminate(next.state));
    for (const Entry& entry : rows_[next.state].entries) offer(entry.state);
  }
}

void Elimination::add_row(const Process& process, Id state, Id move) {
  Row& row = rows_[state];
  Real leaving = 0;
  for (Id outcome = process.first_outcomes[move]; outcome < process.first_outcomes[move + 1]; ++outcome) {
    const Id target = process.targets[outcome];
    if (target == state) continue;
    const Real probability = process.probabilities[outcome];
    leaving += probability;
    if (target < process.size())
      add_entry(state, target, probability);
    else
      row.exit += probability;
  }
  row.exit /= leaving;
  for (Entry& entry : row.entries) {
    entry.weight /= leaving;
    places_[entry.state] = 0;
  }
  roundings_ += 2 * process.targets_of(move).size();
}

void Elimination::add_entry(Id from, Id to, Real weight) {
  std::vector<Entry>& entries = rows_[from].entries;
  if (places_[to] != 0) {
    entries[places_[to] - 1].weight += weight;
    return;
  }
  // With the slack of growing arrays.
  constexpr std::uint64_t batch = 64, bytes_an_entry = 2 * (sizeof(Entry) + sizeof(Id));
  if (entries_++ % batch == 0) memory_.add(batch * bytes_an_entry);
  entries.push_back({weight, to});
  places_[to] = static_cast<Id>(entries.size());
  rows_[to].sources.push_back(from);
  ++rows_[to].sources_left;
}

std::uint64_t Elimination::eliminate(Id state) {
  Row& gone = rows_[state];
  gone.is_gone = true;
  Real leaving = gone.exit;
  for (const Entry& entry : gone.entries) {
    leaving += entry.weight;
    --rows_[entry.state].sources_left;
  }
  std::uint64_t steps = 1;
  for (const Id source : std::exchange(gone.sources, {})) {
    Row& row = rows_[source];
    if (row.is_gone) continue;
    const auto into = std::ranges::find(row.entries, state, &Entry::state);
    const Real share = into->weight / leaving;
    *into = row.entries.back();
    row.entries.pop_back();
    shares_.push_back({share, source});
    row.exit += share * gone.exit;
    for (Id place = 0; place < row.entries.size(); ++place) places_[row.entries[place].state] = place + 1;
    for (const Entry& entry : gone.entries)
      if (entry.state != source) add_entry(source, entry.state, share * entry.weight);
    for (const Entry& entry : row.entries) places_[entry.state] = 0;
    steps += 1 + row.entries.size();
  }
  roundings_ += (gone.sources_left + std::uint64_t{1}) * (gone.entries.size() + 3);
  pivots_.push_back({leaving, state, shares_.size()});
  return steps;
}

void Elimination::solve(std::span<Real> amounts) const {
  Poller poller(&budget_);
  std::size_t share = 0;
  for (const Pivot& pivot : pivots_) {
    poller.poll_if_due();
    for (; share < pivot.shares_end; ++share)
      amounts[shares_[share].state] += shares_[share].weight * amounts[pivot.state];
  }
  for (const Pivot& pivot : pivots_ | std::views::reverse) {
    poller.poll_if_due();
    Real total = amounts[pivot.state];
    for (const Entry& entry : rows_[pivot.state].entries) total += entry.weight * amounts[entry.state];
    amounts[pivot.state] = total / pivot.leaving;
  }
}

}  // namespace wend::detail
