// Branch and bound: the most worth that fits. The input is a capacity, then a weight and a worth for each item.
//
//   wend solve knapsack.cpp '10 [[5,10],[4,40],[6,30],[3,50]]'

#include <wend/plugin.hpp>

struct Knapsack {
  struct Item {
    int number, weight, worth;
  };
  int capacity;
  std::vector<Item> items;  // the most worth for its weight first

  struct State {
    std::uint64_t taken;  // a bit an item
    int next, room, worth;
  };
  static constexpr bool tree = true, maximize = true;

  State start() const { return {0, 0, capacity, 0}; }
  bool is_goal(State s) const { return s.next == std::ssize(items); }

  void successors(State s, auto emit) const {
    if (is_goal(s)) return;
    const auto [number, weight, worth] = items[s.next];
    // Leaving an item is the move -number.
    if (weight <= s.room) emit(number, {s.taken | 1ULL << s.next, s.next + 1, s.room - weight, s.worth + worth});
    emit(-number, {s.taken, s.next + 1, s.room, s.worth});
  }

  int objective(State s) const { return s.worth; }
  // No item that is left is worth more for its weight than the next.
  int bound(State s) const { return s.worth + (is_goal(s) ? 0 : s.room * items[s.next].worth / items[s.next].weight); }

  static Knapsack read(wend::Reader& in) {
    Knapsack sack{in.number("capacity", 0, 99'999), {}};
    for (const auto& row : in.rows("items", 1, 9999)) {
      if (row.size() != 2) in.fail(row.places[0], "an item is a weight and a worth");
      if (sack.items.size() == 64) in.fail(row.places[0], "there may be at most 64 items");
      sack.items.push_back({static_cast<int>(sack.items.size()) + 1, row[0], row[1]});
    }
    std::ranges::stable_sort(sack.items, [](Item a, Item b) { return a.worth * b.weight > b.worth * a.weight; });
    return sack;
  }
};

WEND_PLUGIN(Knapsack, "knapsack", "Pack the most worth into a given weight");
