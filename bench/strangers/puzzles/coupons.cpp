// The cheapest flights from the first city to the last, with some coupons that each halve one fare.
#include <wend/plugin.hpp>

struct Coupons {
  struct Flight { int to, fare; };
  int coupons;
  std::vector<std::vector<Flight>> flights;

  struct State { int city, used; };
  using Cost = long long;

  int last() const { return flights.size() - 1; }
  State start() const { return {0, 0}; }
  bool is_goal(State s) const { return s.city == last(); }
  void successors(State s, auto emit) const {
    for (const auto [to, fare] : flights[s.city]) {
      emit(to, {to, s.used}, fare);
      if (s.used < coupons) emit(-to, {to, s.used + 1}, fare / 2);
    }
  }
  auto fields() const { return wend::fields(wend::field(&State::city, 0, last()), wend::field(&State::used, 0, coupons)); }

  static Coupons read(wend::Reader& in) {
    const int n = in.number("n", 1, 1'000'000), m = in.number("m", 1, 1'000'000), coupons = in.number("coupons", 0, 100);
    std::vector<std::vector<Flight>> flights(n);
    for (int i = 0; i < m; ++i) {
      const int from = in.number("from", 0, n - 1), to = in.number("to", 0, n - 1);
      flights[from].push_back({to, in.number("fare", 1, 1'000'000'000)});
    }
    return {coupons, flights};
  }
};

WEND_PLUGIN(Coupons, "coupons", "The cheapest flights with coupons");
