#pragma once

#include <bit>
#include <memory>

#include "wend/space/rules_instance.hpp"
#include "wend/strategy/best_first/sieve.hpp"

namespace wend::detail {

template <class P, class Ranking>
class RulesSieve final : public Sieve {
  using S = StateOf<P>;

 public:
  RulesSieve(const P& problem, const LeanVector<S>& starts, const Ranking& ranker, const Search& search)
      : problem_(problem),
        starts_(starts),
        ranker_(ranker),
        spec_(search.spec),
        poller_(&search.budget),
        offers_(&search.budget),
        states_(&search.budget) {
    make_room();
  }

  std::span<const Offer> starts() override {
    std::size_t count = 0;
    for (S state : starts_) {
      if (count == offers_.size()) make_room();
      reduce(problem_, state, spec_.symmetric);
      const auto rank = static_cast<std::uint32_t>(ranker_.rank(state));
      if constexpr (keeps_states) states_[count] = state;
      offers_[count++] = {rank, rank, 0};
    }
    return {offers_.data(), count};
  }

  /// Its cursors are locals so that they stay in registers.
  [[gnu::flatten]] Sifted sift(std::span<const std::uint32_t> ranks, const std::uint32_t* cells) override {
    const P& problem = problem_;
    const Ranking ranker = ranker_;
    Offer* offers = offers_.data();
    [[maybe_unused]] S* states = states_.data();
    std::size_t done = 0, generated = 0, room = offers_.size();
    Word all_bits = 0;
    for (S parent = starts_.front(); done < ranks.size() && generated < most_children; ++done) {
      poller_.poll_if_due();
      const std::uint32_t from = ranks[done];
      const auto base = static_cast<Word>(CostCell::cost_in(cells[from]));
      ranker.unrank(from, parent);
      for_each_child<View::searched, Sign::any>(
          problem, parent, [&](const auto& /*label*/, std::int64_t weight, const auto& build) {
            if constexpr (MovesAndApplies<P> || HasNormalize<P> || HasCanonical<P>) poller_.poll_if_due();
            S child;
            build(child);
            reduce(problem, child, spec_.symmetric);
            const Word rank = ranker.rank(child), total = base + static_cast<Word>(weight);
            all_bits |= total | static_cast<Word>(weight);
            __builtin_prefetch(cells + rank);
            if constexpr (keeps_states) states[generated] = child;
            offers[generated] = {static_cast<std::uint32_t>(rank), from, static_cast<std::uint32_t>(total)};
            if (++generated == room) [[unlikely]] {
              make_room();
              offers = offers_.data();
              states = states_.data();
              room = offers_.size();
            }
          });
    }
    if (all_bits > CostCell::dearest / 2) throw OutOfRange{};
    return {{offers, generated}, done};
  }

  bool is_goal(std::size_t offer) override {
    poller_.poll_if_due();
    return detail::is_goal(problem_, state_of(offer));
  }
  Word estimate(std::size_t offer) override {
    return std::bit_cast<Word>(detail::estimate(problem_, state_of(offer), spec_.heuristic));
  }

 private:
  static constexpr std::size_t most_children = 512;
  static constexpr bool keeps_states = !Ranking::unranks_cheaply;

  S state_of(std::size_t offer) const {
    if constexpr (keeps_states) return states_[offer];
    S state{};
    ranker_.unrank(offers_[offer].rank, state);
    return state;
  }

  [[gnu::noinline]] void make_room() {
    offers_.resize_exactly(2 * offers_.size() + 256);
    if constexpr (keeps_states) states_.resize_exactly(offers_.size());
  }

  const P& problem_;
  const LeanVector<S>& starts_;
  Ranking ranker_;
  SpaceSpec spec_;
  Poller poller_;
  Buffer<Offer> offers_;
  Buffer<S> states_;
};

struct SieveKernel {
  template <class P>
  static constexpr bool suits =
      PathProblem<P> && !PassesGoals<P> && !HasPropagate<P> && has_ranks<P> && std::is_integral_v<SumOf<P>> &&
      (HasCost<P> || Informed<P>) && std::is_trivially_copyable_v<StateOf<P>> && sizeof(StateOf<P>) <= 64;

  template <class P, class O>
  static Owned<Sieve> run(const Search& search) {
    const auto& instance = RulesInstance<P, O>::of(search.instance);
    const auto& starts = instance.start_states();
    Owned<Sieve> sieve;
    with_ranker(instance.problem(), search.spec.encoding, starts.front(), [&]<class Ranking>(const Ranking& ranker) {
      sieve = Owned<Sieve>(new RulesSieve<P, Ranking>(instance.problem(), starts, ranker, search));
    });
    return sieve;
  }
};

}  // namespace wend::detail
