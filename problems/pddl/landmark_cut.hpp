#pragma once

// LM-cut (Helmert and Domshlak, 2009). Each round finds operators of which every relaxed plan has one, counts the
// least of their costs and takes that off them all. The cut is every rule that enters the goal zone, which spares a
// pass from the state (Lauer and Fickert, 2020). An operator's conditional effects share its cost (Keyder, Hoffmann
// and Haslum, 2012), so the sum never overestimates.

#include <algorithm>
#include <vector>

#include "relaxation.hpp"

namespace wend::problems::pddl {

/// One belongs to one thread, and serves any relaxation.
class LandmarkCut {
 public:
  /// `exploration` has run to its end by maximum, and has reached the goal.
  Cost estimate(const Relaxation& relaxation, Exploration& exploration) {
    is_in_zone_.assign(relaxation.size(), 0);
    is_discounted_.resize(relaxation.fresh.size());
    Cost total = 0;
    for (rounds = 0; exploration.costs[Relaxation::goal] != 0; ++rounds) {
      find_cut(relaxation, exploration);
      SmallCost least = unreached;
      for (const Id rule : cut_) least = std::min(least, exploration.rules[rule].cost);
      total += least;
      discount(relaxation, exploration, least);
      update_costs(relaxation, exploration);
    }
    return total;
  }

  std::size_t rounds = 0;  ///< Of the last estimate.

 private:
  void find_cut(const Relaxation& relaxation, const Exploration& exploration) {
    cut_.clear();
    zone_.assign(1, Relaxation::goal);
    is_in_zone_[Relaxation::goal] = 1;
    for (std::size_t i = 0; i < zone_.size(); ++i) {
      for (const Id rule : relaxation.achievers[zone_[i]]) {
        const Relaxation::Progress& progress = exploration.rules[rule];
        if (progress.waiting != 0 || is_in_zone_[progress.supporter] != 0) continue;
        if (progress.cost != 0) {
          cut_.push_back(rule);
        } else {
          is_in_zone_[progress.supporter] = 1;
          zone_.push_back(progress.supporter);
        }
      }
    }
    std::erase_if(cut_, [&](Id rule) { return is_in_zone_[exploration.rules[rule].supporter] != 0; });
    for (const Id proposition : zone_) is_in_zone_[proposition] = 0;
  }

  /// The rules of one operator lie together.
  void discount(const Relaxation& relaxation, Exploration& exploration, SmallCost amount) {
    const std::vector<Id>& owners = relaxation.owners;
    discounted_.clear();
    for (const Id member : cut_) {
      if (is_discounted_[member] != 0) continue;
      Id rule = member;
      while (rule > 0 && owners[rule - 1] == owners[member]) --rule;
      for (; owners[rule] == owners[member]; ++rule) {
        is_discounted_[rule] = 1;
        discounted_.push_back(rule);
      }
    }
    exploration.queue.clear();
    for (const Id rule : discounted_) {
      is_discounted_[rule] = 0;
      exploration.rules[rule].cost -= amount;
      if (exploration.has_fired(rule)) exploration.fire(relaxation, rule);
    }
  }

  /// Costs only fall, so a rule changes only when its supporter does.
  static void update_costs(const Relaxation& relaxation, Exploration& exploration) {
    const std::vector<SmallCost>& costs = exploration.costs;
    while (!exploration.queue.empty()) {
      const auto [cost, proposition] = exploration.queue.pop();
      if (cost > costs[proposition]) continue;
      for (const Id rule : relaxation.triggers[proposition]) {
        Relaxation::Progress& progress = exploration.rules[rule];
        if (progress.supporter != proposition || progress.waiting != 0) continue;
        SmallCost dearest = cost;
        Id supporter = proposition;
        for (const Id precondition : relaxation.preconditions[rule]) {
          supporter = costs[precondition] > dearest ? precondition : supporter;
          dearest = std::max(dearest, costs[precondition]);
        }
        progress.supporter = supporter;
        if (std::exchange(progress.needs, dearest) != dearest) exploration.fire(relaxation, rule);
      }
    }
  }

  std::vector<Id> zone_, cut_, discounted_;
  std::vector<std::uint8_t> is_in_zone_, is_discounted_;
};

}  // namespace wend::problems::pddl
