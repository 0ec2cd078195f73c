#include "rank_search.hpp"

#include <algorithm>

namespace wend::detail {

template <class Sum>
RankSearch<Sum>::RankSearch(Fold<Sum>& shared, RankOrder& chosen, std::uint64_t all_ranks, KeyRun roots,
                            bool wants_line)
    : Table(shared, chosen, all_ranks),
      budget_(shared.search.budget),
      wants_line_(wants_line),
      allowance_(budget_.memory_left() / 4),
      roots_(&budget_),
      batch_(&budget_),
      batch_ranks_(&budget_) {
  constexpr std::uint64_t first_window_bytes = 32 << 20;
  for (std::size_t i = 0; i < roots.count; ++i) roots_.push_back(order.place_of(roots.words[i]));
  std::ranges::sort(roots_);
  if (wants_line) this->least_span_ = std::max<Word>(1, std::min(allowance_, first_window_bytes) / sizeof(Word));
}

template <class Sum>
void RankSearch<Sum>::run(typename Table::Loop loop) {
  this->seed(roots_);
  this->sweep(this->ranks, loop, [&](Word place) { save(place); });
  budget_.set_stored(this->stored);
  if (!wants_line_ || !this->end_) return;
  space_ = fold.search.instance.space(unobserved(fold.spec));
  fold.search.outcome.line = space_->realize(trace(loop));
}

template <class Sum>
void RankSearch<Sum>::save(Word place) {
  if (!wants_line_) return;
  const std::size_t count = cells.totals.size() - (place - base());
  const std::uint64_t bytes = std::max<Word>(count, reach()) * sizeof(Word), window = this->span() * sizeof(Word);
  // The least memory goes to the window and the checkpoints together when they take about as much each.
  if (!this->is_replay && checkpoints_.size() * bytes > 2 * window && 2 * window <= allowance_) {
    this->least_span_ = 2 * this->span();
    std::size_t number = 0;
    std::erase_if(checkpoints_, [&](const Checkpoint& /*saved*/) { return number++ % 2 == 0; });
  }
  while (!checkpoints_.empty() && (checkpoints_.size() + 1) * bytes > allowance_) drop_checkpoint(place);
  if (bytes > std::min(allowance_, budget_.memory_left() / 4)) return;
  checkpoints_.push_back({place, std::make_unique<Totals<Sum>>(budget_)});
  checkpoints_.back().totals->assign(cells.totals, place - base(), count);
}

/// The path is traced from its end, so checkpoints may be the sparser the further back they lie.
template <class Sum>
void RankSearch<Sum>::drop_checkpoint(Word now) {
  const auto gap_without = [&](const Checkpoint& saved) {
    const Word before = &saved == &checkpoints_.front() ? roots_[0] : (&saved - 1)->place;
    const Word next = &saved == &checkpoints_.back() ? now : (&saved + 1)->place;
    return static_cast<double>(next - before) / static_cast<double>(now - next + this->span());
  };
  checkpoints_.erase(std::ranges::min_element(checkpoints_, {}, gap_without));
}

template <class Sum>
void RankSearch<Sum>::replay_up_to(Word limit, typename Table::Loop loop) {
  this->is_replay = true;
  // The best total is known by now, and must not prune its own path.
  const bool kept_ties = std::exchange(fold.keeps_ties, true);
  std::erase_if(checkpoints_, [&](const Checkpoint& saved) { return saved.place >= limit; });
  if (checkpoints_.empty())
    this->seed(roots_);
  else
    this->restore(checkpoints_.back().place, *checkpoints_.back().totals);
  this->sweep(limit, loop, [&](Word place) { save(place); });
  fold.keeps_ties = kept_ties;
}

template <class Sum>
KeyPath RankSearch<Sum>::trace(typename Table::Loop loop) {
  constexpr Word near = 1024;
  KeyPath path{Keys(&budget_)};
  Buffer<Word>& backward = path.keys.words;
  if (this->end_->goal) backward.push_back(*this->end_->goal);
  State state{this->end_->place, this->end_->total};
  backward.push_back(order.rank_at(state.place));
  for (Word high = state.place; state.total != 0 || !std::ranges::binary_search(roots_, state.place);) {
    if (high <= roots_[0] || state.place - high >= reach()) throw_lost_path();
    if (high <= base()) replay_up_to(high, loop);
    const Word low = std::max(base(), state.place - std::min(state.place, reach()));
    high = std::clamp(base() + cells.totals.size(), low, high);
    const Word middle = high - std::min(near, high - low);
    std::optional<State> parent = scan_for_parent(state, middle, high);
    if (!parent && middle != low) parent = guess_parent(state, low, middle);
    if (!parent) parent = scan_for_parent(state, low, middle);
    high = parent ? parent->place : low;
    if (!parent) continue;
    state = *parent;
    backward.push_back(order.rank_at(state.place));
  }
  std::ranges::reverse(backward);
  path.keys.count = backward.size();
  return path;
}

template <class Sum>
void RankSearch<Sum>::expand_batch(auto visit) {
  const Losses<Sum> losses(fold.search, *space_);
  batch_ranks_.clear();
  for (const Word place : batch_) batch_ranks_.push_back(order.rank_at(place));
  const Word* place = batch_.data();
  for (KeyRun rest{batch_ranks_.data(), batch_ranks_.size()}; rest.count != 0;) {
    space_->expand_some(rest, children_);
    std::size_t child = 0;
    for (const std::uint32_t end : children_.ends) {
      for (; child < end; ++child) visit(*place, children_.keys.words[child], losses.of_move(children_, child));
      ++place;
    }
  }
  batch_.clear();
  budget_.check_time();
}

/// The first that will do.
template <class Sum>
auto RankSearch<Sum>::parent_in_batch(const State& child) -> std::optional<State> {
  const Word wanted = order.rank_at(child.place);
  std::optional<State> parent;
  expand_batch([&](Word place, Word rank, Sum loss) {
    if (rank != wanted || parent) return;
    Sum total = cells.total(place - base());
    if (fold.extend(total, loss) && !cheaper(child.total, total)) parent = {place, cells.total(place - base())};
  });
  return parent;
}

/// The nearest first, in batches that grow.
template <class Sum>
auto RankSearch<Sum>::scan_for_parent(const State& child, Word low, Word high) -> std::optional<State> {
  for (std::size_t size = 1; high > low; size = std::min(2 * size, 4 * batch_size)) {
    while (high > low && batch_.size() < size)
      if (is_reached(--high)) batch_.push_back(high);
    if (const std::optional<State> parent = parent_in_batch(child)) return parent;
  }
  return std::nullopt;
}

/// Neighbouring states tend to make moves of the same lengths, so a few of them say where to look first.
template <class Sum>
auto RankSearch<Sum>::guess_parent(const State& child, Word low, Word high) -> std::optional<State> {
  constexpr Word samples = 16, longest_look = 64;
  for (Word sample = 0; sample < samples; ++sample) {
    Word place = low + (high - low) / samples * sample;
    const Word last = std::min(place + longest_look, high - 1);
    while (place < last && !is_reached(place)) ++place;
    if (is_reached(place)) batch_.push_back(place);
  }
  Buffer<Word> guesses(&budget_);
  expand_batch([&](Word place, Word rank, Sum /*loss*/) {
    const Word guess = child.place - (order.place_of(rank) - place);
    if (guess >= low && guess < high && is_reached(guess)) guesses.push_back(guess);
  });
  std::ranges::sort(guesses);
  batch_.append(guesses.data(),
                static_cast<std::size_t>(std::unique(guesses.begin(), guesses.end()) - guesses.begin()));
  return parent_in_batch(child);
}

template class RankSearch<std::int64_t>;
template class RankSearch<double>;

}  // namespace wend::detail
