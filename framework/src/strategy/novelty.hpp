#pragma once

// A state's novelty is 1 if one of its features has a value that no earlier state of its group had, 2 if a pair of them
// has, and otherwise 3 (Lipovetzky and Geffner, 2017).

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "wend/encoding/features.hpp"

namespace wend::detail {

/// An atom is a feature with one of its values.
template <class Run>
class Novelty {
 public:
  Novelty(Run& run, bool heeds_pairs)
      : run_(run),
        tables_(run.template set<Table>()),
        seen_(run.template vector<Bits>()),
        atoms_(run.template vector<std::size_t>()),
        state_(run.template vector<std::uint64_t>()),
        room_for_pairs_(heeds_pairs ? std::min(run.memory_left() / 8, most_bytes_for_pairs) : 0) {}

  /// Also records the state as seen.
  int of(std::span<const wend::Feature> features, std::uint64_t group) {
    take_atoms(features);
    Bits& seen = seen_with(group);
    const bool has_new_atom = add_to(seen.data());
    bool has_new_pair = false;
    if (seen.size() > state_.size())
      for (const std::size_t atom : atoms_) has_new_pair |= add_to(&seen[(1 + atom) * state_.size()]);
    return has_new_atom ? 1 : has_new_pair ? 2 : 3;
  }

 private:
  /// A feature with more values shares its atoms among them, and further groups get no table of pairs. Both change
  /// only the order of the search.
  static constexpr std::uint64_t most_values = 1 << 12, most_bytes_for_pairs = 64 << 20;

  using Bits = typename Run::template Vector<std::uint64_t>;
  using Table = std::pair<std::uint64_t, std::size_t>;  // A group, and its place in `seen_`.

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
  Bits& seen_with(std::uint64_t group) {
    const auto known = tables_.lower_bound({group, 0});
    if (known != tables_.end() && known->first == group) return seen_[known->second];
    const std::uint64_t words_for_pairs = 64 * state_.size() * state_.size();
    const bool has_pairs = 8 * words_for_pairs <= room_for_pairs_;
    if (has_pairs) room_for_pairs_ -= 8 * words_for_pairs;
    tables_.emplace(group, seen_.size());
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

}  // namespace wend::detail
