// Each pack holds one of n cards, with its own odds in each shop. The least expected price of the whole set.
#include <wend/plugin.hpp>

struct Collector {
  struct Shop { int price; std::vector<double> odds; };
  int n;
  std::vector<Shop> shops;

  using State = unsigned;  // the cards so far
  using Cost = int;

  State start() const { return 0; }
  bool is_goal(State s) const { return s == (1u << n) - 1; }
  void successors(State s, auto emit) const {
    for (int i = 0; i < std::ssize(shops); ++i)
      for (int card = 0; card < n; ++card) emit(i, s | 1u << card, shops[i].price, wend::chance(shops[i].odds[card]));
  }
  auto fields() const { return wend::fields(wend::field(0u, (1u << n) - 1)); }

  static Collector read(wend::Reader& in) {
    Collector collector{in.number("n", 1, 24), {}};
    for (const auto& row : in.rows("shops", 1, 1000)) {  // a price, and a weight for each card
      double sum = 0;
      for (int card = 1; card <= collector.n; ++card) sum += row.at(card);
      Shop& shop = collector.shops.emplace_back(row[0]);
      for (int card = 1; card <= collector.n; ++card) shop.odds.push_back(row[card] / sum);
    }
    return collector;
  }
};

WEND_PLUGIN(Collector, "collector", "The expected price of a set of cards");
