#pragma once

// Minimax as one sweep from the last stage to the first, over a table with a cell for each rank.
//
// Needs a stage that every move raises, and a list of each stage's states. The states of a stage do not depend on each
// other, so they are valued a batch at a time, with prefetching, on every thread.

#include <algorithm>
#include <limits>
#include <vector>

#include "wend/runtime/workers.hpp"
#include "wend/space/rules_instance.hpp"
#include "wend/store/totals.hpp"

namespace wend::detail {

[[noreturn]] void throw_bad_variants();
[[noreturn]] void throw_unlisted_state();

template <class P, class O>
class StageSweep {
  using S = StateOf<P>;
  static constexpr std::size_t children_a_batch = std::clamp<std::size_t>((1 << 20) / sizeof(S), 1, 4096);
  static constexpr std::size_t families_a_batch = std::min<std::size_t>(children_a_batch, 128);

 public:
  StageSweep(Search& search, Totals<std::int64_t>& table)
      : instance_(RulesInstance<P, O>::of(search.instance)),
        problem_(instance_.problem()),
        start_(instance_.start_states().front()),
        table_(table),
        counter_(search.budget),
        poller_(&search.budget),
        batch_memory_(search.budget),
        state_bytes_(sizeof(S) + heap_bytes(start_)),
        codec_(make_codec(problem_, search.spec.encoding, start_)) {
    if constexpr (HasVariants<P>) variants_ = static_cast<std::size_t>(problem_.variants());
    parents_.reserve(families_a_batch, start_);
    probes_.reserve(variants_ + families_a_batch, start_);
  }

  /// Values this worker's share of one stage, and returns how many states that was.
  std::uint64_t sweep(int stage, Share share) {
    std::size_t seen = 0, count = 0;
    std::uint64_t done = 0;
    bool mine = false;
    problem_.stage_states(stage, [&](const S& state) {
      if (seen++ % (8 * families_a_batch) == 0) mine = share.claim();
      poller_.poll_if_due();
      if (!mine) return;
      parents_[count++] = state;
      if (count == families_a_batch) done += value_batch(std::exchange(count, 0));
    });
    done += value_batch(count);
    counter_.poll();
    return done;
  }

 private:
  [[gnu::noinline]] std::uint64_t value_batch(std::size_t families) {
    if (families == 0) return 0;
    for (std::size_t i = 0; i < families; ++i) observe(instance_.observer(), parents_[i]);
    rank_parents(families);
    for (std::size_t begin = 0; begin < families;) {
      const std::size_t end = look_up_children(begin, families);
      for (std::size_t i = begin; i < end; ++i) value_family(i, i == begin ? 0 : ends_[i - 1]);
      counter_.count((end - begin) * variants_, ends_[end - 1] * variants_);
      begin = end;
    }
    return families * variants_;
  }

  void value_family(std::size_t family, std::size_t first) {
    poller_.poll_if_due();
    const S& parent = parents_[family];
    const Word home = homes_.words[family];
    if constexpr (HasVariants<P>) {
      if (first != ends_[family] && value_in_blocks(parent, first, ends_[family], home)) return;
    }
    for (std::size_t v = 0; v < variants_; ++v) {
      const std::int64_t value = value_of(parent, v, first, ends_[family]);
      table_.write(home + v, &value, 1);
    }
  }

  /// Finds each family's first cell, and makes sure on a sample that its variants' cells follow.
  void rank_parents(std::size_t families) {
    if constexpr (HasVariants<P>) {
      for (std::size_t i = 0; i < families; ++i) probes_[i] = problem_.variant(parents_[i], 0);
      for (std::size_t v = 0; v < variants_; ++v)
        probes_[families + v] = problem_.variant(parents_[0], static_cast<int>(v));
      codec_->encode(probes_.data(), families + variants_, homes_);
      for (std::size_t v = 0; v < variants_; ++v)
        if (homes_.words[families + v] != homes_.words[0] + v) throw_bad_variants();
      for (std::size_t i = 0; i < families; ++i)
        if (homes_.words[i] + variants_ > codec_->format.ranks) throw_bad_variants();
    } else {
      codec_->encode(parents_.data(), families, homes_);
    }
    for (std::size_t i = 0; i < families; ++i) table_.prefetch(homes_.words[i]);
  }

  /// Takes families from `begin` until their children make a batch, and returns where it stopped.
  [[gnu::flatten]] std::size_t look_up_children(std::size_t begin, std::size_t families) {
    const P& problem = problem_;
    std::size_t count = 0, room = children_.capacity();
    const auto keep = [&]([[maybe_unused]] const auto& label, std::int64_t reward, const auto& build) {
      if (count == room) [[unlikely]]
        room = make_room();
      if constexpr (HasNormalize<P> || HasCanonical<P>) poller_.poll_if_due();
      build(children_[count]);
      reduce(problem, children_[count], true);
      if constexpr (HasVariants<P>) moves_[count] = label;
      rewards_[count++] = reward;
    };
    std::size_t end = begin;
    for (; end < families && count < children_a_batch; ++end) {
      poller_.poll_if_due();
      const S parent = parents_[end];
      for_each_child<View::legal>(problem, parent, keep);
      ends_[end] = count;
    }
    codec_->encode(children_.data(), count, ranks_);
    if (!table_.read(ranks_.run(), values_.data())) throw_unlisted_state();
    return end;
  }

  [[gnu::noinline]] std::size_t make_room() {
    // Only one position with very many moves makes a batch this large.
    const std::size_t doubled = 2 * children_.capacity();
    if (doubled > 2 * children_a_batch) batch_memory_.raise_to(2 * doubled * (state_bytes_ + 3 * sizeof(Word)));
    children_.reserve(children_.capacity() + 1, start_);
    if constexpr (HasVariants<P>) moves_.reserve(children_.capacity(), {});
    rewards_.reserve(children_.capacity(), 0);
    values_.reserve(children_.capacity(), 0);
    return children_.capacity();
  }

  /// The plain way, for one variant.
  std::int64_t value_of(const S& parent, [[maybe_unused]] std::size_t variant, std::size_t first,
                        std::size_t end) const {
    if (first == end) return outcome_of(problem_, parent);
    std::int64_t least = dead_end<std::int64_t>, most = -least;
    for (std::size_t i = first; i < end; ++i) {
      std::int64_t reward = rewards_[i];
      if constexpr (HasVariants<P>)
        reward = weight_of(problem_, problem_.variant(parent, static_cast<int>(variant)), moves_[i]);
      const std::int64_t total = add(values_[i], reward);
      least = std::min(least, total);
      most = std::max(most, total);
    }
    return problem_.maximizing(parent) ? most : least;
  }

  /// The tuned way: a register of variants at a time, the last overlapping the one before. False if it does not apply.
  bool value_in_blocks(const S& parent, std::size_t first, std::size_t end, Word home) {
    if (sizeof(problem_.reward(parent, moves_[0])) > 4 || table_.bytes_a_cell() != 2 || variants_ < 8) return false;
    const auto run = [&]<std::size_t Block>() {
      for (std::size_t base = 0; base < variants_; base += Block) {
        const std::size_t at = std::min(base, variants_ - Block);
        if (problem_.maximizing(parent))
          value_block<Block, true>(parent, first, end, home, at);
        else
          value_block<Block, false>(parent, first, end, home, at);
      }
    };
    if (variants_ < 16)
      run.template operator()<8>();
    else
      run.template operator()<16>();
    return true;
  }

  template <std::size_t Block, bool Most>
  void value_block(const S& parent, std::size_t first, std::size_t end, Word home, std::size_t at) {
    // Rewards are held to 24 bits, so that no sum wraps. A larger one that matters overflows its cell anyway.
    using Reward = decltype(problem_.reward(parent, moves_[0]));
    using Wide = std::conditional_t<std::is_same_v<Reward, std::uint32_t>, std::int64_t, std::int32_t>;
    std::int32_t best[Block];
    std::fill_n(best, Block,
                Most ? std::numeric_limits<std::int32_t>::min() : std::numeric_limits<std::int32_t>::max());
    const S family = parent;
    for (std::size_t i = first; i < end; ++i) {
      const MoveOf<P> move = moves_[i];
      const auto value = static_cast<std::int32_t>(values_[i]);
#pragma GCC unroll 1
      for (int v = 0; v < static_cast<int>(Block); ++v) {
        const auto reward =
            static_cast<Wide>(problem_.reward(problem_.variant(family, static_cast<int>(at) + v), move));
        const std::int32_t total = value + static_cast<std::int32_t>(std::clamp<Wide>(reward, -(1 << 24), 1 << 24));
        best[v] = Most ? std::max(best[v], total) : std::min(best[v], total);
      }
    }
    table_.write(home + at, best, Block);
  }

  const RulesInstance<P, O>& instance_;
  const P& problem_;
  const S start_;
  Totals<std::int64_t>& table_;
  CountingPoller counter_;
  Poller poller_;
  Charge batch_memory_;
  std::size_t state_bytes_;
  Owned<Codec<S>> codec_;
  std::size_t variants_ = 1;
  Slots<S> parents_, probes_, children_;
  Slots<MoveOf<P>> moves_;
  Slots<std::int64_t> rewards_, values_;
  std::array<std::size_t, families_a_batch> ends_{};
  Keys homes_, ranks_;
};

/// The type of the part below. It fills the table for every stage after the start's.
using SweepLoop = void(Search&, Totals<std::int64_t>&);

struct SweepKernel {
  template <class P>
  static constexpr bool suits = Staged<P>;

  template <class P, class O>
  static void run(Search& search, Totals<std::int64_t>& table) {
    const auto& instance = RulesInstance<P, O>::of(search.instance);
    const P& problem = instance.problem();
    std::atomic<std::uint64_t> stored = 0;
    std::uint64_t last_size = 0;
    const auto first = static_cast<int>(problem.stage(instance.start_states().front()));
    for (auto stage = static_cast<int>(problem.stages()); --stage > first;) {
      std::atomic<std::uint64_t> tickets = 0;
      const std::uint64_t before = stored;
      in_parallel(last_size < 20000 ? 1 : search.threads, search.budget, [&](unsigned /*worker*/) {
        stored += StageSweep<P, O>(search, table).sweep(stage, Share(0, tickets, true));
      });
      last_size = stored - before;
      search.budget.set_stored(stored);
    }
  }
};

}  // namespace wend::detail
