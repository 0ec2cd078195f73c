#pragma once

// Which smaller puzzles guide a search. A table keeps the twists of one orbit and the places of as many of its pieces
// as fit; further tables take the other pieces, going round again while room is left. One that holds a whole orbit goes
// on into the next.

#include <algorithm>
#include <string>

#include "problems/twisty/layout.hpp"

namespace wend::problems::twisty {

struct Pattern {
  std::vector<View> views{};
  std::string name{};
  double entries = 1;
  std::size_t cells = 0;
  double covered = 0;  ///< The share of its orbit that earlier tables follow.
};

class TableChooser {
 public:
  static constexpr std::size_t most_tables = 6;

  TableChooser(const Definition& definition, const MoveList& moves, const std::vector<Orbit>& orbits)
      : definition_(definition), moves_(moves) {
    for (const Orbit& orbit : orbits) {
      Source source = source_of(orbit);
      if (!source.kinds.empty() || source.twists) sources_.push_back(std::move(source));
    }
  }

  /// In the order to look them up: those that overlap least first, and of these the one that the cache holds best.
  std::vector<Pattern> choose(std::uint64_t bytes) const {
    // With few moves, distances pass what half a byte holds.
    const double entries = static_cast<double>(bytes) * (moves_.size() >= 14 ? 2 : 1);
    if (std::vector<Pattern> whole = cover(entries); whole.size() <= 1) return whole;
    // A few large tables do more than many small ones. The orbit that is least covered gets the next.
    std::vector<Pattern> offered = cover(0.35 * entries), chosen;
    std::ranges::stable_sort(offered, {},
                             [](const Pattern& pattern) { return std::pair(pattern.covered, -pattern.entries); });
    double left = entries;
    for (Pattern& pattern : offered) {
      if (pattern.entries > left || chosen.size() == most_tables) continue;
      left -= pattern.entries;
      chosen.push_back(std::move(pattern));
    }
    std::ranges::stable_sort(chosen, {},
                             [](const Pattern& pattern) { return std::pair(pattern.covered, pattern.entries); });
    return chosen;
  }

 private:
  /// Moves are tabulated for each view, which should therefore stay small.
  static constexpr double most_in_a_view = 200'000;

  struct Source {
    std::vector<std::size_t> slots;
    /// Those worth following. The last of all, or the commonest, follows from the others unless it has a twist.
    std::vector<std::size_t> kinds{};
    std::optional<View> twists{};  ///< Of all its slots at once, if those are few and all matter.
  };

  Source source_of(const Orbit& orbit) const {
    const Set& set = definition_.set_at(orbit.slots[0]);
    std::vector<int> counts(set.kinds.size());
    for (const std::size_t slot : orbit.slots) ++counts[definition_.solved[slot].piece];
    Source source{orbit.slots};
    bool all_oriented = set.orientations > 1;
    for (std::size_t kind = 0; kind < counts.size(); ++kind) {
      if (counts[kind] == 0) continue;
      source.kinds.push_back(kind);
      all_oriented &= set.kinds[kind].oriented;
    }
    std::ranges::stable_sort(source.kinds, {},
                             [&](std::size_t kind) { return std::pair(!set.kinds[kind].oriented, counts[kind]); });
    const View twists = measured({orbit.slots, std::vector<std::uint8_t>(counts.size()), {1}}, definition_, moves_);
    const bool twists_fit = all_oriented && twists.twistings() <= most_in_a_view;
    if (twists_fit && twists.twistings() > 1) source.twists = twists;
    if (twists_fit || set.orientations == 1 || !set.kinds[source.kinds.back()].oriented) source.kinds.pop_back();
    return source;
  }

  /// The view that follows `count` of the kinds, going round from `first`. The others share the label 0.
  View view_of(const Source& source, std::size_t first, std::size_t count, bool with_twists) const {
    const Set& set = definition_.set_at(source.slots[0]);
    View view{source.slots, std::vector<std::uint8_t>(set.kinds.size()), {0}};
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t kind = source.kinds[(first + i) % source.kinds.size()];
      view.label_of[kind] = static_cast<std::uint8_t>(i + 1);
      view.twisted.push_back(with_twists && set.kinds[kind].oriented ? 1 : 0);
    }
    return measured(std::move(view), definition_, moves_);
  }

  static double size_of(const View& view) { return view.orders() * view.twistings(); }
  static std::size_t cells_of(const View& view) { return view.slots.size() * (view.orientations > 1 ? 2 : 1); }
  static bool fits(const Pattern& pattern, const View& view, double most) {
    return pattern.entries * size_of(view) <= most && pattern.cells + cells_of(view) <= Definition::most_cells;
  }

  static void add(Pattern& pattern, const View& view, const std::string& name) {
    pattern.views.push_back(view);
    pattern.name += name;
    pattern.entries *= size_of(view);
    pattern.cells += cells_of(view);
  }

  /// Adds what fits of one orbit, and returns how many kinds that is.
  std::size_t fill(Pattern& pattern, std::size_t orbit, std::size_t first, double most) const {
    const Source& source = sources_[orbit];
    const bool has_twists = source.twists && fits(pattern, *source.twists, most);
    pattern.name += 'o' + std::to_string(orbit);
    if (has_twists) add(pattern, *source.twists, "t");
    std::size_t taken = 0;
    for (;;) {
      std::size_t count = 0;
      for (; taken + count < source.kinds.size(); ++count) {
        const View more = view_of(source, first + taken, count + 1, !has_twists);
        if (!fits(pattern, more, most) || (size_of(more) > most_in_a_view && taken + count != 0)) break;
      }
      if (count == 0) return taken;
      add(pattern, view_of(source, first + taken, count, !has_twists),
          'p' + std::to_string(first + taken) + 'n' + std::to_string(count));
      taken += count;
    }
  }

  /// Tables of at most `most` entries each.
  std::vector<Pattern> cover(double most) const {
    std::vector<Pattern> patterns;
    for (std::size_t orbit = 0, first = 0, round = 0; orbit < sources_.size();) {
      Pattern pattern;
      const std::size_t taken = fill(pattern, orbit, first, most), kinds = sources_[orbit].kinds.size();
      const bool is_whole = taken == kinds;
      pattern.covered = first == 0 ? 0 : static_cast<double>(first) / static_cast<double>(kinds);
      first += taken;
      if (taken == 0 || first % kinds == 0 || ++round == most_tables) {
        first = round = 0;
        ++orbit;
      }
      while (is_whole && orbit < sources_.size() && takes_whole(pattern, orbit, most)) ++orbit;
      if (pattern.entries > 1) patterns.push_back(std::move(pattern));
    }
    return patterns;
  }

  /// Adds what fits of a further orbit. False unless that is all of it, so that it needs no table of its own.
  bool takes_whole(Pattern& pattern, std::size_t orbit, double most) const {
    const Source& source = sources_[orbit];
    const bool twists_fit = !source.twists || fits(pattern, *source.twists, most);
    return fill(pattern, orbit, 0, most) == source.kinds.size() && twists_fit;
  }

  const Definition& definition_;
  const MoveList& moves_;
  std::vector<Source> sources_;
};

}  // namespace wend::problems::twisty
