#pragma once

// Lower bounds on the rest of a tour, each by a problem that is easier for lacking one rule. Every city has a toll for
// breaking that rule. Any tolls give a true bound, and they are tuned once, on the whole tour, to give a high one.

#include <algorithm>
#include <cmath>
#include <limits>

#include "timetable.hpp"

namespace wend::problems {

inline constexpr double no_leg = std::numeric_limits<double>::infinity();

/// A bound calls `used(city)` for each end of a leg that pays the toll. This is for when nobody counts them.
inline constexpr auto uncounted = [](std::size_t /*city*/) {};

/// Each city is entered by its cheapest leg, though a city may then be left many times or never. At best it is the
/// bound of the assignment problem.
class CheapestEntries {
 public:
  static constexpr int ends_a_city = 1;

  CheapestEntries(const TspMap& map, const TspTimetable& timetable) : entries_(map.size()), tolls_(map.size()) {
    for (std::size_t to = 0; to < map.size(); ++to)
      for (std::size_t from = 0; from < map.size(); ++from)
        if (timetable.open[from][to] != 0) entries_[to].push_back({0, static_cast<double>(map.travel[from][to]), from});
    set_tolls(tolls_);
  }

  /// Each city's cheapest way out is then free.
  std::vector<double> first_tolls() const {
    std::vector<double> tolls(tolls_.size(), -no_leg);
    for (const std::vector<Entry>& entries : entries_)
      for (const Entry& entry : entries) tolls[entry.from] = std::max(tolls[entry.from], -entry.time);
    std::ranges::replace(tolls, -no_leg, 0.0);
    return tolls;
  }

  void set_tolls(const std::vector<double>& tolls) {
    tolls_ = tolls;
    for (std::vector<Entry>& entries : entries_) {
      for (Entry& entry : entries) entry.price = entry.time + tolls[entry.from];
      // They were nearly in order.
      for (auto entry = entries.begin(); entry != entries.end(); ++entry)
        if (entry != entries.begin() && entry->price < entry[-1].price)
          std::rotate(std::ranges::upper_bound(entries.begin(), entry, entry->price, {}, &Entry::price), entry,
                      entry + 1);
    }
  }

  /// `left` must have some city, and not home.
  template <std::size_t Words>
  double bound(std::size_t at, const CitySet<Words>& left, auto used) const {
    CitySet<Words> sources = left;
    sources.add(at);
    double total = cheapest(0, left, used) - tolls_[at];
    left.each([&](std::size_t city) { total += cheapest(city, sources, used) - tolls_[city]; });
    return total;
  }

 private:
  struct Entry {
    double price, time;
    std::size_t from;
  };

  double cheapest(std::size_t to, const auto& sources, auto used) const {
    for (const Entry& entry : entries_[to]) {
      if (!sources.has(entry.from)) continue;
      used(entry.from);
      return entry.price;
    }
    return no_leg;
  }

  std::vector<std::vector<Entry>> entries_;  // For each city, the cheapest first.
  std::vector<double> tolls_;
};

/// The cities are joined by a tree, with one leg into it and one out to home: the bound of Held and Karp.
///
/// A tree's legs have no direction. So what a city adds to every leg out of it, such as a time of service, is taken off
/// those legs and counted once.
class SpanningTree {
 public:
  static constexpr int ends_a_city = 2;

  SpanningTree(const TspMap& map, const TspTimetable& timetable)
      : times_(map.size(), no_leg), either_way_(times_), stays_(map.size()), tolls_(map.size()) {
    for (std::size_t from = 0; from < map.size(); ++from) {
      for (std::size_t to = 0; to < map.size(); ++to)
        stays_[from] += static_cast<double>(map.travel[from][to] - map.travel[to][from]);
      stays_[from] /= static_cast<double>(map.size());
      for (std::size_t to = 0; to < map.size(); ++to)
        if (timetable.open[from][to] != 0) times_[from][to] = static_cast<double>(map.travel[from][to]) - stays_[from];
    }
    for (std::size_t from = 0; from < map.size(); ++from)
      for (std::size_t to = 0; to < map.size(); ++to)
        either_way_[from][to] = std::min(times_[from][to], times_[to][from]);
  }

  std::vector<double> first_tolls() const { return std::vector<double>(tolls_.size()); }
  void set_tolls(const std::vector<double>& tolls) { tolls_ = tolls; }

  /// `left` must have some city, and not home.
  template <std::size_t Words>
  double bound(std::size_t at, const CitySet<Words>& left, auto used) const {
    std::array<Link, 64 * Words> links;
    std::size_t count = 0;
    Link in{no_leg, 0, 0}, out = in;
    double total = stays_[at];
    left.each([&](std::size_t city) {
      const auto number = static_cast<std::uint32_t>(city);
      links[count++] = {no_leg, number, number};
      in = std::min(in, Link{times_[at][city] + tolls_[city], number, 0});
      out = std::min(out, Link{times_[city][0] + tolls_[city], number, 0});
      total += stays_[city] - 2 * tolls_[city];
    });
    for (const std::size_t end : {std::size_t{in.city}, std::size_t{out.city}, at, at}) used(end);
    // Prim's algorithm. The city that was last joined is just past the links.
    for (--count; count > 0; --count) {
      const std::uint32_t joined = links[count].city;
      const double* const times = either_way_[joined];
      const double toll = tolls_[joined];
      std::size_t nearest = 0;
      double least = no_leg;
      for (std::size_t i = 0; i < count; ++i) {
        Link& link = links[i];
        const double price = times[link.city] + tolls_[link.city] + toll;
        if constexpr (!std::is_same_v<const decltype(used), decltype(uncounted)>)
          link.to = price < link.price ? joined : link.to;
        link.price = std::min(link.price, price);
        nearest = link.price < least ? i : nearest;
        least = std::min(least, link.price);
      }
      total += least;
      used(links[nearest].city);
      used(links[nearest].to);
      std::swap(links[nearest], links[count - 1]);
    }
    return total + in.price + out.price;
  }

 private:
  struct Link {
    double price;
    std::uint32_t city, to;

    bool operator<(const Link& other) const { return price < other.price; }
  };

  CityTable<double> times_, either_way_;
  std::vector<double> stays_, tolls_;
};

struct TunedBound {
  double value;  ///< For the whole tour.
  double scale;  ///< No sum of the bound is larger, which limits its rounding.
};

/// Raises the toll of each city that is used too often, and lowers the others. Each step aims a little above the best
/// bound so far, by a margin that shrinks whenever that has stopped rising. Leaves the best tolls set.
template <class Relaxation, std::size_t Words>
TunedBound tune_tolls(Relaxation& relaxation, const TspMap& map, const CitySet<Words>& all_but_home, int rounds,
                      const TspPoll& poll) {
  const int patience = rounds / 20;
  const std::size_t cities = map.size();
  std::vector<double> tolls = relaxation.first_tolls(), best_tolls = tolls, heading(cities), excess(cities);
  double best = -no_leg, margin = 0;
  for (int round = 0, stale = 0; round < rounds; ++round) {
    poll();
    relaxation.set_tolls(tolls);
    std::ranges::fill(excess, -Relaxation::ends_a_city);
    const double value = relaxation.bound(0, all_but_home, [&](std::size_t city) { ++excess[city]; });
    if (round == 0) margin = (std::fabs(value) + 1) / 4;
    if (value > best) {
      best = value;
      best_tolls = tolls;
      stale = 0;
    } else if (++stale > patience) {
      margin /= 2;
      stale = 0;
    }
    if (value == no_leg || std::ranges::all_of(excess, [](double uses) { return uses == 0; })) break;
    double steepness = 0;
    for (std::size_t city = 0; city < cities; ++city) {
      heading[city] = 0.7 * heading[city] + excess[city];
      steepness += heading[city] * heading[city];
    }
    const double step = (margin + std::min(best - value, margin)) / std::max(steepness, 1.0);
    for (std::size_t city = 0; city < cities; ++city) tolls[city] += step * heading[city];
  }
  relaxation.set_tolls(best_tolls);
  double scale = 0;
  for (std::size_t city = 0; city < cities; ++city)
    scale += static_cast<double>(std::ranges::max(map.travel[city])) + 4 * std::fabs(best_tolls[city]);
  return {best, scale};
}

}  // namespace wend::problems
