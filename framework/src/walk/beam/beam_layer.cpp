// A layer is made in rounds. Each worker expands some states of its shard, and then takes in the children that belong
// to its shard, so that nothing is locked. When the children are twice too many the worse are dropped, which keeps
// the memory in proportion to the width however many moves a state has.

#include "wend/walk/beam_layer.hpp"

#include <deque>

#include "store/repeat_watch.hpp"
#include "walk/breadth_first.hpp"
#include "walk/trace/beam_trace.hpp"
#include "wend/runtime/workers.hpp"
#include "worker.hpp"

namespace wend::detail {

void throw_gaining_cycle() { throw Unsuited("a cycle of moves gains, so the total may have no best value"); }

template <class Sum>
class BeamSearch {
  using Priority = typename BeamNode<Sum>::Priority;

 public:
  BeamSearch(Recorder& recorder, const SpaceSpec& spec, std::size_t width)
      : recorder_(recorder),
        search_(recorder.search()),
        spec_(spec),
        remembers_(!search_.traits().acyclic && search_.traits().kind != Kind::tree),
        paths_(search_.budget),
        priorities_(&search_.budget) {
    spec_.any_sign = search_.traits().passes_goals || search_.allows_negative_costs();
    const std::size_t workers = std::clamp<std::size_t>(width / states_for_a_worker, 1, search_.threads);
    for (std::size_t worker = 0; worker < workers; ++worker) {
      workers_.emplace_back(search_, spec_, workers);
      shards_.emplace_back(workers_.front().space->format, search_.budget, remembers_);
    }
    if (search_.traits().kind == Kind::path)
      watch_.emplace(KeyFormat{.words = workers_.front().space->format.words}, search_.budget);
    if (search_.tracer != nullptr) trace_.emplace(*search_.tracer, remembers_);
    workers_.front().find_starts();
    take_in();
    complete(width);
  }

  std::size_t size = 0, depth = 0;

  void advance(std::size_t width) {
    recorder_.guarded([&] { make_next_layer(width); });
  }

  void make_next_layer(std::size_t width) {
    std::uint32_t first_step = paths_.first();
    if (trace_) trace_->expand_layer(first_step);
    for (std::size_t worker = 0; worker < workers_.size(); ++worker) {
      workers_[worker].begin(shards_[worker].now, first_step);
      first_step += static_cast<std::uint32_t>(shards_[worker].now.all.size());
    }
    while (!std::ranges::all_of(workers_, &BeamWorker<Sum>::is_done)) {
      const Sum best = best_loss();
      on_each([&](unsigned worker) {
        workers_[worker].goal = {best};
        workers_[worker].cutoff = cutoff_;
        workers_[worker].expand(children_a_round);
      });
      take_in();
      if (live() / 2 > width && !std::ranges::all_of(workers_, &BeamWorker<Sum>::is_done)) {
        narrow(width);
        on_each([&](unsigned worker) { shards_[worker].reopen(); });
      }
    }
    ++depth;
    complete(width);
  }

  /// Of the solutions that have not been ruled out.
  Sum least_loss() const {
    Sum least = dead_end<Sum>;
    for (const Shard<Sum>& shard : shards_) least = std::min({least, shard.least_kept, shard.least_dropped});
    for (const BeamWorker<Sum>& one : workers_) least = std::min(least, one.least_dropped);
    return least;
  }

  Sum best_loss() const {
    const std::optional<Amount>& value = search_.outcome.value;
    return value ? flipped(std::get<Sum>(*value)) : dead_end<Sum>;
  }

  /// A total as a loss, and back.
  Sum flipped(Sum amount) const { return search_.traits().maximizes ? 0 - amount : amount; }

 private:
  static constexpr std::size_t states_for_a_worker = 128, children_a_round = 1 << 14;

  void on_each(FunctionRef<void(unsigned)> work) {
    const auto workers = static_cast<unsigned>(workers_.size());
    if (size >= workers * states_for_a_worker / 2) return in_parallel(workers, search_.budget, work);
    for (unsigned worker = 0; worker < workers; ++worker) work(worker);
  }

  std::size_t live() const {
    std::size_t count = 0;
    for (const Shard<Sum>& shard : shards_) count += shard.live;
    return count;
  }

  void take_in() {
    const auto best = std::ranges::min_element(workers_, {}, [](const BeamWorker<Sum>& one) { return one.goal.loss; });
    if (best->goal.loss < best_loss()) offer(best->goal);
    on_each([&](unsigned worker) {
      for (const BeamWorker<Sum>& one : workers_) shards_[worker].take(one.found[worker]);
    });
  }

  void narrow(std::size_t width) {
    if (live() > width) {
      priorities_.clear();
      for (const Shard<Sum>& shard : shards_)
        for (const BeamNode<Sum>& node : shard.next.all)
          if (node.loss != dead_end<Sum>) priorities_.push_back(node.priority());
      const auto first_too_many = priorities_.begin() + static_cast<std::ptrdiff_t>(width);
      std::nth_element(priorities_.begin(), first_too_many, priorities_.end());
      cutoff_ = *first_too_many;
    }
    const Sum best = best_loss();
    on_each([&](unsigned worker) { shards_[worker].prune(best, cutoff_); });
  }

  void complete(std::size_t width) {
    narrow(width);
    cutoff_.reset();
    PathTree::Step* const steps = paths_.add_layer(live());
    PathTree::Step* step = steps;
    for (const Shard<Sum>& shard : shards_)
      for (const BeamNode<Sum>& node : shard.next.all) *step++ = node.step;
    if (trace_) trace_->keep({steps, step}, live() == width);
    paths_.compact();
    size = live();
    if (remembers_) {
      on_each([&](unsigned worker) { shards_[worker].turn_over(); });
    } else {
      for (Shard<Sum>& shard : shards_) shard.turn_over();
    }
    if (watch_) watch_for_repeats();
    std::uint64_t remembered = 0;
    for (const Shard<Sum>& shard : shards_) remembered += shard.remembered;
    // A path with more states than there are has come back to one, and is kept only if it gained.
    if (remembers_ && size != 0 && depth >= remembered) throw_gaining_cycle();
    search_.budget.set_stored(std::max<std::uint64_t>({search_.budget.counts().stored, remembered, size}));
    for (std::size_t worker = 0; size == 0 && worker < workers_.size(); ++worker) workers_[worker].poll();
  }

  /// A state that paths of many lengths reach is in many layers. Where that is so of the whole, it is of one shard.
  void watch_for_repeats() {
    watch_->see(shards_.front().now.keys.run());
    if (watch_->exceeds(RepeatWatch::wasteful)) search_.outcome.repeats_work = true;
  }

  /// The path tree has only the numbers of the moves, so the states are made again.
  void offer(const typename BeamWorker<Sum>::Goal& goal) {
    SpaceSpec spec = spec_;
    spec.observed = false;
    const std::unique_ptr<Space> space = search_.instance.space(spec);
    Path path{{Keys(&search_.budget)}, flipped(goal.loss)};
    Children children;
    Key key;
    for (const std::uint32_t choice : paths_.choices_to(goal.step)) {
      if (key.empty())
        space->roots(children);
      else
        space->expand({key.data(), 1}, children);
      if (choice >= children.keys.count) throw_lost_path();
      key = nth_key(children.keys, space->format, choice);
      path.states.keys.add(key);
    }
    recorder_.offer(path, *space, std::nullopt);
  }

  Recorder& recorder_;
  Search& search_;
  SpaceSpec spec_;
  bool remembers_;
  std::deque<BeamWorker<Sum>> workers_;
  std::deque<Shard<Sum>> shards_;
  PathTree paths_;
  ChargedVector<Priority> priorities_;
  std::optional<Priority> cutoff_;
  std::optional<RepeatWatch> watch_;
  std::optional<BeamTrace> trace_;
};

template <class Sum>
BeamLayer<Sum>::BeamLayer(Recorder& recorder, const SpaceSpec& spec, std::size_t width)
    : beam_(std::make_unique<BeamSearch<Sum>>(recorder, spec, width)) {}
template <class Sum>
BeamLayer<Sum>::~BeamLayer() = default;
template <class Sum>
BeamLayer<Sum>::BeamLayer(BeamLayer&&) noexcept = default;
template <class Sum>
BeamLayer<Sum>& BeamLayer<Sum>::operator=(BeamLayer&&) noexcept = default;

template <class Sum>
std::size_t BeamLayer<Sum>::size() const {
  return beam_->size;
}

template <class Sum>
std::size_t BeamLayer<Sum>::depth() const {
  return beam_->depth;
}

template <class Sum>
void BeamLayer<Sum>::advance(std::size_t width) {
  beam_->advance(width);
}

template <class Sum>
bool BeamLayer<Sum>::is_exhausted() const {
  return !Shard<Sum>::may_beat(beam_->least_loss(), beam_->best_loss());
}

template <class Sum>
std::optional<Sum> BeamLayer<Sum>::bound() const {
  const Sum least = std::min(beam_->least_loss(), beam_->best_loss());
  if (least == dead_end<Sum> || least == BeamNode<Sum>::unknown) return std::nullopt;
  return beam_->flipped(least);
}

template class BeamLayer<std::int64_t>;
template class BeamLayer<double>;

}  // namespace wend::detail
