#include "chance_graph.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace wend::detail {
namespace {

/// The number between these with the fewest digits, or nearly so.
double plainest_between(double low, double high) {
  if (low <= 0 && high >= 0) return 0;
  const double middle = std::midpoint(low, high);
  const double exponent = std::ceil(std::log10(high - low));
  if (!(std::fabs(exponent) < 22)) return middle;
  const double power = std::pow(10, std::fabs(exponent));
  const double rounded = exponent < 0 ? std::round(middle * power) / power : std::round(middle / power) * power;
  return rounded >= low && rounded <= high ? rounded : middle;
}

SpaceSpec with_any_sign(SpaceSpec spec) {
  spec.any_sign = true;
  return spec;
}

}  // namespace

ChanceGraph::ChanceGraph(Search& search)
    : keys(search.instance.space(search.spec)->format, search.budget),
      search_(search),
      budget_(search.budget),
      is_game_(search.traits().kind == Kind::game),
      sign_(search.traits().maximizes ? -1 : 1),
      space_(search.instance.space(with_any_sign(search.spec))),
      trace_(search.tracer, space_->format),
      ids_(&budget_),
      starts_(&budget_),
      goal_losses_(&budget_),
      process_(budget_),
      distances_(&budget_) {
  space_->roots(children_);
  trace_.add({}, children_);
  number_children();
  starts_.append(ids_.data(), ids_.size());
}

void ChanceGraph::number_children() {
  ids_.resize(children_.keys.count);
  keys.insert_all(children_.keys.run(), ids_.data());
  while (!is_game_ && goal_losses_.size() < keys.size()) goal_losses_.push_back(NAN);
  for (const std::uint32_t goal : children_.goals) {
    const Word worth = space_->goal_worth(goal);
    goal_losses_[ids_[goal]] =
        sign_ * (search_.traits().real ? std::bit_cast<double>(worth)
                                       : static_cast<double>(std::bit_cast<std::int64_t>(worth)));
  }
}

bool ChanceGraph::grow(std::uint64_t most) {
  const auto is_goal = [&](std::size_t id) { return !is_game_ && !std::isnan(goal_losses_[id]); };
  const auto is_last = [&](std::size_t id) { return is_goal(id) && !search_.traits().passes_goals; };
  const auto end_state = [&](bool is_over, double loss, bool is_maximizing) {
    if (is_over) {
      process_.add_outcome(Process::none, 1);
      process_.add_move(loss);
    }
    process_.add_state(is_maximizing);
  };
  while (process_.size() < keys.size() && keys.size() <= most) {
    const Id first = process_.size();
    if (is_last(first)) {
      end_state(true, goal_losses_[first], false);
      continue;
    }
    KeyRun rest{keys.key(first).data(), 1};
    while (rest.count < batch_size && first + rest.count < keys.size() && !is_last(first + rest.count)) ++rest.count;
    const KeyRun done = space_->expand_some(rest, children_);
    const std::size_t count = done.count;
    trace_.add(done, children_);
    budget_.spend(count, children_.keys.count);
    number_children();
    for (std::size_t parent = 0; parent < count; ++parent) {
      const Id moves_before = process_.move_count();
      add_moves(parent);
      if (!is_game_)
        end_state(is_goal(first + parent), goal_losses_[first + parent], false);
      else if (process_.move_count() == moves_before)
        end_state(true, static_cast<double>(space_->outcome(parent)), false);
      else
        end_state(false, 0, space_->maximizing(parent));
    }
    budget_.set_stored(keys.size());
  }
  return process_.size() == keys.size();
}

void ChanceGraph::add_moves(std::size_t parent) {
  const bool is_real = search_.traits().real;
  const auto weight_of = [&](std::size_t child) { return children_.weights.empty() ? 1 : children_.weights[child]; };
  const auto loss_by = [&](std::size_t child) -> long double {
    const Word bits = weight_of(child);
    return sign_ *
           (is_real ? std::bit_cast<double>(bits) : static_cast<long double>(std::bit_cast<std::int64_t>(bits)));
  };
  const std::size_t end = children_.ends[parent];
  for (std::size_t child = parent == 0 ? 0 : children_.ends[parent - 1]; child < end;) {
    const std::size_t first = child;
    bool is_even = true;
    do {
      process_.add_outcome(ids_[child], children_.link_to(child).probability);
      is_even &= weight_of(child) == weight_of(first);
    } while (++child < end && children_.link_to(child).index != 0);
    MeanCost cost;
    for (std::size_t outcome = first; outcome < child && !is_even; ++outcome)
      cost.add(children_.link_to(outcome).probability, loss_by(outcome));
    process_.add_move(is_even ? static_cast<double>(loss_by(first)) : cost.mean());
  }
}

void ChanceGraph::keep_sure_moves() {
  const Buffer<bool> kept = sure_moves(process_);
  if (std::ranges::all_of(kept, std::identity())) return;
  Buffer<Id> all(&budget_, process_.size());
  std::iota(all.begin(), all.end(), 0);
  process_ = process_.part({all, all, kept});
}

void ChanceGraph::value(Wanted wanted) {
  goal_losses_.release();
  std::ranges::replace(process_.targets, Process::none, process_.size());
  Buffer<Id> roots(&budget_);
  if (wanted == Wanted::every_state) {
    roots.resize_exactly(process_.size());
    std::iota(roots.begin(), roots.end(), 0);
  } else {
    roots.append(starts_.data(), starts_.size());
    for (const Id start : starts_) {
      if (search_.request.extra != Extra::each_move) break;
      roots.append(process_.targets.data() + process_.first_outcome_of(start),
                   process_.first_outcome_of(start + 1) - process_.first_outcome_of(start));
    }
    roots.resize(static_cast<std::size_t>(std::remove(roots.begin(), roots.end(), process_.size()) - roots.begin()));
  }
  if (!is_game_) keep_sure_moves();
  bounds_ = bound_values(process_, is_game_, roots, Precision::usual);
  if (!std::ranges::all_of(roots, [&](Id root) { return is_proven(root); })) {
    ValueBounds finer = bound_values(process_, is_game_, roots, Precision::high);
    if (!finer.low.empty()) bounds_.low = std::move(finer.low);
    if (!finer.high.empty()) bounds_.high = std::move(finer.high);
  }
  if (bounds_.low.empty() && bounds_.high.empty()) throw LimitReached{Limit::strategy};
  if (bounds_.may_be_endless && (wanted == Wanted::every_state || search_.options().moves)) find_distances();
  trace_.add_values([&](KeyView key) { return value_of(keys.find(key)).entry(); });
}

bool ChanceGraph::is_proven(Id id) const {
  if (!bounds_.has_cycles || process_.moves(id).empty()) return true;
  if (bounds_.low.empty() || bounds_.high.empty()) return false;
  const double low = bounds_.low[id], high = bounds_.high[id];
  return high - low <= tolerance * std::min(std::fabs(low), std::fabs(high));
}

std::optional<double> ChanceGraph::loss_of(Id id) const {
  if (id == process_.size()) return 0;
  if (process_.moves(id).empty()) return std::nullopt;
  const double low = (bounds_.low.empty() ? bounds_.high : bounds_.low)[id];
  const double high = (bounds_.high.empty() ? bounds_.low : bounds_.high)[id];
  if (!std::isfinite(high - low)) throw_overflow();
  return plainest_between(low, high);
}

ExpectedValue ChanceGraph::value_of(Id id) const {
  const std::optional<double> loss = loss_of(id);
  if (!loss) return {};
  const bool has_distance = !distances_.empty() && distances_[id] != Process::none;
  return {sign_ * *loss + 0, is_proven(id), has_distance ? std::optional(distances_[id]) : std::nullopt};
}

std::optional<double> ChanceGraph::bound() const {
  if (is_game_ || bounds_.low.empty()) return std::nullopt;
  double least = INFINITY;
  for (const Id start : starts_) least = std::min(least, bounds_.low[start]);
  return sign_ * least + 0;
}

/// Whoever gains by an end needs one best move that may come nearer to it, and all the other's best moves must.
void ChanceGraph::find_distances() {
  Buffer<double> losses(&budget_, process_.value_count());
  for (Id id = 0; id < process_.size(); ++id) losses[id] = loss_of(id).value_or(0);
  Buffer<bool> is_best(&budget_, process_.move_count());
  Buffer<Id> awaited(&budget_, process_.size()), drawn(&budget_);
  struct Worth {
    double gain, size;
  };
  Buffer<Worth> worths(&budget_);
  distances_.resize_exactly(process_.value_count());
  std::fill_n(distances_.begin(), process_.size(), Process::none);
  for (Id id = 0; id < process_.size(); ++id) {
    const double sign = process_.maximizing[id] ? 1 : -1;
    double most = -INFINITY;
    worths.clear();
    for (const Id move : process_.moves(id)) {
      Worth worth{sign * process_.costs[move], std::fabs(process_.costs[move])};
      for (Id outcome = process_.first_outcomes[move]; outcome < process_.first_outcomes[move + 1]; ++outcome) {
        const double term = process_.probabilities[outcome] * losses[process_.targets[outcome]];
        worth = {worth.gain + sign * term, worth.size + std::fabs(term)};
      }
      worths.push_back(worth);
      most = std::max(most, worth.gain);
    }
    for (const Id move : process_.moves(id)) {
      const Worth worth = worths[move - process_.first_moves[id]];
      // More strictly than whoever follows the distances, who then finds this move among the best.
      is_best[move] = ties_with_best(2 * worth.gain - most, most, worth.size);
      awaited[id] += is_best[move] ? 1 : 0;
    }
    if (!is_game_ || sign * losses[id] > 0) awaited[id] = 1;
    if (!is_game_ || losses[id] != 0) continue;
    awaited[id] = distances_[id] = 0;
    drawn.push_back(id);
  }
  Backward(process_).attract(is_best, awaited, drawn,
                             [&](Id id, Id /*move*/, Id outcome) { distances_[id] = distances_[outcome] + 1; });
}

}  // namespace wend::detail
