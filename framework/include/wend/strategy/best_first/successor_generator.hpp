#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "wend/search/search.hpp"
#include "wend/space/rules_instance.hpp"
#include "wend/walk/rank_expander.hpp"

namespace wend::detail {

/// What a best-first search knows of one rank:   max_cost - cost | is a goal | is open
/// So cheaper is greater, and untouched memory is dearer than any way.
struct CostCell {
  static constexpr std::uint32_t open = 1, goal = 2;
  static constexpr std::int64_t max_cost = (1 << 30) - 1;

  static std::uint32_t of(Word cost) { return static_cast<std::uint32_t>(max_cost - cost) << 2; }
  static std::int64_t cost_in(std::uint32_t cell) { return max_cost - (cell >> 2); }
};

/// The rules as a best-first search over ranks sees them: each successor is a rank and the cost of the way to it.
class SuccessorGenerator {
 public:
  /// Thrown when a cost is negative, or too large for a cell.
  struct OutOfRange {};

  struct Successor {
    std::uint32_t rank, parent, cost;
  };

  SuccessorGenerator() = default;
  SuccessorGenerator(const SuccessorGenerator&) = delete;
  SuccessorGenerator& operator=(const SuccessorGenerator&) = delete;
  virtual ~SuccessorGenerator() = default;

  /// Makes the starts the `successors`. Each is its own parent.
  virtual void generate_starts() = 0;
  /// Expands the first of the ranks, and as many more as make a batch. Returns how many that was.
  virtual std::size_t expand(std::span<const std::uint32_t> ranks, const std::uint32_t* cells) = 0;

  /// Of one of the `successors`. The estimate is the bits of a whole number.
  virtual bool is_goal(std::size_t successor) = 0;
  virtual Word estimate(std::size_t successor) = 0;

  Buffer<Successor> successors;  ///< Of the last call.
};

template <class P, class Ranking>
class RulesGenerator final : public SuccessorGenerator {
  using S = StateOf<P>;

 public:
  RulesGenerator(const P& problem, const LeanVector<S>& starts, const Ranking& ranker, const Search& search)
      : expander_(problem, ranker, search.spec.symmetric, search.budget),
        starts_(starts),
        spec_(search.spec),
        states_(&search.budget) {}

  void generate_starts() override {
    successors.clear();
    states_.clear();
    for (S state : starts_) {
      reduce(expander_.problem, state, spec_.symmetric);
      const auto rank = static_cast<std::uint32_t>(expander_.ranker.rank(state));
      if constexpr (keeps_states) states_.push_back(state);
      successors.push_back({rank, rank, 0});
    }
  }

  [[gnu::flatten]] std::size_t expand(std::span<const std::uint32_t> ranks, const std::uint32_t* cells) override {
    S parent = starts_.front();
    std::uint32_t from = 0;
    Word base = 0, all_bits = 0;
    const auto unrank = [&](std::uint32_t rank) -> const S& {
      from = rank;
      base = static_cast<Word>(CostCell::cost_in(cells[from]));
      expander_.ranker.unrank(from, parent);
      return parent;
    };
    const auto fill = [&](Successor& successor, const S& child, Word rank, std::int64_t weight) {
      const Word total = base + static_cast<Word>(weight);
      all_bits |= total | static_cast<Word>(weight);
      __builtin_prefetch(cells + rank);
      if constexpr (keeps_states) states_.push_back(child);
      successor = {static_cast<std::uint32_t>(rank), from, static_cast<std::uint32_t>(total)};
    };
    states_.clear();
    const std::size_t done = expander_.expand_batch(ranks, unrank, most_children, successors, fill);
    if (all_bits > CostCell::max_cost / 2) throw OutOfRange{};
    return done;
  }

  bool is_goal(std::size_t successor) override {
    expander_.poller.poll_if_due();
    return detail::is_goal(expander_.problem, state_of(successor));
  }
  Word estimate(std::size_t successor) override {
    return std::bit_cast<Word>(detail::estimate(expander_.problem, state_of(successor), spec_.heuristic));
  }

 private:
  static constexpr std::size_t most_children = 512;
  static constexpr bool keeps_states = !Ranking::unranks_cheaply;

  S state_of(std::size_t successor) const {
    if constexpr (keeps_states) return states_[successor];
    S state{};
    expander_.ranker.unrank(successors[successor].rank, state);
    return state;
  }

  RankExpander<P, Ranking> expander_;
  const LeanVector<S>& starts_;
  SpaceSpec spec_;
  Buffer<S> states_;
};

struct GeneratorKernel {
  using Maker = Owned<SuccessorGenerator>(const Search&);
  template <class P>
  static constexpr bool suits =
      PathProblem<P> && !PassesGoals<P> && !HasPropagate<P> && has_ranks<P> && std::is_integral_v<SumOf<P>> &&
      (HasCost<P> || Informed<P>) && std::is_trivially_copyable_v<StateOf<P>> && sizeof(StateOf<P>) <= 64;

  template <class P, class O>
  static Owned<SuccessorGenerator> run(const Search& search) {
    const auto& instance = RulesInstance<P, O>::of(search.instance);
    const auto& starts = instance.start_states();
    Owned<SuccessorGenerator> made;
    with_ranker(instance.problem(), search.spec.encoding, starts.front(), [&]<class Ranking>(const Ranking& ranker) {
      made = Owned<SuccessorGenerator>(new RulesGenerator<P, Ranking>(instance.problem(), starts, ranker, search));
    });
    return made;
  }
};

}  // namespace wend::detail
