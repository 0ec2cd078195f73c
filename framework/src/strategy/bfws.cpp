// Best-first width search (Lipovetzky and Geffner, 2017): the most novel state first, and then the least estimate.
//
// A state's novelty is 1 if one of its features has a value that no earlier state with the same estimate had, 2 if a
// pair of them has, and otherwise 3. No state is dropped, so it finds a solution if there is one.

#include <algorithm>
#include <cstdint>
#include <span>
#include <tuple>

#include "wend/run/strategy_value.hpp"

namespace {

/// An atom is a feature with one of its values.
template <class Run>
class Novelty {
 public:
  Novelty(Run& run, int width)
      : run_(run),
        tables_(run.template set<Table>()),
        seen_(run.template vector<Bits>()),
        atoms_(run.template vector<std::size_t>()),
        state_(run.template vector<std::uint64_t>()),
        room_for_pairs_(width < 2 ? 0 : std::min(run.memory_left() / 8, most_bytes_for_pairs)) {}

  /// Also records the state as seen.
  int of(std::span<const wend::Feature> features, typename Run::Cost estimate) {
    take_atoms(features);
    Bits& seen = seen_with(estimate);
    const bool has_new_atom = add_to(seen.data());
    bool has_new_pair = false;
    if (seen.size() > state_.size())
      for (const std::size_t atom : atoms_) has_new_pair |= add_to(&seen[(1 + atom) * state_.size()]);
    return has_new_atom ? 1 : has_new_pair ? 2 : 3;
  }

 private:
  /// A feature with more values shares its atoms among them, and further estimates get no table of pairs. Both change
  /// only the order of the search.
  static constexpr std::uint64_t most_values = 1 << 12, most_bytes_for_pairs = 64 << 20;

  using Bits = typename Run::template Vector<std::uint64_t>;
  using Table = std::pair<typename Run::Cost, std::size_t>;  // An estimate, and its place in `seen_`.

  void take_atoms(std::span<const wend::Feature> features) {
    atoms_.clear();
    std::size_t count = 0;
    for (const wend::Feature feature : features) {
      atoms_.push_back(count + feature.value % most_values);
      count += feature.size == 0 ? most_values : std::min(feature.size, most_values);
    }
    state_.assign((count + 63) / 64, 0);
    for (const std::size_t atom : atoms_) state_[atom / 64] |= std::uint64_t{1} << atom % 64;
  }

  /// A row of bits for the atoms that were seen, and then perhaps for each atom a row of those seen with it.
  Bits& seen_with(typename Run::Cost estimate) {
    const auto known = tables_.lower_bound({estimate, 0});
    if (known != tables_.end() && known->first == estimate) return seen_[known->second];
    const std::uint64_t words_for_pairs = 64 * state_.size() * state_.size();
    const bool has_pairs = 8 * words_for_pairs <= room_for_pairs_;
    if (has_pairs) room_for_pairs_ -= 8 * words_for_pairs;
    tables_.emplace(estimate, seen_.size());
    Bits& seen = seen_.emplace_back(run_.template vector<std::uint64_t>());
    seen.resize(state_.size() + (has_pairs ? words_for_pairs : 0));
    return seen;
  }

  /// True if the row lacked one of the state's atoms.
  bool add_to(std::uint64_t* __restrict row) const {
    std::uint64_t added = 0;
    for (const std::uint64_t bits : state_) {
      added |= bits & ~*row;
      *row++ |= bits;
    }
    return added != 0;
  }

  Run& run_;
  typename Run::template Set<Table> tables_;
  typename Run::template Vector<Bits> seen_;
  typename Run::template Vector<std::size_t> atoms_;
  Bits state_;
  std::uint64_t room_for_pairs_;
};

struct BestFirstWidth {
  static constexpr wend::About about{.name = "bfws",
                                     .summary = "some path, by the states that show something new",
                                     .needs = wend::Needs::heuristic_if_any,
                                     .encodings = wend::Suits::hashing,
                                     .role = wend::Role::width};
  int width = 2;

  void parameters(wend::Parameters& list) { list.add("width", width, "2 if new pairs of values count too", 1, 2); }

  static const char* obstacle(const wend::Facts& puzzle) {
    return puzzle.has(wend::Hook::fields) ? nullptr : "a state has no features; add `fields()`";
  }

  template <class Run>
  void operator()(Run& run) const {
    auto reached = run.reached();
    auto open = run.template queue<std::tuple<int, typename Run::Cost, std::uint32_t>>();
    Novelty novelty(run, width);
    std::optional<wend::Node> goal;
    const auto consider = [&](wend::Node node, bool is_new) {
      if (!is_new) return;
      if (reached.is_goal(node)) goal = node;
      const auto estimate = reached.estimate(node);
      open.push({novelty.of(run.features(reached.state(node)), estimate), estimate, node.id}, node);
    };
    for (const wend::Node start : reached.starts()) consider(start, true);
    while (!goal && !open.empty()) reached.expand(open.pop(), consider);
    if (!goal) return run.prove_unsolvable();
    run.offer(reached.path_to(*goal));
  }
};

}  // namespace

namespace wend::detail {
extern constinit const Strategy bfws_strategy = erased_strategy<BestFirstWidth>();
}
